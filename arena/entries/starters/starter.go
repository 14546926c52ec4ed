// A bot for $GAME. It plays at random: put your own ideas in choose().
//
// $LINES

package main

import (
	"bufio"
	"fmt"
	"math/rand"
	"os"
	"strconv"
	"strings"
)

var random *rand.Rand // seeded by the referee, so that a game can be played again, move for move

var params = map[string]string{} // this bot's `params`, as text

// Return one move of `legal`. With free-form moves, it holds one example, and you may return any move.
// `lines` holds the words of each line that came since your last move.
func choose(legal []string, lines [][]string, seat int) string {
	return legal[random.Intn(len(legal))]
}

func main() {
	var seat int
	var legal []string
	var lines [][]string
	input := bufio.NewScanner(os.Stdin)
	input.Buffer(nil, 1<<24)
	for input.Scan() {
		words := strings.Fields(input.Text())
		lines = append(lines, words)
		switch words[0] {
		case "seat":
			seat, _ = strconv.Atoi(words[1])
		case "seed":
			seed, _ := strconv.ParseInt(words[1], 10, 64)
			random = rand.New(rand.NewSource(seed))
		case "param":
			if len(words) > 1 {
				params[words[1]] = strings.Join(words[2:], " ")
			}
		case "start":
			fmt.Println("ready")
		case "legal":
			legal = words[1:]
		case "example":
			legal = []string{strings.TrimSpace(input.Text()[len("example"):])}
		case "go":
			fmt.Println("move", choose(legal, lines, seat))
			lines = nil
		}
	}
}
