// The stored values of a report's images. A canvas will not do: it refuses images from disk, premultiplies alpha, and
// has only 8 bits. So each image also comes as a script, and is decoded here.
"use strict";

/** @typedef {{width: number, height: number, largest: number, at: (x: number, y: number) => number[] | null}} Pixels */

/** @type {Map<string, (base64: string) => void>} */
const waitingForPng = new Map();

/** Called by images/ID.js. @param {string} id @param {string} base64 */
function receivePng(id, base64) {
  waitingForPng.get(id)?.(base64);
}

/** @param {number} left @param {number} up @param {number} corner */
function paeth(left, up, corner) {
  const toLeft = Math.abs(up - corner), toUp = Math.abs(left - corner), toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}

/** Undoes PNG's row filters in place. @param {Uint8Array} rows @param {number} stride @param {number} pixelSize */
function unfilter(rows, stride, pixelSize) {
  const predictors = [() => 0, (left) => left, (_, up) => up, (left, up) => (left + up) >> 1, paeth];
  for (let row = 0; row < rows.length; row += stride) {
    const predict = predictors[rows[row]];
    for (let i = row + 1; i < row + stride; i++) {
      const hasLeft = i > row + pixelSize;
      rows[i] += predict(
          hasLeft ? rows[i - pixelSize] : 0, row ? rows[i - stride] : 0,
          row && hasLeft ? rows[i - stride - pixelSize] : 0);
    }
  }
}

/**
 * Reads the PNGs that goldenhour writes for reports: RGB or RGBA, not interlaced.
 * @param {Uint8Array} file @returns {Promise<Pixels>}
 */
async function decodePng(file) {
  const view = new DataView(file.buffer);
  const width = view.getUint32(16), height = view.getUint32(20), sampleSize = file[24] / 8,
        channels = file[25] === 6 ? 4 : 3;
  const parts = [];
  for (let at = 8; at < file.length; at += 12 + view.getUint32(at)) {
    if (String.fromCharCode(...file.subarray(at + 4, at + 8)) === "IDAT")
      parts.push(file.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  const rows = new Uint8Array(
      await new Response(new Blob(parts).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
  const stride = 1 + width * channels * sampleSize, largest = sampleSize === 2 ? 65535 : 255;
  unfilter(rows, stride, channels * sampleSize);
  const at = (/** @type {number} */ x, /** @type {number} */ y) => {
    if (x < 0 || y < 0 || x >= width || y >= height) return null;
    return [0, 1, 2, 3].map((channel) => {
      const i = y * stride + 1 + (x * channels + channel) * sampleSize;
      return channel >= channels ? largest : sampleSize === 2 ? rows[i] * 256 + rows[i + 1] : rows[i];
    });
  };
  return {width, height, largest, at};
}

/** @type {Map<string, Promise<Pixels | null>>} */
const recentPixels = new Map();

/**
 * Null when there is no such image or it cannot be read. @param {string | undefined} id @returns {Promise<Pixels |
 * null>}
 */
function loadPixels(id) {
  if (!id) return Promise.resolve(null);
  const loading = recentPixels.get(id) ??
      new Promise((resolve, reject) => {
        const script = Object.assign(document.createElement("script"), {src: `images/${id}.js`, onerror: reject});
        script.onload = () => script.remove();
        waitingForPng.set(id, resolve);
        document.head.append(script);
      })
          .then((base64) => decodePng(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))))
          .catch(() => null);
  recentPixels.delete(id);
  recentPixels.set(id, loading);
  if (recentPixels.size > 6) recentPixels.delete(recentPixels.keys().next().value);
  return loading;
}
