import {type ImageDesc, layouts} from "./generated.js";
import {type Call} from "./memory.js";
import {objectAt, refuse, writeStruct} from "./structs.js";
import type {Image} from "./types.js";

export type Format = NonNullable<ImageDesc["format"]>;

// By name, since a test runner's sandbox has typed arrays of its own, which instanceof would not know.
const FORMATS: Record<string, Format|undefined> = {
  Uint8Array: "8",
  Uint8ClampedArray: "8",
  Uint16Array: "16",
  Float32Array: "float"
};

export function formatNumber(format: Format): number {
  const numbers: Record<string, number|undefined> = layouts.gh_image_desc.members.format.values;
  return numbers[format] ?? refuse("format", format, "\"8\", \"16\" or \"float\"");
}

/** C cannot know the array's length, so it is checked here. */
export function describeImage(image: Image, place: string): ImageDesc {
  const {pixels, width, height, channels, rowPitch, half} = objectAt(place, image);
  const format = FORMATS[objectAt(`${place}.pixels`, pixels)[Symbol.toStringTag]];
  if (!format || (half && format !== "16"))
    refuse(`${place}.pixels`, pixels.constructor.name, half ? "a Uint16Array" : Object.keys(FORMATS).join(", "));
  const row = width * (channels || 4) * pixels.BYTES_PER_ELEMENT;
  const size = rowPitch ? rowPitch * (height - 1) + row : row * height;
  if (rowPitch ? pixels.byteLength < size : pixels.byteLength !== size)
    refuse(`${place}.pixels.byteLength`, pixels.byteLength, `${size}, for ${width}x${height} pixels`);
  return {...image, format: half ? "float" : format};
}

export function imageToC(call: Call, image: Image, place: string): number {
  const description = writeStruct(call, "gh_image_desc", describeImage(image, place), place);
  return call.own(call.c._gh_image_copy(description, call.error), call.c._gh_image_free);
}

/** Takes over an image that a function of the library returned. */
export function imageFromC(call: Call, result: number): Image {
  const {c} = call;
  const image = call.own(result, c._gh_image_free);
  const width = c._gh_image_width(image), height = c._gh_image_height(image), format = c._gh_image_format(image);
  const Pixels = format === formatNumber("8") ? Uint8Array : format === formatNumber("16") ? Uint16Array : Float32Array;
  const start = c._gh_image_pixels(image);
  const bytes = c.HEAPU8.slice(start, start + 4 * width * height * Pixels.BYTES_PER_ELEMENT);
  return {width, height, pixels: new Pixels(bytes.buffer)};
}
