// Draws exports with an engine's index.html in headless Chromium, and saves the canvas. $CHROMIUM may name the browser.
import {spawn} from "node:child_process";
import {once} from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import {buffer} from "node:stream/consumers";
import {parseArgs} from "node:util";

const DRIVERS = {
  swiftshader: {flags: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"], env: {}},
  llvmpipe: {
    flags: ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist"],
    env: {EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1", GALLIUM_DRIVER: "llvmpipe"},
  },
};
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript"
};
const SECONDS_FOR_EACH = 300;

// The file of "check --run" has a line of JSON for each shot.
const readList = (file) => fs.readFileSync(file, "utf8").split("\n").filter(Boolean).map((line) => JSON.parse(line));

function readJobs(faults) {
  const USAGE = `usage: capture.js [--driver ${Object.keys(DRIVERS).join("|")}] EXPORT OUT.png ... | --list FILE` +
      (faults.length ? `\n--fault NAME applies to what follows it: ${faults.join(", ")}.` : "");
  const options = {driver: {type: "string"}, fault: {type: "string"}, list: {type: "string"}};
  const jobs = [], pair = [];
  let fault, driver = "swiftshader";
  for (const {kind, name, value} of parseArgs({options, allowPositionals: true, tokens: true}).tokens) {
    if (name === "driver") driver = value;
    if (name === "fault") fault = value;
    if (name === "list") jobs.push(...readList(value).map((job) => ({...job, fault})));
    if (kind === "positional" && pair.push(value) === 2) jobs.push({export: pair.shift(), out: pair.shift(), fault});
    if (fault !== undefined && !faults.includes(fault)) throw new Error(USAGE);
  }
  if (!jobs.length || pair.length || jobs.at(-1).fault !== fault || !Object.hasOwn(DRIVERS, driver))
    throw new Error(USAGE);
  const frameOf = (name) => fs.statSync(name).isDirectory() ? path.join(name, "frame.json") : name;
  return {driver, jobs: jobs.map((job) => ({...job, frame: frameOf(job.export)}))};
}

function save(file, bytes) {
  fs.mkdirSync(path.dirname(file), {recursive: true});
  fs.writeFileSync(`${file}.new`, bytes);
  fs.renameSync(`${file}.new`, file);
}

// The page gets its own folder and the current export's, and nothing else.
function sendFile(home, address, job, response) {
  const [, inExport, name] = decodeURIComponent(address).match(/^\/(export\/\d+\/)?(.*)$/s);
  const folder = inExport ? path.resolve(job.frame, "..") : home, file = path.resolve(folder, name);
  if (!file.startsWith(folder + path.sep) || !fs.statSync(file, {throwIfNoEntry: false})?.isFile())
    return response.writeHead(404).end();
  response.writeHead(200, {"Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream"});
  response.end(fs.readFileSync(file));
}

/** Answers the page until every job is saved. */
function serve(home, server, jobs, driver) {
  let done = 0;
  return new Promise((resolve, reject) => {
    const fail = (cause) => reject(new Error(`${jobs[done]?.frame}: ${cause}`));
    const watchdog = setTimeout(fail, 1000 * SECONDS_FOR_EACH, "the page did not answer").unref();
    const answer = async (request, response) => {
      const job = jobs[done];
      if (request.url === "/job") {
        const address = job && `export/${done}/${encodeURIComponent(path.basename(job.frame))}`;
        response.end(JSON.stringify(job ? {address, driver, fault: job.fault} : null));
      } else if (request.url === "/image") {
        save(job.out, await buffer(request));
        if (++done === jobs.length) resolve();
        watchdog.refresh();
        response.end();
      } else if (request.url === "/error") {
        fail(await buffer(request));
      } else {
        sendFile(home, request.url, job, response);
      }
    };
    server.on("request", (request, response) => answer(request, response).catch((error) => fail(error.message)));
  });
}

function startBrowser(address, profile, driver) {
  const flags = [
    "--headless",
    ...driver.flags,
    // Prefiltering an environment in software can take longer than it allows.
    "--disable-gpu-watchdog",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    // Chromium exits when this pipe closes, so it cannot outlive us.
    "--remote-debugging-pipe",
    `--user-data-dir=${profile}`,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  const stdio = ["ignore", "ignore", "ignore", "pipe", "pipe"];
  const browser =
      spawn(process.env.CHROMIUM ?? "chromium", [...flags, address], {stdio, env: {...process.env, ...driver.env}});
  browser.stdio[4]?.resume();
  return browser;
}

async function run(home, faults) {
  const {driver, jobs} = readJobs(faults);
  if (!fs.existsSync(path.join(home, "node_modules"))) throw new Error(`first run: npm ci --prefix ${home}`);
  const server = http.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), "goldenhour-browser-"));
  const browser = startBrowser(`http://127.0.0.1:${server.address().port}/index.html`, profile, DRIVERS[driver]);
  const ended = once(browser, "close").then(() => "Chromium exited", () => "cannot start Chromium; set CHROMIUM");
  try {
    await Promise.race([serve(home, server, jobs, driver), ended.then((cause) => Promise.reject(new Error(cause)))]);
  } finally {
    browser.stdio[3]?.on("error", () => {}).end(JSON.stringify({id: 1, method: "Browser.close"}) + "\0");
    setTimeout(() => browser.kill("SIGKILL"), 10000).unref();
    await ended;
    // Its helper processes may still be writing there.
    await fs.promises.rm(profile, {recursive: true, force: true, maxRetries: 10});
  }
}

/** Runs the command line for the page in the folder `home`, which can make the named faults, and exits. */
export function capture(home, faults = []) {
  run(home, faults).then(() => process.exit(0), (error) => {
    console.error(`capture.js: ${error.message}`);
    process.exit(2);
  });
}
