// A caster in a shadow map.
SAMPLER(0) colorMap;

VARYING(2) in vec2 uv;
VARYING(3) in vec4 color;

void main()
{
    if (CUTOUT && clamp(color.a, 0.0, 1.0) * (TEXTURED ? texture(colorMap, uv, material.lod_bias).a : 1.0) < material.cutoff)
        discard;
}
