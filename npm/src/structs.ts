// Writes plain objects as the C API's descriptions. A wrong name or type is an error, and never a silent default.
import {layouts} from "./generated.js";
import {type Call, GoldenhourError} from "./memory.js";

type Member = {
  offset: number
}&({kind: "float" | "int" | "size" | "bool" | "text"}|{kind: "floats", count: number}|
   {kind: "choice", values: Record<string, number>}|{kind: "struct" | "pointer", name: string});

/** Gives the address of what a pointer member is to point at. `type` is the name of that in C. */
export type Resolver = (type: string, value: unknown, place: string) => number;

export function refuse(place: string, value: unknown, expected: string): never {
  const shown = typeof value === "string" ? JSON.stringify(value) : String(value);
  throw new GoldenhourError(`${place} is ${shown.slice(0, 60)}; expected ${expected}`);
}

export function objectAt<T>(place: string, value: T): T&object {
  return typeof value === "object" && value !== null ? value : refuse(place, value, "an object");
}

export function numbersAt(place: string, value: unknown): ArrayLike<number> {
  const isTyped = ArrayBuffer.isView(value) && "length" in value;
  const isPlain = Array.isArray(value) && value.every(item => typeof item === "number");
  return isTyped || isPlain ? value as ArrayLike<number>: refuse(place, value, "an array of numbers");
}

function wholeAt(place: string, value: unknown, lowest: number): number {
  const fits = typeof value === "number" && Number.isInteger(value) && value >= lowest && value < 2 ** 31;
  return fits ? value : refuse(place, value, lowest ? "a whole number" : "a whole number, 0 or more");
}

class Writer {
  private readonly view: DataView;

  constructor(private readonly call: Call, private readonly resolve: Resolver) {
    this.view = call.view;
  }

  struct(name: string, at: number, given: unknown, place: string): void {
    const members: Record<string, Member|undefined> = layouts[name as keyof typeof layouts].members;
    for (const [key, value] of Object.entries(objectAt(place, given) as Record<string, unknown>)) {
      const member = Object.hasOwn(members, key) ? members[key] : undefined;
      if (!member) throw new GoldenhourError(`${place} has "${key}"; expected ${Object.keys(members).join(", ")}`);
      if (value !== undefined && value !== null) this.member(member, at + member.offset, value, `${place}.${key}`);
    }
  }

  private member(member: Member, at: number, value: unknown, place: string): void {
    if (member.kind === "struct") {
      this.struct(member.name, at, value, place);
    } else if (member.kind === "floats") {
      const numbers = numbersAt(place, value);
      if (numbers.length !== member.count) refuse(`${place}.length`, numbers.length, String(member.count));
      new Float32Array(this.view.buffer, at, member.count).set(numbers);
    } else if (member.kind === "float") {
      this.view.setFloat32(at, typeof value === "number" ? value : refuse(place, value, "a number"), true);
    } else if (member.kind === "bool") {
      this.view.setUint8(at, typeof value === "boolean" ? Number(value) : refuse(place, value, "true or false"));
    } else {
      this.view.setInt32(at, this.word(member, value, place), true);
    }
  }

  private word(member: Member, value: unknown, place: string): number {
    if (member.kind === "pointer") return this.resolve(member.name, value, place);
    if (member.kind === "text") return this.call.text(typeof value === "string" ? value : refuse(place, value, "text"));
    if (member.kind !== "choice") return wholeAt(place, value, member.kind === "int" ? -(2 ** 31) : 0);
    const chosen = Object.entries(member.values).find(([name]) => name === value);
    return chosen ? chosen[1] : refuse(place, value, Object.keys(member.values).join(", "));
  }
}

/** Returns the struct's address. Without a resolver, each pointer is to a copy of a typed array. */
export function writeStruct(
    call: Call, name: keyof typeof layouts, given: unknown, place: string,
    resolve: Resolver = (_, value) => call.bytes(value as ArrayBufferView)): number {
  const at = call.allocate(layouts[name].size);
  new Writer(call, resolve).struct(name, at, given, place);
  return at;
}
