// goldenhour/playwright: a matcher for Playwright Test. docs/adapters.md is its manual.
import {expect as baseExpect, type Page, test as baseTest, type TestInfo} from "@playwright/test";
import {existsSync} from "node:fs";
import {appendFile, readFile, rm, writeFile} from "node:fs/promises";
import path from "node:path";
import {fileURLToPath} from "node:url";

import type {Capture, CaptureOptions} from "./adapters/capture.js";
import {stopClock} from "./adapters/clock.js";
import {type Outcome, runProgram} from "./adapters/program.js";
import {saveCapture} from "./save.js";

export interface SceneOptions extends Omit<CaptureOptions, "raw"> {
  /** An expression that gives the game in the page, or a promise of it. The default is "window.game". */
  game?: string;
  /** The folder of the approved pictures. The default is the test file's folder of snapshots. */
  golden?: string;
  /**
   * Whether the reference must accept the picture from before post-processing. With "approve", the default, it must
   * unless it already rejected the picture that was approved.
   */
  reference?: "approve"|"require"|"skip";
}

const HERE = path.dirname(fileURLToPath(import.meta.url));
const SERVED_AT = "/__goldenhour__/";
const served = new WeakSet<Page>();

/** The page imports the adapters from its own origin, so the game need not bundle them. */
async function serveAdapters(page: Page): Promise<void> {
  if (served.has(page)) return;
  served.add(page);
  await page.route(url => url.pathname.startsWith(SERVED_AT), route => {
    const name = new URL(route.request().url()).pathname.slice(SERVED_AT.length);
    return /^[\w/]+\.js$/.test(name) ? route.fulfill({path: path.join(HERE, name)}) : route.abort();
  });
}

/** Captures the page's game, whichever engine draws it. */
export async function capturePage(
    page: Page, options: CaptureOptions&Pick<SceneOptions, "game"> = {}): Promise<Capture> {
  const {game = "window.game", frames = 1, timeout = 30000, raw} = options;
  const passed = JSON.stringify({frames, timeout, raw});
  await serveAdapters(page);
  // The page's own timers still run. One long text crosses from the page far faster than many values.
  return JSON.parse(await page.evaluate<string>(`(async () => {
    const deadline = new Date().getTime() + ${timeout};
    const pause = () => new Promise(resolve => setTimeout(resolve, 20));
    let found;
    while (!(found = await Promise.race([(${game}), pause()]))) {
      if (new Date().getTime() > deadline)
        throw new Error(${JSON.stringify(`goldenhour: ${game} gave no game in ${timeout} ms`)});
      await pause();
    }
    const adapter = await import(location.origin + "${SERVED_AT}" + (found.getEngine ? "babylon.js" : "three.js"));
    return JSON.stringify(await adapter.capture(found, ${passed}));
  })()`)) as Capture;
}

async function attach(info: TestInfo, name: string, report: string, outcome: Outcome): Promise<void> {
  // Playwright's own report shows images with these three endings side by side.
  for (const [ending, file] of Object.entries(
           {expected: outcome.baseline, actual: outcome.actual, diff: outcome.difference}))
    if (file) await info.attach(`${name}-${ending}.png`, {path: file});
  // `attach` would copy the page away from its images.
  info.attachments.push({name: `${name} report`, contentType: "text/html", path: path.join(report, "index.html")});
}

/** Leaves out the command's advice on approving, which names files that the next run removes. */
function messageOf({summary, details = []}: Outcome): string {
  return [summary, ...details.filter(line => !line.startsWith("approve:"))].join("\n    ");
}

async function showFailure(info: TestInfo, name: string, report: string, outcome: Outcome): Promise<void> {
  await attach(info, name, report, outcome);
  const page = process.env.GITHUB_STEP_SUMMARY;
  if (page) await appendFile(page, await readFile(`${report}.md`));
}

interface Shot {
  info: TestInfo;
  name: string;
  capture: Capture;
  /** Where the capture is saved. */
  folder: string;
  golden: string;
}

interface Verdict {
  failure?: string;
  isApproved?: boolean;
}

async function checkBaseline({info, name, capture, folder, golden}: Shot): Promise<Verdict> {
  const frame = path.join(folder, "frames", `${name}.frame.json`), shots = path.join(folder, "shots");
  const common = [frame, "--golden", golden, "--profile", capture.profile];
  const approve = async(...more: string[]): Promise<Verdict> => {
    const outcome = await runProgram("approve", ...common, "--from", shots, ...more);
    return outcome.pass ? {isApproved: true} : {failure: messageOf(outcome)};
  };
  const mode = info.config.updateSnapshots;
  if (mode === "all") return approve("--replace");
  if (mode === "changed") return approve();

  const report = path.join(folder, "report");
  const outputs = ["--report", report, "--markdown", `${report}.md`, "-o", path.join(folder, "failures")];
  const outcome =
      existsSync(golden) && await runProgram("check", ...common, "--baseline", "--against", shots, ...outputs);
  if (outcome && outcome.pass) return {};
  if (!outcome || outcome.status === "missing") {
    // A retry would pass against the picture that its first try wrote.
    if (mode === "none" || info.project.retries)
      return {failure: "has no approved picture; run with --update-snapshots"};
    return {failure: `had no approved picture, so this one is now in ${golden}`, ...await approve()};
  }
  await showFailure(info, name, report, outcome);
  return {failure: `${messageOf(outcome)}\n    To approve it, run with --update-snapshots.`};
}

/** Returns what is wrong, if anything is. A rejection that is approved is kept in a file, so that a review shows it. */
async function checkReference(shot: Shot, isRequired: boolean, isApproving: boolean): Promise<string|undefined> {
  const {info, name, capture, folder, golden} = shot, rejection = path.join(golden, `${name}.rejected.txt`);
  const raw = path.join(folder, "raw", name), report = path.join(folder, "reference");
  const options = ["--profile", capture.profile, "--report", report, "--markdown", `${report}.md`];
  const outcome = capture.raw && await runProgram("judge", `${raw}.frame.json`, `${raw}.png`, ...options);
  if (outcome?.pass) {
    if (isApproving) await rm(rejection, {force: true});
    return undefined;
  }
  const wrong = outcome ?
      `before post-processing, against the reference: ${messageOf(outcome).replaceAll(folder, ".")}` :
      "the reference cannot judge it, because of what is undescribed";
  const isKnown = existsSync(rejection);
  if (isRequired || !(isKnown || isApproving)) {
    if (outcome) await showFailure(info, `${name}-reference`, report, outcome);
    return isRequired ? wrong : `${wrong}\n    To accept that, run with --update-snapshots.`;
  }
  if (!isKnown) await writeFile(rejection, `${wrong}\n`);
  if (isApproving) console.warn(`goldenhour: ${name}: only its approved picture guards it, since ${wrong}`);
  info.annotations.push({type: "warning", description: `${name}: ${wrong}`});
  return undefined;
}

/** Playwright's `test`, with the clock of every page stopped from the start. */
export const test = baseTest.extend({
  context: async ({context}, use) => {
    await context.addInitScript(`(${stopClock.toString()})()`);
    await use(context);
  },
});

export const expect = baseExpect.extend({
  /** Holds the page's game to the picture that was approved under this name, and says what has changed. */
  async toMatchScene(page: Page, name: string, options: SceneOptions = {}) {
    if (this.isNot) throw new Error("goldenhour: toMatchScene cannot be negated");
    const info = baseTest.info(), {golden = info.snapshotDir, reference = "approve"} = options;
    if (!["approve", "require", "skip"].includes(reference))
      throw new Error(`goldenhour: reference is "${reference}"; expected "approve", "require" or "skip"`);
    if (info.project.ignoreSnapshots) return {pass: true, message: () => ""};
    const capture = await capturePage(page, {...options, raw: reference !== "skip"});
    const folder = info.outputPath("goldenhour", name);
    await saveCapture(capture, folder, name);
    for (const gap of capture.undescribed)
      info.annotations.push({type: "undescribed", description: `${name}: ${gap.name}: ${gap.reason}`});

    const shot = {info, name, capture, folder, golden};
    const {failure, isApproved = false} = await checkBaseline(shot);
    const wrong = reference === "skip" ? undefined : await checkReference(shot, reference === "require", isApproved);
    const failures = [failure, wrong].filter(text => text !== undefined);
    return {pass: !failures.length, message: () => failures.map(text => `${name}: ${text}`).join("\n")};
  },
});
