import {type Call, GoldenhourError} from "./memory.js";
import type {Runtime} from "./runtime.js";

/** Keys of a shot, with values as on the command line: `{time: "21:00", weather: "rain:0.5", size: "640x360"}`. */
export type ShotSettings = Record<string, string|number|boolean>;

const unreachable = new FinalizationRegistry((free: () => void) => {
  free();
});

/** A scene file or a model, loaded once for any number of shots. */
export class Scene {
  readonly shotNames: string[];
  /** What loading left out. */
  readonly warnings: string[];
  #handle: number;
  readonly #c: Runtime;

  /** @internal */
  constructor(call: Call, path: string, profile?: string) {
    const c = this.#c = call.c;
    const loaded = c._gh_scene_load_for_profile(call.text(path), profile ? call.text(profile) : 0, call.error);
    const handle = this.#handle = call.check(loaded);
    unreachable.register(this, c._gh_scene_free.bind(null, handle), this);
    this.shotNames = call.readTexts(index => c._gh_scene_shot_name(handle, index));
    this.warnings = call.readTexts(index => c._gh_scene_warning(handle, index));
  }

  /** The shot of that name. Without a name, it is a new one from the first camera at noon. */
  shot(name?: string, settings: ShotSettings = {}): Shot {
    return new Shot(this, name, settings);
  }

  /** Releases its memory now, and not when it is collected. */
  free(): void {
    unreachable.unregister(this);
    this.#c._gh_scene_free(this.#handle);
    this.#handle = 0;
  }

  /** @internal */
  handleIn(c: Runtime): number {
    if (c !== this.#c) throw new GoldenhourError("the scene belongs to another call of load()");
    if (!this.#handle) throw new GoldenhourError("the scene has been freed");
    return this.#handle;
  }
}

export class Shot {
  constructor(readonly scene: Scene, readonly name: string|undefined, readonly settings: ShotSettings) {}

  /** @internal */
  toC(call: Call): number {
    const {c} = call;
    const name = this.name === undefined ? 0 : call.text(this.name);
    const shot = call.own(c._gh_shot_create(this.scene.handleIn(c), name, call.error), c._gh_shot_free);
    for (const [key, value] of Object.entries(this.settings))
      call.check(c._gh_shot_set(shot, call.text(key), call.text(String(value)), call.error), key);
    return shot;
  }
}
