// Emscripten puts this at the top of the program. Its threads are then workers of this kind.
/* exported Worker */
var Worker = function(script, options) {
  // Once the main thread is inside C, a new worker could never be told what to run.
  if (Module["isSealed"]) throw new Error("goldenhour needs more threads than it was loaded with");
  // The host's options, such as --import, are not meant for these, and files are shared between threads.
  const own = {execArgv: [], stdout: true, stderr: true, trackUnmanagedFds: false};
  const worker = new (require("worker_threads").Worker)(script, Object.assign({}, options, own));
  (Module["workers"] = Module["workers"] || []).push(worker);
  return worker;
};
