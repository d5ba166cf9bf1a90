// The package's API. docs/npm.md is its manual.
import {availableParallelism} from "node:os";

import {frameToC} from "./frames.js";
import {type Format, formatNumber, imageFromC, imageToC} from "./images.js";
import {Call, GoldenhourError} from "./memory.js";
import {runOnce} from "./runs.js";
import {type Runtime, start} from "./runtime.js";
import {Scene, Shot} from "./scenes.js";
import {refuse} from "./structs.js";
import type {CompareOptions, Frame, Image, JudgeOptions, ProfileOption, Result} from "./types.js";

export type * from "./types.js";
export type{Scene, Shot, ShotSettings} from "./scenes.js";
export {GoldenhourError};

/** What to draw: a frame of your own arrays, a scene's shot, or the path of an export. */
export type Source = Frame|Shot|string;

const MOST_THREADS = 256;

function sourceToC(call: Call, source: Source): number {
  const {c} = call;
  if (typeof source === "string") return call.own(c._gh_frame_load(call.text(source), call.error), c._gh_frame_free);
  if (source instanceof Shot) return call.own(c._gh_frame_create(source.toC(call), call.error), c._gh_frame_free);
  return frameToC(call, source);
}

/** Each method blocks until it is done, and throws a GoldenhourError for bad input. */
class Goldenhour {
  readonly version: string;
  readonly threads: number;
  #runtime: Runtime|undefined;

  /** @internal */
  constructor(runtime: Runtime, threads: number) {
    this.#runtime = runtime;
    this.threads = threads;
    this.version = this.#call(call => call.readText(call.c._gh_version()));
  }

  #call<T>(work: (call: Call) => T): T {
    if (!this.#runtime) throw new GoldenhourError("goldenhour has been closed");
    return Call.run(this.#runtime, work);
  }

  /** Draws the reference picture. Its rows run from the top, with red, green, blue and alpha. */
  render(source: Source, format?: "8", options?: ProfileOption): Image<Uint8Array>;
  render(source: Source, format: "16", options?: ProfileOption): Image<Uint16Array>;
  render(source: Source, format: "float", options?: ProfileOption): Image<Float32Array>;
  render(source: Source, format: Format = "8", {profile}: ProfileOption = {}): Image {
    return this.#call(call => {
      const {c, error} = call;
      const renderer = call.own(c._gh_renderer_create(this.threads, 0, error), c._gh_renderer_free);
      const depth = formatNumber(format);
      if (profile)
        return imageFromC(
            call, c._gh_render_for_profile(renderer, sourceToC(call, source), call.text(profile), depth, error));
      if (source instanceof Shot) return imageFromC(call, c._gh_render(renderer, source.toC(call), depth, error));
      return imageFromC(call, c._gh_render_frame(renderer, sourceToC(call, source), depth, error));
    });
  }

  /** Asks whether a correct GPU could have drawn this image of the source, and if not, why. */
  judge(source: Source, image: Image, options: JudgeOptions = {}): Result {
    return this.#call(call => {
      const {c, error} = call;
      const actual = imageToC(call, image, "image");
      const [judge, subject] = source instanceof Shot ? [c._gh_run_judge, source.toC(call)] :
                                                        [c._gh_run_judge_frame, sourceToC(call, source)];
      return runOnce(call, this.threads, options, (run, name) => judge(run, name, subject, actual, error));
    });
  }

  /** Compares two images of 8 or 16 bits, with no scene. */
  compare(expected: Image, actual: Image, options: CompareOptions = {}): Result {
    return this.#call(call => {
      const first = imageToC(call, expected, "expected"), second = imageToC(call, actual, "actual");
      return runOnce(
          call, this.threads, options, (run, name) => call.c._gh_run_compare(run, name, first, second, call.error));
    });
  }

  /** Writes the source into a folder as glTF and JSON, which the command's `render` and `judge` read. */
  exportFrame(source: Source, folder: string): void {
    this.#call(
        call => call.check(call.c._gh_frame_export(sourceToC(call, source), call.text(folder), 0, 0, call.error)));
  }

  /** Reads a scene file, or a .gltf, .glb or .obj model. Give the profile that it will be judged with. */
  loadScene(path: string, {profile}: ProfileOption = {}): Scene {
    return this.#call(call => new Scene(call, path, profile));
  }

  loadImage(path: string): Image {
    return this.#call(call => imageFromC(call, call.c._gh_image_load(call.text(path), call.error)));
  }

  /** The extension chooses the format. It refuses to replace a golden, or a file that is no image. */
  saveImage(image: Image, path: string): void {
    this.#call(call => {
      call.check(call.c._gh_image_may_save(call.text(path), 0, call.error));
      call.check(call.c._gh_image_save(imageToC(call, image, "image"), call.text(path), call.error));
    });
  }

  /** Ends its threads, so that its memory can be collected. A program can exit without this. */
  async close(): Promise<void> {
    const workers = this.#runtime?.workers ?? [];
    this.#runtime = undefined;
    await Promise.all(workers.map(worker => worker.terminate()));
  }
}

export type{Goldenhour};

/** Starts the library. Load it once and keep it. The default is a thread for each processor that may be used. */
export async function load({threads}: {threads?: number} = {}): Promise<Goldenhour> {
  const most = threads ?? Math.min(availableParallelism(), MOST_THREADS);
  if (!Number.isInteger(most) || most < 1 || most > MOST_THREADS) refuse("threads", most, `1 to ${MOST_THREADS}`);
  const runtime = await start({spareThreads: Math.max(most - 1, 1)});
  runtime.isSealed = true;
  for (const worker of runtime.workers ?? []) worker.unref();
  return new Goldenhour(runtime, threads ?? Math.min(most, runtime._gh_os_processors()));
}
