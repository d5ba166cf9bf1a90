// goldenhour/three: captures a live three.js scene. It runs in the page. docs/adapters.md is its manual.
import type * as THREE from "three";

import {type Capture, type CaptureOptions, captureWith} from "./adapters/capture.js";
import {byName, describeCamera, type Description, firstOf, type Gap, materialsOf, plainValues, sampleCount, type Values} from "./adapters/description.js";
import {rgb} from "./adapters/linear.js";
import {canvasSamples} from "./adapters/readback.js";
import {describeDraws, nameOf} from "./adapters/three/draws.js";
import {describeLighting, describeMap} from "./adapters/three/lighting.js";
import {type Context, isTexture} from "./adapters/three/materials.js";

export type{Capture, CaptureOptions, View} from "./adapters/capture.js";
export {type Clock, stopClock} from "./adapters/clock.js";

/** An EffectComposer, of three.js or of the package "postprocessing". */
export interface Composer {
  passes: {enabled: boolean}[];
  renderTarget1?: {samples: number};
  render(deltaTime: number): void;
}

export interface Game {
  renderer: THREE.WebGLRenderer;
  scene: THREE.Scene;
  camera: THREE.Camera;
  composer?: Composer;
  /** Draws the frame and moves nothing, if the game does more than call the composer or the renderer. */
  render?: () => void;
}

// By three.js's numbers. Its fifth is a custom one.
const CURVES = ["none", "none", "reinhard", "cineon", "aces", undefined, "agx", "neutral"];

function visibleObjects({scene, camera}: Game): THREE.Object3D[] {
  const objects: THREE.Object3D[] = [];
  scene.traverseVisible(object => object.layers.test(camera.layers) && objects.push(object));
  return objects;
}

function isLoading(texture: unknown): boolean {
  if (!isTexture(texture) || texture.isRenderTargetTexture || "isDepthTexture" in texture) return false;
  const images = [texture.image as {complete?: boolean} | null].flat();
  return !images.length ||
      images.some(
          image => !image || image.complete === false || Reflect.get(image, "data") === null && !texture.version);
}

function pendingTexture(game: Game): string|undefined {
  if (isLoading(game.scene.background)) return "the background";
  if (isLoading(game.scene.environment)) return "the environment";
  const waiting =
      visibleObjects(game).find(object => [(object as Partial<THREE.Mesh>).material ?? []].flat().some(material => {
        const uniforms = Object.values((material as Partial<THREE.ShaderMaterial>).uniforms ?? {});
        return Object.values(material).some(isLoading) || uniforms.some(uniform => isLoading(uniform.value));
      }));
  return waiting && `a texture of ${nameOf(waiting)}`;
}

function valuesOf(thing: object): Values {
  const {uniforms = {}} = thing as Partial<THREE.ShaderMaterial>;
  const entries = uniforms instanceof Map ? [] : Object.entries(uniforms);
  return plainValues({...thing, ...Object.fromEntries(entries.map(([key, uniform]) => [key, uniform.value]))});
}

function describe(context: Context, samples: number, isComposed: boolean, passes: object[]): Description {
  const {renderer, scene, camera} = context, objects = visibleObjects(context), gaps: Gap[] = [];
  const curve = CURVES[renderer.toneMapping], {width, height} = renderer.domElement;
  const reason = firstOf({
    "a custom tone curve": !curve,
    "an output that is not sRGB": renderer.outputColorSpace !== "srgb",
    "clipping planes": renderer.clippingPlanes.length,
    "an override material": scene.overrideMaterial,
  });
  if (reason) gaps.push({name: "the renderer", reason});
  const {background} = scene, clear = {r: 0, g: 0, b: 0};
  if (!isComposed && renderer.toneMapping && isTexture(background) && background.colorSpace === "srgb")
    gaps.push({name: "the background", reason: "no tone curve", without: [scene, "background", null]});
  renderer.getClearColor({copy: (color: THREE.Color) => Object.assign(clear, color)} as unknown as THREE.Color);
  const {matrixWorld, projectionMatrix, near, far} = camera;
  return {
    settings: {
      samples: sampleCount(samples),
      tone_map: {curve, exposure: renderer.toneMapping ? renderer.toneMappingExposure : 1},
      background: rgb(background && "isColor" in background ? background : clear),
      camera: describeCamera(matrixWorld.elements, projectionMatrix.elements, near, far, width / height, gaps),
      ...describeLighting(context, objects, gaps),
    },
    draws: describeDraws(context, objects, gaps),
    environment: describeMap(context, "environment", gaps),
    skybox: describeMap(context, "background", gaps),
    gaps,
    engineValues: byName([
      ["the scene", {environmentIntensity: scene.environmentIntensity}],
      ...materialsOf(gaps).map(([name, material]): [string, Values] => [name, valuesOf(material)]),
      ...passes.map((pass): [string, Values] => [pass.constructor.name, valuesOf(pass)]),
    ]),
  };
}

/** Returns the game's frame and its pictures, and leaves the scene as it was. */
export async function capture(game: Game, options: CaptureOptions = {}): Promise<Capture> {
  const {renderer, scene, camera, composer} = game;
  for (const [key, mark] of [["renderer", "isWebGLRenderer"], ["scene", "isScene"], ["camera", "isCamera"]] as const)
    if (!(mark in Object(game[key]))) throw new Error(`goldenhour: the game's "${key}" is no ${mark.slice(2)}`);
  // three.js's own composer can draw without its effects, with the shaders that the game ships.
  const passes = composer?.passes.filter(pass => pass.enabled) ?? [];
  const plain = ["isRenderPass", "isOutputPass"].map(kind => passes.find(pass => kind in pass));
  const composes = (isRaw: boolean) => isRaw ? plain.every(Boolean) : composer !== undefined;
  const gl = renderer.getContext() as WebGL2RenderingContext;
  return captureWith(
      {
        gl,
        profile: "three-standard",
        pending: () => pendingTexture(game),
        withoutPostProcessing: () => passes.map(pass => [pass, "enabled", plain.includes(pass)]),
        draw(isRaw) {
          const target = renderer.getRenderTarget();
          renderer.setRenderTarget(null);
          if (game.render && !isRaw)
            game.render();
          else if (composes(isRaw))
            composer?.render(0);
          else
            renderer.render(scene, camera);
          renderer.setRenderTarget(target);
        },
        describe(reader, isRaw) {
          const samples = composes(isRaw) ? composer?.renderTarget1?.samples ?? 1 : canvasSamples(gl);
          return describe(
              {renderer, scene, camera: camera as THREE.PerspectiveCamera, reader}, samples, composes(isRaw),
              composer?.passes ?? []);
        },
      },
      options);
}
