// Draws an export that lists no draws, as a Babylon.js game would: the glTF loader's own PBRMaterials, under the lights
// and the environment of frame.json. The profile "babylon" declares where the result differs from ours.
//
// The export's "extras" may choose "output_pass" and "anisotropy".
const B = BABYLON;
const CURVES = {
  exponential: B.ImageProcessingConfiguration.TONEMAPPING_STANDARD,
  aces: B.ImageProcessingConfiguration.TONEMAPPING_ACES,
  neutral: B.ImageProcessingConfiguration.TONEMAPPING_KHR_PBR_NEUTRAL,
};
const FOGS = {
  none: B.Scene.FOGMODE_NONE,
  linear: B.Scene.FOGMODE_LINEAR,
  exp: B.Scene.FOGMODE_EXP,
  exp2: B.Scene.FOGMODE_EXP2
};

const color = (rgb = [1, 1, 1]) => B.Color3.FromArray(rgb);
const vector = (xyz) => B.Vector3.FromArray(xyz);
const engines = new Map();

function refuse(what) {
  throw new Error(`stock Babylon.js cannot draw ${what}`);
}

// An engine keeps its shaders and its prefiltered environments from one export to the next.
function engineFor(antialias, driver) {
  if (!engines.has(antialias)) {
    const engine =
        new B.Engine(document.createElement("canvas"), antialias, {preserveDrawingBuffer: true, alpha: false});
    engines.set(antialias, {engine, maps: new Map()});
  }
  const name = engines.get(antialias).engine.getGlInfo().renderer;
  if (!name.toLowerCase().includes(driver)) throw new Error(`Chromium draws on ${name}, not on ${driver}`);
  return engines.get(antialias);
}

async function mapOf({engine, maps}, {image, size, unfiltered}, base) {
  if (!String(image).endsWith(".hdr")) refuse("this: it needs a .hdr panorama");
  const address = new URL(image, base).href, bytes = new Uint8Array(await (await fetch(address)).arrayBuffer());
  size ??= B.HDRTools.RGBE_ReadHeader(bytes).width >> 2;
  const digest = await crypto.subtle.digest("SHA-1", bytes);
  const key = String([size, unfiltered, new Uint8Array(digest)]);
  if (!maps.has(key))
    await new Promise(
        (resolve, reject) => maps.set(
            key, new B.HDRCubeTexture(address, engine, size, false, true, false, !unfiltered, resolve, reject)));
  return maps.get(key);
}

// Babylon.js has the middle of a panorama a quarter turn from where we do.
function place(map, {heading = 0, intensity = 1, transform, color}) {
  if (transform || color) refuse("an environment with a transform or a colour");
  return Object.assign(map, {rotationY: B.Tools.ToRadians(90 + heading), level: intensity});
}

async function addSurroundings(scene, device, {environment, skybox, lighting}, base) {
  if (environment) scene.environmentTexture = place(await mapOf(device, environment, base), environment);
  if (!skybox) return;
  const intensity = (skybox.intensity ?? 1) * (skybox.image ? 1 : environment.intensity ?? 1);
  const placed = {...(skybox.image ? {} : environment), ...skybox, intensity};
  const box = scene.createDefaultSkybox(await mapOf(device, placed, base), true, 1000, placed.blur ?? 0, false);
  place(box.material.reflectionTexture, placed);
  box.applyFog = lighting.sky_fogged ?? false;
}

// Babylon.js divides the albedo by π under all but hemispheric lights.
function createLight(scene, light) {
  const direction = vector(light.direction ?? [0, -1, 0]).normalize(), diffuse = color(light.color);
  if (light.kind === "hemispheric")
    return Object.assign(
        new B.HemisphericLight("", direction.negate(), scene),
        {diffuse, groundColor: color(light.ground_color ?? [0, 0, 0])});
  let made;
  if (light.kind === "directional") {
    made = new B.DirectionalLight("", direction, scene);
    made.autoCalcShadowZBounds = true;
  } else if (light.cos_inner > light.cos_outer) {
    made = new B.SpotLight("", vector(light.position), direction, 2 * Math.acos(light.cos_outer), 1, scene);
    made.innerAngle = 2 * Math.acos(light.cos_inner);
  } else {
    made = new B.PointLight("", vector(light.position), scene);
  }
  if (light.fade === "gltf") Object.assign(made, {falloffType: B.Light.FALLOFF_GLTF, range: light.range});
  return Object.assign(made, {diffuse, intensity: Math.PI});
}

function addLights(scene, {lighting, lights = []}, meshes) {
  const {sun_direction = [0, 1, 0], sun_brightness = 0, sun_shadow, ambient_brightness = 0} = lighting;
  const sun = {
    kind: "directional",
    direction: sun_direction.map((x) => -x),
    color: color(lighting.sun_color).scale(sun_brightness).asArray(),
    shadow: sun_shadow
  };
  scene.ambientColor = color(lighting.ambient_color).scale(ambient_brightness);
  for (const light of [sun, ...lights]) {
    const made = createLight(scene, light);
    if (!light.shadow) continue;
    const shadows = new B.ShadowGenerator(light.kind === "directional" ? 2048 : 1024, made);
    Object.assign(shadows, {usePercentageCloserFiltering: true, bias: 0.003, normalBias: 0.02});
    for (const mesh of meshes) shadows.addShadowCaster(mesh, false);
  }
}

function addCamera(scene, {position, forward, fov, near = 0.1, far = 4000}) {
  const camera = new B.TargetCamera("", vector(position), scene);
  camera.setTarget(vector(position).add(vector(forward)));
  return Object.assign(camera, {fov: B.Tools.ToRadians(fov), minZ: near, maxZ: far});
}

function setDisplay(
    scene, camera, {lighting, background, samples = 1, tone_map: {curve = "none", exposure = 1} = {}, extras}) {
  if (curve !== "none" && !(curve in CURVES)) refuse(`the ${curve} tone curve`);
  Object.assign(
      scene.imageProcessingConfiguration,
      {toneMappingEnabled: curve !== "none", toneMappingType: CURVES[curve], exposure});
  const fog = color(lighting.fog_color ?? [0, 0, 0]), clear = background ? color(background) : fog;
  Object.assign(scene, {
    clearColor: (extras?.output_pass ? clear : clear.toGammaSpace()).toColor4(),
    fogMode: FOGS[lighting.fog_mode ?? "none"],
    fogColor: fog.toGammaSpace(),
    fogStart: lighting.fog_start,
    fogEnd: lighting.fog_end,
    fogDensity: lighting.fog_density,
  });
  if (extras?.output_pass) new B.DefaultRenderingPipeline("", true, scene, [camera]).samples = samples;
}

/** Returns the canvas. */
export async function draw(address, driver) {
  const frame = await (await fetch(address)).json(), {extras = {}} = frame;
  if (frame.draws || frame.up !== "y" || frame.color_space !== "linear")
    refuse("this: it needs an export with no draws, Y up and linear light");
  const device = engineFor(frame.samples > 1 && !extras.output_pass, driver);
  device.engine.setSize(...frame.size);
  const scene = Object.assign(new B.Scene(device.engine), {useRightHandedSystem: true});
  const {meshes} = await B.ImportMeshAsync(
      new URL(frame.gltf, address).href, scene, {pluginOptions: {gltf: {animationStartMode: 0}}});
  for (const mesh of meshes) (mesh.sourceMesh ?? mesh).receiveShadows = true;
  for (const texture of scene.textures)
    texture.anisotropicFilteringLevel = extras.anisotropy ?? texture.anisotropicFilteringLevel;
  for (const material of scene.materials) Object.assign(material, {ambientColor: color(), maxSimultaneousLights: 8});
  addLights(scene, frame, meshes);
  setDisplay(scene, addCamera(scene, frame.camera), frame);
  await addSurroundings(scene, device, frame, address);
  // The first frame sizes the shadow maps, and finds the shaders that it still lacks.
  for (let i = 0; i < 2; i++) {
    await scene.whenReadyAsync(true);
    scene.render();
  }
  scene.environmentTexture = null;
  scene.dispose();
  return device.engine.getRenderingCanvas();
}
