// node pixelmatch.mjs INSTALLED PAIRS.json: prints how many pixels differ in each pair, by pixelmatch's defaults.
import {readFileSync} from "node:fs";
import {createRequire} from "node:module";
import {join} from "node:path";
import {pathToFileURL} from "node:url";

const [installed, pairs] = process.argv.slice(2);
const require = createRequire(join(installed, "package.json"));
const {PNG} = require("pngjs");
const {default: pixelmatch} = await import(pathToFileURL(require.resolve("pixelmatch")));

const counts = JSON.parse(readFileSync(pairs)).map((pair) => {
  const [a, b] = pair.map((path) => PNG.sync.read(readFileSync(path)));
  return pixelmatch(a.data, b.data, null, a.width, a.height);
});
console.log(JSON.stringify(counts));
