// A run of one image, as `diff` and `judge` make.
import {type Call, GoldenhourError} from "./memory.js";
import type {Cause, FailingObject, Result, RunOptions} from "./types.js";

const PASS = 0, ERROR = 2;

type Value = string|number|boolean;
type ObjectJson = Omit<FailingObject, "name"|"x"|"y">&{object: string, at: [number, number]};

interface ResultJson extends Record<string, unknown> {
  summary: string;
  details?: string[];
  warnings?: string[];
  failing_pixels?: number;
  causes?: Cause[];
  objects?: ObjectJson[];
}

/** Calls one of C's setters with each option, spelled as on the command line. */
function setEach(call: Call, options: object, set: (key: number, value: number) => number): void {
  for (const [name, given] of Object.entries(options) as [string, Value | Value[] | undefined][]) {
    const key = call.text(name.replace(/[A-Z]/g, capital => `-${capital.toLowerCase()}`));
    for (const value of given === undefined ? [] : [given].flat()) call.check(set(key, call.text(String(value))), name);
  }
}

function typedResult(json: ResultJson, passed: boolean): Result {
  const {summary, details = [], warnings = [], failing_pixels = 0, causes = [], objects = []} = json;
  const typed = objects.map(({object, at: [x, y], ...rest}) => ({name: object, x, y, ...rest}));
  return {passed, summary, details, warnings, failingPixels: failing_pixels, causes, objects: typed, json};
}

/** `examine` calls one of the run's working functions. */
export function runOnce(
    call: Call, threads: number, {name = "image", ...options}: RunOptions,
    examine: (run: number, name: number) => number): Result {
  const {c} = call;
  const run = call.own(c._gh_run_create(0, 0, 0, call.error), c._gh_run_free);
  setEach(call, {...options, threads}, (key, value) => c._gh_run_set(run, key, value, call.error));
  call.check(examine(run, call.text(name)));
  call.check(c._gh_run_finish(run, call.error));
  const text = call.readText(call.own(c._gh_run_json(run, call.error), c._gh_text_free));
  const [result] = (JSON.parse(text) as {results: ResultJson[]}).results;
  const verdict = c._gh_run_verdict(run);
  if (!result || verdict === ERROR)
    throw new GoldenhourError(result?.summary ?? "the options leave nothing to compare");
  return typedResult(result, verdict === PASS);
}
