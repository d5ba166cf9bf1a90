// goldenhour/playwright: a matcher for Playwright Test. docs/adapters.md is its manual.
import {expect as baseExpect, type Page, test as baseTest, type TestInfo} from "@playwright/test";
import {appendFile, readFile} from "node:fs/promises";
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
  /** What to do if the reference rejects the picture from before post-processing. The default is "warn". */
  reference?: "fail"|"warn"|"skip";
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
    return JSON.stringify(await adapter.capture(found, ${JSON.stringify({
    frames,
    timeout,
    raw
  })}));
  })()`)) as Capture;
}

async function attach(info: TestInfo, name: string, report: string, outcome: Outcome): Promise<void> {
  // Playwright's own report shows images with these three endings side by side.
  for (const [ending, file] of Object.entries(
           {expected: outcome.expected, actual: outcome.actual, diff: outcome.difference}))
    if (file) await info.attach(`${name}-${ending}.png`, {path: file});
  // `attach` would copy the page away from its images.
  info.attachments.push({name: `${name} report`, contentType: "text/html", path: path.join(report, "index.html")});
}

const words = ({summary, details = []}: Outcome) => [summary, ...details].join("\n    ");

/** Returns what is wrong, if anything is. */
async function checkBaseline(
    info: TestInfo, name: string, capture: Capture, folder: string, golden: string): Promise<string|undefined> {
  const frame = path.join(folder, "frames", `${name}.frame.json`), shots = path.join(folder, "shots");
  const common = [frame, "--golden", golden, "--profile", capture.profile];
  const approve = async (...more: string[]) => {
    const outcome = await runProgram("approve", ...common, "--from", shots, ...more);
    return outcome.pass ? undefined : words(outcome);
  };
  const mode = info.config.updateSnapshots;
  if (mode === "all") return approve("--replace");
  if (mode === "changed") return approve();

  const report = path.join(folder, "report"), summary = path.join(folder, "summary.md");
  const outputs = ["--report", report, "--markdown", summary, "-o", path.join(folder, "failures")];
  const outcome = await runProgram("check", ...common, "--baseline", "--against", shots, ...outputs);
  if (outcome.pass) return undefined;
  if (outcome.status === "missing") {
    // A retry would pass against the picture that its first try wrote.
    if (mode === "none" || info.project.retries) return "has no approved picture; run with --update-snapshots";
    return await approve() ?? `had no approved picture, so this one is now in ${golden}`;
  }
  await attach(info, name, report, outcome);
  if (process.env.GITHUB_STEP_SUMMARY) await appendFile(process.env.GITHUB_STEP_SUMMARY, await readFile(summary));
  return `${words(outcome)}\n    To approve it, run with --update-snapshots.`;
}

async function checkReference(
    info: TestInfo, name: string, capture: Capture, folder: string): Promise<string|undefined> {
  if (!capture.raw) return "the reference cannot judge it, because of what is undescribed";
  const raw = path.join(folder, "raw", name), report = path.join(folder, "reference");
  const outcome =
      await runProgram("judge", `${raw}.frame.json`, `${raw}.png`, "--profile", capture.profile, "--report", report);
  if (outcome.pass) return undefined;
  await attach(info, `${name}-reference`, report, outcome);
  return `before post-processing, against the reference: ${words(outcome)}`;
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
    const info = baseTest.info(), {golden = info.snapshotDir, reference = "warn"} = options;
    if (!["fail", "warn", "skip"].includes(reference))
      throw new Error(`goldenhour: reference is "${reference}"; expected "fail", "warn" or "skip"`);
    if (info.project.ignoreSnapshots) return {pass: true, message: () => ""};
    const capture = await capturePage(page, {...options, raw: reference !== "skip"});
    const folder = info.outputPath("goldenhour", name);
    await saveCapture(capture, folder, name);
    for (const gap of capture.undescribed)
      info.annotations.push({type: "undescribed", description: `${name}: ${gap.name}: ${gap.reason}`});

    const changed = await checkBaseline(info, name, capture, folder, golden);
    const wrong = reference === "skip" ? undefined : await checkReference(info, name, capture, folder);
    if (wrong && reference === "warn") info.annotations.push({type: "warning", description: `${name}: ${wrong}`});
    const failures = [changed, reference === "fail" ? wrong : undefined].filter(text => text !== undefined);
    return {pass: !failures.length, message: () => failures.map(text => `${name}: ${text}`).join("\n")};
  },
});
