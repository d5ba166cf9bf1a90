// One frame of a scene, in goldenhour's units and in glTF's axes. docs/export.md says what the values mean.
import type {Pixels} from "./files.js";
import {at, column, length, type Matrix, plus, scaled, unit, type Vector} from "./linear.js";
import type {Reading, Sampler, TextureReader} from "./readback.js";

export type Values = Record<string, unknown>;

/** Its keys, but for the indices, are glTF's attributes. Colours have four channels. */
export interface Geometry {
  POSITION: Float32Array;
  NORMAL?: Float32Array;
  TANGENT?: Float32Array;
  TEXCOORD_0?: Float32Array;
  TEXCOORD_1?: Float32Array;
  COLOR_0?: Float32Array;
  indices: Uint32Array;
}

export interface Texture {
  /** From V = 0. */
  pixels: Pixels;
  sampler: Sampler;
  srgb: boolean;
  gamma: number;
  uv_set: number;
  uv_transform: number[];
}

export interface Instance {
  name: string;
  transform: Matrix;
  tint?: number[];
}

export interface Surface {
  values: Values;
  textures: Record<string, Texture|undefined>;
  /** Its front faces are those that are clockwise on the screen. */
  clockwise?: boolean;
}

export interface Draw extends Surface {
  geometry: Geometry;
  instances: Instance[];
}

export interface EnvironmentMap {
  /** A panorama, or a cube's six faces. */
  images: Pixels<Uint8Array|Float32Array>[];
  values: Values;
}

/** Gives an object's property another value for a while. */
export type Override = [owner: object, key: string, value: unknown];

export interface Gap {
  name: string;
  reason: string;
  /** How to draw the scene without it, if that can be done. */
  without?: Override;
  /** The engine's materials that it has. */
  materials?: object[];
}

export interface Description {
  /** The keys of frame.json that need no file. */
  settings: Values;
  draws: Draw[];
  environment?: EnvironmentMap;
  skybox?: EnvironmentMap;
  /** What the frame only approximates, or lacks. */
  gaps: Gap[];
  /** The settings of the gaps' materials, and of post-processing, by the engine's own names. */
  engineValues: Record<string, Values>;
}

/** From 0 to 1 in X, Y, U and V. */
export const QUAD: Geometry = {
  POSITION: Float32Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0),
  TEXCOORD_0: Float32Array.of(0, 0, 1, 0, 1, 1, 0, 1),
  indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
};

/** The most shadows that a frame may have. */
export const MOST_SHADOWS = 32;

export const clamp = (value: number): number => Math.min(Math.max(value, 0), 1);

/** The first key whose value is true. */
export const firstOf = (cases: Values): string|undefined => Object.keys(cases).find(key => cases[key]);

/** The members that are numbers, Booleans, vectors or colours. */
export function plainValues(members: object): Values {
  return Object.fromEntries(Object.entries(members).flatMap(([key, member]: [string, unknown]) => {
    const {toArray, asArray} = Object(member) as {toArray?: () => unknown, asArray?: () => unknown};
    const value = (asArray ?? toArray)?.call(member) ?? member;
    const isList = Array.isArray(value) && value.length > 0 && value.length <= 4 && value.every(Number.isFinite);
    const isPlain = isList || typeof value === "boolean" || Number.isFinite(value);
    // The others are an engine's own bookkeeping, which differs from run to run.
    return isPlain && !/^(_|is[A-Z]|id$|uniqueId$|version$)/.test(key) ? [[key, value]] : [];
  }));
}

/** Names the gaps' materials. One that several objects share goes by the first one's name. */
export function materialsOf(gaps: Gap[]): [string, object][] {
  const names = new Map<object, string>();
  for (const {name, materials = []} of gaps)
    for (const material of materials) names.set(material, names.get(material) ?? `${name}'s material`);
  return [...names].map(([material, name]) => [name, material]);
}

/** Things that share a name are told apart by their order. */
export function byName(things: [string, Values][]): Record<string, Values> {
  const counts = new Map<string, number>();
  return Object.fromEntries(things.map(([name, values]) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return [count > 1 ? `${name} #${count}` : name, values];
  }));
}

/** An export has 1, 2, 4 or 8. */
export const sampleCount = (samples: number): number => [8, 4, 2].find(count => count <= samples) ?? 1;

/** The cosines of a spotlight's half angles. Equal ones would stand for a point light. */
export function cone(outer: number, inner: number): Values {
  return {cos_outer: Math.cos(outer), cos_inner: Math.max(Math.cos(inner), Math.cos(outer) + 1e-4)};
}

/** An export has the ambient light as a brightness, and a colour whose largest channel is 1. */
export function describeAmbient(ambient: Vector): Values {
  const ambient_brightness = Math.max(...ambient);
  return {ambient_color: ambient_brightness ? scaled(ambient, 1 / ambient_brightness) : undefined, ambient_brightness};
}

/** `world` places a camera that looks along its -Z. */
export function describeCamera(
    world: Matrix, projection: Matrix, near: number, far: number, aspect: number, gaps: Gap[]): Values {
  const forward = scaled(unit(column(world, 2)), -1), zoom = Math.abs(at(projection, 5));
  const isParallel = at(projection, 11) === 0;
  const reason = firstOf({
    "an orthographic projection": isParallel,
    "an off-centre projection": at(projection, 8) !== 0 || at(projection, 9) !== 0,
    "an aspect ratio that is not the canvas's": Math.abs(zoom / at(projection, 0) / aspect - 1) > 1e-3,
    "a scale": Math.abs(length(column(world, 2)) - 1) > 1e-3,
  });
  if (reason) gaps.push({name: "the camera", reason});
  // A long lens from far away stands in for a parallel view.
  const focal = isParallel ? 200 : zoom, back = isParallel ? focal / zoom : 0;
  const position = plus(column(world, 3), scaled(forward, -back));
  const fov = 2 * Math.atan(1 / focal) * 180 / Math.PI;
  return {position, forward, up: unit(column(world, 1)), fov, near: Math.max(near + back, 1e-4), far: far + back};
}

export function readCube(reader: TextureReader, reading: Reading, asFloats: boolean): EnvironmentMap["images"] {
  return [0, 1, 2, 3, 4, 5].map(face => reader.pixels({...reading, face}, asFloats));
}

/** One texture as glTF has it, from the channels that hold each value. It is read with the first one's UVs. */
export function packMetallicRoughness(
    roughness: Texture|undefined, roughnessChannel: number, metallic: Texture|undefined,
    metallicChannel: number): Texture|undefined {
  const first = roughness ?? metallic;
  if (!first || (roughness?.pixels === metallic?.pixels && roughnessChannel === 1 && metallicChannel === 2))
    return first;
  const {width, height} = first.pixels, data = new Uint8Array(4 * width * height).fill(255);
  for (const [source, from, to] of [[roughness, roughnessChannel, 1], [metallic, metallicChannel, 2]] as const) {
    if (!source) continue;
    const {pixels} = source;
    for (let i = 0; i < width * height; i++) {
      const x = Math.floor(i % width * pixels.width / width);
      const y = Math.floor(Math.floor(i / width) * pixels.height / height);
      data[4 * i + to] = at(pixels.data, 4 * (y * pixels.width + x) + from);
    }
  }
  return {...first, pixels: {width, height, data}};
}
