// Babylon.js's lights, shadows and fog.
import type * as B from "babylonjs";

import {cone, describeAmbient, firstOf, type Gap, MOST_SHADOWS, type Values} from "../description.js";
import {at, direction, point, rgb, scaled, unit, type Vector} from "../linear.js";

import {type Context, decoded, isPbr, skyOf} from "./materials.js";

const DIRECTIONAL = 1, SPOT = 2, HEMISPHERIC = 3, FALLOFF_GLTF = 2, FALLOFF_STANDARD = 3;
const FOG_MODES = ["none", "exp", "exp2", "linear"], FARTHEST = 1e6;

export const litLights = ({scene}: Context): B.Light[] =>
    scene.lights.filter(light => scene.lightsEnabled && light.isEnabled());

/** Each material has its own share of the scene's ambient colour. A frame has one, which is the first material's. */
export function ambientOf({scene}: Context, material?: B.Material): Vector {
  const chosen = material ?? scene.materials.find(each => isPbr(each) && !each._unlit && !skyOf(each));
  return chosen && isPbr(chosen) ? rgb(scene.ambientColor.multiply(chosen._ambientColor)) : [0, 0, 0];
}

function describeShadow({camera}: Context, light: B.Light, generator: B.ShadowGenerator): Values {
  const normal_offset = Math.abs(generator.normalBias);
  if ("numCascades" in generator) {
    const {shadowMaxZ} = generator as B.CascadedShadowGenerator;
    return {normal_offset, distance: Math.min(shadowMaxZ, camera.maxZ || FARTHEST)};
  }
  // The map spans 2 in clip space, and the first two rows of its matrix give the scale of that.
  const matrix = generator.getTransformMatrix().m;
  const scaleOf = (row: number) => Math.hypot(at(matrix, row), at(matrix, 4 + row), at(matrix, 8 + row));
  const isBlurred = generator.useBlurExponentialShadowMap || generator.useBlurCloseExponentialShadowMap;
  const spread =
      isBlurred ? generator.blurScale * Math.max(generator.useKernelBlur ? generator.blurKernel / 5 : 1, 1) : 1;
  const texel = spread * 2 / (Math.min(scaleOf(0), scaleOf(1)) || 1) / generator.mapSize;
  // The bias is a share of the map's depth. Hardware filtering adds it twice.
  const depth_offset = light.getTypeID() === DIRECTIONAL ? 3 * Math.abs(generator.bias) / (scaleOf(2) || 1) : undefined;
  return {texel, normal_offset, depth_offset};
}

function describeLight({toExport}: Context, light: B.Light): Values {
  const {name} = light, kind = light.getTypeID(), intensity = Math.max(light.getScaledIntensity(), 0);
  if (kind === HEMISPHERIC) {
    const {direction: up, groundColor} = light as B.HemisphericLight;
    const color = scaled(rgb(light.diffuse), intensity), ground_color = scaled(rgb(groundColor), intensity);
    return {name, kind: "hemispheric", direction: direction(toExport, scaled(up.asArray(), -1)), color, ground_color};
  }
  // Babylon.js divides the albedo by π under all other lights, and an export does not.
  const spot = light as B.SpotLight, color = scaled(rgb(light.diffuse), intensity / Math.PI);
  const hasParent = spot.computeTransformedInformation();
  const way = () => unit(direction(toExport, (hasParent ? spot.transformedDirection : spot.direction).asArray()));
  if (kind === DIRECTIONAL) return {name, kind: "directional", direction: way(), color};
  return {
    name,
    color,
    position: point(toExport, (hasParent ? spot.transformedPosition : spot.position).asArray()),
    range: Math.min(Math.max(light.range, 1e-6), FARTHEST),
    fade: light.falloffType === FALLOFF_GLTF   ? "gltf" :
        light.falloffType === FALLOFF_STANDARD ? "ramp" :
                                                 "none",
    ...kind === SPOT ? {direction: way(), ...cone(spot.angle / 2, spot.innerAngle / 2)} : {},
  };
}

function describeFog({fogEnabled, fogMode, fogColor, fogStart, fogEnd, fogDensity}: B.Scene): Values {
  const fog_mode = fogEnabled ? FOG_MODES[fogMode] : "none";
  if (fog_mode === "none") return {};
  const amount = fog_mode === "linear" ? {fog_start: fogStart, fog_end: fogEnd} : {fog_density: fogDensity};
  return {fog_mode, fog_color: decoded(fogColor), ...amount};
}

/** Lets an override switch a light, which has only methods for that. */
const switchOf = (light: B.Light) => ({
  get on() {
    return light.isEnabled(false);
  },
  set on(value) {
    light.setEnabled(value);
  },
});

/** The keys "lighting", "lights" and "shadows". */
export function describeLighting(context: Context, gaps: Gap[]): Values {
  const {scene} = context, lights: Values[] = [], shadows: Values[] = [];
  for (const light of litLights(context)) {
    const {name} = light, isKnown = light.getTypeID() <= HEMISPHERIC;
    const generator =
        scene.shadowsEnabled && light.shadowEnabled ? light.getShadowGenerator() as B.ShadowGenerator | null : null;
    const reason = firstOf({
      [light.getClassName()]: !isKnown,
      "a projected texture": ["projectionTexture", "iesProfileTexture"].some(key => Reflect.get(light, key)),
      "a radius": isKnown && light.radius > 1e-4,
      "the standard falloff": light.falloffType === FALLOFF_STANDARD,
      "too many shadows": generator && shadows.length === MOST_SHADOWS,
    });
    if (reason) gaps.push({name, reason, without: [switchOf(light), "on", false]});
    if (generator?.darkness) gaps.push({name, reason: "a faint shadow", without: [generator, "darkness", 0]});
    const shadow = generator && !reason ? shadows.push(describeShadow(context, light, generator)) - 1 : false;
    if (isKnown) lights.push({...describeLight(context, light), engine_intensity: light.intensity, shadow});
  }
  return {lighting: {...describeAmbient(ambientOf(context)), ...describeFog(scene)}, lights, shadows};
}
