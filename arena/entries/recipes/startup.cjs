// Node runs this to make its start-up snapshot, and then to try it.
if (require("v8").startupSnapshot.isBuildingSnapshot()) {
  // The snapshot keeps the code of every function that has run, so read and write a line as a bot does.
  // These streams are not those of `process` or `console`, which each bot must get new.
  const [fs, net, readline, { Console }] = ["fs", "net", "readline", "console"].map(require);
  const input = new net.Socket({ fd: 0, writable: false });
  const output = new net.Socket({ fd: 1, readable: false });
  const lines = readline.createInterface({ input });
  lines.on("line", (line) => new Console(output).log(line, 1)).on("close", () => output.destroy());
  input.push("made\n");
  fs.readFileSync(fs.realpathSync(__filename), "utf8");
} else if (require.main === module && process.argv[1] === __filename) {
  require("readline").createInterface({ input: process.stdin }).on("close", () => console.log("started"));
}
