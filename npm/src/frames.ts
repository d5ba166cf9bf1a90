// Gives a frame of plain data to the C builder.
import type {Floats, MeshDesc} from "./generated.js";
import {describeImage} from "./images.js";
import {Call} from "./memory.js";
import {numbersAt, objectAt, refuse, type Resolver, writeStruct} from "./structs.js";
import type {Attribute, AttributeName, Draw, EnvironmentMap, Frame, Image, Mesh, Texture} from "./types.js";

const COMPONENTS: Record<AttributeName, number> = {
  positions: 3,
  normals: 3,
  uvs: 2,
  colors: 4,
  secondUvs: 2,
  tangents: 4
};
const FLOAT_SIZE = 4;

/** Also gives the number of vertices that the array holds. */
function describeAttribute(given: Attribute, components: number, place: string): [Floats, number] {
  const {data, stride} = "data" in objectAt(place, given) ? given as Floats : {data: given, stride: 0};
  const floats = new Float32Array(numbersAt(place, data));
  if (stride) return [{data: floats, stride}, Math.floor((floats.length - components) * FLOAT_SIZE / stride) + 1];
  if (floats.length % components) refuse(`${place}.length`, floats.length, `a multiple of ${components}`);
  return [{data: floats}, floats.length / components];
}

function describeIndices(given: ArrayLike<number>, place: string): MeshDesc {
  const indices = new Uint32Array(numbersAt(place, given));
  const changed = indices.findIndex((index, i) => index !== given[i]);
  if (changed >= 0) refuse(`${place}[${changed}]`, given[changed], "a whole number, 0 or more");
  return {indices, indexCount: indices.length, indexSize: indices.BYTES_PER_ELEMENT};
}

function describeMesh(mesh: Mesh, place: string): object {
  const [, vertexCount] = describeAttribute(mesh.positions, COMPONENTS.positions, `${place}.positions`);
  const attributes: Record<string, Floats> = {};
  for (const [name, components] of Object.entries(COMPONENTS)) {
    const given = mesh[name as AttributeName];
    if (!given) continue;
    const [floats, count] = describeAttribute(given, components, `${place}.${name}`);
    if (floats.stride ? count < vertexCount : count !== vertexCount)
      refuse(`the number of vertices in ${place}.${name}`, count, String(vertexCount));
    attributes[name] = floats;
  }
  return {...mesh, ...attributes, vertexCount, ...(mesh.indices && describeIndices(mesh.indices, `${place}.indices`))};
}

// C takes a zero for "the default", while here a member can be absent. Where a zero makes sense, it is meant, so these
// members get a value that has the effect of one.
const TINY = 1e-30;
const LIGHT_ZEROS = {
  color: [TINY, 0, 0],
  intensity: TINY,
  falloff: -1
};
const MATERIAL_ZEROS = {
  color: [TINY, 0, 0, 0],
  specular: -1,
  specularColor: [TINY, 0, 0],
  normalScale: TINY,
  occlusionStrength: TINY
};

function isZero(value: unknown): boolean {
  const numbers = Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value as ArrayLike<unknown>) : [value];
  return numbers.length > 0 && numbers.every(number => number === 0);
}

function withZerosMeant(given: object, zeros: object): object {
  const meant = Object.entries(zeros).filter(([key]) => isZero(Reflect.get(given, key)));
  return {...given, ...Object.fromEntries(meant)};
}

function describeDraw(draw: Draw, place: string): object {
  return {...draw, material: withZerosMeant(objectAt(`${place}.material`, draw.material ?? {}), MATERIAL_ZEROS)};
}

function withImage(given: {image?: Image}, place: string): object {
  const {image} = objectAt(place, given);
  return image ? {...given, image: describeImage(image, `${place}.image`)} : given;
}

function environmentToC(call: Call, map: Partial<EnvironmentMap>, place: string): number {
  return writeStruct(call, "gh_environment_map_desc", withZerosMeant(withImage(map, place), LIGHT_ZEROS), place);
}

/** Adds each mesh and texture once, when it is first met. Its arrays are released as soon as C has copied them. */
function resolverFor({c}: Call, builder: number): Resolver {
  const added = new Map<unknown, number>();
  const add: Resolver = (type, value, place) => Call.run(c, call => {
    if (type === "gh_mesh") {
      const mesh = describeMesh(objectAt(place, value) as Mesh, place);
      return c._gh_frame_add_mesh(builder, writeStruct(call, "gh_mesh_desc", mesh, place));
    }
    const inTexture: Resolver = (inner, pointee, where) =>
        inner === "gh_texture" ? resolve(inner, pointee, where) : call.bytes(pointee as ArrayBufferView);
    const texture = withImage(value as Texture, place);
    return c._gh_frame_add_texture(builder, writeStruct(call, "gh_texture_desc", texture, place, inTexture));
  });
  const resolve: Resolver = (type, value, place) => {
    const handle = added.get(value) ?? add(type, value, place);
    added.set(value, handle);
    return handle;
  };
  return resolve;
}

export function frameToC(call: Call, frame: Frame): number {
  const {c} = call;
  const {lights = [], draws = [], environment, skybox, ...settings} = objectAt("frame", frame);
  const builder = c._gh_frame_begin(writeStruct(call, "gh_frame_desc", settings, "frame"));
  try {
    const resolve = resolverFor(call, builder);
    if (environment) c._gh_frame_set_environment(builder, environmentToC(call, environment, "frame.environment"));
    if (skybox) c._gh_frame_set_skybox(builder, environmentToC(call, skybox, "frame.skybox"));
    for (const [i, light] of lights.entries()) {
      const place = `frame.lights[${i}]`;
      const meant = withZerosMeant(objectAt(place, light), LIGHT_ZEROS);
      c._gh_frame_add_light(builder, writeStruct(call, "gh_light_desc", meant, place, resolve));
    }
    for (const [i, draw] of draws.entries()) {
      const place = `frame.draws[${i}]`;
      const meant = describeDraw(objectAt(place, draw), place);
      c._gh_frame_add_draw(builder, writeStruct(call, "gh_draw_desc", meant, place, resolve));
    }
  } catch (error) {
    c._gh_frame_free(c._gh_frame_end(builder, 0));
    throw error;
  }
  return call.own(c._gh_frame_end(builder, call.error), c._gh_frame_free);
}
