// A bot for $GAME. It plays at random: put your own ideas in choose().
//
// $LINES

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

// The class is not public, so the file may have any name.
class Main {
    static final Random random = new Random();
    static final Map<String, String> params = new HashMap<>(); // this bot's `params`, as text

    // Return one move of `legal`. With free-form moves, it holds one example, and you may return any move.
    // `lines` holds the words of each line that came since your last move.
    static String choose(List<String> legal, List<List<String>> lines, int seat) {
        return legal.get(random.nextInt(legal.size()));
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        List<List<String>> lines = new ArrayList<>();
        List<String> legal = List.of();
        int seat = 0;
        for (String line; (line = input.readLine()) != null; ) {
            List<String> words = List.of(line.split(" "));
            lines.add(words);
            String word = words.get(0);
            if (word.equals("seat")) {
                seat = Integer.parseInt(words.get(1));
            } else if (word.equals("seed")) {
                random.setSeed(Long.parseLong(words.get(1))); // so that a game can be played again, move for move
            } else if (word.equals("param") && words.size() > 1) {
                params.put(words.get(1), String.join(" ", words.subList(2, words.size())));
            } else if (word.equals("start")) {
                System.out.println("ready");
            } else if (word.equals("legal")) {
                legal = words.subList(1, words.size());
            } else if (word.equals("example")) {
                legal = List.of(line.substring("example".length()).trim());
            } else if (word.equals("go")) {
                System.out.println("move ".concat(choose(legal, lines, seat)));
                lines.clear();
            }
        }
    }
}
