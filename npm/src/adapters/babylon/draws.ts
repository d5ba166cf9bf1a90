// Babylon.js's meshes and their instances, as draws.
import type * as B from "babylonjs";

import {type Description, type Draw, firstOf, type Geometry, type Instance} from "../description.js";
import {at, determinant, product} from "../linear.js";

import {ambientOf, litLights} from "./lighting.js";
import {type Context, gapOf, isPbr, skyboxOf, skyOf, surfaceOf} from "./materials.js";

const CLOCKWISE = 0;

function verticesOf(mesh: B.Mesh): Omit<Geometry, "indices"> {
  const floats = (values: B.FloatArray|null) => values ? Float32Array.from(values) : undefined;
  const count = mesh.getTotalVertices(), colors = mesh.useVertexColors ? mesh.getVerticesData("color") : null;
  const width = (colors?.length ?? 0) / count;
  const channel = (i: number) =>
      colors && (i % 4 < 3 || (width === 4 && mesh.hasVertexAlpha)) ? at(colors, width * (i >> 2) + i % 4) : 1;
  // A skeleton that is posed on the CPU has moved the vertices already.
  const poses = mesh.computeBonesUsingShaders;
  return {
    POSITION: floats(mesh.getPositionData(poses, true)) ?? new Float32Array(),
    NORMAL: floats(mesh.getNormalsData(poses, true)),
    TANGENT: floats(mesh.getVerticesData("tangent")),
    TEXCOORD_0: floats(mesh.getVerticesData("uv")),
    TEXCOORD_1: floats(mesh.getVerticesData("uv2")),
    COLOR_0: colors ? new Float32Array(4 * count).map((_, i) => channel(i)) : undefined,
  };
}

function instancesOf({toExport}: Context, object: B.AbstractMesh): Instance[] {
  const {name} = object, world = product(toExport, object.getWorldMatrix().m);
  if (!object.hasThinInstances) {
    const buffers = object.instancedBuffers as Record<string, B.Color4|undefined>| undefined;
    return [{name, transform: world, tint: (buffers?.instanceColor ?? buffers?.color)?.asArray()}];
  }
  // The public getter keeps the matrices that it first gave.
  const {_thinInstanceDataStorage: {instancesCount, matrixData}} = object as B.Mesh;
  const user =
      Reflect.get(object, "_userThinInstanceBuffersStorage") as {data: {instanceColor?: Float32Array}} | undefined;
  return Array.from({length: instancesCount}, (_, i) => {
    const tint = user?.data.instanceColor?.subarray(4 * i, 4 * i + 4);
    return {name, transform: product(world, matrixData?.subarray(16 * i, 16 * i + 16) ?? []), tint: tint && [...tint]};
  });
}

function casters(context: Context): (object: B.AbstractMesh) => boolean {
  const maps = litLights(context).flatMap(light => light.getShadowGenerator()?.getShadowMap() ?? []);
  const lists = maps.map(map => map.renderList ? new Set(map.renderList) : undefined);
  return object => lists.some(list => list?.has(object) ?? true);
}

function meshGap(context: Context, object: B.AbstractMesh, material: B.Material): string|undefined {
  const lights = litLights(context), isLit = isPbr(material) && !material._unlit && !skyOf(material);
  const most = isPbr(material) ? material._maxSimultaneousLights : Infinity;
  return firstOf({
    "lights that leave it out": isLit && lights.some(light => !object.lightSources.includes(light)),
    "more lights than maxSimultaneousLights": isLit && object.lightSources.length > most,
    "an ambient colour of its own": isLit && String(ambientOf(context, material)) !== String(ambientOf(context)),
    "a later rendering group": object.renderingGroupId,
    "an outline, an overlay or edges": object.renderOutline || object.renderOverlay || object.edgesRenderer,
    "a baked animation": Boolean(Reflect.get(object, "bakedVertexAnimationManager")),
  });
}

/** Adds the draws, their gaps and the skybox. Blended draws come in Babylon.js's order. */
export function describeMeshes(context: Context, into: Description): void {
  const {scene, camera} = context, casts = casters(context);
  const known = new Map<B.Mesh, Omit<Geometry, "indices">>(), sorted: {draw: Draw, order: number[]}[] = [];
  for (const object of scene.meshes) {
    const isShown = object.isEnabled() && object.isVisible && object.visibility > 0 && !object.isBlocked;
    const chosen = isShown && object.layerMask & camera.layerMask ? object.getLOD(camera) : null;
    const mesh = ((chosen as B.InstancedMesh | null)?.sourceMesh ?? chosen) as B.Mesh | null;
    if (!mesh?.getTotalVertices()) continue;
    const vertices = known.get(mesh) ?? verticesOf(mesh), all = mesh.isUnIndexed ? null : mesh.getIndices();
    known.set(mesh, vertices);
    let reason: string|undefined;
    for (const part of mesh.subMeshes) {
      const material = part.getMaterial();
      if (!material) continue;
      reason ??= gapOf(context, material, mesh) ?? meshGap(context, object, material);
      if (skyOf(material) && into.skybox) reason ??= "a second skybox";
      into.skybox ??= skyboxOf(context, material, object);
      if (skyOf(material) && !into.skybox) reason ??= "a cube that is stored as RGBD";
      if (material.fillMode > 2 || (skyOf(material) && !into.skybox) || "intersectionThreshold" in mesh) continue;

      const [start, count] =
          all?.length ? [part.indexStart, part.indexCount] : [part.verticesStart, part.verticesCount];
      const indices = new Uint32Array(count - count % 3).map((_, i) => all?.[start + i] ?? start + i);
      const surface = surfaceOf(context, material, mesh, vertices.TANGENT !== undefined);
      Object.assign(surface.values, {casts: casts(object), ignores_shadows: !mesh.receiveShadows});
      const reversals = [
        (material.sideOrientation ?? mesh.sideOrientation) === CLOCKWISE,
        determinant(object.getWorldMatrix().m) < 0,
        material.backFaceCulling && !material.cullBackFaces,
      ];
      const clockwise = reversals.filter(Boolean).length % 2 === 1;
      const distance = object.getBoundingInfo().boundingSphere.centerWorld.subtract(camera.globalPosition).length();
      sorted.push({
        draw: {...surface, geometry: {...vertices, indices}, clockwise, instances: instancesOf(context, object)},
        order: surface.values.blend === "opaque" ? [-1, 0] : [object.alphaIndex, -distance],
      });
    }
    const materials = mesh.subMeshes.flatMap(part => part.getMaterial() ?? []);
    if (reason) into.gaps.push({name: object.name, reason, without: [object, "isVisible", false], materials});
  }
  sorted.sort((a, b) => at(a.order, 0) - at(b.order, 0) || at(a.order, 1) - at(b.order, 1));
  for (const {draw} of sorted) into.draws.push(draw);
}
