// Prints the errors and warnings that Khronos's validator finds in self-contained files.
const fs = require("fs");
const validator = require("gltf-validator");

(async () => {
  for (const path of process.argv.slice(2)) {
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)));
    const faults = report.issues.messages.filter((issue) => issue.severity <= 1);
    console.log(path, JSON.stringify(faults));
  }
})();
