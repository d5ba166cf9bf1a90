// Babylon.js's materials and textures.
import type * as B from "babylonjs";

import * as description from "../description.js";
import {clamp, type EnvironmentMap, firstOf, type Surface, type Texture} from "../description.js";
import {opaque} from "../files.js";
import {at, IDENTITY, type Matrix, MIRROR_X, MIRROR_Z, product, rgb, scaled, transposed, vector} from "../linear.js";
import type {Reading, TextureReader} from "../readback.js";

export interface Context {
  scene: B.Scene;
  camera: B.Camera;
  reader: TextureReader;
  /** From the scene's axes to right-handed ones. */
  toExport: Matrix;
}

type MaybeTexture = B.BaseTexture|null|undefined;

const GAMMA = 2.2, SKYBOX_MODE = 5, ALPHA_ADD = 1, ALPHA_COMBINE = 2, ALWAYS = 519, LESS_OR_EQUAL = 515;
// OpenGL's numbers, in the order of Babylon.js's.
const WRAPS = [33071, 10497, 33648];
const STOCK_PLUGINS = [
  "PBRBRDFConfiguration", "PBRClearCoatConfiguration", "PBRIridescenceConfiguration", "PBRAnisotropicConfiguration",
  "PBRSheenConfiguration", "PBRSubSurfaceConfiguration", "DetailMapConfiguration"
];

export const decoded = (color: B.Color3|B.Color4) => vector(i => Math.max(at(rgb(color), i), 0) ** GAMMA);

// The three kinds of PBR material keep their values in the same fields of their base class.
export const isPbr = (material: B.Material): material is B.PBRBaseMaterial => "_albedoColor" in material;
const isStandard = (material: B.Material): material is B.StandardMaterial => "emissiveFresnelParameters" in material;

function readingOf(texture: MaybeTexture): Reading|undefined {
  const internal = texture?.getInternalTexture();
  const handle = internal?._hardwareTexture?.underlyingResource as WebGLTexture | undefined;
  return internal && handle && internal.isReady ? {handle, width: internal.width, height: internal.height} : undefined;
}

export function textureOf({reader}: Context, texture: MaybeTexture, isColor = false): Texture|undefined {
  const reading = readingOf(texture);
  if (!texture || !reading || texture.isCube) return undefined;
  const srgb = texture.getInternalTexture()?._useSRGBBuffer ?? false, matrix = texture.getTextureMatrix().m;
  return {
    pixels: reader.bytes({...reading, encodes: srgb}),
    // Babylon.js sets the wrap modes each time that it binds a texture.
    sampler: {...reader.sampler(reading.handle), wrapS: at(WRAPS, texture.wrapU), wrapT: at(WRAPS, texture.wrapV)},
    srgb,
    gamma: isColor && texture.gammaSpace ? GAMMA : 0,
    uv_set: Math.min(texture.coordinatesIndex, 1),
    uv_transform: [0, 4, 8, 1, 5, 9].map(i => at(matrix, i)),
  };
}

/** `world` is the transform of the mesh that shows it, if one does. */
export function cubeOf(context: Context, cube: B.BaseTexture, intensity: number, world = IDENTITY): EnvironmentMap|
    undefined {
  const reading = readingOf(cube), internal = cube.getInternalTexture();
  if (!reading || !internal || !cube.isCube || cube.isRGBD) return undefined;
  const isEncoded = cube.gammaSpace || internal._useSRGBBuffer, asFloats = internal.type !== 0 || !isEncoded;
  const asked = {...reading, power: cube.gammaSpace ? GAMMA : 1, encodes: !asFloats};
  const flip = context.scene.useRightHandedSystem === cube.invertZ ? IDENTITY : MIRROR_Z;
  // An export reads a cube in a mirror.
  const intoMap = product(MIRROR_X, flip, cube.getReflectionTextureMatrix().m, transposed(world), context.toExport);
  return {
    images: description.readCube(context.reader, asked, asFloats),
    values: {
      intensity,
      transform: transposed(intoMap),
      unfiltered: !["_prefiltered", "_prefilterOnLoad"].some(key => Reflect.get(cube, key)),
    },
  };
}

/** The cube that it shows, if it is a skybox's material. */
export function skyOf(material: B.Material): B.BaseTexture|undefined {
  const cube =
      (Reflect.get(material, "_reflectionTexture") ?? Reflect.get(material, "reflectionTexture")) as MaybeTexture;
  return cube?.isCube && cube.coordinatesMode === SKYBOX_MODE ? cube : undefined;
}

export function skyboxOf(context: Context, material: B.Material, mesh: B.AbstractMesh): EnvironmentMap|undefined {
  const cube = skyOf(material);
  if (!cube) return undefined;
  const intensity = isPbr(material) ? cube.level * material._environmentIntensity * context.scene.environmentIntensity :
                                      cube.level ** GAMMA;
  const map = cubeOf(context, cube, intensity, product(mesh.getWorldMatrix().m));
  if (map && isPbr(material)) map.values.blur = clamp(1 - material._microSurface);
  return map;
}

function pbrGap(material: B.PBRBaseMaterial): string|undefined {
  const {subSurface, _ambientTexture, _metallicTexture} = material;
  return firstOf({
    "the specular-glossiness workflow": !material.isMetallicWorkflow() && !material._unlit,
    "a clear coat": material.clearCoat.isEnabled,
    "sheen": material.sheen.isEnabled,
    "anisotropy": material.anisotropy.isEnabled,
    "iridescence": material.iridescence.isEnabled,
    "light under its surface":
        subSurface.isRefractionEnabled || subSurface.isTranslucencyEnabled || subSurface.isScatteringEnabled,
    "a detail map": material.detailMap.isEnabled,
    "a reflection texture of its own": material._reflectionTexture,
    "an opacity texture": material._opacityTexture,
    "a light map": material._lightmapTexture,
    "a reflectance texture": material._metallicReflectanceTexture ?? material._reflectanceTexture,
    "a micro-surface texture": material._microSurfaceTexture,
    "coloured or doubled occlusion": _ambientTexture &&
        (!material._useAmbientInGrayScale || (_metallicTexture && material._useAmbientOcclusionFromMetallicTextureRed)),
    "parallax": material._useParallax,
    "an object-space normal map": material._useObjectSpaceNormalMap,
    "disableLighting": material._disableLighting,
    "its lights' falloff": material._lightFalloff,
    "directIntensity": material._directIntensity !== 1,
    "specularIntensity": material._specularIntensity !== 1,
    "environmentIntensity": material._environmentIntensity !== 1,
    "back faces that are lit as the front":
        !material.backFaceCulling && !material._twoSidedLighting && !material._unlit,
  });
}

/** Why the reference cannot draw it, if it cannot. */
export function gapOf({scene}: Context, material: B.Material, mesh: B.AbstractMesh): string|undefined {
  const plugins = material.pluginManager?._plugins ?? [], isSky = skyOf(material) !== undefined;
  const isFogged = scene.fogEnabled && scene.fogMode && mesh.applyFog && material.fogEnabled;
  return firstOf({
           [material.getClassName()]: !isPbr(material) && !(isSky && isStandard(material) && !isFogged),
           "a custom shader": Boolean(Reflect.get(material, "customShaderNameResolve")),
           "a material plugin": plugins.some(plugin => !STOCK_PLUGINS.includes(plugin.getClassName())),
           "its fill mode": material.fillMode,
           "its kind of blending": material.needAlphaBlendingForMesh(mesh) && material.alphaMode > ALPHA_COMBINE,
           "its depth settings": material.zOffset || ![0, LESS_OR_EQUAL, ALWAYS].includes(material.depthFunction),
           "disableColorWrite": material.disableColorWrite,
           "a third set of UVs": material.getActiveTextures().some(texture => texture.coordinatesIndex > 1),
         }) ??
      (isPbr(material) && !isSky ? pbrGap(material) : undefined);
}

function pbrSurface(context: Context, material: B.PBRBaseMaterial, hasTangents: boolean): Surface {
  const {_albedoTexture: albedo, _emissiveTexture: emissive, _bumpTexture: bump, _ambientTexture: ambient} = material;
  const packed = textureOf(context, material._metallicTexture), color = textureOf(context, albedo, true);
  const fromAlpha = material._useRoughnessFromMetallicTextureAlpha;
  const roughness = fromAlpha || material._useRoughnessFromMetallicTextureGreen ? packed : undefined;
  const hasAlpha = albedo?.hasAlpha && (material._useAlphaFromAlbedoTexture || material.needAlphaTesting());
  // The glTF loader inverts one axis, by the scene's handedness. Tangents take the place of both settings.
  const isRightHanded = context.scene.useRightHandedSystem;
  const flipsX = !hasTangents && material._invertNormalMapX === isRightHanded;
  const flipsY = !hasTangents && material._invertNormalMapY !== isRightHanded;
  return {
    values: {
      ...material._unlit ? {unlit: true} : {shading: "pbr"},
      color: scaled(rgb(material._albedoColor), albedo?.level ?? 1),
      emission: scaled(rgb(material._emissiveColor), material._emissiveIntensity * (emissive?.level ?? 1)),
      metallic: clamp(material._metallic ?? Number(material.isMetallicWorkflow())),
      roughness: clamp(material.isMetallicWorkflow() ? material._roughness ?? 1 : 1 - material._microSurface),
      ior: material.subSurface.indexOfRefraction,
      specular: clamp(material._metallicF0Factor),
      specular_color: rgb(material._metallicReflectanceColor),
      normal_scale: bump ? (flipsX ? -bump.level : bump.level) : undefined,
      flips_green: bump ? flipsX !== flipsY : undefined,
      occlusion_strength: clamp(material._ambientTextureStrength),
      specular_over_alpha: material._useRadianceOverAlpha || material._useSpecularOverAlpha,
      aliased_specular: !material._enableSpecularAntiAliasing,
      cutoff: material.needAlphaTesting() ? material._alphaCutOff : 0,
    },
    textures: {
      texture: color && !hasAlpha && material.needAlphaBlending() ? {...color, pixels: opaque(color.pixels)} : color,
      emission_texture: textureOf(context, emissive, true),
      normal_texture: textureOf(context, bump),
      metallic_roughness_texture: description.packMetallicRoughness(
          roughness, fromAlpha ? 3 : 1, packed, material._useMetallnessFromMetallicTextureBlue ? 2 : 0),
      occlusion_texture:
          textureOf(context, ambient) ?? (material._useAmbientOcclusionFromMetallicTextureRed ? packed : undefined),
    },
  };
}

/** StandardMaterial lights display values, so this is only near it. */
function standardSurface(context: Context, material: B.StandardMaterial): Surface {
  return {
    values: {
      shading: "lambert",
      color: material.disableLighting ? [0, 0, 0] : decoded(material.diffuseColor),
      emission: decoded(material.emissiveColor),
      gloss: Math.max(...decoded(material.specularColor)) / 4,
      cutoff: material.needAlphaTesting() ? material.alphaCutOff : 0,
    },
    textures: {
      texture: textureOf(context, material.diffuseTexture, true),
      emission_texture: textureOf(context, material.emissiveTexture ?? material.diffuseTexture, true),
    },
  };
}

/** A material that has a gap gets the nearest surface, so that a change in it can still be named. */
export function surfaceOf(context: Context, material: B.Material, mesh: B.AbstractMesh, hasTangents: boolean): Surface {
  const isBlended = material.needAlphaBlendingForMesh(mesh);
  const shaded: Surface = skyOf(material) ? {values: {shading: "skybox", layer: "sky"}, textures: {}} :
      isPbr(material)                     ? pbrSurface(context, material, hasTangents) :
      isStandard(material)                ? standardSurface(context, material) :
                                            {values: {shading: "lambert"}, textures: {}};
  const ignores_depth = material.depthFunction === ALWAYS;
  return {
    textures: shaded.textures,
    values: {
      ...shaded.values,
      pass: isBlended || ignores_depth ? "blended" : "opaque",
      blend: isBlended ? (material.alphaMode === ALPHA_ADD ? "add" : "alpha") : "opaque",
      opacity: clamp(material.alpha * mesh.visibility),
      fog: mesh.applyFog && material.fogEnabled ? undefined : "never",
      double_sided: !material.backFaceCulling,
      writes_depth: isBlended && material.forceDepthWrite,
      ignores_depth,
    },
  };
}
