// Draws an export with three.js as it comes: its loader, materials, lights, fog and tone mapping, and no shader of
// ours. docs/export.md describes the input, and the profile "three" declares where the result differs.
import * as THREE from "three";
import {GLTFLoader} from "three/addons/loaders/GLTFLoader.js";
import {OutputPass} from "three/addons/postprocessing/OutputPass.js";

const FEATURES =
    ["multisampling", "linear_light", "point_lights", "cutoff", "emission_texture", "filters", "more_curves"];
export const CURVES = {
  none: THREE.LinearToneMapping,
  reinhard: THREE.ReinhardToneMapping,
  aces: THREE.ACESFilmicToneMapping,
  agx: THREE.AgXToneMapping,
  neutral: THREE.NeutralToneMapping,
  cineon: THREE.CineonToneMapping,
};

export const color = (rgb) => new THREE.Color().fromArray(rgb);
const vector = (xyz) => new THREE.Vector3().fromArray(xyz);

export function refuse(what) {
  throw new Error(`stock three.js cannot draw ${what}`);
}

export function createCamera({camera, size}, position, near, far) {
  const made = new THREE.PerspectiveCamera(camera.fov, size[0] / size[1], near, far);
  made.up.fromArray(camera.up ?? [0, 1, 0]);
  made.lookAt(vector(camera.forward));
  made.position.fromArray(position);
  return made;
}

export function createFog(lighting) {
  if ((lighting.fog_mode ?? "none") === "none") return null;
  if (lighting.fog_mode === "linear")
    return new THREE.Fog(color(lighting.fog_color), lighting.fog_start, lighting.fog_end);
  return new THREE.FogExp2(color(lighting.fog_color), lighting.fog_density);
}

// three.js divides the albedo by π, so every intensity is multiplied by it.
export function createLight(light) {
  const isSpot = light.cos_inner > light.cos_outer;
  const made = isSpot ? new THREE.SpotLight() : new THREE.PointLight();
  Object.assign(
      made, {color: color(light.color), intensity: Math.PI, distance: light.range, decay: light.falloff ?? 2});
  made.position.fromArray(light.position);
  made.userData.actorsOnly = light.actors_only;
  if (isSpot) {
    made.angle = Math.acos(light.cos_outer);
    made.penumbra = 1 - Math.acos(light.cos_inner) / made.angle;
    made.add(made.target);
    made.target.position.fromArray(light.direction);
  }
  return made;
}

export function createDaylight(lighting) {
  const sun = new THREE.DirectionalLight(color(lighting.sun_color), Math.PI * lighting.sun_brightness);
  sun.position.fromArray(lighting.sun_direction);
  return [sun, new THREE.AmbientLight(color(lighting.ambient_color), Math.PI * lighting.ambient_brightness)];
}

async function loadTexture(parser, frame, index, offset) {
  if (index === undefined) return null;
  const texture = (await parser.getDependency("texture", index)).clone();
  texture.colorSpace = frame.textures[index].srgb ? THREE.SRGBColorSpace : THREE.NoColorSpace;
  texture.offset.fromArray(offset);
  return texture;
}

async function loadGeometry(parser, draw) {
  const {geometry} = await parser.getDependency("mesh", draw.mesh);
  if (geometry.attributes._color) geometry.setAttribute("color", geometry.attributes._color);
  return geometry;
}

function createMaterial(frame, draw, geometry, map, emissiveMap) {
  const glows = draw.emission.some((channel) => channel > 0), flash = frame.lighting.lightning_flash;
  if (draw.ceiling < 1) refuse("a ceiling on brightness");
  if (glows && draw.unlit) refuse("emission on an unlit draw");
  if (glows && emissiveMap && flash) refuse("lightning on textured emission");
  const common = {
    color: color(draw.color),
    opacity: draw.opacity,
    map,
    alphaTest: draw.cutoff,
    vertexColors: "color" in geometry.attributes,
    side: draw.double_sided ? THREE.DoubleSide : THREE.FrontSide,
    forceSinglePass: true,
    transparent: draw.blend !== "opaque",
    blending: draw.blend === "add" ? THREE.AdditiveBlending : THREE.NormalBlending,
    depthFunc: THREE.LessDepth,
    depthTest: draw.pass !== "sky",
    depthWrite: draw.pass === "opaque",
    fog: draw.pass !== "sky" || frame.lighting.sky_fogged,
  };
  if (draw.unlit) return new THREE.MeshBasicMaterial(common);
  return new THREE.MeshLambertMaterial({
    ...common,
    flatShading: !geometry.attributes.normal,
    emissive: color(draw.emission).add(color([1.5, 1.5, 1.8]).multiplyScalar(flash)),
    emissiveMap: glows ? emissiveMap : null,
  });
}

async function loadMeshes(parser, frame, draw) {
  const geometry = await loadGeometry(parser, draw);
  const map = await loadTexture(parser, frame, draw.texture, draw.uv_offset);
  const emissiveMap = await loadTexture(parser, frame, draw.emission_texture, draw.uv_offset) ?? map;
  return draw.instances.map(({transform, tint}) => {
    const mesh = new THREE.Mesh(geometry, createMaterial(frame, draw, geometry, map, emissiveMap));
    mesh.material.color.multiply(color(tint));
    mesh.material.opacity *= tint[3];
    mesh.matrix.fromArray(transform);
    // three.js reverses the winding of a mirrored mesh, and an export does not.
    if (mesh.matrix.determinant() < 0 && !draw.double_sided) mesh.material.side = THREE.BackSide;
    return Object.assign(mesh, {matrixAutoUpdate: false, userData: draw});
  });
}

/** The three.js objects for the frame.json at this address. */
export async function load(address, frame) {
  for (const feature of frame.features)
    if (!FEATURES.includes(feature)) refuse(feature);
  if (!(frame.tone_map.curve in CURVES)) refuse(`the ${frame.tone_map.curve} tone curve`);
  const {parser} = await new GLTFLoader().loadAsync(new URL(frame.gltf, address).href);
  const {camera} = frame;
  return {
    frame,
    camera: createCamera(frame, camera.position, camera.near, camera.far),
    skyCamera: createCamera(frame, [0, 0, 0], camera.sky_near, camera.sky_far),
    fog: createFog(frame.lighting),
    daylight: createDaylight(frame.lighting),
    lights: frame.lights.map(createLight),
    meshes: (await Promise.all(frame.draws.map((draw) => loadMeshes(parser, frame, draw)))).flat(),
  };
}

// One render() has one camera and one set of lights, and draws its opaque meshes first. So the meshes are split into
// runs that agree on all three.
function splitIntoRuns(meshes) {
  const rank = ({userData: draw}) => ({sky: 0, opaque: draw.actor ? 2 : 1, blended: 3})[draw.pass];
  const runs = [];
  for (const mesh of [...meshes].sort((a, b) => rank(a) - rank(b))) {
    const {pass, actor, unlit} = mesh.userData;
    const run = {isSky: pass === "sky", isActor: actor && !unlit, isBlended: mesh.material.transparent};
    if (!runs.length || Object.keys(run).some((key) => run[key] !== runs.at(-1)[key])) runs.push({...run, meshes: []});
    runs.at(-1).meshes.push(mesh);
  }
  return runs;
}

export function createRenderer(canvas) {
  const renderer = new THREE.WebGLRenderer({canvas, preserveDrawingBuffer: true});
  renderer.debug.onShaderError = (gl, program) => refuse(`this: ${gl.getProgramInfoLog(program)}`);
  return Object.assign(renderer, {autoClear: false, sortObjects: false});
}

/** Leaves the picture in the renderer's canvas. */
export function draw(renderer, world) {
  const {size, samples, background, color_space, tone_map} = world.frame, isLinear = color_space === "linear";
  const target = new THREE.WebGLRenderTarget(
      ...size, {type: isLinear ? THREE.HalfFloatType : THREE.UnsignedByteType, samples: samples > 1 ? samples : 0});
  renderer.setSize(...size);
  renderer.setRenderTarget(target);
  renderer.setClearColor(color(background));
  renderer.clear();
  for (const run of splitIntoRuns(world.meshes)) {
    const scene = Object.assign(new THREE.Scene(), {fog: world.fog});
    const lights = world.lights.filter((light) => run.isActor || !light.userData.actorsOnly);
    for (const object of [...world.daylight, ...lights, ...run.meshes]) scene.add(object);
    renderer.render(scene, run.isSky ? world.skyCamera : world.camera);
  }

  // The capture point: after the tone curve, with no other pass before it.
  renderer.toneMapping = isLinear ? CURVES[tone_map.curve] : THREE.NoToneMapping;
  renderer.toneMappingExposure = tone_map.exposure;
  renderer.outputColorSpace = isLinear ? THREE.SRGBColorSpace : THREE.LinearSRGBColorSpace;
  const output = Object.assign(new OutputPass(), {renderToScreen: true});
  output.render(renderer, null, target);

  for (const {geometry, material} of world.meshes)
    for (const resource of [geometry, material.map, material.emissiveMap]) resource?.dispose();
  target.dispose();
}
