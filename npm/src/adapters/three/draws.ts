// three.js's meshes, sprites, points and lines, as draws.
import type * as THREE from "three";

import {type Draw, firstOf, type Gap, type Instance, QUAD} from "../description.js";
import * as linear from "../linear.js";
import {at, column, fromColumns, length, minus, plus, point, scaled, unit, type Vector, vector} from "../linear.js";

import {floatsOf, indicesOf, verticesOf} from "./geometry.js";
import {type AnyMaterial, BACK_SIDE, type Context, gapOf, surfaceOf} from "./materials.js";

/** An object without a name takes its nearest ancestor's, or else its material's or its geometry's. */
export function nameOf(object: THREE.Object3D): string {
  for (let each = object; each.parent; each = each.parent)
    if (each.name) return each.name;
  const {material, geometry} = object as Partial<THREE.Mesh>;
  return [material].flat().find(each => each?.name)?.name ?? `an unnamed ${geometry?.type ?? object.type}`;
}

function instancesOf(mesh: THREE.Mesh): Instance[] {
  const name = nameOf(mesh), world = mesh.matrixWorld.elements;
  if (!("isInstancedMesh" in mesh)) return [{name, transform: world}];
  const {count, instanceMatrix, instanceColor} = mesh as THREE.InstancedMesh;
  return Array.from({length: Math.min(count, instanceMatrix.count)}, (_, i) => {
    const transform = linear.product(world, instanceMatrix.array.subarray(16 * i, 16 * i + 16));
    return {name, transform, tint: instanceColor ? [...vector(k => instanceColor.getComponent(i, k)), 1] : undefined};
  });
}

function meshDraw(context: Context, mesh: THREE.Mesh, material: AnyMaterial, group?: THREE.GeometryGroup): Draw {
  const indices = indicesOf(mesh.geometry, group), side: number = material.side;
  const geometry = {...verticesOf(mesh), indices: indices.subarray(0, indices.length - indices.length % 3)};
  if (!material.vertexColors) geometry.COLOR_0 = undefined;
  if (material.flatShading) geometry.NORMAL = geometry.TANGENT = undefined;
  if (side === BACK_SIDE) geometry.NORMAL = geometry.NORMAL?.map(x => -x);
  const surface = surfaceOf(context, material, geometry.TANGENT !== undefined);
  Object.assign(surface.values, {casts: mesh.castShadow, ignores_shadows: !mesh.receiveShadow});
  const clockwise = (side === BACK_SIDE) !== linear.determinant(mesh.matrixWorld.elements) < 0;
  return {...surface, geometry, clockwise, instances: instancesOf(mesh)};
}

/** The camera's axes, and the size of things in its view. */
function viewOf({camera, renderer}: Context) {
  const world = camera.matrixWorld.elements, projection = camera.projectionMatrix.elements;
  const back = unit(column(world, 2));
  const depth = (position: Vector) => at(projection, 11) ? linear.dot(minus(column(world, 3), position), back) : 1;
  const pixel = (position: Vector) => 2 * depth(position) / at(projection, 5) / renderer.domElement.height;
  return {right: unit(column(world, 0)), up: unit(column(world, 1)), back, depth, pixel};
}

/** Places QUAD with these sides, and with the point `pivot` of its UVs at the position. */
function quadAt(position: Vector, x: Vector, y: Vector, pivot: [number, number] = [0.5, 0.5]): number[] {
  const origin = minus(position, plus(scaled(x, pivot[0]), scaled(y, pivot[1])));
  return fromColumns(x, y, unit(linear.cross(x, y)), origin);
}

function spriteDraw(context: Context, sprite: THREE.Sprite, material: AnyMaterial): Draw {
  const view = viewOf(context), world = sprite.matrixWorld.elements, position = column(world, 3);
  const [x, y] = linear.turned(view.right, view.up, material.rotation ?? 0);
  const side = (axis: number) => length(column(world, axis)) * (material.sizeAttenuation ? 1 : view.depth(position));
  const transform = quadAt(position, scaled(x, side(0)), scaled(y, side(1)), sprite.center.toArray());
  return {...surfaceOf(context, material), geometry: QUAD, instances: [{name: nameOf(sprite), transform}]};
}

/** Points and lines, whose sizes are in pixels. */
function scatteredDraw(context: Context, object: THREE.Mesh, material: AnyMaterial, group?: THREE.GeometryGroup): Draw {
  const view = viewOf(context), name = nameOf(object), indices = [...indicesOf(object.geometry, group)];
  const positions = floatsOf(object.geometry.attributes.position, 3) ?? [];
  const colors = material.vertexColors ? floatsOf(object.geometry.attributes.color, 4) : undefined;
  const placeOf = (index: number) => point(object.matrixWorld.elements, vector(k => at(positions, 3 * index + k)));
  const instances = indices.flatMap((index, i) => {
    const position = placeOf(index), tint = colors && [...colors.subarray(4 * index, 4 * index + 4)];
    if (view.depth(position) <= 0) return [];
    if ("isPoints" in object) {
      const {domElement} = context.renderer, isAttenuated = material.sizeAttenuation && "fov" in context.camera;
      const scale = isAttenuated ? domElement.height / 2 / view.depth(position) : context.renderer.getPixelRatio();
      const side = Math.max((material.size ?? 1) * scale, 1) * view.pixel(position);
      return {name, tint, transform: quadAt(position, scaled(view.right, side), scaled(view.up, side))};
    }
    const next = indices[i + 1];
    if (next === undefined || ("isLineSegments" in object && i % 2)) return [];
    const along = minus(placeOf(next), position);
    const across = scaled(unit(linear.cross(view.back, along)), view.pixel(position));
    return {name, tint, transform: quadAt(position, along, across, [0, 0.5])};
  });
  const surface = surfaceOf(context, material);
  Object.assign(surface.values, {layer: "particles", double_sided: true});
  return {...surface, geometry: QUAD, instances};
}

function partsOf({material, geometry}: THREE.Mesh): [AnyMaterial, THREE.GeometryGroup|undefined][] {
  if (!Array.isArray(material)) return material.visible ? [[material, undefined]] : [];
  return geometry.groups.flatMap<[AnyMaterial, THREE.GeometryGroup]>(group => {
    const chosen = material[group.materialIndex ?? 0];
    return chosen?.visible ? [[chosen, group]] : [];
  });
}

/** Blended draws come in three.js's order. */
export function describeDraws(context: Context, objects: THREE.Object3D[], gaps: Gap[]): Draw[] {
  const view = viewOf(context);
  const drawn = objects.filter(each => ["isMesh", "isSprite", "isPoints", "isLine"].some(kind => kind in each));
  const sorted = (drawn as THREE.Mesh[]).flatMap(object => {
    const parts = partsOf(object), isBatched = "isBatchedMesh" in object;
    const reason = parts.map(([material]) => gapOf(context, material)).find(Boolean) ?? firstOf({
                     "BatchedMesh": isBatched,
                     "InstancedBufferGeometry": "isInstancedBufferGeometry" in object.geometry,
                     "lines": "isLine" in object,
                     "morphTexture": Reflect.get(object, "morphTexture") as unknown,
                   });
    if (reason)
      gaps.push({
        name: nameOf(object),
        reason,
        without: [object.layers, "mask", 0],
        materials: parts.map(([material]) => material)
      });
    else if (object.castShadow && context.renderer.shadowMap.enabled && parts.some(([each]) => each.transparent))
      gaps.push({name: nameOf(object), reason: "a transparent shadow caster", without: [object, "castShadow", false]});
    const sphere = (object as Partial<THREE.InstancedMesh>).boundingSphere ?? object.geometry.boundingSphere;
    const depth = view.depth(point(object.matrixWorld.elements, sphere?.center.toArray() ?? [0, 0, 0]));
    return (isBatched ? [] : parts).map(([material, group]) => {
      const draw = "isSprite" in object ?
          spriteDraw(context, object as unknown as THREE.Sprite, material) :
          ("isMesh" in (object as object) ? meshDraw : scatteredDraw)(context, object, material, group);
      return {draw, order: object.renderOrder, depth: material.transparent ? depth : Number.MAX_VALUE};
    });
  });
  if (context.renderer.sortObjects) sorted.sort((a, b) => a.order - b.order || b.depth - a.depth);
  return sorted.map(each => each.draw);
}
