// tests/portable/test_npm.py runs this against the installed package.
import {GoldenhourError, load} from "goldenhour";
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {mkdtempSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {after, test} from "node:test";

const gh = await load({threads: 3});
const folder = mkdtempSync(join(tmpdir(), "é 夜 "));
after(() => rmSync(folder, {recursive: true}));

// Seen with 90 degrees from 2 m, this square covers the middle half of the picture each way.
const SIZE = 32;
const square = {
  positions: [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0],
  uvs: [0, 1, 1, 1, 1, 0, 0, 0],
  indices: [0, 1, 2, 0, 2, 3]
};
const frameOf = (material, more = {}, mesh = square) => ({
  width: SIZE,
  height: SIZE,
  background: [0, 0, 1],
  camera: {position: [0, 0, 2], lookAt: [0, 0, 0], fov: 90},
  draws: [{name: "carré", mesh, material}],
  ...more,
});
const red = {
  color: [1, 0, 0, 1],
  unlit: true
};
const at = ({pixels}, x, y) => [...pixels.subarray(4 * (y * SIZE + x), 4 * (y * SIZE + x + 1))];

function byHand(inside) {
  const pixels = new Uint8ClampedArray(4 * SIZE * SIZE);
  for (let y = 0; y < SIZE; y++)
    for (let x = 0; x < SIZE; x++)
      pixels.set(x >= 8 && x < 24 && y >= 8 && y < 24 ? inside : [0, 0, 255, 255], 4 * (y * SIZE + x));
  return {width: SIZE, height: SIZE, pixels};
}

test("a frame of arrays is drawn where geometry says, at each depth", () => {
  assert.deepEqual([...gh.render(frameOf(red)).pixels], [...byHand([255, 0, 0, 255]).pixels]);
  assert.deepEqual(at(gh.render(frameOf(red), "16"), 8, 8), [65535, 0, 0, 65535]);
  const bright = frameOf({color: [3, 0.5, 0, 1], unlit: true}, {linear: true});
  assert.deepEqual(at(gh.render(bright, "float"), 8, 8), [3, 0.5, 0, 1]);
});

test("interleaved attributes and short indices give the same picture", () => {
  const data = new Float32Array([-1, -1, 0, 9, 1, -1, 0, 9, 1, 1, 0, 9, -1, 1, 0]);
  const mesh = {positions: {data, stride: 16}, indices: new Uint16Array(square.indices)};
  assert.deepEqual(gh.render(frameOf(red, {}, mesh)), gh.render(frameOf(red)));
});

test("a texture's first row is at the top", () => {
  const image = {width: 1, height: 2, channels: 3, pixels: new Uint8Array([10, 20, 30, 40, 50, 60])};
  const drawn = gh.render(frameOf({unlit: true, texture: {image, filter: "nearest"}}));
  assert.deepEqual([at(drawn, 16, 9), at(drawn, 16, 22)], [[10, 20, 30, 255], [40, 50, 60, 255]]);
});

test("a zero that is written is meant, though C would take it for the default", () => {
  const lit = light => at(gh.render(frameOf({}, {lights: [{position: [0, 0, 3], ...light}]})), 16, 16)[0];
  assert.ok(lit({}) > 0 && lit({falloff: 0}) > 2 * lit({}));
  assert.deepEqual([lit({intensity: 0}), lit({color: [0, 0, 0]})], [0, 0]);
  assert.deepEqual(
      at(gh.render(frameOf({color: [0, 0, 0, 0], blend: "alpha", unlit: true})), 16, 16), [0, 0, 255, 255]);
});

test("a skybox shows its image, and a white mirror reflects the environment", () => {
  const image = {width: 8, height: 4, channels: 3, pixels: new Float32Array(96).map((_, i) => [2, 0.5, 0.25][i % 3])};
  const mirror = {shading: "pbr", metallic: 1, roughness: 0};
  const drawn = gh.render(frameOf(mirror, {linear: true, environment: {image}, skybox: {intensity: 2}}), "float");
  const isNear = (got, wanted) => wanted.every((value, i) => Math.abs(got[i] / value - 1) < 0.01);
  assert.ok(isNear(at(drawn, 1, 1), [4, 1, 0.5]), String(at(drawn, 1, 1)));
  assert.ok(isNear(at(drawn, 16, 16), [2, 0.5, 0.25]), String(at(drawn, 16, 16)));
  const dark = gh.render(frameOf(mirror, {linear: true, environment: {image, intensity: 0}}));
  assert.deepEqual(at(dark, 16, 16), [0, 0, 0, 255]);
});

test("a view of a texture reads it at the second UVs", () => {
  const image = {width: 1, height: 2, channels: 3, pixels: new Uint8Array([10, 20, 30, 40, 50, 60])};
  const mesh = {...square, secondUvs: square.uvs.map(value => 1 - value)};
  const drawn = gh.render(frameOf({unlit: true, texture: {viewOf: {image, filter: "nearest"}, uvSet: 1}}, {}, mesh));
  assert.deepEqual(at(drawn, 16, 9), [40, 50, 60, 255]);
});

test("a profile's conventions reach render as they do judge", () => {
  const frame = frameOf({color: [1, 0.5, 0.2, 1]}, {linear: true, lights: [{position: [0, 0, 1]}]});
  const theirs = gh.render(frame, "8", {profile: "three"});
  assert.equal(gh.judge(frame, theirs, {profile: "three"}).passed, true);
  assert.throws(() => gh.render(frame, "8", {profile: "threee"}), /threee/);
});

test("judge passes a right picture, and names the object in a wrong one", () => {
  assert.equal(gh.judge(frameOf(red), byHand([255, 0, 0, 255])).passed, true);
  const result = gh.judge(frameOf(red), byHand([200, 0, 0, 255]));
  assert.equal(result.passed, false);
  assert.ok(result.failingPixels >= 14 * 14 && result.failingPixels <= 16 * 16);
  assert.deepEqual(
      [result.objects[0].name, result.objects[0].channel, result.objects[0].actual], ["carré", "red", 200]);
  assert.equal(typeof result.causes[0].detail, "string");
});

test("judge reads a framebuffer from the bottom up", () => {
  const frame = frameOf(red, {camera: {position: [0, 0.5, 2], lookAt: [0, 0.5, 0], fov: 90}});
  const {pixels} = gh.render(frame), row = 4 * SIZE;
  const flipped = pixels.map((_, i) => pixels[(SIZE - 1 - Math.floor(i / row)) * row + i % row]);
  assert.equal(gh.judge(frame, {width: SIZE, height: SIZE, pixels: flipped, bottomUp: true}).passed, true);
  assert.equal(gh.judge(frame, {width: SIZE, height: SIZE, pixels: flipped}).passed, false);
});

test("compare is exact unless it is given limits", () => {
  const expected = byHand([255, 0, 0, 255]), actual = byHand([250, 0, 0, 255]);
  assert.equal(gh.compare(expected, expected).passed, true);
  assert.equal(gh.compare(expected, actual).passed, false);
  assert.equal(gh.compare(expected, actual).failingPixels, 256);
  assert.equal(gh.compare(expected, actual, {maxDifference: 5, flip: false}).passed, true);
  assert.equal(gh.compare(expected, actual, {ignore: ["8,8,16,8", "8,16,16,8"]}).passed, true);
});

test("scenes, exports and image files agree with the command", () => {
  const command = (...words) => execFileSync("node_modules/.bin/goldenhour", words);
  const [path, png] = [join(folder, "scenes/street.json"), join(folder, "dusk.png")];
  command("init", folder);
  command("render", path, "--shot", "dusk", "--size", "64x36", "--weather", "rain", "-o", png);
  const scene = gh.loadScene(path);
  assert.ok(scene.shotNames.includes("dusk"));
  const shot = scene.shot("dusk", {size: "64x36", weather: "rain"});
  assert.deepEqual(gh.render(shot), gh.loadImage(png));
  assert.equal(gh.judge(shot, gh.loadImage(png)).passed, true);
  assert.throws(() => gh.render(scene.shot("dusk", {weather: "frogs"})), /weather/);
  scene.free();
  assert.throws(() => gh.render(shot), /freed/);

  gh.exportFrame(frameOf(red), join(folder, "frame"));
  gh.saveImage(byHand([255, 0, 0, 255]), png);
  command("judge", join(folder, "frame"), png);
  assert.deepEqual(gh.render(join(folder, "frame")), gh.render(frameOf(red)));
});

test("bad input throws an error that gives the place, and the library goes on", () => {
  writeFileSync(join(folder, "bad.json"), "{\n  oops");
  writeFileSync(join(folder, "bad.png"), "\x89PNG\r\n\x1a\nand no more", "latin1");
  const cases = [
    [() => gh.render(frameOf({colour: [1, 0, 0, 1]})), /frame.draws\[0\].material has "colour"/],
    [() => gh.render(frameOf({color: [1, 0, 0]})), /material.color.length is 3; expected 4/],
    [() => gh.render(frameOf({blend: "screen"})), /expected opaque, alpha, add/],
    [
      () => gh.render(frameOf(red, {}, {...square, uvs: [0, 0]})),
      /vertices in frame.draws\[0\].mesh.uvs is 1; expected 4/
    ],
    [() => gh.render(frameOf(red, {}, {...square, indices: [0, 1, -2]})), /indices\[2\] is -2/],
    [() => gh.render(frameOf(red, {}, {...square, indices: [0, 1, 4]})), /index/],
    [() => gh.render(frameOf(red, {width: 0.5})), /frame.width is 0.5/],
    [() => gh.judge(frameOf(red), {width: SIZE, height: SIZE, pixels: new Uint8Array(9)}), /is 9; expected 4096/],
    [() => gh.judge(frameOf(red), byHand([0, 0, 0, 255]), {profil: "three"}), /profil/],
    [() => gh.loadScene(join(folder, "bad.json")), /bad.json:2:/],
    [() => gh.loadImage(join(folder, "bad.png")), /bad.png: /],
  ];
  for (const [call, message] of cases) {
    assert.throws(call, GoldenhourError);
    assert.throws(call, message);
  }
  assert.equal(gh.judge(frameOf(red), gh.render(frameOf(red))).passed, true);
});

test("calls give their memory back", () => {
  const large = {width: 2048, height: 2048, pixels: new Uint8Array(4 * 2048 * 2048)};
  for (let i = 0; i < 140; i++) assert.throws(() => gh.compare(large, {...large, width: 1}), /byteLength/);
});

test("loading leaves no global behind, and a closed library says so", async () => {
  const other = await load({threads: 1});
  assert.equal("Worker" in globalThis, false);
  assert.deepEqual(other.render(frameOf(red)), gh.render(frameOf(red)));
  await other.close();
  assert.throws(() => other.render(frameOf(red)), /closed/);
});
