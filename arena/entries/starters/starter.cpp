// A bot for $GAME. It plays at random: put your own ideas in choose().
//
// $LINES

#include <iostream>
#include <map>
#include <random>
#include <sstream>
#include <string>
#include <vector>

using Words = std::vector<std::string>;

std::mt19937 chance;
int seat = 0;
std::vector<Words> lines;  // the words of each line that came since your last move
std::map<std::string, std::string> params;  // this bot's `params`, as text

// Return one move of `legal`. With free-form moves, it holds one example, and you may return any move.
std::string choose(const Words &legal) {
    return legal[chance() % legal.size()];
}

int main() {
    Words legal;
    for (std::string line; std::getline(std::cin, line);) {
        Words words;
        std::istringstream reader(line);
        for (std::string word; reader >> word;) words.push_back(word);
        lines.push_back(words);
        if (words[0] == "seat") {
            seat = std::stoi(words[1]);
        } else if (words[0] == "seed") {
            chance.seed(std::stoul(words[1]));  // so that a game can be played again, move for move
        } else if (words[0] == "param" && words.size() > 2) {
            params[words[1]] = line.substr(words[1].size() + 7);
        } else if (words[0] == "start") {
            std::cout << "ready" << std::endl;  // std::endl flushes, and "\n" does not
        } else if (words[0] == "legal") {
            legal.assign(words.begin() + 1, words.end());
        } else if (words[0] == "example") {
            legal = {words.size() > 1 ? line.substr(8) : ""};
        } else if (words[0] == "go") {
            const std::string move = choose(legal);
            std::cout << "move " << move << std::endl;
            lines.clear();
        }
    }
}
