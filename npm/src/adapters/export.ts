// Writes a description as an export. Every mesh and image is a file named by its content, so shots share them.
import type {Description, Draw, EnvironmentMap, Geometry, Instance, Texture, Values} from "./description.js";
import {base64, type Bytes, encodePfm, encodePng, hash, joined, type Pixels, utf8} from "./files.js";
import {at, determinant, MIRROR_Z, product} from "./linear.js";

const FLOAT = 5126, UNSIGNED_INT = 5125, NEAREST = 9728, REPEAT = 10497;
const UNMOVED = [1, 0, 0, 0, 1, 0];
const WHITE: Texture = {
  pixels: {width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255)},
  sampler: {magFilter: NEAREST, minFilter: NEAREST, wrapS: REPEAT, wrapT: REPEAT},
  srgb: false,
  gamma: 0,
  uv_set: 0,
  uv_transform: UNMOVED,
};

/** The files of one capture's frames, in base64. */
export class Assets {
  readonly files: Record<string, string> = {};
  readonly #images = new Map<object, string>();

  add(bytes: Bytes, extension: string): string {
    const name = `${hash(bytes)}.${extension}`;
    this.files[name] ??= base64(bytes);
    return name;
  }

  async addImage(pixels: Pixels<Uint8Array|Float32Array>): Promise<string> {
    const {data} = pixels;
    const name = this.#images.get(pixels) ??
        (data instanceof Float32Array ? this.add(encodePfm({...pixels, data}), "pfm") :
                                        this.add(await encodePng({...pixels, data}), "png"));
    this.#images.set(pixels, name);
    return name;
  }
}

/** A list that holds each value once. */
class Table {
  readonly items: unknown[] = [];
  readonly #indices = new Map<string, number>();

  add(item: unknown, key = JSON.stringify(item)): number {
    const index = this.#indices.get(key) ?? this.items.push(item) - 1;
    this.#indices.set(key, index);
    return index;
  }
}

function mirrored(geometry: Geometry): Geometry {
  const negated = (values: Float32Array|undefined, width: number) => values?.map((x, i) => i % width < 2 ? x : -x);
  return {
    ...geometry,
    POSITION: negated(geometry.POSITION, 3) as Float32Array,
    NORMAL: negated(geometry.NORMAL, 3),
    TANGENT: negated(geometry.TANGENT, 4),
  };
}

function rewound(geometry: Geometry): Geometry {
  const {indices} = geometry;
  return {...geometry, indices: indices.map((_, i) => at(indices, i + at([0, 1, -1], i % 3)))};
}

/** A transform that mirrors would turn an export's normals inwards, so the mirror moves into the mesh. */
function withoutMirrors(draw: Draw): Draw[] {
  const mirrors = (instance: Instance) => determinant(instance.transform) < 0;
  const turned = draw.instances.filter(mirrors).map(each => ({...each, transform: product(each.transform, MIRROR_Z)}));
  const draws = [{...draw, instances: draw.instances.filter(each => !mirrors(each))}];
  if (turned.length) draws.push({...draw, geometry: mirrored(draw.geometry), instances: turned});
  return draws.filter(each => each.instances.length && each.geometry.indices.length >= 3);
}

/** A scale and an offset that all the textures share go to the draw, where a change in them can be named. */
function withSharedUvs(draw: Draw): Draw {
  const entries = Object.entries(draw.textures).filter((entry): entry is[string, Texture] => entry[1]?.uv_set === 0);
  const shared = entries[0]?.[1].uv_transform;
  if (!shared || shared[1] || shared[3] || entries.some(([, each]) => String(each.uv_transform) !== String(shared)))
    return draw;
  // A negative scale would turn the axes of a normal map.
  if (at(shared, 0) <= 0 || at(shared, 4) <= 0) return draw;
  const unmoved = Object.fromEntries(entries.map(([key, each]) => [key, {...each, uv_transform: UNMOVED}]));
  return {
    ...draw,
    values: {...draw.values, uv_scale: [shared[0], shared[4]], uv_offset: [shared[2], shared[5]]},
    textures: {...draw.textures, ...unmoved},
  };
}

class Model {
  readonly #assets: Assets;
  readonly #lists = {
    buffers: new Table(),
    bufferViews: new Table(),
    accessors: new Table(),
    meshes: new Table(),
    images: new Table(),
    samplers: new Table(),
    textures: new Table(),
  };
  /** For each of the model's textures, its entry in frame.json. */
  readonly views: Values[] = [];

  constructor(assets: Assets) {
    this.#assets = assets;
  }

  addMesh({indices, ...attributes}: Geometry): number {
    const lists = this.#lists, vertices = attributes.POSITION.length / 3;
    const present = Object.entries<Float32Array|undefined>(attributes)
                        .filter((entry): entry is[string, Float32Array] => entry[1] !== undefined);
    const bytes = joined([indices, ...present.map(([, values]) => values)]);
    const buffer = lists.buffers.add({uri: this.#assets.add(bytes, "bin"), byteLength: bytes.length});
    let byteOffset = 0;
    const accessor = ({byteLength}: ArrayBufferView, layout: Values) => {
      const bufferView = lists.bufferViews.add({buffer, byteOffset, byteLength});
      byteOffset += byteLength;
      return lists.accessors.add({bufferView, ...layout});
    };
    const primitive = {
      indices: accessor(indices, {componentType: UNSIGNED_INT, type: "SCALAR", count: indices.length}),
      attributes: Object.fromEntries(present.map(([name, values]) => {
        return [
          name, accessor(values, {componentType: FLOAT, type: `VEC${values.length / vertices}`, count: vertices})
        ];
      })),
    };
    return lists.meshes.add({primitives: [primitive]});
  }

  async addTexture({pixels, sampler, uv_transform, ...rest}: Texture): Promise<number> {
    const lists = this.#lists;
    const source = lists.images.add({uri: await this.#assets.addImage(pixels)});
    const texture = {source, sampler: lists.samplers.add(sampler)};
    const view = {...rest, uv_transform: String(uv_transform) === String(UNMOVED) ? undefined : uv_transform};
    const index = lists.textures.add(texture, JSON.stringify([texture, view]));
    this.views[index] = view;
    return index;
  }

  /** Returns the file's name. */
  finish(): string {
    const lists = Object.entries(this.#lists).filter(([, list]) => list.items.length);
    const gltf = {asset: {version: "2.0"}, ...Object.fromEntries(lists.map(([key, list]) => [key, list.items]))};
    return this.#assets.add(utf8(JSON.stringify(gltf)), "gltf");
  }
}

async function writeDraw(model: Model, {geometry, clockwise, values, textures, instances}: Draw): Promise<Values> {
  const written: Values = {...values, mesh: model.addMesh(clockwise ? rewound(geometry) : geometry)};
  // An export's emission takes the colour's texture if it has none, and an engine's does not.
  const emission_texture = textures.emission_texture ?? (textures.texture && values.emission ? WHITE : undefined);
  for (const [key, texture] of Object.entries({...textures, emission_texture}))
    if (texture) written[key] = await model.addTexture(texture);
  // An engine's matrices can end in a rounding error, which an export refuses.
  written.instances = instances.map(each => ({...each, transform: product(each.transform)}));
  return written;
}

async function writeMap(assets: Assets, map: EnvironmentMap|undefined): Promise<Values|undefined> {
  if (!map) return undefined;
  const names = await Promise.all(map.images.map(image => assets.addImage(image)));
  return {image: names.map(name => `../assets/${name}`), ...map.values};
}

/** The content of frame.json, for a folder beside the folder "assets". */
export async function writeExport(description: Description, assets: Assets): Promise<Values> {
  const model = new Model(assets), draws = [];
  for (const draw of description.draws.flatMap(withoutMirrors)) draws.push(await writeDraw(model, withSharedUvs(draw)));
  return {
    format: 2,
    gltf: `../assets/${model.finish()}`,
    up: "y",
    color_space: "linear",
    ...description.settings,
    environment: await writeMap(assets, description.environment),
    skybox: await writeMap(assets, description.skybox),
    textures: model.views,
    draws,
    engine_values: description.engineValues,
    extras: {undescribed: description.gaps.map(({name, reason}) => ({name, reason}))},
  };
}
