// A caster in a shadow map.
BLOCK(1) Draw {
    mat4 viewProjection;
    vec4 weathering;
    vec3 emission;       float gloss;
    vec2 uvOffset;       float ceiling;  float cutoff;
    float fogTint;       int lightCount;
};

SAMPLER(0) colorMap;

VARYING(2) in vec2 uv;
VARYING(3) in vec4 color;

void main()
{
    if (CUTOUT && clamp(color.a, 0.0, 1.0) * (TEXTURED ? texture(colorMap, uv).a : 1.0) < cutoff)
        discard;
}
