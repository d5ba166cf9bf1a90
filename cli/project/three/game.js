// A small three.js game: a quay on a wet evening. Put your own in its place, and keep the last line.
import * as THREE from "three";
import {EffectComposer} from "three/addons/postprocessing/EffectComposer.js";
import {FXAAPass} from "three/addons/postprocessing/FXAAPass.js";
import {OutputPass} from "three/addons/postprocessing/OutputPass.js";
import {RenderPass} from "three/addons/postprocessing/RenderPass.js";
import {UnrealBloomPass} from "three/addons/postprocessing/UnrealBloomPass.js";

import * as art from "./art.js";

const renderer = new THREE.WebGLRenderer();
renderer.setSize(innerWidth, innerHeight);
renderer.toneMapping = THREE.ACESFilmicToneMapping;
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight, 0.5, 200);
camera.position.set(5, 2.6, 9);
camera.lookAt(-0.5, 1.6, 0);

const faces = [0, 1, 2, 3, 4, 5].map((face) => new THREE.DataTexture(art.skyFace(face, 32), 32, 32));
const sky = Object.assign(new THREE.CubeTexture(faces), {colorSpace: THREE.SRGBColorSpace, needsUpdate: true});
scene.background = scene.environment = sky;
scene.fog = new THREE.Fog(0xa87f78, 8, 45);

function texture(colorAt, repeat = 1, colorSpace = THREE.SRGBColorSpace) {
  const made = new THREE.DataTexture(art.paint(64, 64, colorAt), 64, 64);
  made.wrapS = made.wrapT = THREE.RepeatWrapping;
  made.repeat.setScalar(repeat);
  const filters = {magFilter: THREE.LinearFilter, minFilter: THREE.LinearMipmapLinearFilter, generateMipmaps: true};
  return Object.assign(made, filters, {colorSpace, needsUpdate: true});
}

function add(name, object, ...position) {
  object.position.set(...position);
  scene.add(Object.assign(object, {name}));
  return object;
}

function solid(name, geometry, look, ...position) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({roughness: 0.7, ...look}));
  return add(name, Object.assign(mesh, {castShadow: true, receiveShadow: true}), ...position);
}

const paving = {
  map: texture(art.bricks, 24),
  normalMap: texture(art.brickNormals, 24, THREE.NoColorSpace)
};
solid("quay", new THREE.BoxGeometry(60, 1, 60), {color: 0x8a8580, roughness: 0.5, ...paving}, 0, -0.5, 0);
solid("warehouse", new THREE.BoxGeometry(6, 4, 4), {color: 0xc07a58, map: texture(art.bricks, 3)}, 1, 2, -4);
solid("awning", new THREE.BoxGeometry(4, 0.1, 1.8), {map: texture(art.stripes)}, 1, 2.5, -1.2).rotation.x = 0.35;
solid("lighthouse", new THREE.CylinderGeometry(0.9, 1.5, 9, 20), {color: 0xf0e8dc}, -13, 4.5, -12);
solid("crate", new THREE.BoxGeometry(1.2, 1.2, 1.2), {color: 0x3f8f86}, 3.4, 0.6, 2).rotation.y = 0.5;
solid("buoy", new THREE.SphereGeometry(0.8, 24, 16), {color: 0xe8b060, metalness: 1, roughness: 0.4}, 0, 0.8, 2.5);

const barrel = [new THREE.CylinderGeometry(0.4, 0.4, 1.1, 16), new THREE.MeshStandardMaterial({color: 0x4a68a8})];
const barrels = add("barrels", new THREE.InstancedMesh(...barrel, 4), -5, 0.55, 2.5);
for (let i = 0; i < 4; i++) barrels.setMatrixAt(i, new THREE.Matrix4().setPosition(0.9 * i, 0, 0.5 * (i % 2)));
barrels.castShadow = barrels.receiveShadow = true;

const sun = add("sun", new THREE.DirectionalLight(0xffc890, 3), -16, 9, 10);
Object.assign(sun.shadow.camera, {left: -16, right: 16, top: 10, bottom: -10, far: 50});
sun.shadow.normalBias = 0.06;
sun.castShadow = true;
for (const [i, x, z] of [[1, -3, -0.5], [2, 4.6, -0.8]]) {
  solid(`post${i}`, new THREE.CylinderGeometry(0.06, 0.09, 3, 8), {color: 0x303038}, x, 1.5, z);
  solid(`globe${i}`, new THREE.SphereGeometry(0.22, 12, 8), {emissive: 0xffc070, emissiveIntensity: 4}, x, 3.2, z);
  add(`lamp${i}`, new THREE.PointLight(0xffb060, 30, 12), x, 3.2, z);
}

const drops = new THREE.BufferAttribute(new Float32Array(3 * 600).map(() => 12 * Math.random()), 3);
const water = {
  map: texture((u, v) => art.streak(6 * u - 2.5, v)),
  size: 0.7,
  opacity: 0.4,
  transparent: true
};
const rain = [new THREE.BufferGeometry(), new THREE.PointsMaterial({...water, depthWrite: false})];
add("rain", new THREE.Points(...rain), -6, 0, -6).geometry.setAttribute("position", drops);

const composer = new EffectComposer(renderer);
composer.addPass(new RenderPass(scene, camera));
composer.addPass(new UnrealBloomPass(new THREE.Vector2(innerWidth, innerHeight), 0.2, 0.3, 1));
composer.addPass(new OutputPass());
composer.addPass(new FXAAPass());

const heights = Array.from({length: drops.count}, (_, i) => drops.getY(i));
renderer.setAnimationLoop((milliseconds) => {
  heights.forEach((height, i) => drops.setY(i, THREE.MathUtils.euclideanModulo(height - 0.009 * milliseconds, 12)));
  drops.needsUpdate = true;
  composer.render();
});

window.game = {
  renderer,
  scene,
  camera,
  composer
};
