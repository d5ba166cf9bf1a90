// Babylon.js's particle systems, as quads.
import type * as B from "babylonjs";

import {clamp, type Description, firstOf, type Instance, QUAD} from "../description.js";
import * as linear from "../linear.js";
import {column, cross, minus, plus, scaled, unit, type Vector} from "../linear.js";

import {type Context, decoded, textureOf} from "./materials.js";

const ONE_ONE = 0, STANDARD = 1, ADD = 2, BILLBOARD_Y = 2, STRETCHED = 8, STRETCHED_LOCAL = 9;

/** The directions of a particle's U and V before it is turned, as Babylon.js's vertex shader has them. */
function axesOf({camera}: Context, system: B.ParticleSystem, position: Vector, way: Vector): [Vector, Vector] {
  const away = unit(minus(position, camera.globalPosition.asArray()));
  const facing = (normal: Vector): [Vector, Vector] => {
    const across = unit(cross([0, 1, 0], normal));
    return [across, unit(cross(normal, across))];
  };
  if (!system.isBillboardBased) return facing(way);
  if (system.billboardMode === BILLBOARD_Y) return facing([away[0], 0, away[2]]);
  const across = unit(cross(way, away)), world = camera.getWorldMatrix().m;
  if (system.billboardMode === STRETCHED) return [across, unit(cross(away, across))];
  return system.billboardMode === STRETCHED_LOCAL ? [across, unit(way)] : [column(world, 0), column(world, 1)];
}

function instanceOf(context: Context, system: B.ParticleSystem, particle: B.Particle): Instance {
  const {size, scale, color} = particle, pivot = system.translationPivot;
  const position = particle.position.add(system.worldOffset).asArray();
  const way = (particle._properties.initialDirection ?? particle.direction).asArray();
  if (!way[0] && !way[2]) way[0] = 0.001;
  const axes = axesOf(context, system, position, way);
  const [u, v] = linear.turned(...axes, particle.angle);
  const x = scaled(u, size * scale.x), y = scaled(v, size * scale.y);
  const centre = plus(position, plus(scaled(axes[0], pivot.x), scaled(axes[1], pivot.y)));
  const origin = minus(centre, plus(scaled(x, 0.5 + pivot.x), scaled(y, 0.5 + pivot.y)));
  // The third axis is chosen so that the transform does not mirror.
  const [right, up] = [linear.direction(context.toExport, x), linear.direction(context.toExport, y)];
  const transform = linear.fromColumns(right, up, unit(cross(right, up)), linear.point(context.toExport, origin));
  return {name: system.name, transform, tint: [...decoded(color), clamp(color.a)]};
}

export function describeParticles(context: Context, into: Description): void {
  const {scene, camera} = context;
  for (const system of scene.particlesEnabled ? scene.particleSystems as B.ParticleSystem[] : []) {
    const emitter = system.emitter as Partial<B.AbstractMesh>| null;
    if (!system.isStarted() || !emitter || emitter.isEnabled?.() === false || !(system.layerMask & camera.layerMask))
      continue;
    const isOnGpu = system.getClassName() !== "ParticleSystem";
    const reason = firstOf({
      [system.getClassName()]: isOnGpu,
      "a sprite sheet": system.isAnimationSheetEnabled,
      "directions in its emitter's space":
          system.isLocal && (!system.isBillboardBased || system.billboardMode >= STRETCHED),
      "ramp gradients": system.useRampGradients,
      "its kind of blending": system.blendMode > ADD,
      "a custom shader": system.getCustomEffect(),
      "a later rendering group": system.renderingGroupId,
      "fog on display values": system.applyFog && scene.fogEnabled && scene.fogMode,
    });
    if (reason) into.gaps.push({name: system.name, reason, without: [system, "layerMask", 0]});
    if (isOnGpu) continue;
    into.draws.push({
      geometry: QUAD,
      instances: system.particles.map(particle => instanceOf(context, system, particle)),
      textures: {texture: textureOf(context, system.particleTexture, true)},
      values: {
        layer: "particles",
        unlit: true,
        double_sided: true,
        blend: system.blendMode === STANDARD ? "alpha" : "add",
        blends_premultiplied: system.blendMode === ONE_ONE,
        writes_depth: system.forceDepthWrite,
        fog: system.applyFog ? undefined : "never",
      },
    });
  }
}
