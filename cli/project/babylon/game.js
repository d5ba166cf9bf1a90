// A small Babylon.js game: a country station on a wet evening. Put your own in its place, and keep the last line.
import * as art from "./art.js";

const B = window.BABYLON, {Vector3, MeshBuilder} = B;
const color = (hex) => B.Color3.FromHexString(hex).toLinearSpace();

const engine = new B.Engine(document.querySelector("canvas"), false);
const scene = new B.Scene(engine);
const camera = new B.TargetCamera("camera", new Vector3(-5, 2.8, -9), scene);
camera.setTarget(new Vector3(0.5, 1.6, 0));
Object.assign(scene, {fogMode: B.Scene.FOGMODE_LINEAR, fogStart: 10, fogEnd: 70});
scene.fogColor = B.Color3.FromHexString("#b08a7c");

const {TEXTUREFORMAT_RGBA, TEXTURETYPE_UNSIGNED_BYTE} = B.Constants;
function sky(power) {
  const faces = [0, 1, 2, 3, 4, 5].map((face) => art.skyFace(face, 32).map((byte) => 255 * (byte / 255) ** power));
  const cube = new B.RawCubeTexture(scene, faces, 32, TEXTUREFORMAT_RGBA, TEXTURETYPE_UNSIGNED_BYTE, true);
  return Object.assign(cube, {anisotropicFilteringLevel: 1});
}
scene.environmentTexture = Object.assign(sky(2.2), {gammaSpace: false, lodGenerationScale: 0.8});
const skybox = Object.assign(MeshBuilder.CreateBox("skybox", {size: 400}), {infiniteDistance: true, applyFog: false});
skybox.material = Object.assign(new B.StandardMaterial("sky"), {backFaceCulling: false, disableLighting: true});
skybox.material.reflectionTexture = Object.assign(sky(1), {coordinatesMode: B.Texture.SKYBOX_MODE});

const sun = Object.assign(new B.DirectionalLight("sun", new Vector3(-14, -9, 8)), {intensity: 3});
Object.assign(sun, {diffuse: color("#ffd0a0"), position: new Vector3(14, 9, -8), shadowMinZ: 0, shadowMaxZ: 50});
const shadows = new B.ShadowGenerator(1024, sun);
Object.assign(shadows, {usePercentageCloserFiltering: true, bias: 0.002, normalBias: 0.04});

function texture(colorAt, repeat = 1) {
  const made = B.RawTexture.CreateRGBATexture(art.paint(64, 64, colorAt), 64, 64, scene);
  const {WRAP_ADDRESSMODE} = B.Texture;
  return Object.assign(made, {uScale: repeat, vScale: repeat, wrapU: WRAP_ADDRESSMODE, wrapV: WRAP_ADDRESSMODE});
}

function solid(mesh, hex, look, ...position) {
  const material = new B.PBRMaterial(mesh.name);
  mesh.material = Object.assign(material, {albedoColor: color(hex), metallic: 0, roughness: 0.7}, look);
  mesh.position.set(...position);
  shadows.addShadowCaster(mesh);
  return Object.assign(mesh, {receiveShadows: true});
}

const box = (name, width, height, depth) => MeshBuilder.CreateBox(name, {width, height, depth});
const drum = (name, diameter, height) => MeshBuilder.CreateCylinder(name, {diameter, height, tessellation: 16});
const ball = (name, diameter) => MeshBuilder.CreateSphere(name, {diameter, segments: 12});

const paving = {
  albedoTexture: texture(art.bricks, 24),
  bumpTexture: texture(art.brickNormals, 24),
  roughness: 0.5
};
shadows.removeShadowCaster(solid(box("platform", 70, 1, 70), "#8a8580", paving, 0, -0.5, 0));
solid(box("station", 7, 3.6, 4), "#c8a070", {albedoTexture: texture(art.bricks, 3)}, -1, 1.8, 4);
solid(box("canopy", 5, 0.1, 2), "#ffffff", {albedoTexture: texture(art.stripes)}, -1, 2.6, 1.1).rotation.x = -0.3;
solid(drum("tower", 3, 8), "#9fb0b8", {}, 12, 4, 11);
solid(box("trunk", 1.8, 1, 1), "#3f7f56", {}, -3.6, 0.5, -2.4).rotation.y = 0.4;
solid(ball("bell", 1.5), "#e8b060", {metallic: 1, roughness: 0.4}, -0.3, 0.75, -2.5);
const churn = solid(drum("churn1", 0.8, 1.2), "#4a68a8", {}, 2.2, 0.6, -2.6);
for (const i of [2, 3]) {
  const copy = churn.createInstance(`churn${i}`);
  copy.position.set(1.3 + 0.9 * i, 0.6, -2.6 + 0.5 * (i % 2));
  shadows.addShadowCaster(copy);
}

for (const [i, x, z] of [[1, 3.6, 0.5], [2, -5, 0.4]]) {
  solid(drum(`post${i}`, 0.14, 3), "#303038", {}, x, 1.5, z);
  solid(ball(`globe${i}`, 0.44), "#ffffff", {emissiveColor: color("#ffc070"), emissiveIntensity: 4}, x, 3.2, z);
  Object.assign(new B.PointLight(`lamp${i}`, new Vector3(x, 3.2, z)), {diffuse: color("#ffb060"), intensity: 30});
}

const rain = Object.assign(new B.ParticleSystem("rain", 600), {emitter: new Vector3(0, 9, 0), emitRate: 400});
rain.createBoxEmitter(new Vector3(1, -9, 0), new Vector3(1, -10, 0), new Vector3(-7, 0, -6), new Vector3(6, 0, 4));
rain.color1 = rain.color2 = rain.colorDead = new B.Color4(0.9, 0.9, 1, 0.4);
Object.assign(rain, {minScaleX: 0.05, maxScaleX: 0.05, minScaleY: 0.4, maxScaleY: 0.6, preWarmCycles: 120});
const {BLENDMODE_STANDARD, BILLBOARDMODE_STRETCHED} = B.ParticleSystem;
Object.assign(rain, {blendMode: BLENDMODE_STANDARD, billboardMode: BILLBOARDMODE_STRETCHED});
rain.particleTexture = texture(art.streak);
rain.start();

const pipeline = new B.DefaultRenderingPipeline("pipeline", true, scene, [camera]);
Object.assign(pipeline, {fxaaEnabled: true, bloomEnabled: true, bloomKernel: 24, bloomWeight: 0.3});
const {TONEMAPPING_ACES} = B.ImageProcessingConfiguration;
Object.assign(pipeline.imageProcessing, {toneMappingEnabled: true, toneMappingType: TONEMAPPING_ACES, exposure: 1.5});

engine.runRenderLoop(() => scene.render());

window.game = scene;
