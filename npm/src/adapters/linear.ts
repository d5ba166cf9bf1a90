// The little linear algebra that adapters need. They load no engine, since the game has its own copy.

export type Vector = [number, number, number];
/** 16 numbers, column after column. */
export type Matrix = ArrayLike<number>;

export const at = (list: ArrayLike<number>, index: number): number => list[index] ?? 0;
export const vector = (of: (axis: number) => number): Vector => [of(0), of(1), of(2)];
export const scaled = (v: Vector, factor: number): Vector => vector(i => at(v, i) * factor);
export const plus = (a: Vector, b: Vector): Vector => vector(i => at(a, i) + at(b, i));
export const minus = (a: Vector, b: Vector): Vector => plus(a, scaled(b, -1));
export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (v: Vector): number => Math.hypot(...v);
export const unit = (v: Vector): Vector => scaled(v, 1 / (length(v) || 1));
export const column = (m: Matrix, index: number): Vector => vector(i => at(m, 4 * index + i));
export const rgb = (color: {r: number, g: number, b: number}): Vector => [color.r, color.g, color.b];

export function cross(a: Vector, b: Vector): Vector {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function fromColumns(x: Vector, y: Vector, z: Vector, origin: Vector = [0, 0, 0]): number[] {
  return [...x, 0, ...y, 0, ...z, 0, ...origin, 1];
}

export const IDENTITY = fromColumns([1, 0, 0], [0, 1, 0], [0, 0, 1]);
export const MIRROR_X = fromColumns([-1, 0, 0], [0, 1, 0], [0, 0, 1]);
export const MIRROR_Z = fromColumns([1, 0, 0], [0, 1, 0], [0, 0, -1]);

export function direction(m: Matrix, v: Vector): Vector {
  return vector(i => at(m, i) * v[0] + at(m, 4 + i) * v[1] + at(m, 8 + i) * v[2]);
}

export const point = (m: Matrix, v: Vector): Vector => plus(direction(m, v), column(m, 3));
export const determinant = (m: Matrix): number => dot(cross(column(m, 0), column(m, 1)), column(m, 2));

/** Of affine transforms. The last one applies first. */
export function product(...matrices: Matrix[]): number[] {
  return matrices.reduce<number[]>((a, b) => {
    const axis = (index: number) => direction(a, column(b, index));
    return fromColumns(axis(0), axis(1), axis(2), point(a, column(b, 3)));
  }, IDENTITY);
}

/** Undoes a transform that only turns, mirrors and scales evenly, but for that scale. */
export function transposed(m: Matrix): number[] {
  const row = (index: number) => unit(vector(i => at(m, 4 * i + index)));
  return fromColumns(row(0), row(1), row(2));
}

/** Two axes, turned anticlockwise in their plane. */
export function turned(x: Vector, y: Vector, angle: number): [Vector, Vector] {
  const cos = Math.cos(angle), sin = Math.sin(angle);
  return [plus(scaled(x, cos), scaled(y, sin)), minus(scaled(y, cos), scaled(x, sin))];
}
