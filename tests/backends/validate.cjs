const [installed, file] = process.argv.slice(2);
const validator = require(installed + "/node_modules/gltf-validator");
validator.validateBytes(new Uint8Array(require("fs").readFileSync(file)), {maxIssues: 0}).then(({issues}) => {
  console.log(JSON.stringify(issues.messages.filter((message) => message.severity < 2)));
});
