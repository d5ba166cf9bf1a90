// Starts the WebAssembly program, which is both the command and the library.
import {readFileSync} from "node:fs";
import {createRequire} from "node:module";
import type {Worker} from "node:worker_threads";

import type {Functions} from "./generated.js";

export interface Runtime extends Functions {
  HEAPU8: Uint8Array;
  _calloc: (count: number, size: number) => number;
  _free: (memory: number) => void;
  _gh_os_processors: () => number;
  callMain: (words: string[]) => void;
  /** base/os/node/workers.js keeps these two. */
  workers?: Worker[];
  isSealed?: boolean;
}

export interface Settings {
  /** How many workers to start at once. With none, emscripten would wait for ever. */
  spareThreads: number;
  thisProgram?: string;
}

export async function start(settings: Settings): Promise<Runtime> {
  const require = createRequire(import.meta.url);
  const create = require("../wasm/goldenhour.js") as (settings: object) => Promise<Runtime>;
  const wasmBinary = readFileSync(require.resolve("../wasm/goldenhour.wasm"));
  // Emscripten sets a global, which would make the host's other libraries take Node.js for a browser.
  const before = Object.getOwnPropertyDescriptor(globalThis, "Worker");
  const runtime = create({...settings, wasmBinary});
  Reflect.deleteProperty(globalThis, "Worker");
  if (before) Object.defineProperty(globalThis, "Worker", before);
  return runtime;
}
