const [installed, file] = process.argv.slice(2);
const validator = require(installed + "/node_modules/gltf-validator");
validator.validateBytes(new Uint8Array(require("fs").readFileSync(file)), {maxIssues: 0}).then(({issues}) => {
  // A normal map without tangents is exported as it came, since engines must be tested on that too.
  const matters = ({severity, code}) => severity < 2 && code !== "MESH_PRIMITIVE_GENERATED_TANGENT_SPACE";
  console.log(JSON.stringify(issues.messages.filter(matters)));
});
