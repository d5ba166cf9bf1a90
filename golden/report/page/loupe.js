// One pixel: its values in both images, the range that it was allowed, and what the verdict made of it.
"use strict";

/** @param {Layer | undefined} layer @param {number} x @param {number} y @returns {number[] | undefined} */
function samplesAt(layer, x, y) {
  if (!layer || x < 0 || y < 0 || x >= layer.width || y >= layer.height) return undefined;
  const count = layer.samples.length / (layer.width * layer.height), first = (y * layer.width + x) * count;
  return [...layer.samples.subarray(first, first + count)];
}

/** The lowest and the highest value of each channel, in the actual image's units; or undefined if they are unknown. */
function allowedAt({limits}, layers, x, y) {
  const [expected, actual, low, high] =
      ["expected", "actual", "low", "high"].map((name) => samplesAt(layers[name], x, y));
  if (!expected || !actual) return undefined;
  const unit = widening(layers.actual), largest = 65535 / unit;
  // Stored ranges are of the top 8 bits.
  if (low && high) return low.map((_, c) => unit === 1 ? [256 * low[c], 256 * high[c] + 255] : [low[c], high[c]]);
  if (!limits || limits.tolerance === "gpu") return undefined;
  // Colour is free where it cannot be seen, and where only FLIP judges it.
  const anyColor = limits.max_difference === null || !expected[3] || !actual[3], reach = 257 * limits.max_difference;
  return expected.map((sample, c) => {
    const middle = sample * widening(layers.expected);
    if (anyColor && c < 3) return [0, largest];
    return [Math.max(0, Math.ceil((middle - reach) / unit)), Math.min(largest, Math.floor((middle + reach) / unit))];
  });
}

/** A class, a word and a reason. @param {number | undefined} stored @param {boolean} outside */
function verdictOn(result, stored, outside) {
  const mark = stored & ~MARK.onAverage;
  if (stored === undefined) return ["", "", ""];
  if (mark === MARK.masked) return ["quiet", "Not judged", "it is masked or ignored"];
  if (mark === MARK.same) return ["passed", "Passes", "it is the same in both"];
  if (mark === MARK.failing && result.pass)
    return ["forgiven", "Forgiven", "out of range, but the limits let so few pass"];
  if (mark === MARK.failing)
    return ["failed", "Fails", stored & MARK.onAverage ? "its area is out of range on average" : "it is out of range"];
  return ["forgiven", "Forgiven", outside ? "out of range, as correct GPUs are here and there" : "it is within range"];
}

/** @param {HTMLCanvasElement} canvas @param {Layer | undefined} layer @param {number} x @param {number} y */
function magnify(canvas, layer, x, y) {
  const REACH = 4, CELL = 16, context = canvas.getContext("2d");
  context.reset();
  if (!samplesAt(layer, x, y)) return;
  for (let j = -REACH; j <= REACH; j++) {
    for (let i = -REACH; i <= REACH; i++) {
      const [r, g, b, a] =
          samplesAt(layer, x + i, y + j)?.map((sample) => sample * widening(layer) / 257) ?? [0, 0, 0, 0];
      context.fillStyle = `rgb(${r} ${g} ${b} / ${a / 255})`;
      context.fillRect((i + REACH) * CELL, (j + REACH) * CELL, CELL, CELL);
    }
  }
  context.lineWidth = 2;
  for (const [color, grow] of [["#000", 3], ["#fff", 1]]) {
    context.strokeStyle = color;
    context.strokeRect(REACH * CELL - grow, REACH * CELL - grow, CELL + 2 * grow, CELL + 2 * grow);
  }
}

/** @param {string} name @param {(string | number)[]} texts @param {boolean[]} [outside] */
function fillRow(name, texts, outside = []) {
  byId(`${name}-values`).querySelectorAll("td").forEach((cell, c) => {
    cell.textContent = texts[c] ?? "";
    cell.className = outside[c] ? "outside" : "";
  });
}

/** @param {Pack} pack @param {number[] | null} spot */
function drawLoupe(result, {layers, complete}, spot) {
  const [x, y] = spot ?? [-1, -1];
  for (const name of ["expected", "actual"]) {
    byId(`${name}-patch`).hidden = byId(`${name}-values`).hidden = !result.images[name];
    magnify(byId(`${name}-patch`).querySelector("canvas"), layers[name], x, y);
  }
  const actual = samplesAt(layers.actual, x, y) ?? [],
        marks = complete ? samplesAt(layers.difference, x, y) : undefined;
  // A report from 0.1.0 has a finished heat map, and no marks.
  const stored = marks?.length === 1 ? marks[0] : undefined;
  const allowed = marks && stored !== MARK.masked && allowedAt(result, layers, x, y) || [];
  const outside = allowed.map(([low, high], c) => actual[c] < low || actual[c] > high);
  fillRow("expected", samplesAt(layers.expected, x, y) ?? []);
  fillRow("actual", actual, outside);
  fillRow("allowed", allowed.map(([low, high]) => low === high ? low : low > high ? "none" : `${low}–${high}`));
  byId("allowed-values").hidden = !result.images.difference;
  const [kind, word, reason] = verdictOn(result, stored, outside.includes(true));
  byId("loupe").className = kind;
  byId("verdict").replaceChildren(element("strong", {}, word), reason && `: ${reason}`);
  byId("position").textContent = spot ? `(${x}, ${y})` : "Choose a pixel.";
}
