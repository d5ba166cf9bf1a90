#!/usr/bin/env node
import {writeSync} from "node:fs";

import {start} from "./runtime.js";

// Node.js would exit with 1 after a crash, or with 0 if every thread had gone. Those mean a failed and a passed check.
const CRASHED = 134;
process.exitCode = CRASHED;
process.on("uncaughtException", error => {
  writeSync(2, `goldenhour: crashed: ${error.stack ?? error.message}\n`);
  process.exit(CRASHED);
});

const runtime = await start({
  spareThreads: 1,
  // The commands that it suggests must work outside npm's scripts too.
  thisProgram: process.env.npm_execpath ? "npx goldenhour" : "goldenhour",
});
runtime.callMain(process.argv.slice(2));
