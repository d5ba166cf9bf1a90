// Passes values to C and back.
import {layouts} from "./generated.js";
import type {Runtime} from "./runtime.js";

/**
 * Bad input, a file that cannot be read or written, or a lack of memory. A picture that fails is a result, not this.
 */
export class GoldenhourError extends Error {
  override name = "GoldenhourError";

  constructor(message: string, readonly file = "", readonly line = 0, readonly column = 0) {
    const place = line ? `${file}:${line}:${column}` : file;
    super(place ? `${place}: ${message}` : message);
  }
}

/** @internal The memory of one call into the library. All of it is released when the call ends. */
export class Call {
  private readonly releases: (() => void)[] = [];
  readonly error: number;

  static run<T>(c: Runtime, work: (call: Call) => T): T {
    const call = new Call(c);
    try {
      return work(call);
    } finally {
      for (const release of call.releases.reverse()) release();
    }
  }

  private constructor(readonly c: Runtime) {
    this.error = this.allocate(layouts.gh_error.size);
  }

  get view(): DataView {
    return new DataView(this.c.HEAPU8.buffer);
  }

  /** Throws the library's error if a function returned false or NULL. `place` says what was being set. */
  check(result: number, place?: string): number {
    if (result) return result;
    const {message, file, line, column} = layouts.gh_error.members;
    const cause = this.readText(this.error + message.offset);
    throw new GoldenhourError(
        place ? `${place}: ${cause}` : cause, this.readText(this.error + file.offset),
        this.view.getInt32(this.error + line.offset, true), this.view.getInt32(this.error + column.offset, true));
  }

  own(handle: number, free: (handle: number) => void): number {
    this.check(handle);
    this.releases.push(() => {
      free(handle);
    });
    return handle;
  }

  allocate(size: number): number {
    const memory = size < this.c.HEAPU8.length ? this.c._calloc(size + 1, 1) : 0;
    if (!memory) throw new GoldenhourError("out of memory");
    return this.own(memory, this.c._free);
  }

  /** The copy is followed by a NUL. */
  bytes(data: ArrayBufferView): number {
    const copy = this.allocate(data.byteLength);
    this.c.HEAPU8.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), copy);
    return copy;
  }

  text(text: string): number {
    if (typeof text !== "string" || text.includes("\0"))
      throw new GoldenhourError(`${JSON.stringify(text)} is not text, or has a NUL in it`);
    return this.bytes(new TextEncoder().encode(text));
  }

  readText(text: number): string {
    return new TextDecoder().decode(this.c.HEAPU8.slice(text, this.c.HEAPU8.indexOf(0, text)));
  }

  /** The texts that a function gives for 0, 1, 2 and so on, until it gives NULL. */
  readTexts(at: (index: number) => number): string[] {
    const texts = [];
    for (let text = at(0); text; text = at(texts.length)) texts.push(this.readText(text));
    return texts;
  }
}
