// Puts faults into a game that `init --engine` wrote, once its picture has been approved on another driver.
// .ci/adapters copies this folder into that project, and names the engine in $ENGINE.
import {capturePage, expect, test} from "goldenhour/playwright";
import {saveCapture} from "goldenhour/save";
import {spawnSync} from "node:child_process";
import fs from "node:fs";
import {inflateSync} from "node:zlib";

const {ENGINE, GOLDENHOUR} = process.env;
const golden = "game.spec.mjs-snapshots";

/** An adapter's PNG has one IDAT chunk, and rows that are not filtered. */
function blockMeans({shipped: {picture, frame: {size: [width, height]}}}) {
  const file = Buffer.from(picture, "base64"), rows = inflateSync(file.subarray(file.indexOf("IDAT") + 4));
  const means = new Float64Array(3 * Math.ceil(width / 8) * Math.ceil(height / 8));
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      for (let c = 0; c < 3; c++)
        means[3 * ((y >> 3) * Math.ceil(width / 8) + (x >> 3)) + c] += rows[y * (4 * width + 1) + 1 + 4 * x + c] / 64;
  return means;
}

async function check(capture, folder) {
  await saveCapture(capture, folder, "level");
  const words = ["--baseline", "--golden", golden, "--against", `${folder}/shots`, "--profile", capture.profile];
  const {status, stdout, stderr} =
      spawnSync(GOLDENHOUR, ["check", `${folder}/frames`, ...words, "-o", `${folder}/failures`, "--json"]);
  expect([0, 1], String(stderr)).toContain(status);
  return JSON.parse(stdout).results[0];
}

// One page serves every step, since compiling its shaders is most of the work.
test("the adapter and the matcher", async ({page}, info) => {
  test.setTimeout(1500000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => /GL_INVALID|INVALID_OPERATION/.test(message.text()) && errors.push(message.text()));
  await page.goto("/");
  const game = await page.evaluateHandle((engine) => import(`/games/${engine}.js`).then((all) => ({...all})), ENGINE);

  await test.step(
      "it passes on this driver too", () => expect(page).toMatchScene("level", {golden, reference: "require"}));
  const still = {frames: 0, raw: false}, clean = await capturePage(page, still);
  expect(clean.undescribed).toEqual([]);
  expect(clean.shipped.picture, "a capture leaves the scene as it was")
      .toBe(fs.readFileSync(info.outputPath("goldenhour/level/shots/level.png"), "base64"));

  await test.step("faults fail, and their causes are named", async () => {
    const faults = await game.evaluate(
        ({dataFaults, shaderFaults}) =>
            [...Object.entries(dataFaults).map(([name, [cause]]) => ({name, cause})),
             ...Object.keys(shaderFaults).map((name) => ({name})),
    ]);
    const before = blockMeans(clean), visible = [];
    for (const {name, cause} of faults) {
      const undo = await game.evaluateHandle(({dataFaults, shaderFaults}, name) => {
        const changes = [];
        (dataFaults[name]?.[1] ?? shaderFaults[name])((owner, key, value) => {
          changes.unshift([owner, key, owner[key]]);
          owner[key] = value;
        });
        return changes;
      }, name);
      const capture = await capturePage(page, still);
      await undo.evaluate((changes) => changes.forEach(([owner, key, value]) => owner[key] = value));
      const levels = blockMeans(capture).reduce((most, mean, i) => Math.max(most, Math.abs(mean - before[i])), 0);
      const {pass, causes: [{detail = ""} = {}] = []} = await check(capture, info.outputPath(name));
      console.log(`${ENGINE}: ${name} (${levels.toFixed(0)} levels): ${pass ? "PASSES" : detail}`);
      if (levels >= 8) visible.push({fails: !pass, isNamed: cause?.test(detail)});
    }
    const inData = visible.filter((fault) => fault.isNamed !== undefined);
    const failed = visible.filter((fault) => fault.fails).length,
          named = inData.filter((fault) => fault.isNamed).length;
    console.log(`${ENGINE}: ${failed} of ${visible.length} fail, and ${named} of ${inData.length} are named first`);
    expect.soft(visible.length).toBeGreaterThanOrEqual(15);
    expect.soft(failed).toBeGreaterThanOrEqual(0.95 * visible.length);
    expect.soft(named).toBeGreaterThanOrEqual(0.9 * inData.length);
  });

  await test.step("the matcher gives the cause, and attaches the report", async () => {
    await game.evaluate(({lamp}) => void (lamp().intensity = 0));
    const verdict = expect(page).toMatchScene("level", {golden, frames: 0, reference: "skip"});
    await expect(verdict).rejects.toThrow(/cause: lamp2: intensity is 0, was 30\n/);
    const names = info.attachments.filter((each) => fs.existsSync(each.path)).map((each) => each.name);
    expect(names).toEqual(["level-expected.png", "level-actual.png", "level-diff.png", "level report"]);
  });

  await test.step("the reference accepts what the game lacks, and the result lists the rest", async () => {
    const undescribed = await game.evaluate(({addExtras}) => addExtras());
    const verdict =
        expect(page).toMatchScene("extras", {golden: info.outputPath("new"), frames: 0, reference: "require"});
    await expect(verdict).rejects.toThrow(/^extras: had no approved picture[^\n]*$/);
    expect(info.annotations.map((each) => each.description.split(": ")[1])).toEqual(undescribed);
  });

  await test.step("a new rejection by the reference fails, until it is approved", async () => {
    const options = {golden: info.outputPath("new"), frames: 0}, excuse = info.outputPath("new/broken.rejected.txt");
    await page.evaluate(() => {
      const gl = document.querySelector("canvas").getContext("webgl2"), draw = gl.drawElements.bind(gl);
      gl.drawElements = (mode, count, ...rest) => draw(mode, 3 * Math.ceil(count / 6), ...rest);
    });
    await expect(expect(page).toMatchScene("broken", options)).rejects.toThrow(/had no approved picture/);
    await expect(page).toMatchScene("broken", options);
    fs.rmSync(excuse);
    await expect(expect(page).toMatchScene("broken", options)).rejects.toThrow(/^broken: before post-processing/);
  });
  expect(errors).toEqual([]);
});
