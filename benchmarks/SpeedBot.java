// The random Java bot that both harnesses of the speed benchmark play.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Random;

public class SpeedBot {
    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        Random random = new Random();
        String[] legal = {};
        for (String line; (line = input.readLine()) != null; ) {
            String[] words = line.split(" ");
            if (words[0].equals("seed")) random.setSeed(Long.parseLong(words[1]));
            else if (words[0].equals("start")) System.out.println("ready");
            else if (words[0].equals("legal")) legal = words;
            else if (words[0].equals("go")) System.out.println("move " + legal[1 + random.nextInt(legal.length - 1)]);
        }
    }
}
