// Encodes a capture's files in the page. A canvas would not do: it premultiplies alpha, and it writes no notes.
import {at} from "./linear.js";

/** Red, green, blue and alpha, row after row. */
export interface Pixels<Data = Uint8Array> {
  width: number;
  height: number;
  data: Data;
}

export type Bytes = Uint8Array<ArrayBuffer>;

export const utf8 = (text: string): Bytes => new TextEncoder().encode(text);

export function joined(parts: ArrayBufferView[]): Bytes {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.byteLength, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), offset);
    offset += part.byteLength;
  }
  return whole;
}

export function base64(bytes: Uint8Array): string {
  let text = "";
  for (let i = 0; i < bytes.length; i += 8192)
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(i, i + 8192)) as string;
  return btoa(text);
}

/** Names a file by its content. The browser's own digests exist only on secure pages. */
export function hash(bytes: Uint8Array): string {
  let low = 0x811c9dc5, high = bytes.length;
  for (const byte of bytes) {
    low = Math.imul(low ^ byte, 0x01000193);
    high = Math.imul(high ^ high >>> 15 ^ low, 0x85ebca6b);
  }
  return [high, low].map(word => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

export function upsideDown({width, height, data}: Pixels): Pixels {
  const row = (y: number) => data.subarray(4 * width * y, 4 * width * (y + 1));
  return {width, height, data: joined(Array.from({length: height}, (_, y) => row(height - 1 - y)))};
}

export function opaque(pixels: Pixels): Pixels {
  return {...pixels, data: pixels.data.map((value, i) => i % 4 === 3 ? 255 : value)};
}

const CRC_TABLE = Uint32Array.from({length: 256}, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value >>> 1 ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

const bigEndian = (value: number) => Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);

function chunk(type: string, ...parts: Uint8Array[]): Bytes {
  const body = joined([utf8(type), ...parts]);
  const crc = body.reduce((sum, byte) => at(CRC_TABLE, (sum ^ byte) & 255) ^ sum >>> 8, -1);
  return joined([bigEndian(body.length - 4), body, bigEndian(~crc)]);
}

/** The first row is the top. */
export async function encodePng({width, height, data}: Pixels, notes: Record<string, string> = {}): Promise<Bytes> {
  const NO_FILTER = Uint8Array.of(0);
  const rows = Array.from({length: height}, (_, y) => [NO_FILTER, data.subarray(4 * width * y, 4 * width * (y + 1))]);
  const deflated = new Blob([joined(rows.flat())]).stream().pipeThrough(new CompressionStream("deflate"));
  return joined([
    Uint8Array.of(137, 80, 78, 71, 13, 10, 26, 10),
    chunk("IHDR", bigEndian(width), bigEndian(height), Uint8Array.of(8, 6, 0, 0, 0)),
    ...Object.entries(notes).map(([key, text]) => chunk("tEXt", utf8(`${key}\0${text.replace(/[^ -~]/g, "?")}`))),
    chunk("IDAT", new Uint8Array(await new Response(deflated).arrayBuffer())),
    chunk("IEND"),
  ]);
}

/** The first row is the top, though the file starts with the bottom. */
export function encodePfm({width, height, data}: Pixels<Float32Array>): Bytes {
  const floats = new Float32Array(3 * width * height);
  for (let y = 0, next = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      for (let channel = 0; channel < 3; channel++)
        floats[next++] = at(data, 4 * ((height - 1 - y) * width + x) + channel);
  return joined([utf8(`PF\n${width} ${height}\n-1.0\n`), floats]);
}
