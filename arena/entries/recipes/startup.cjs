// Node runs this to make its start-up snapshot, with the modules that bots read and write with, and then to try it.
if (require("v8").startupSnapshot.isBuildingSnapshot()) {
  for (const name of ["fs", "net", "readline", "stream"]) require(name);
} else if (require.main === module && process.argv[1] === __filename) {
  require("readline").createInterface({ input: process.stdin }).on("close", () => console.log("started"));
}
