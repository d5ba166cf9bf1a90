// Faults and extra objects for the three.js game. This runs in its page.
import * as THREE from "three";

import * as art from "../art.js";

const {renderer, scene, camera, composer} = window.game;
const named = (name) => scene.getObjectByName(name);

function rewriteShader(set, name, from, to) {
  const material = named(name).material.clone();
  material.onBeforeCompile = (shader) => shader.fragmentShader = shader.fragmentShader.replace(from, to);
  material.customProgramCacheKey = () => to;
  set(named(name), "material", material);
}

/** Each has what its first cause must name, and makes its changes through `set(owner, key, value)`. */
export const dataFaults = {
  "a lamp is out": [/^lamp2: intensity is 0/, (set) => set(named("lamp2"), "intensity", 0)],
  "a lamp has moved": [/lamp1/, (set) => set(named("lamp1").position, "x", -1.5)],
  "a lamp is blue": [/lamp2/, (set) => set(named("lamp2"), "color", new THREE.Color(0x60a0ff))],
  "the sun is dim": [/sun/, (set) => set(named("sun"), "intensity", 1)],
  "the sun has turned": [/sun/, (set) => set(named("sun").position, "z", -6)],
  "an object is lost": [/crate/, (set) => set(named("crate"), "visible", false)],
  "an object has moved": [/buoy/, (set) => set(named("buoy").position, "x", 0.3)],
  "an instance is lost": [/barrels/, (set) => set(named("barrels"), "count", 3)],
  "a shadow is lost": [/warehouse/, (set) => set(named("warehouse"), "castShadow", false)],
  "a colour is wrong": [/crate/, (set) => set(named("crate").material, "color", new THREE.Color(0x8f6f3f))],
  "a metal is not": [/buoy/, (set) => set(named("buoy").material, "metalness", 0)],
  "a texture is swapped": [/awning/, (set) => set(named("awning").material, "map", named("warehouse").material.map)],
  "a texture is stretched": [/warehouse/, (set) => set(named("warehouse").material.map.repeat, "x", 2)],
  "the fog is near": [/fog end/, (set) => set(scene.fog, "far", 25)],
  "the exposure is high": [/exposure/, (set) => set(renderer, "toneMappingExposure", 1.4)],
  "the tone curve is another": [/curve/, (set) => set(renderer, "toneMapping", THREE.ReinhardToneMapping)],
  "the sky has turned": [/skybox/, (set) => set(scene.backgroundRotation, "y", 1)],
  "the environment is dark": [/environment/, (set) => set(scene, "environmentIntensity", 0.3)],
  "the camera has moved": [/camera/, (set) => set(camera.position, "x", 5.3)],
  "the bloom is strong": [/Bloom.*strength/, (set) => set(composer.passes[1], "strength", 1)],
  "the rain has stopped": [/rain/, (set) => set(named("rain"), "visible", false)],
};

export const shaderFaults = {
  "a shader skips the fog": (set) => rewriteShader(set, "lighthouse", "#include <fog_fragment>", "// no fog"),
  "a shader swaps channels": (set) => rewriteShader(
      set, "crate", "#include <fog_fragment>", "#include <fog_fragment>\ngl_FragColor = gl_FragColor.brga;"),
  "the output is not encoded": (set) => set(composer.passes[2], "enabled", false),
};

export const lamp = () => named("lamp2");

/** Adds what the game lacks, for the reference to judge. Returns the names of what cannot be described. */
export function addExtras() {
  const standard = (look) => new THREE.MeshStandardMaterial(look);
  function add(name, object, ...position) {
    object.position.set(...position);
    scene.add(Object.assign(object, {name}));
    return object;
  }
  function texture(colorAt, colorSpace = THREE.SRGBColorSpace) {
    const canvas = Object.assign(document.createElement("canvas"), {width: 32, height: 32});
    const bytes = new Uint8ClampedArray(art.paint(32, 32, colorAt).buffer);
    canvas.getContext("2d").putImageData(new ImageData(bytes, 32), 0, 0);
    return Object.assign(new THREE.CanvasTexture(canvas), {colorSpace});
  }
  const corner = texture((u, v) => [u, v, 0.3, u + v > 1.4 ? 0 : 1]);

  const arm = new THREE.CylinderGeometry(0.2, 0.2, 2, 12, 4), heights = arm.attributes.position;
  const each = (values) => Array.from({length: heights.count}, (_, i) => values(heights.getY(i) / 2 + 0.5)).flat();
  arm.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(each(() => [0, 1, 0, 0]), 4));
  arm.setAttribute("skinWeight", new THREE.Float32BufferAttribute(each((up) => [1 - up, up, 0, 0]), 4));
  arm.morphAttributes.position = [arm.clone().scale(3, 1, 1).attributes.position];
  const bones = [new THREE.Bone(), new THREE.Bone()];
  const crane = add("crane", new THREE.SkinnedMesh(arm, standard({color: 0xffd020})), 1.6, 1, 3.5);
  crane.add(bones[0].add(bones[1])).updateMatrixWorld();
  crane.bind(new THREE.Skeleton(bones));
  bones[1].rotation.z = 0.9;
  crane.morphTargetInfluences[0] = 0.4;

  const sign = standard({map: corner, alphaTest: 0.5, roughnessMap: texture((u) => [0, 0.4 + u / 2, 0], "")});
  add("mirrored sign", new THREE.Mesh(new THREE.BoxGeometry(1.4, 1.4, 0.3), sign), -2.5, 3, 3).scale.x = -1;
  const glass = new THREE.MeshBasicMaterial({color: 0x40c0ff, transparent: true, opacity: 0.4, side: THREE.BackSide});
  add("glass", new THREE.Mesh(new THREE.BoxGeometry(), glass), 4.2, 1.4, 4);
  add("flag", new THREE.Sprite(new THREE.SpriteMaterial({map: corner, rotation: 0.4})), 1, 4.2, 2).center.x = 0.2;
  add("spotlight", new THREE.SpotLight(0x60ff80, 60, 0, 0.4, 0.5), 0, 4, 6).target = named("buoy");
  add("skylight", new THREE.HemisphereLight(0x4060ff, 0xff4020, 0.6), 0, 1, 0);
  scene.backgroundRotation.y = 0.7;

  const fragmentShader = "void main() { gl_FragColor = vec4(fract(gl_FragCoord.xyy / 9.0), 1.0); }";
  add("portal", new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.ShaderMaterial({fragmentShader})), -3, 1, 5);
  return ["portal"];
}
