// A bot for $GAME. It plays at random: put your own ideas in choose().
//
// $LINES

use std::io::{self, BufRead};

#[derive(Default)]
struct Bot {
    seat: usize,
    seed: u64,               // from the referee, so that a game can be played again, move for move
    lines: Vec<Vec<String>>, // the words of each line that came since your last move
}

impl Bot {
    // Return one word of `legal`.
    fn choose(&mut self, legal: &[String]) -> String {
        legal[self.below(legal.len())].clone()
    }

    fn below(&mut self, count: usize) -> usize {
        self.seed = self.seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.seed >> 33) as usize % count
    }
}

fn main() {
    let mut bot = Bot::default();
    let mut legal = Vec::new();
    for line in io::stdin().lock().lines() {
        let words: Vec<String> = line.unwrap().split_whitespace().map(String::from).collect();
        bot.lines.push(words.clone());
        match words[0].as_str() {
            "seat" => bot.seat = words[1].parse().unwrap(),
            "seed" => bot.seed = words[1].parse().unwrap(),
            "start" => println!("ready"),
            "legal" => legal = words[1..].to_vec(),
            "go" => {
                println!("move {}", bot.choose(&legal));
                bot.lines.clear();
            }
            _ => {}
        }
    }
}
