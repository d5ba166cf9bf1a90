// A three.js object's vertices, as it is posed now.
import type * as THREE from "three";

import type {Geometry} from "../description.js";
import {at, direction, point, product, vector} from "../linear.js";

type Attribute = THREE.BufferAttribute|THREE.InterleavedBufferAttribute;

/** Channels that the attribute lacks are 1. */
export function floatsOf(attribute: Attribute|undefined, width: number): Float32Array|undefined {
  return attribute && new Float32Array(attribute.count * width).map((_, i) => {
    return i % width < attribute.itemSize ? attribute.getComponent(Math.floor(i / width), i % width) : 1;
  });
}

function morph(mesh: THREE.Mesh, name: "position"|"normal", values: Float32Array|undefined): void {
  const targets = mesh.geometry.morphAttributes[name];
  if (!values || !targets) return;
  const base = mesh.geometry.morphTargetsRelative ? [] : values.slice();
  targets.forEach((target, index) => {
    const weight = mesh.morphTargetInfluences?.[index] ?? 0;
    if (weight) floatsOf(target, 3)?.forEach((x, i) => values[i] = at(values, i) + weight * (x - at(base, i)));
  });
}

function skin(mesh: THREE.SkinnedMesh, {POSITION, NORMAL, TANGENT}: Omit<Geometry, "indices">): void {
  const {bones, boneInverses} = mesh.skeleton, {skinIndex, skinWeight} = mesh.geometry.attributes;
  if (!skinIndex || !skinWeight) return;
  const poses = boneInverses.map((inverse, i) => {
    const bone = bones[i] ? [bones[i].matrixWorld.elements] : [];
    return product(mesh.bindMatrixInverse.elements, ...bone, inverse.elements, mesh.bindMatrix.elements);
  });
  for (let vertex = 0; vertex < skinIndex.count; vertex++) {
    const blend = new Float64Array(16);
    for (let k = 0; k < 4; k++) {
      const weight = skinWeight.getComponent(vertex, k);
      poses[skinIndex.getComponent(vertex, k)]?.forEach((x, i) => blend[i] = at(blend, i) + weight * x);
    }
    for (const [values, width, move] of [[POSITION, 3, point], [NORMAL, 3, direction], [TANGENT, 4, direction]] as
         const)
      values?.set(move(blend, vector(i => at(values, width * vertex + i))), width * vertex);
  }
}

/** The vertices that a draw uses, in their order. */
export function indicesOf(
    {index, attributes, drawRange}: THREE.BufferGeometry, group?: THREE.GeometryGroup): Uint32Array {
  const {start, count} = group ?? drawRange, first = Math.max(start, drawRange.start);
  const end = Math.min(start + count, drawRange.start + drawRange.count, (index ?? attributes.position)?.count ?? 0);
  return new Uint32Array(Math.max(end - first, 0)).map((_, i) => index ? index.getX(first + i) : first + i);
}

export function verticesOf(mesh: THREE.Mesh): Omit<Geometry, "indices"> {
  const {position, normal, tangent, uv, uv1, color} = mesh.geometry.attributes;
  const vertices = {
    POSITION: floatsOf(position, 3) ?? new Float32Array(),
    NORMAL: floatsOf(normal, 3),
    TANGENT: floatsOf(tangent, 4),
    TEXCOORD_0: floatsOf(uv, 2),
    TEXCOORD_1: floatsOf(uv1, 2),
    COLOR_0: color && "meshPerAttribute" in color ? undefined : floatsOf(color, 4),
  };
  morph(mesh, "position", vertices.POSITION);
  morph(mesh, "normal", vertices.NORMAL);
  if ("isSkinnedMesh" in mesh) skin(mesh as THREE.SkinnedMesh, vertices);
  return vertices;
}
