// three.js's lights, shadows, fog and surroundings.
import type * as THREE from "three";

import {cone, describeAmbient, type EnvironmentMap, firstOf, type Gap, MOST_SHADOWS, readCube, type Values} from "../description.js";
import {column, minus, MIRROR_X, plus, product, rgb, scaled, unit, type Vector} from "../linear.js";

import {nameOf} from "./draws.js";
import {type Context, readingOf} from "./materials.js";

type AnyLight = THREE.Light&Partial<Pick<THREE.SpotLight, "angle"|"penumbra"|"distance"|"decay"|"target"|"map">&
                                    Pick<THREE.HemisphereLight, "groundColor">&{shadow: THREE.LightShadow}>;

const UNSIGNED_BYTE = 1009;
const CUBE_MAPPINGS = [301, 302], PANORAMA_MAPPINGS = [303, 304];

/** three.js divides the albedo by π, and an export does not. */
const colorOf = (color: THREE.Color, intensity: number) => scaled(rgb(color), Math.max(intensity, 0) / Math.PI);

function describeShadow({camera, mapSize, radius, bias, normalBias}: THREE.LightShadow): Values {
  const spread = Math.max(radius / 2, 1), normal_offset = Math.abs(normalBias);
  if ("fov" in camera) {
    const {fov} = camera as THREE.PerspectiveCamera;
    return {texel: spread * 2 * Math.tan(fov * Math.PI / 360) / mapSize.x, normal_offset};
  }
  const {left, right, top, bottom, near, far, zoom, matrixWorld: {elements: world}} =
      camera as THREE.OrthographicCamera;
  const texel = Math.max((right - left) / mapSize.x, (top - bottom) / mapSize.y) / zoom;
  const texels = (metres: number) => 4 * Math.max(Math.round(metres / zoom / texel / 4), 1);
  const width = texels(right - left), height = texels(top - bottom), forward = scaled(column(world, 2), -1);
  const map = {
    width,
    height,
    origin: plus(column(world, 3), scaled(forward, near)),
    right: column(world, 0),
    down: scaled(column(world, 1), -1),
    forward,
    scale: 1 / texel,
    center: [(width - (right + left) / texel) / 2, (height + (top + bottom) / texel) / 2],
    near: 0,
    far: far - near,
  };
  return {own: true, texel: spread * texel, depth_offset: Math.abs(bias) * (far - near), normal_offset, maps: [map]};
}

function describeLight(light: AnyLight): Values {
  const position = column(light.matrixWorld.elements, 3);
  const toTarget = light.target ? minus(column(light.target.matrixWorld.elements, 3), position) : scaled(position, -1);
  const direction: Vector = toTarget.some(Boolean) ? unit(toTarget) : [0, -1, 0];
  const common = {name: nameOf(light), color: colorOf(light.color, light.intensity), engine_intensity: light.intensity};
  if (light.groundColor)
    return {...common, kind: "hemispheric", direction, ground_color: colorOf(light.groundColor, light.intensity)};
  if ("isDirectionalLight" in light) return {...common, kind: "directional", direction};
  const reach = light.distance ? {range: light.distance, fade: "smooth"} : {fade: "none"};
  const spot = light.angle ? {direction, ...cone(light.angle, light.angle * (1 - (light.penumbra ?? 0)))} : {};
  return {...common, position, falloff: light.decay, ...reach, ...spot};
}

function describeFog({fog}: THREE.Scene): Values {
  if (!fog) return {};
  const fog_color = rgb(fog.color);
  return "density" in fog ? {fog_mode: "exp2", fog_color, fog_density: fog.density} :
                            {fog_mode: "linear", fog_color, fog_start: fog.near, fog_end: fog.far};
}

/** The keys "lighting", "lights" and "shadows". */
export function describeLighting({renderer, scene}: Context, objects: THREE.Object3D[], gaps: Gap[]): Values {
  const lights: Values[] = [], shadows: Values[] = [];
  let ambient: Vector = [0, 0, 0];
  for (const light of objects.filter(each => "isLight" in each) as AnyLight[]) {
    const shadow = renderer.shadowMap.enabled && light.castShadow ? light.shadow : undefined;
    const isKnown = ["Ambient", "Hemisphere", "Directional", "Point", "Spot"].some(kind => `is${kind}Light` in light);
    const reason = firstOf({
      [light.type]: !isKnown,
      "a projected map": light.map,
      "too many shadows": shadow && shadows.length === MOST_SHADOWS,
    });
    if (reason) gaps.push({name: nameOf(light), reason, without: [light.layers, "mask", 0]});
    if (shadow && shadow.intensity < 1)
      gaps.push({name: nameOf(light), reason: "a faint shadow", without: [shadow, "intensity", 1]});
    if ("isAmbientLight" in light)
      ambient = plus(ambient, colorOf(light.color, light.intensity));
    else if (isKnown)
      lights.push({...describeLight(light), shadow: shadow && !reason && shadows.push(describeShadow(shadow)) - 1});
  }
  return {lighting: {...describeAmbient(ambient), ...describeFog(scene)}, lights, shadows};
}

export function describeMap(context: Context, use: "environment"|"background", gaps: Gap[]): EnvironmentMap|undefined {
  const {scene, reader} = context, texture = scene[use];
  if (!texture || !("isTexture" in texture)) return undefined;
  const isCube = "isCubeTexture" in texture && CUBE_MAPPINGS.includes(texture.mapping);
  const reading = isCube || PANORAMA_MAPPINGS.includes(texture.mapping) ? readingOf(context, texture) : undefined;
  const isPrefiltered = Reflect.get(texture, "isPMREMTexture");
  const reason = firstOf({
    "a texture that is neither a panorama nor a cube": !reading,
    "a map that three.js has prefiltered": isPrefiltered,
    "a blur": use === "background" && scene.backgroundBlurriness,
  });
  if (reason) gaps.push({name: `the ${use}`, reason, without: [scene, use, null]});
  // A prefiltered map's bits differ from GPU to GPU, and would be blamed for every failure.
  if (!reading || isPrefiltered) return undefined;
  const type: number = texture.type, asFloats = type !== UNSIGNED_BYTE || texture.colorSpace !== "srgb";
  const asked = {...reading, encodes: !asFloats};
  const rotation = scene.matrix.clone().makeRotationFromEuler(scene[`${use}Rotation`]).elements;
  return {
    images: isCube ? readCube(reader, asked, asFloats) : [reader.pixels({...asked, flips: true}, asFloats)],
    values: {
      intensity: scene[`${use}Intensity`],
      // Both read a cube's files in a mirror, but three.js reads a cube that it has drawn as it is.
      transform: isCube && texture.isRenderTargetTexture ? product(rotation, MIRROR_X) : rotation,
      blur: use === "background" ? Math.min(scene.backgroundBlurriness, 1) : undefined,
    },
  };
}
