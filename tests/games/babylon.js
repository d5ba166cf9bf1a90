// Faults and extra objects for the Babylon.js game. This runs in its page.
import * as art from "../art.js";

const B = window.BABYLON, scene = window.game;
const named = (name) => scene.getNodeByName(name);
const [pipeline] = scene.postProcessRenderPipelineManager.supportedPipelines;

function rewriteShader(set, name, code) {
  const {albedoColor, metallic, roughness} = named(name).material;
  const material = Object.assign(new B.PBRMaterial(name), {albedoColor, metallic, roughness});
  new (class extends B.MaterialPluginBase {
    getCustomCode(stage) {
      return stage === "fragment" ? {CUSTOM_FRAGMENT_BEFORE_FOG: code} : null;
    }
  })(material, `Fault${name}`, 500, {[`FAULT_${name}`]: true}, true, true);
  set(named(name), "material", material);
}

/** Each has what its first cause must name, and makes its changes through `set(owner, key, value)`. */
export const dataFaults = {
  "a lamp is out": [/^lamp2: intensity is 0/, (set) => set(named("lamp2"), "intensity", 0)],
  "a lamp has moved": [/lamp1/, (set) => set(named("lamp1").position, "x", 2)],
  "a lamp is blue": [/lamp2/, (set) => set(named("lamp2"), "diffuse", new B.Color3(0.1, 0.4, 1))],
  "the sun is dim": [/sun/, (set) => set(named("sun"), "intensity", 1)],
  "the sun has turned": [/sun/, (set) => set(named("sun"), "direction", new B.Vector3(-14, -9, 1))],
  "an object is lost": [/trunk/, (set) => set(named("trunk"), "isVisible", false)],
  "an object has moved": [/bell/, (set) => set(named("bell").position, "x", 0)],
  "an instance is lost": [/churn2/, (set) => set(named("churn2"), "isVisible", false)],
  "an object is too large": [/tower/, (set) => set(named("tower").scaling, "x", 1.4)],
  "a colour is wrong": [/trunk/, (set) => set(named("trunk").material, "albedoColor", new B.Color3(0.3, 0.15, 0.05))],
  "a metal is not": [/bell/, (set) => set(named("bell").material, "metallic", 0)],
  "a texture is swapped":
      [/canopy/, (set) => set(named("canopy").material, "albedoTexture", named("station").material.albedoTexture)],
  "a texture is stretched": [/station/, (set) => set(named("station").material.albedoTexture, "uScale", 2)],
  "the fog is near": [/fog end/, (set) => set(scene, "fogEnd", 35)],
  "the exposure is high": [/exposure/, (set) => set(pipeline.imageProcessing, "exposure", 2.1)],
  "a globe is dark": [/globe1/, (set) => set(named("globe1").material, "emissiveIntensity", 0)],
  "the sky has turned": [/skybox/, (set) => set(named("skybox").material.reflectionTexture, "rotationY", 1)],
  "the environment is dark": [/environment/, (set) => set(scene, "environmentIntensity", 0.3)],
  "the lens is wider": [/camera|field of view/, (set) => set(scene.activeCamera, "fov", 0.85)],
  "the bloom is strong": [/bloomWeight/, (set) => set(pipeline, "bloomWeight", 3)],
  "the contrast is high": [/contrast/, (set) => set(pipeline.imageProcessing, "contrast", 1.6)],
  "the rain has stopped": [/rain/, (set) => set(scene, "particlesEnabled", false)],
};

export const shaderFaults = {
  "a shader divides by pi twice": (set) => rewriteShader(set, "bell", "finalColor.rgb /= 3.14159;"),
  "a shader swaps channels": (set) => rewriteShader(set, "trunk", "finalColor = finalColor.gbra;"),
};

export const lamp = () => named("lamp2");

/** Adds what the game lacks, for the reference to judge. Returns the names of what cannot be described. */
export function addExtras() {
  function place(mesh, look, ...position) {
    mesh.position.set(...position);
    mesh.material = Object.assign(new B.PBRMaterial(mesh.name), {metallic: 0, roughness: 0.8}, look);
    return mesh;
  }
  const corner = B.RawTexture.CreateRGBATexture(
      art.paint(32, 32, (u, v) => [u, v, 0.3, u + v > 1.4 ? 0 : 1]), 32, 32, scene, true, true);
  corner.hasAlpha = true;

  const arm = B.MeshBuilder.CreateCylinder("signal", {diameter: 0.4, height: 2, subdivisions: 4});
  const positions = arm.getVerticesData("position"), heights = positions.filter((_, i) => i % 3 === 1);
  const each = (values) => Array.from(heights).flatMap((y) => values(y / 2 + 0.5));
  arm.setVerticesData("matricesIndices", each(() => [0, 1, 0, 0]));
  arm.setVerticesData("matricesWeights", each((up) => [1 - up, up, 0, 0]));
  arm.skeleton = new B.Skeleton("signal", "signal", scene);
  const root = new B.Bone("root", arm.skeleton);
  new B.Bone("tip", arm.skeleton, root).rotation = new B.Vector3(0, 0, 0.9);
  const wider = new B.MorphTarget("wider", 0.4);
  wider.setPositions(positions.map((x, i) => i % 3 ? x : 3 * x));
  arm.morphTargetManager = new B.MorphTargetManager();
  arm.morphTargetManager.addTarget(wider);
  place(arm, {albedoColor: new B.Color3(1, 0.7, 0.05)}, -1.8, 1, -3.8);

  const sign = B.MeshBuilder.CreateBox("mirrored sign", {size: 1.4, depth: 0.3});
  place(sign, {albedoTexture: corner}, 2, 3.4, -3).scaling.x = -1;
  const posts = place(B.MeshBuilder.CreateBox("fence", {size: 0.3}), {alpha: 0.6, unlit: true}, -1, 0.6, -5);
  for (const x of [0, 0.5, 1]) posts.thinInstanceAdd(B.Matrix.Translation(x, 0, 0));
  // A material takes four lights.
  named("lamp1").dispose();
  Object.assign(new B.HemisphericLight("skylight", B.Vector3.Up()), {intensity: 0.2, groundColor: B.Color3.Red()});
  const spot = new B.SpotLight("spotlight", new B.Vector3(-2, 4, -6), new B.Vector3(1, -2, 2), 0.8, 1);
  Object.assign(spot, {intensity: 60, diffuse: B.Color3.Green()});
  named("skybox").material.reflectionTexture.rotationY = 0.7;

  place(B.MeshBuilder.CreateBox("portal"), {}, 0, 4, 0).material = new B.StandardMaterial("portal");
  return ["portal"];
}
