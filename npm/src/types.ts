// What a user hands over and gets back. The descriptions' own members come from the C headers.
import type {DrawDesc, EnvironmentMapDesc, Floats, FrameDesc, ImageDesc, LightDesc, MeshDesc, TextureDesc} from "./generated.js";

export type{CameraDesc as Camera, FogDesc as Fog, LightDesc as Light, MaterialDesc as Material} from "./generated.js";

/** Pixels with 8 or 16 bits to a channel, or floats in linear light. With `half`, a Uint16Array holds half floats. */
export interface Image<Pixels = Uint8Array | Uint8ClampedArray | Uint16Array | Float32Array> extends
    Omit<ImageDesc, "pixels"|"format"> {
  pixels: Pixels;
  width: number;
  height: number;
}

/** One attribute of each vertex. An interleaved one starts at its first value, and gives its stride in bytes. */
export type Attribute = ArrayLike<number>|{data: Float32Array, stride: number};

export type AttributeName = {
  [Name in keyof MeshDesc] -?: Required<MeshDesc>[Name] extends Floats ?
  "stride" extends keyof Required<MeshDesc>[Name] ? Name : never :
  never
}[keyof MeshDesc];

/**
 * Positions and normals have 3 numbers, UVs 2, and colors and tangents 4. Draws that share this object share the mesh.
 */
export interface Mesh extends Partial<Record<AttributeName, Attribute>>,
                              Omit<MeshDesc, AttributeName|"vertexCount"|"indices"|"indexCount"|"indexSize"> {
  positions: Attribute;
  /** Three to a triangle. Without them, the vertices are taken in order. */
  indices?: ArrayLike<number>;
}

/** Materials that share this object share the texture. */
export interface Texture extends Omit<TextureDesc, "image"> {
  /** It is needed unless there is a `viewOf`. */
  image?: Image;
}

/** The light from all directions. */
export interface EnvironmentMap extends Omit<EnvironmentMapDesc, "image"> {
  /** A panorama, or a cube's six faces one under another. */
  image: Image;
}

export interface Draw extends DrawDesc {
  mesh: Mesh;
}

/** All that is needed to draw one picture, as plain data. */
export interface Frame extends FrameDesc {
  width: number;
  height: number;
  environment?: EnvironmentMap;
  /** Without an image, it shows the environment's. */
  skybox?: Partial<EnvironmentMap>;
  lights?: readonly LightDesc[];
  draws?: readonly Draw[];
}

/** What stands for each pointer in a C description. */
export interface Pointees {
  gh_mesh: Mesh;
  gh_texture: Texture;
  float: Float32Array;
  void: ArrayBufferView;
}

/** The command's options, which docs/commands.md describes: `maxPixels` is `--max-pixels`. */
export interface RunOptions {
  /** The image's name in the result and the report. */
  name?: string;
  /** Rectangles to leave out, each as "X,Y,WIDTH,HEIGHT". */
  ignore?: readonly string[];
  ignoreAlpha?: boolean;
  mask?: string;
  /** A folder for the picture of the differences. */
  output?: string;
  /** A folder for the report's page. */
  report?: string;
  reportAll?: boolean;
  junit?: string;
  markdown?: string;
}

export interface CompareOptions extends RunOptions {
  /** The default is "exact". */
  tolerance?: "exact"|"gpu";
  maxDifference?: number;
  maxPixels?: number|`${number}%`;
  maxFlip?: number;
  flip?: boolean;
  ppd?: number;
}

export interface ProfileOption {
  /** A built-in profile's name, or a file. */
  profile?: string;
}

export interface JudgeOptions extends RunOptions, ProfileOption {
  ignoreLayers?: readonly string[];
  statistics?: readonly string[];
  gpuClass?: "desktop"|"mobile"|"minimum";
  noDiagnosis?: boolean;
}

/** Why an image failed. docs/causes.md lists the kinds. */
export interface Cause {
  kind: string;
  detail: string;
}

/** An object with failing pixels, and the worst of them. */
export interface FailingObject {
  name: string;
  layer: string;
  pixels: number;
  x: number;
  y: number;
  channel: "red"|"green"|"blue";
  actual: number;
  allowed: [number, number];
}

export interface Result {
  passed: boolean;
  /** One line. */
  summary: string;
  details: string[];
  warnings: string[];
  failingPixels: number;
  /** The likeliest cause, and the largest object, come first. */
  causes: Cause[];
  objects: FailingObject[];
  /** The result as the command's `--json` gives it, with all of its figures. */
  json: Record<string, unknown>;
}
