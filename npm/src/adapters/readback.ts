// Reads pictures and textures back from WebGL 2. The GPU's copy of a texture is the one that the engine draws with,
// whatever it was loaded from, and however it was flipped or compressed.
import {opaque, type Pixels, upsideDown} from "./files.js";

type GL = WebGL2RenderingContext;

/** As glTF and OpenGL both number them. */
export interface Sampler {
  magFilter: number;
  minFilter: number;
  wrapS: number;
  wrapT: number;
}

const VERTEX = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }`;

const fragment = (isCube: boolean) => `#version 300 es
precision highp float;
uniform highp ${isCube ? "samplerCube" : "sampler2D"} source;
uniform int face;
uniform float power;
uniform bool encodes, flips;
out vec4 color;
vec4 read(highp sampler2D image, ivec2 at) {
  return texelFetch(image, ivec2(at.x, flips ? textureSize(image, 0).y - 1 - at.y : at.y), 0);
}
vec4 read(highp samplerCube cube, ivec2 at) {
  vec2 p = (vec2(at) + 0.5) / vec2(textureSize(cube, 0)) * 2.0 - 1.0;
  float side = face % 2 == 0 ? 1.0 : -1.0;
  vec3 way = face < 2 ? vec3(side, -p.y, -side * p.x) : face < 4 ? vec3(p.x, side, side * p.y) :
                                                                   vec3(side * p.x, -p.y, side);
  return textureLod(cube, way, 0.0);
}
void main() {
  color = read(source, ivec2(gl_FragCoord.xy));
  vec3 c = max(color.rgb, 0.0);
  if (power != 1.0) c = pow(c, vec3(power));
  color.rgb = encodes ? mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)) : c;
}`;

/** Runs the work, and then puts back the state that it changes, since engines keep their own record of that. */
function keepingState<T>(gl: GL, work: (unit: number) => T): T {
  const get = (name: number) => gl.getParameter(name) as never;
  const unit = get(gl.ACTIVE_TEXTURE) - gl.TEXTURE0;
  const switches =
      [gl.BLEND, gl.CULL_FACE, gl.DITHER, gl.SCISSOR_TEST, gl.RASTERIZER_DISCARD].filter(name => gl.isEnabled(name));
  const viewport: [number, number, number, number] = get(gl.VIEWPORT);
  const mask: [boolean, boolean, boolean, boolean] = get(gl.COLOR_WRITEMASK);
  const restores = [
    gl.bindFramebuffer.bind(gl, gl.DRAW_FRAMEBUFFER, get(gl.DRAW_FRAMEBUFFER_BINDING)),
    gl.bindFramebuffer.bind(gl, gl.READ_FRAMEBUFFER, get(gl.READ_FRAMEBUFFER_BINDING)),
    gl.bindRenderbuffer.bind(gl, gl.RENDERBUFFER, get(gl.RENDERBUFFER_BINDING)),
    gl.bindBuffer.bind(gl, gl.PIXEL_PACK_BUFFER, get(gl.PIXEL_PACK_BUFFER_BINDING)),
    gl.bindTexture.bind(gl, gl.TEXTURE_2D, get(gl.TEXTURE_BINDING_2D)),
    gl.bindTexture.bind(gl, gl.TEXTURE_CUBE_MAP, get(gl.TEXTURE_BINDING_CUBE_MAP)),
    gl.bindSampler.bind(gl, unit, get(gl.SAMPLER_BINDING)),
    gl.bindVertexArray.bind(gl, get(gl.VERTEX_ARRAY_BINDING)),
    gl.useProgram.bind(gl, get(gl.CURRENT_PROGRAM)),
    gl.viewport.bind(gl, ...viewport),
    gl.colorMask.bind(gl, ...mask),
    ...switches.map(name => gl.enable.bind(gl, name)),
  ];
  for (const name of switches) gl.disable(name);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  try {
    return work(unit);
  } finally {
    for (const restore of restores) restore();
  }
}

/** What has just been drawn on the canvas, from the top row, as it would look on a black page. */
export function readCanvas(gl: GL): Pixels {
  const width = gl.drawingBufferWidth, height = gl.drawingBufferHeight, data = new Uint8Array(4 * width * height);
  keepingState(gl, () => {
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  });
  if (gl.isContextLost()) throw new Error("goldenhour: the WebGL context was lost");
  return opaque(upsideDown({width, height, data}));
}

export function canvasSamples(gl: GL): number {
  return keepingState(gl, () => {
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    return gl.getParameter(gl.SAMPLES) as number;
  });
}

export function deviceName(gl: GL): string {
  return String(gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
}

export interface Reading {
  handle: WebGLTexture;
  width: number;
  height: number;
  /** Of a cube map, from 0 for +X to 5 for -Z. */
  face?: number;
  /** The colours are raised to this power, and then encoded as sRGB if `encodes`. */
  power?: number;
  encodes?: boolean;
  /** The rows come from V = 1, and not from V = 0. */
  flips?: boolean;
}

export class TextureReader {
  readonly #gl: GL;
  readonly #programs = new Map<boolean, WebGLProgram>();
  readonly #read = new Map<WebGLTexture, Map<string, Pixels<Uint8Array|Float32Array>>>();

  constructor(gl: GL) {
    this.#gl = gl;
  }

  dispose(): void {
    for (const program of this.#programs.values()) this.#gl.deleteProgram(program);
  }

  sampler(handle: WebGLTexture): Sampler {
    const gl = this.#gl, get = (name: number) => gl.getTexParameter(gl.TEXTURE_2D, name) as number;
    return keepingState(gl, () => {
      gl.bindTexture(gl.TEXTURE_2D, handle);
      return {
        magFilter: get(gl.TEXTURE_MAG_FILTER),
        minFilter: get(gl.TEXTURE_MIN_FILTER),
        wrapS: get(gl.TEXTURE_WRAP_S),
        wrapT: get(gl.TEXTURE_WRAP_T),
      };
    });
  }

  /** The same reading gives the same object. */
  pixels(reading: Reading, asFloats: boolean): Pixels<Uint8Array|Float32Array> {
    const known = this.#read.get(reading.handle) ?? new Map<string, Pixels<Uint8Array|Float32Array>>();
    const key = JSON.stringify([reading, asFloats]);
    const pixels = known.get(key) ?? keepingState(this.#gl, unit => this.#draw(reading, asFloats, unit));
    this.#read.set(reading.handle, known.set(key, pixels));
    return pixels;
  }

  bytes(reading: Reading): Pixels {
    return this.pixels(reading, false) as Pixels;
  }

  #program(isCube: boolean): WebGLProgram {
    const gl = this.#gl, known = this.#programs.get(isCube);
    if (known) return known;
    const program = gl.createProgram();
    for (const [type, source] of [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, fragment(isCube)]] as const) {
      const shader = gl.createShader(type);
      if (!shader) break;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS))
      throw new Error(`goldenhour: cannot read textures: ${gl.getProgramInfoLog(program) ?? "the context was lost"}`);
    this.#programs.set(isCube, program);
    return program;
  }

  #draw(reading: Reading, asFloats: boolean, unit: number): Pixels<Uint8Array|Float32Array> {
    const gl = this.#gl, {width, height, face} = reading, program = this.#program(face !== undefined);
    if (asFloats && !gl.getExtension("EXT_color_buffer_float"))
      throw new Error("goldenhour: cannot read an HDR texture without EXT_color_buffer_float");
    const target = gl.createRenderbuffer(), framebuffer = gl.createFramebuffer();
    const sampler = gl.createSampler(), vertices = gl.createVertexArray();
    gl.bindRenderbuffer(gl.RENDERBUFFER, target);
    gl.renderbufferStorage(gl.RENDERBUFFER, asFloats ? gl.RGBA32F : gl.RGBA8, width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);

    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.bindSampler(unit, sampler);
    gl.bindTexture(face === undefined ? gl.TEXTURE_2D : gl.TEXTURE_CUBE_MAP, reading.handle);
    gl.useProgram(program);
    const whole = {source: unit, face, encodes: reading.encodes, flips: reading.flips};
    for (const [name, value] of Object.entries(whole))
      gl.uniform1i(gl.getUniformLocation(program, name), Number(value ?? 0));
    gl.uniform1f(gl.getUniformLocation(program, "power"), reading.power ?? 1);

    gl.bindVertexArray(vertices);
    gl.viewport(0, 0, width, height);
    gl.colorMask(true, true, true, true);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const data = asFloats ? new Float32Array(4 * width * height) : new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, asFloats ? gl.FLOAT : gl.UNSIGNED_BYTE, data);

    gl.deleteVertexArray(vertices);
    gl.deleteSampler(sampler);
    gl.deleteFramebuffer(framebuffer);
    gl.deleteRenderbuffer(target);
    return {width, height, data};
  }
}
