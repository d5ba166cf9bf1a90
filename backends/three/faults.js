// Mistakes that a three.js game might make, to show that judge finds them. Each changes what draw.js has loaded.
export const faults = {
  "fog-range"({fog}) {
    if (fog?.isFog) fog.far *= 0.8;
    if (fog?.isFogExp2) fog.density /= 0.8;
  },

  "lost-light"({lights}) {
    lights.shift();
  },

  "flipped-sky"({meshes}) {
    for (const {material: {map}, userData: {pass}} of meshes) {
      if (!map || pass !== "sky") continue;
      map.repeat.y = -1;
      map.offset.y = 1 - map.offset.y;
    }
  },
};
