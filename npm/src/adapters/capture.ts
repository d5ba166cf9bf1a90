// The steps of a capture, which are the same for every engine.
import {type Clock, stopClock} from "./clock.js";
import type {Description, Override} from "./description.js";
import {Assets, writeExport} from "./export.js";
import {base64, encodePng, type Pixels} from "./files.js";
import {deviceName, readCanvas, TextureReader} from "./readback.js";

/** A frame, and the engine's picture of it. */
export interface View {
  /** The content of an export's frame.json. */
  frame: Record<string, unknown>;
  /** A PNG file, in base64. */
  picture: string;
}

/** Plain JSON, so that any test runner can carry it out of the page. */
export interface Capture {
  /** As the game ships it. */
  shipped: View;
  /** Without post-processing or what is `undescribed`. It is absent if one of those cannot be left out. */
  raw?: View;
  /** The profile to judge both by. */
  profile: string;
  /** What the frame only approximates, or lacks. */
  undescribed: {name: string, reason: string}[];
  /** The frames' meshes and textures, in base64, by file name. */
  assets: Record<string, string>;
}

export interface CaptureOptions {
  /** How many frames of the game's loop to run first, each a sixtieth of a second. The default is 0. */
  frames?: number;
  /** How long to wait for textures and shaders, in milliseconds. The default is 30,000. */
  timeout?: number;
  /** Whether to draw the picture from before post-processing too. The default is true. */
  raw?: boolean;
}

/** @internal */
export interface Adapter {
  gl: unknown;
  profile: string;
  /** What is still loading or compiling, if anything is. */
  pending(): string|undefined;
  /** Draws on the canvas, and moves nothing. */
  draw(isRaw: boolean): void;
  describe(reader: TextureReader, isRaw: boolean): Description;
  withoutPostProcessing(): Override[];
}

/** @internal Returns the function that undoes them. */
export function applyOverrides(overrides: Override[]): () => void {
  const restores = overrides.map(([owner, key, value]) => {
    const before: unknown = Reflect.get(owner, key), wasOwn = Object.hasOwn(owner, key);
    Reflect.set(owner, key, value);
    return () => !wasOwn && Object.hasOwn(owner, key) ? Reflect.deleteProperty(owner, key) :
                                                        Reflect.set(owner, key, before);
  });
  return () => {
    for (const restore of restores.reverse()) restore();
  };
}

const sleep = (milliseconds: number) => new Promise(resolve => setTimeout(resolve, milliseconds));

async function untilReady(adapter: Adapter, timeout: number): Promise<void> {
  // `Date.now` is stopped, but a new Date is not.
  const deadline = new Date().getTime() + timeout;
  for (let pending = adapter.pending(); pending; pending = adapter.pending()) {
    if (new Date().getTime() > deadline) throw new Error(`goldenhour: ${pending} is not ready after ${timeout} ms`);
    await sleep(10);
  }
}

/** A first frame can lack a shader or a shadow map, so this draws until the picture repeats. */
async function settledPicture(
    adapter: Adapter, gl: WebGL2RenderingContext, clock: Clock, isRaw: boolean, timeout: number): Promise<Pixels> {
  const MOST_TRIES = 40;
  let last: Pixels|undefined;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    await untilReady(adapter, timeout);
    clock.reseed();
    adapter.draw(isRaw);
    const picture = readCanvas(gl);
    if (!adapter.pending() && last?.data.every((value, i) => value === picture.data[i])) return picture;
    last = picture;
  }
  throw new Error(`goldenhour: the picture still changes after ${MOST_TRIES} draws with the clock stopped`);
}

/** @internal */
export async function captureWith(adapter: Adapter, options: CaptureOptions): Promise<Capture> {
  const {gl} = adapter, {frames = 0, timeout = 30000} = options;
  if (!(gl instanceof WebGL2RenderingContext)) throw new Error("goldenhour: the engine must draw with WebGL 2");
  const notes = {Device: deviceName(gl), API: "WebGL 2"}, reader = new TextureReader(gl), assets = new Assets();
  const isRunning = !(Symbol.for("goldenhour.clock") in globalThis);
  const nextFrame = new Promise(resolve => isRunning && requestAnimationFrame(resolve));
  const clock = stopClock({now: performance.now(), date: Date.now()});

  async function captureView(isRaw: boolean): Promise<[View, Description]> {
    const pixels = await settledPicture(adapter, gl as WebGL2RenderingContext, clock, isRaw, timeout);
    const description = adapter.describe(reader, isRaw);
    description.settings.size = [pixels.width, pixels.height];
    const frame = await writeExport(description, assets);
    return [{frame, picture: base64(await encodePng(pixels, notes))}, description];
  }

  async function captureRaw({gaps}: Description): Promise<View|undefined> {
    const overrides = gaps.flatMap(gap => gap.without ? [gap.without] : []);
    if (options.raw === false || overrides.length < gaps.length) return undefined;
    const restore = applyOverrides([...adapter.withoutPostProcessing(), ...overrides]);
    try {
      const [view, description] = await captureView(true);
      return description.gaps.length ? undefined : view;
    } finally {
      restore();
      await untilReady(adapter, timeout);
      adapter.draw(false);
    }
  }

  try {
    // A running loop has asked the browser for one more frame. A hidden page never gets it.
    if (isRunning) await Promise.race([nextFrame, sleep(1000)]);
    for (let frame = 0; frame < frames; frame++) {
      await untilReady(adapter, timeout);
      clock.step();
    }
    const [shipped, description] = await captureView(false);
    const raw = await captureRaw(description);
    const undescribed = description.gaps.map(({name, reason}) => ({name, reason}));
    return {shipped, raw, profile: adapter.profile, undescribed, assets: assets.files};
  } finally {
    reader.dispose();
    clock.release();
  }
}
