// The level's textures, as arrays of RGBA bytes.

/** `colorAt(u, v)` gives the channels from 0 to 1. */
export function paint(width, height, colorAt) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let i = 0; i < width * height; i++) {
    const [r, g, b, a = 1] = colorAt((i % width + 0.5) / width, (Math.floor(i / width) + 0.5) / height);
    data.set([r, g, b, a].map((channel) => 255 * channel), 4 * i);
  }
  return new Uint8Array(data.buffer);
}

const mix = (a, b, t) => a.map((from, i) => from + (b[i] - from) * Math.min(Math.max(t, 0), 1));

// Where a point lies in its brick, from -1 to 1, and that brick's own shade.
function inBrick(u, v) {
  const row = Math.floor(4 * v), along = 2 * u + row / 2;
  return [2 * (along % 1) - 1, 2 * (4 * v - row) - 1, 0.8 + 0.2 * Math.sin(7 * row + 3 * (Math.floor(along) % 2))];
}

export function bricks(u, v) {
  const [x, y, shade] = inBrick(u, v);
  return Array(3).fill(Math.abs(x) > 0.94 || Math.abs(y) > 0.87 ? 0.5 : shade);
}

export function brickNormals(u, v) {
  const [x, y] = inBrick(u, v), slopes = [0.6 * x ** 7, 0.6 * y ** 3, 1], length = Math.hypot(...slopes);
  return slopes.map((slope) => 0.5 + 0.5 * slope / length);
}

export const stripes = (u) => Math.floor(8 * u) % 2 ? [0.95, 0.9, 0.8] : [0.75, 0.15, 0.12];
export const streak = (u, v) => [1, 1, 1, Math.max(1 - 2 * Math.abs(u - 0.5), 0) * Math.sin(Math.PI * v)];

/** The evening sky on one face of a cube map. It glows towards the cube's +X. */
export function skyFace(face, size) {
  return paint(size, size, (u, v) => {
    const s = 2 * u - 1, t = 2 * v - 1;
    const way = [[1, -t, -s], [-1, -t, s], [s, 1, t], [s, -1, -t], [s, -t, 1], [-s, -t, -1]][face];
    const [x, y, z] = way.map((part) => part / Math.hypot(...way));
    const horizon = mix([0.5, 0.42, 0.55], [1, 0.68, 0.36], 0.55 + 0.7 * x + 0.2 * z);
    return y < 0 ? mix(horizon, [0.15, 0.14, 0.18], -4 * y) : mix(horizon, [0.16, 0.24, 0.45], 2.2 * y);
  });
}
