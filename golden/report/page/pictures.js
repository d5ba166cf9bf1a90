// Turns a pack's layers into pictures: on a canvas to be seen, and as a PNG file to be saved.
"use strict";

/** The values of the "difference" layer. The first five are gh_mark's. */
const MARK = {
  same: 0,
  near: 1,
  edge: 2,
  failing: 3,
  masked: 4,
  onAverage: 8
};

/** What turns a layer's sample into 16 bits. @param {Layer} layer */
const widening = (layer) => layer.samples.BYTES_PER_ELEMENT === 1 ? 257 : 1;

/** 256 colours, each as one word of RGBA bytes. @param {number[][]} stops @param {(share: number) => number} curve */
function ramp(stops, curve = (share) => share) {
  const colors = Array.from({length: 256}, (_, i) => {
    const position = curve(i / 255) * (stops.length - 1), stop = Math.min(Math.floor(position), stops.length - 2);
    return [...stops[stop].map((from, c) => Math.round(from + (stops[stop + 1][c] - from) * (position - stop))), 255];
  });
  return new Uint32Array(Uint8Array.from(colors.flat()).buffer);
}

// These are the colours of golden/compare/pictures.c, by mark.
const FORGIVEN_COLORS = ramp([[24, 56, 120], [70, 190, 255]], Math.sqrt);
const HEAT_COLORS = [
  ramp([[12, 12, 14], [92, 92, 96]]), FORGIVEN_COLORS, FORGIVEN_COLORS,
  ramp([[190, 0, 50], [255, 70, 30], [255, 245, 130]], Math.sqrt), ramp([[24, 40, 32], [44, 84, 62]])
];
const FLIP_COLORS = ramp([[0, 0, 4], [78, 18, 122], [182, 54, 122], [250, 136, 96], [252, 250, 190]]);

/** @param {Record<string, Layer>} layers */
function heatMap({expected, actual, difference}) {
  const a = expected.samples, b = actual.samples, widenA = widening(expected), widenB = widening(actual);
  const top = (/** @type {number} */ i) => a[i] * widenA >> 8;
  return new Uint32Array(difference.samples).map((stored, pixel) => {
    const mark = stored & ~MARK.onAverage, i = 4 * pixel;
    if (mark === MARK.masked)
      return HEAT_COLORS[mark][pixel % expected.width + Math.floor(pixel / expected.width) & 4 ? 255 : 0];
    if (mark === MARK.same) return HEAT_COLORS[mark][(top(i) + 2 * top(i + 1) + top(i + 2)) * top(i + 3) >> 10];
    let most = 0;
    for (let c = a[i + 3] && b[i + 3] ? 0 : 3; c < 4; c++)
      most = Math.max(most, Math.abs(a[i + c] * widenA - b[i + c] * widenB));
    return HEAT_COLORS[mark][Math.ceil(most / 257)];
  });
}

/** A layer in RGBA, or undefined until it has arrived. @param {Pack} pack @param {string} name @returns {Layer} */
function pictureOf(pack, name) {
  const layer = pack.layers[name];
  if (!layer || layer.samples.length > layer.width * layer.height) return layer;
  const words =
      name === "flip" ? new Uint32Array(layer.samples).map((error) => FLIP_COLORS[error]) : heatMap(pack.layers);
  return {...layer, samples: new Uint8Array(words.buffer)};
}

/** @param {HTMLCanvasElement} canvas @param {Layer} picture */
function paint(canvas, {width, height, samples}) {
  const bytes = samples.BYTES_PER_ELEMENT === 1 ? samples : new Uint8Array(samples.map((sample) => sample >> 8));
  Object.assign(canvas, {width, height});
  canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(bytes.buffer), width), 0, 0);
}

const CRC_TABLE = Int32Array.from({length: 256}, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ crc >>> 1 : crc >>> 1;
  return crc;
});

/** @param {number} number */
const bigEndian = (number) => Uint8Array.of(number >> 24, number >> 16, number >> 8, number);

/** @param {string} kind @param {Uint8Array} body */
function pngChunk(kind, body) {
  const name = new TextEncoder().encode(kind), step = (crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ crc >>> 8;
  return [bigEndian(body.length), name, body, bigEndian(~body.reduce(step, name.reduce(step, -1)))];
}

/** A canvas would not keep the samples: it premultiplies alpha, and has only 8 bits. @param {Layer} picture */
async function pngOf({width, height, samples}) {
  const size = samples.BYTES_PER_ELEMENT, rows = new Uint8Array(samples.byteLength + height);
  for (let i = 0, at = 0; i < samples.length; i++) {
    if (i % (4 * width) === 0) at++;
    if (size === 2) rows[at++] = samples[i] >> 8;
    rows[at++] = samples[i];
  }
  const deflated = new Response(new Blob([rows]).stream().pipeThrough(new CompressionStream("deflate")));
  return new Blob(
      [
        Uint8Array.of(137, 80, 78, 71, 13, 10, 26, 10),
        ...pngChunk("IHDR", Uint8Array.of(...bigEndian(width), ...bigEndian(height), 8 * size, 6, 0, 0, 0)),
        ...pngChunk("IDAT", new Uint8Array(await deflated.arrayBuffer())), ...pngChunk("IEND", new Uint8Array())
      ],
      {type: "image/png"});
}

/** @param {Layer} picture @param {string} name */
async function savePicture(picture, name) {
  const href = URL.createObjectURL(await pngOf(picture));
  element("a", {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
