// A bot for $GAME. It plays at random: put your own ideas in choose().
//
// $LINES

let seed = 0;
const params = new Map(); // this bot's `params`: Number(params.get("depth") ?? 3)

// Math.random() takes no seed, and with the referee's a game can be played again, move for move.
function below(count) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return Math.floor((seed / 2 ** 32) * count);
}

// Return one move of `legal`. With free-form moves, it holds one example, and you may return any move.
// `lines` holds the words of each line that came since your last move.
function choose(legal, lines, seat) {
  return legal[below(legal.length)];
}

let seat = 0;
let legal = [];
let lines = [];
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [word, ...rest] = line.trim().split(" ");
  lines.push([word, ...rest]);
  if (word === "seat") seat = Number(rest[0]);
  else if (word === "seed") seed = Number(rest[0]);
  else if (word === "param") params.set(rest[0], rest.slice(1).join(" "));
  else if (word === "start") console.log("ready");
  else if (word === "legal") legal = rest;
  else if (word === "example") legal = [rest.join(" ")];
  else if (word === "go") {
    console.log("move " + choose(legal, lines, seat));
    lines = [];
  }
});
