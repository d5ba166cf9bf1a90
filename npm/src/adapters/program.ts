// Runs the goldenhour command on one picture.
import {execFile} from "node:child_process";
import {fileURLToPath} from "node:url";

/** The part of a result that the matcher reads. docs/ci.md describes it. */
export interface Outcome {
  pass: boolean;
  status: string;
  summary: string;
  details?: string[];
  baseline?: string;
  actual?: string;
  difference?: string;
}

/** $GOLDENHOUR may name a native program, which is faster than the package's own. */
export function runProgram(...words: string[]): Promise<Outcome> {
  const native = process.env.GOLDENHOUR, own = fileURLToPath(new URL("../command.js", import.meta.url));
  const [program, ...first] = native ? [native] : [process.execPath, own];
  return new Promise((resolve, reject) => {
    execFile(program, [...first, ...words, "--json"], {maxBuffer: Infinity}, (error, output, complaint) => {
      // It exits with 1 for a picture that fails, and with more for anything else.
      const hasVerdict = (!error || error.code === 1) && output.startsWith("{");
      const outcome = hasVerdict ? (JSON.parse(output) as {results: Outcome[]}).results[0] : undefined;
      if (outcome)
        resolve({...outcome, pass: !error});
      else
        reject(new Error(complaint || output || error?.message));
    });
  });
}
