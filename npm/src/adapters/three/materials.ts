// three.js's materials and textures.
import type * as THREE from "three";

import {clamp, firstOf, packMetallicRoughness, type Surface, type Texture} from "../description.js";
import {at, rgb, scaled} from "../linear.js";
import type {Reading, TextureReader} from "../readback.js";

export interface Context {
  renderer: THREE.WebGLRenderer;
  scene: THREE.Scene;
  camera: THREE.PerspectiveCamera;
  reader: TextureReader;
}

/** Whatever kind of material it is, it has some of these. */
export type AnyMaterial =
    THREE.Material&
    Partial<Omit<THREE.MeshPhysicalMaterial, keyof THREE.Material>&Pick<THREE.MeshPhongMaterial, "shininess">&
            Pick<THREE.PointsMaterial, "size"|"sizeAttenuation">&Pick<THREE.SpriteMaterial, "rotation">>;

export const BACK_SIDE = 1;
const DOUBLE_SIDE = 2, NORMAL_BLENDING = 1, ADDITIVE_BLENDING = 2, LESS_OR_EQUAL = 3;

export const isTexture = (value: unknown): value is THREE.Texture =>
    (value as THREE.Texture | null)?.isTexture === true;

/** Undefined if it has no image. */
export function readingOf({renderer}: Context, texture: THREE.Texture): Reading|undefined {
  if (!texture.isRenderTargetTexture) renderer.initTexture(texture);
  const handle = (renderer.properties.get(texture) as {__webglTexture?: WebGLTexture}).__webglTexture;
  type Image = {width?: number, height?: number, videoWidth?: number, videoHeight?: number, image?: Image}|null;
  const first = [texture.image as Image | Image[]].flat()[0], image = first?.image ?? first;
  const width = image?.videoWidth ?? image?.width, height = image?.videoHeight ?? image?.height;
  return handle && width && height ? {handle, width, height} : undefined;
}

function textureOf(context: Context, texture: THREE.Texture|null|undefined): Texture|undefined {
  const reading = texture && readingOf(context, texture);
  if (!reading) return undefined;
  if (texture.matrixAutoUpdate) texture.updateMatrix();
  const srgb = texture.colorSpace === "srgb";
  return {
    pixels: context.reader.bytes({...reading, encodes: srgb}),
    sampler: context.reader.sampler(reading.handle),
    srgb,
    gamma: 0,
    uv_set: Math.min(texture.channel, 1),
    uv_transform: [0, 3, 6, 1, 4, 7].map(i => at(texture.matrix.elements, i)),
  };
}

const isAny = (material: object, ...kinds: string[]) => kinds.some(kind => `is${kind}Material` in material);
const isUnlit = (material: object) => isAny(material, "MeshBasic", "Points", "Sprite", "LineBasic");

function hasShaderHook(material: object): boolean {
  let owner: object|null = material, definitions = 0;
  for (; owner; owner = Reflect.getPrototypeOf(owner)) definitions += Number(Object.hasOwn(owner, "onBeforeCompile"));
  return definitions > 1;
}

/** Why the reference cannot draw it, if it cannot. */
export function gapOf({renderer, scene}: Context, material: AnyMaterial): string|undefined {
  const features = [
    "alphaHash",
    "alphaMap",
    "alphaToCoverage",
    "anisotropy",
    "bumpMap",
    "clearcoat",
    "displacementMap",
    "envMap",
    "iridescence",
    "lightMap",
    "normalMapType",
    "polygonOffset",
    "sheen",
    "specularMap",
    "stencilWrite",
    "transmission",
    "wireframe",
  ];
  const blending: number = material.blending, depthFunc: number = material.depthFunc;
  return firstOf({
    "a custom shader": isAny(material, "Shader", "Node") || hasShaderHook(material),
    [material.type]: !isUnlit(material) && !isAny(material, "MeshStandard", "MeshLambert"),
    "a Lambert material under an environment": isAny(material, "MeshLambert") && scene.environment,
    ...Object.fromEntries(features.map(key => [key, Reflect.get(material, key)])),
    "its kind of blending": blending > ADDITIVE_BLENDING,
    "its depth settings": depthFunc !== LESS_OR_EQUAL || (!material.depthWrite && !material.transparent),
    "colorWrite": !material.colorWrite,
    "toneMapped": !material.toneMapped && renderer.toneMapping,
    "clippingPlanes": renderer.localClippingEnabled && material.clippingPlanes?.length,
    "a third set of UVs": Object.values(material).some(value => isTexture(value) && value.channel > 1),
  });
}

function pbrSurface(context: Context, material: AnyMaterial, hasTangents: boolean): Surface {
  const {x, y} = material.normalScale ?? {x: 1, y: 1};
  const texture = (map: THREE.Texture|null|undefined) => textureOf(context, map);
  return {
    values: {
      shading: "pbr",
      metallic: clamp(material.metalness ?? 0),
      roughness: clamp(material.roughness ?? 1),
      ior: material.ior,
      specular: clamp(material.specularIntensity ?? 1),
      specular_color: material.specularColor && rgb(material.specularColor),
      occlusion_strength: clamp(material.aoMapIntensity ?? 1),
      normal_scale: x,
      // Without tangents, three.js takes green to point along V, and glTF against it.
      flips_green: Boolean(material.normalMap) && x * y < 0 === hasTangents,
    },
    textures: {
      normal_texture: texture(material.normalMap),
      metallic_roughness_texture:
          packMetallicRoughness(texture(material.roughnessMap), 1, texture(material.metalnessMap), 2),
      occlusion_texture: texture(material.aoMap),
      specular_texture: texture(material.specularIntensityMap),
      specular_color_texture: texture(material.specularColorMap),
    },
  };
}

/** A material that has a gap gets the nearest surface, so that a change in it can still be named. */
export function surfaceOf(context: Context, material: AnyMaterial, hasTangents = false): Surface {
  const blending: number = material.blending, side: number = material.side;
  const isAlpha = material.transparent && blending >= NORMAL_BLENDING;
  const blend = blending === ADDITIVE_BLENDING ? "add" : isAlpha ? "alpha" : "opaque";
  const shaded: Surface = isAny(material, "MeshStandard") ?
      pbrSurface(context, material, hasTangents) :
      {values: isUnlit(material) ? {unlit: true} : {shading: "lambert", gloss: material.shininess}, textures: {}};
  return {
    values: {
      ...shaded.values,
      blend,
      color: material.color?.isColor ? rgb(material.color) : undefined,
      opacity: clamp(material.opacity),
      emission: material.emissive?.isColor ? scaled(rgb(material.emissive), material.emissiveIntensity ?? 1) :
                                             undefined,
      cutoff: material.alphaTest,
      fog: material.fog ? undefined : "never",
      double_sided: side === DOUBLE_SIDE,
      writes_depth: blend !== "opaque" && material.depthWrite && material.depthTest,
      ignores_depth: !material.depthTest,
    },
    textures: {
      ...shaded.textures,
      texture: textureOf(context, material.map),
      emission_texture: textureOf(context, material.emissiveMap),
    },
  };
}
