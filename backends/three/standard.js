// Draws an export that lists no draws, as a three.js game would: the glTF loader's own MeshStandardMaterials, under the
// lights and the environment of frame.json. The profile "three-standard" declares where the result differs from ours.
//
// The export's "extras" may choose "output_pass", "anisotropy", and "shadow_reach" in metres from the origin.
import * as THREE from "three";
import {GLTFLoader} from "three/addons/loaders/GLTFLoader.js";
import {HDRLoader} from "three/addons/loaders/HDRLoader.js";
import {OutputPass} from "three/addons/postprocessing/OutputPass.js";

import {color, createCamera, createDaylight, createFog, createLight, CURVES, refuse} from "./draw.js";

const renderers = new Map(), maps = new Map();

function rendererFor(antialias, driver) {
  if (!renderers.has(antialias))
    renderers.set(antialias, new THREE.WebGLRenderer({antialias, preserveDrawingBuffer: true}));
  const renderer = renderers.get(antialias), gl = renderer.getContext();
  const name = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
  if (!name.toLowerCase().includes(driver)) throw new Error(`Chromium draws on ${name}, not on ${driver}`);
  renderer.debug.onShaderError = (_, program) => refuse(`this: ${gl.getProgramInfoLog(program)}`);
  renderer.shadowMap.enabled = true;
  return renderer;
}

async function loadMap(addresses) {
  if (addresses.length === 6) return new THREE.CubeTextureLoader().loadAsync(addresses);
  const isHdr = addresses[0].endsWith(".hdr");
  const map = await (isHdr ? new HDRLoader() : new THREE.TextureLoader()).loadAsync(addresses[0]);
  if (!isHdr) map.colorSpace = THREE.SRGBColorSpace;
  return Object.assign(map, {mapping: THREE.EquirectangularReflectionMapping});
}

// Prefiltering is slow in software, so exports that have the same image share it.
async function mapOf(image, base) {
  const addresses = [image].flat().map((name) => new URL(name, base).href);
  const files = await Promise.all(addresses.map(async (address) => (await fetch(address)).blob()));
  const digest = await crypto.subtle.digest("SHA-1", await new Blob(files).arrayBuffer());
  const key = String(new Uint8Array(digest));
  if (!maps.has(key)) maps.set(key, await loadMap(addresses));
  return maps.get(key);
}

async function addSurroundings(scene, {environment, skybox}, base) {
  for (const [key, given] of [["environment", environment], ["background", skybox]]) {
    if (!given) continue;
    const placed = {...(given.image ? {} : environment), ...given};
    if (placed.transform || placed.color || placed.blur) refuse(`a ${key} with a transform, a colour or a blur`);
    scene[key] = await mapOf(placed.image, base);
    scene[`${key}Intensity`] = (given.intensity ?? 1) * (given.image ? 1 : environment.intensity ?? 1);
    scene[`${key}Rotation`].y = -THREE.MathUtils.degToRad(placed.heading ?? 0);
  }
}

function createDistantLight(light) {
  const made = light.kind === "hemispheric" ?
      new THREE.HemisphereLight(color(light.color), color(light.ground_color ?? [0, 0, 0]), Math.PI) :
      new THREE.DirectionalLight(color(light.color), Math.PI);
  made.position.fromArray(light.direction ?? [0, -1, 0]).negate();
  return made;
}

function castShadows(light, reach) {
  light.castShadow = true;
  light.shadow.mapSize.setScalar(light.isDirectionalLight ? 2048 : 1024);
  light.shadow.normalBias = 0.02;
  if (!light.isDirectionalLight) return;
  light.position.setLength(2 * reach);
  Object.assign(light.shadow.camera, {left: -reach, right: reach, top: reach, bottom: -reach, far: 4 * reach});
}

function addLights(scene, {lighting, lights = [], extras = {}}) {
  const defaults = {
    sun_color: [1, 1, 1],
    sun_brightness: 0,
    sun_direction: [0, 1, 0],
    ambient_color: [1, 1, 1],
    ambient_brightness: 0
  };
  const [sun, ambient] = createDaylight({...defaults, ...lighting});
  scene.add(sun, ambient);
  if (lighting.sun_shadow) castShadows(sun, extras.shadow_reach ?? 20);
  for (const light of lights) {
    const made = (light.kind ?? "point") === "point" ? createLight(light) : createDistantLight(light);
    if (light.shadow) castShadows(made, extras.shadow_reach ?? 20);
    scene.add(made);
  }
}

function present(renderer, scene, camera, {size, samples, extras}) {
  if (!extras?.output_pass) return renderer.render(scene, camera);
  const target = new THREE.WebGLRenderTarget(...size, {type: THREE.HalfFloatType, samples: samples > 1 ? samples : 0});
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  Object.assign(new OutputPass(), {renderToScreen: true}).render(renderer, null, target);
  target.dispose();
}

/** Returns the canvas. */
export async function drawStandard(address, frame, driver) {
  const {camera, lighting, tone_map = {}, extras = {}} = frame;
  if (frame.up !== "y" || frame.color_space !== "linear") refuse("this: it needs Y up and linear light");
  if (!((tone_map.curve ?? "none") in CURVES)) refuse(`the ${tone_map.curve} tone curve`);
  const {scene: model} = await new GLTFLoader().loadAsync(new URL(frame.gltf, address).href);
  const scene = new THREE.Scene().add(model), used = [];
  model.traverse((mesh) => {
    if (!mesh.isMesh) return;
    mesh.castShadow = mesh.receiveShadow = true;
    const textures = Object.values(mesh.material).filter((value) => value?.isTexture);
    for (const texture of textures) texture.anisotropy = extras.anisotropy ?? 1;
    used.push(mesh.geometry, ...textures);
  });
  scene.fog = createFog(lighting);
  scene.background = color(frame.background ?? lighting.fog_color ?? [0, 0, 0]);
  addLights(scene, frame);
  await addSurroundings(scene, frame, address);

  const renderer = rendererFor(frame.samples > 1 && !extras.output_pass, driver);
  renderer.setSize(...frame.size);
  renderer.toneMapping = CURVES[tone_map.curve ?? "none"];
  renderer.toneMappingExposure = tone_map.exposure ?? 1;
  present(renderer, scene, createCamera(frame, camera.position, camera.near ?? 0.1, camera.far ?? 4000), frame);
  scene.traverse((object) => object.shadow?.dispose());
  for (const resource of used) resource.dispose();
  return renderer.domElement;
}
