// goldenhour/babylon: captures a live Babylon.js scene. It runs in the page. docs/adapters.md is its manual.
import type * as B from "babylonjs";

import {describeMeshes} from "./adapters/babylon/draws.js";
import {describeLighting} from "./adapters/babylon/lighting.js";
import {type Context, cubeOf, decoded} from "./adapters/babylon/materials.js";
import {describeParticles} from "./adapters/babylon/particles.js";
import {applyOverrides, type Capture, type CaptureOptions, captureWith} from "./adapters/capture.js";
import {byName, describeCamera, type Description, firstOf, type Gap, materialsOf, type Override, plainValues, sampleCount, type Values} from "./adapters/description.js";
import {IDENTITY, MIRROR_Z, product} from "./adapters/linear.js";
import {canvasSamples} from "./adapters/readback.js";

export type{Capture, CaptureOptions, View} from "./adapters/capture.js";
export {type Clock, stopClock} from "./adapters/clock.js";

/** A Scene, from "@babylonjs/core" or from "babylonjs". */
export interface Scene {
  getEngine(): unknown;
  render(): void;
}

// By Babylon.js's numbers.
const CURVES = ["exponential", "aces", "neutral"];
const USUAL_LOD_SCALE = 0.8;

/** A scene has some of these lists only once their modules are loaded. */
const listOf = (scene: B.Scene, key: string) => (Reflect.get(scene, key) ?? []) as object[];

/** A ShaderMaterial keeps its uniforms by their types. Some properties are saved under their private names. */
function valuesOf(thing: object): Values {
  const saved = (thing as {serialize?: () => Record<string, object|undefined>}).serialize?.() ?? {};
  const uniforms = ["ints", "floats", "colors3", "colors4", "vectors2", "vectors3", "vectors4"].map(key => saved[key]);
  const members = Object.entries(Object.assign({}, saved, ...uniforms) as Values);
  return plainValues(Object.fromEntries(members.map(([key, value]) => [key.replace(/^_/, ""), value])));
}

function engineValuesOf({scene}: Context, gaps: Gap[]): Record<string, Values> {
  const manager =
      Reflect.get(scene, "_postProcessRenderPipelineManager") as B.PostProcessRenderPipelineManager | undefined;
  const effects = [...manager?.supportedPipelines ?? [], ...listOf(scene, "effectLayers")] as {name: string}[];
  return byName([
    ["the scene", {environmentIntensity: scene.environmentIntensity}],
    ["the image processing", valuesOf(scene.imageProcessingConfiguration)],
    ...materialsOf(gaps).map(([name, material]): [string, Values] => [name, valuesOf(material)]),
    ...effects.map((effect): [string, Values] => [effect.name, valuesOf(effect)]),
  ]);
}

function describe(context: Context, canvas: WebGL2RenderingContext): Description {
  const {scene, camera, toExport} = context, gaps: Gap[] = [], processing = scene.imageProcessingConfiguration;
  const {x, y, width, height} = camera.viewport;
  const reason = firstOf({
    "several cameras": (scene.activeCameras?.length ?? 0) > 1,
    "a viewport": x || y || width !== 1 || height !== 1,
    "a clipping plane": scene.clipPlane,
    "a frame graph": scene.frameGraph,
    "a pre-pass": scene.prePass,
  });
  if (reason) gaps.push({name: "the scene", reason});
  if (scene.spritesEnabled && listOf(scene, "spriteManagers").length)
    gaps.push({name: "the scene", reason: "sprites", without: [scene, "spritesEnabled", false]});

  const first = scene.postProcessesEnabled ? camera._postProcesses.find(Boolean) : undefined;
  const world = product(toExport, camera.getWorldMatrix().m, toExport);
  const aspect = canvas.drawingBufferWidth / canvas.drawingBufferHeight;
  const isMapped = processing.isEnabled && processing.toneMappingEnabled, light = scene.environmentTexture;
  const description: Description = {
    engineValues: {},
    settings: {
      samples: sampleCount(first?.samples ?? canvasSamples(canvas)),
      tone_map: {
        curve: isMapped ? CURVES[processing.toneMappingType] : "none",
        exposure: processing.isEnabled ? processing.exposure : 1,
      },
      background: decoded(scene.clearColor),
      camera: describeCamera(world, camera.getProjectionMatrix().m, camera.minZ, camera.maxZ || 1e6, aspect, gaps),
      ...describeLighting(context, gaps),
    },
    draws: [],
    environment: light ? cubeOf(context, light, light.level * scene.environmentIntensity * scene.iblIntensity) :
                         undefined,
    gaps,
  };
  const unlike =
      light && firstOf({
        "a texture that is no plain cube": !description.environment,
        "filtering on display values": light.gammaSpace,
        "mip levels of its own roughness": light.lodGenerationScale !== USUAL_LOD_SCALE || light.lodGenerationOffset,
      });
  if (unlike) gaps.push({name: "the environment", reason: unlike, without: [scene, "environmentTexture", null]});
  describeMeshes(context, description);
  describeParticles(context, description);
  return {...description, engineValues: engineValuesOf(context, gaps)};
}

function withoutPostProcessing(scene: B.Scene): Override[] {
  const processing = scene.imageProcessingConfiguration;
  const effects =
      ["applyByPostProcess", "vignetteEnabled", "colorCurvesEnabled", "colorGradingEnabled", "ditheringEnabled"];
  // The game's shaders would be freed while it draws with others, and then compiled again.
  const shaders = Object.values(Reflect.get(scene.getEngine(), "_compiledEffects") as Record<string, object>);
  return [
    ...shaders.slice(0, 1).map((effect): Override => [effect.constructor, "PersistentMode", true]),
    [scene, "postProcessesEnabled", false],
    // A rendering pipeline clears its own target, and turns the scene's clearing off.
    [scene, "autoClear", true],
    [scene, "lensFlaresEnabled", false],
    [processing, "contrast", 1],
    ...effects.map((key): Override => [processing, key, false]),
    ...["effectLayers", "layers"]
        .flatMap(key => listOf(scene, key))
        .map((layer): Override => [layer, "isEnabled", false]),
  ];
}

/** Draws without the animations, the physics and the game's own work for each frame. */
function drawStill(scene: B.Scene): void {
  const engine = scene.getEngine();
  const hooks = [scene.onBeforeAnimationsObservable, scene.onBeforeRenderObservable, scene.onAfterRenderObservable];
  const restore = applyOverrides([
    [engine, "getDeltaTime", () => 0],
    [scene, "actionManager", null],
    ...hooks.map((hook): Override => [hook, "notifyObservers", () => true]),
    ...scene.particleSystems.map((system): Override => [system, "updateSpeed", 0]),
  ]);
  try {
    scene.render(false, true);
  } finally {
    restore();
  }
}

function pending(scene: B.Scene): string|undefined {
  if (scene.isReady(true)) return undefined;
  const texture = scene.textures.find(each => !each.isReadyOrNotBlocking());
  const mesh = scene.meshes.find(each => each.subMeshes as unknown && !each.isReady(true));
  return texture ? `the texture ${texture.name.slice(0, 100)}` : mesh ? `the material of ${mesh.name}` : "the scene";
}

/** Returns the frame and the pictures of the scene's active camera, and leaves the scene as it was. */
export async function capture(game: Scene, options: CaptureOptions = {}): Promise<Capture> {
  if (!("activeCamera" in Object(game))) throw new Error("goldenhour: expected a Babylon.js Scene");
  const scene = game as B.Scene, gl = Reflect.get(scene.getEngine(), "_gl") as WebGL2RenderingContext;
  return captureWith(
      {
        gl,
        profile: "babylon",
        pending: () => pending(scene),
        withoutPostProcessing: () => withoutPostProcessing(scene),
        draw() {
          drawStill(scene);
        },
        describe(reader) {
          const camera = scene.activeCameras?.[0] ?? scene.activeCamera;
          if (!camera) throw new Error("goldenhour: the scene has no active camera");
          return describe({scene, camera, reader, toExport: scene.useRightHandedSystem ? IDENTITY : MIRROR_Z}, gl);
        },
      },
      options);
}
