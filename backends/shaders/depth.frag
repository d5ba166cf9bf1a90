// A caster in a shadow map.
void main()
{
    if (CUTOUT && clamp(color.a, 0.0, 1.0) * (TEXTURED ? readMap(colorMap, 0).a : 1.0) < material.cutoff)
        discard;
}
