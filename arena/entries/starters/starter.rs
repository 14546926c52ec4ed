// A bot for $GAME. It plays at random: put your own ideas in choose().
//
// $LINES

use std::collections::HashMap;
use std::io::{self, BufRead};

#[derive(Default)]
struct Bot {
    seat: usize,
    seed: u64,               // from the referee, so that a game can be played again, move for move
    lines: Vec<Vec<String>>, // the words of each line that came since your last move
    params: HashMap<String, String>, // this bot's `params`, as text
}

impl Bot {
    // Return one move of `legal`. With free-form moves, it holds one example, and you may return any move.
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
        let line = line.unwrap();
        let words: Vec<String> = line.split_whitespace().map(String::from).collect();
        bot.lines.push(words.clone());
        match words[0].as_str() {
            "seat" => bot.seat = words[1].parse().unwrap(),
            "seed" => bot.seed = words[1].parse().unwrap(),
            "param" if words.len() > 1 => {
                bot.params.insert(words[1].clone(), words[2..].join(" "));
            }
            "start" => println!("ready"),
            "legal" => legal = words[1..].to_vec(),
            "example" => legal = vec![line["example".len()..].trim().to_string()],
            "go" => {
                println!("move {}", bot.choose(&legal));
                bot.lines.clear();
            }
            _ => {}
        }
    }
}
