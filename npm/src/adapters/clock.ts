// Makes a page repeat itself: its time moves only when it is told to, and its random numbers are seeded.

export interface Clock {
  /** Runs the game's loop once, a sixtieth of a second later. */
  step(): void;
  /** Starts `Math.random` again from this frame's seed. */
  reseed(): void;
  /** Gives the page its own time and random numbers back. */
  release(): void;
}

/**
 * Stops `performance.now` and `Date.now`, holds animation frames back, and seeds `Math.random`. Call it before the game
 * loads. If the clock is stopped already, it stays as it is, and the result's `release` does nothing.
 *
 * This function uses nothing outside itself, so that a test runner can send its text to a page.
 */
export function stopClock(start = {
  now: 0,
  date: Date.UTC(2020, 0, 1, 12)
}): Clock {
  const key = Symbol.for("goldenhour.clock");
  const stopped = Reflect.get(globalThis, key) as Clock | undefined;
  if (stopped) return {...stopped, release: () => undefined};

  const undo: (() => void)[] = [];
  function replace(owner: object, name: PropertyKey, value: unknown): void {
    const before = Object.getOwnPropertyDescriptor(owner, name);
    Object.defineProperty(owner, name, {value, configurable: true, writable: true});
    undo.push(() => before ? Object.defineProperty(owner, name, before) : Reflect.deleteProperty(owner, name));
  }

  // These handles are far above the browser's own.
  let frame = 0, state = 0, handle = 2 ** 30;
  const waiting = new Map<number, FrameRequestCallback>();
  const elapsed = () => frame * 1000 / 60;
  const cancel = cancelAnimationFrame.bind(globalThis);
  const clock: Clock = {
    step() {
      frame++;
      clock.reseed();
      for (const [id, callback] of [...waiting])
        if (waiting.delete(id)) callback(start.now + elapsed());
    },
    reseed() {
      state = Math.imul(frame, 0x2545f491);
    },
    release() {
      for (const restore of undo.splice(0)) restore();
      for (const callback of waiting.values()) requestAnimationFrame(callback);
      waiting.clear();
    },
  };
  replace(globalThis, key, clock);
  replace(performance, "now", () => start.now + elapsed());
  replace(Date, "now", () => start.date + Math.round(elapsed()));
  replace(globalThis, "requestAnimationFrame", (callback: FrameRequestCallback) => {
    waiting.set(++handle, callback);
    return handle;
  });
  replace(globalThis, "cancelAnimationFrame", (id: number) => {
    if (!waiting.delete(id)) cancel(id);
  });
  // A Weyl sequence through MurmurHash3's finaliser.
  replace(Math, "random", () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ state >>> 16, 0x85ebca6b);
    bits = Math.imul(bits ^ bits >>> 13, 0xc2b2ae35);
    return ((bits ^ bits >>> 16) >>> 0) / 2 ** 32;
  });
  return clock;
}
