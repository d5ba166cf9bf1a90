// .ci/ports runs this from the top of the checkout.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const emscripten = ["HEAP32", "HEAPU8", "ERRNO_CODES", "LibraryManager", "Module", "mergeInto", "_malloc"];
const ownHelpers = ["node", "bytesAt", "toHeap", "errnoOf", "attempt", "pause", "persist"];
const ownImports = ["_gh_node_write", "_gh_node_print_on_console"];

export default typescript.config(
    {files: ["**/*.js", "**/*.mjs"], extends: [js.configs.recommended], languageOptions: {globals: globals.node}},
    {files: ["cli/project/**", "tests/games/**"], languageOptions: {globals: globals.browser}},
    {
      files: ["base/os/node/*.js"],
      languageOptions: {
        sourceType: "script",
        globals: Object.fromEntries([...emscripten, ...ownHelpers, ...ownImports].map(name => [name, "readonly"])),
      },
    },
    {
      files: ["**/*.ts"],
      extends: [js.configs.recommended, typescript.configs.strictTypeChecked],
      languageOptions: {parserOptions: {projectService: true, tsconfigRootDir: import.meta.dirname}},
      rules: {"@typescript-eslint/restrict-template-expressions": ["error", {allowNumber: true}]},
    },
    // The adapters load no engine, so they cannot narrow a type by its class.
    {
      files: ["npm/src/adapters/**", "npm/src/three.ts", "npm/src/babylon.ts"],
      rules: {"@typescript-eslint/no-unsafe-class-instance-assignment": "off"},
    },
);
