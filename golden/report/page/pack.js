// Loads and unpacks a result's images. golden/report/pack.c and plane_coder.c write them, and explain the format.
"use strict";

/**
 * A layer has one sample for each pixel, or four.
 * @typedef {{name: string, width: number, height: number, samples: Uint8Array | Uint16Array}} Layer
 */

/** The whole of a worker, so it may use nothing from outside. It posts each layer as soon as that is ready. */
function unpacker() {
  const CLASSES = 9, CONTEXTS = CLASSES ** 3, LENGTH_NODES = 8, NODES = LENGTH_NODES + 512, MOST_SEEN = 127;
  const FROM_NEIGHBOURS = 0, FROM_BASE = 1, FROM_BOTH = 2;
  const classes = Uint8Array.from({length: 256}, (_, residual) => {
    const size = residual < 128 ? residual : 256 - residual, rank = size > 7 ? 4 : Math.min(size, 3);
    return residual < 128 ? 4 + rank : 4 - rank;
  });

  /** Each character holds 15 bits. @param {string} text */
  function bytesOf(text) {
    const bytes = new Uint8Array(2 * text.length);
    for (let i = 0, at = 0, bits = 0, count = 0; i < text.length; i++) {
      bits = bits << 15 | text.charCodeAt(i) - 0x4000;
      for (count += 15; count >= 8; count -= 8) bytes[at++] = bits >> count - 8;
    }
    return bytes;
  }

  class Decoder {
    /** @param {Uint8Array} bytes */
    constructor(bytes) {
      this.bytes = bytes;
      this.nodes = new Int32Array((CONTEXTS + 1) * NODES);
      this.at = this.code = this.range = 0;
    }

    beginPlane() {
      this.nodes.fill(1 << 31 | 2);
      this.range = 0x7fffffff;
      this.code = new DataView(this.bytes.buffer).getInt32(this.at);
      this.at += 4;
    }

    /** Reads the length of a gamma code, and then its bits. @param {number} context */
    residual(context) {
      const {nodes, bytes} = this, first = context * NODES;
      let {code, range, at} = this, length = 0, number = 0;
      do {
        const index = first + (number ? LENGTH_NODES + (1 << length) + number : length);
        const chance = nodes[index] >>> 16, seen = nodes[index] & MOST_SEEN, shift = 32 - Math.clz32(seen | 1);
        const bound = Math.imul(range >> 15, chance >> 1 | 1), counted = seen < MOST_SEEN ? seen + 1 : seen;
        if (code < bound) {
          range = bound;
          nodes[index] = chance + (0xffff - chance >> shift) << 16 | counted;
          number = number ? number << 1 : 1;
        } else {
          code = code - bound | 0;
          range = range - bound | 0;
          nodes[index] = chance - (chance >> shift) << 16 | counted;
          if (number)
            number = number << 1 | 1;
          else if (++length === LENGTH_NODES)
            number = 1;
        }
        for (; range < 1 << 23; range <<= 8) code = code << 8 | bytes[at++];
      } while (!(number >> length));
      this.code = code;
      this.range = range;
      this.at = at;
      return (number & 1 ? number >> 1 : -(number >> 1)) & 255;
    }
  }

  /** @param {Uint8Array} plane @param {number} width @param {number} x @param {number} i */
  function fromNeighbours(plane, width, x, i) {
    if (!x || i < width) return x ? plane[i - 1] : i ? plane[i - width] : 0;
    const left = plane[i - 1], up = plane[i - width];
    return Math.min(Math.max(left + up - plane[i - width - 1], Math.min(left, up)), Math.max(left, up));
  }

  function decodeRow(decoder, plane, base, residuals, width, start) {
    const predictor = decoder.residual(CONTEXTS);
    for (let x = 0, i = start, left = 0; x < width; x++, i++) {
      const above = classes[start ? residuals[i - width] : 0];
      left = residuals[i] = decoder.residual((classes[left] * CLASSES + above) * CLASSES + classes[residuals[i]]);
      let prediction = predictor === FROM_BASE ? 0 : fromNeighbours(plane, width, x, i);
      if (predictor !== FROM_NEIGHBOURS) prediction += base[i];
      if (predictor === FROM_BOTH) prediction -= fromNeighbours(base, width, x, i);
      plane[i] = prediction + left;
    }
  }

  /** For each byte of a sample: green, red less green, blue less green, and alpha. */
  function decodePlanes({width, height, channels, sampleSize, code}, bases) {
    const decoder = new Decoder(bytesOf(code)), residuals = new Uint8Array(width * height);
    return Array.from({length: sampleSize * (channels > 1 ? 4 : 1)}, (_, index) => {
      const plane = new Uint8Array(width * height);
      if (index % 4 >= channels) return plane.fill(255);
      decoder.beginPlane();
      for (let y = 0; y < height; y++) decodeRow(decoder, plane, bases?.[index] ?? plane, residuals, width, y * width);
      return plane;
    });
  }

  /** @param {Uint8Array[]} planes */
  function interleave([green, red, blue, alpha]) {
    const rgba = new Uint8Array(4 * green.length);
    for (let i = 0; i < green.length; i++) {
      rgba[4 * i] = red[i] + green[i] - 128;
      rgba[4 * i + 1] = green[i];
      rgba[4 * i + 2] = blue[i] + green[i] - 128;
      rgba[4 * i + 3] = alpha[i];
    }
    return rgba;
  }

  /** @param {Uint8Array[]} planes */
  function samplesOf(planes) {
    if (planes.length <= 4) return planes.length === 1 ? planes[0] : interleave(planes);
    const low = interleave(planes.slice(4));
    return new Uint16Array(interleave(planes)).map((high, i) => high << 8 | low[i]);
  }

  onmessage = ({data: layers}) => {
    let first = null;
    for (const layer of layers) {
      const planes = decodePlanes(layer, layer.hasBase ? first : null), samples = samplesOf(planes);
      first ??= planes;
      postMessage({name: layer.name, width: layer.width, height: layer.height, samples}, [samples.buffer]);
    }
    close();
  };
}

const UNPACKER = `data:text/javascript,${encodeURIComponent(`"use strict"; (${unpacker})();`)}`;

/** Called by images/ID.js. @param {object[]} layers */
function receivePack(layers) {
  document.currentScript.layers = layers;
}

/** The layers of one result. They arrive one by one, and `onchange` is called for each. */
class Pack {
  /** @type {Record<string, Layer>} */
  layers = {};
  complete = false;
  failed = false;
  onchange = () => {};

  /** @param {string} id */
  constructor(id) {
    const script = element("script", {src: `images/${encodeURIComponent(id)}.js`});
    this.worker = new Worker(UNPACKER);
    this.worker.onerror = () => this.fail();
    this.worker.onmessage = ({data: layer}) => {
      this.layers[layer.name] = layer;
      this.complete = Object.keys(this.layers).length === this.count;
      this.onchange();
    };
    script.onload = script.onerror = () => {
      script.remove();
      this.count = script.layers?.length;
      if (this.count)
        this.worker.postMessage(script.layers);
      else
        this.fail();
    };
    document.head.append(script);
  }

  fail() {
    this.failed = true;
    this.worker.terminate();
    this.onchange();
  }
}

/** @type {Map<string, Pack>} */
const recentPacks = new Map();

/** Only the last few are kept, since each may take hundreds of megabytes. @param {string} id */
function loadPack(id) {
  const pack = recentPacks.get(id) ?? new Pack(id);
  recentPacks.delete(id);
  recentPacks.set(id, pack);
  if (recentPacks.size > 3) {
    const [oldest] = recentPacks.keys();
    recentPacks.get(oldest).worker.terminate();
    recentPacks.delete(oldest);
  }
  return pack;
}
