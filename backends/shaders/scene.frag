// docs/arithmetic.md, "A pixel".
struct Light {
    vec3 position;  float range;
    vec3 color;     float falloff;
    vec4 cone; // gives the ramp from the direction towards the light; (0, 0, 0, 1) for a point light
    ivec2 maps;
};

BLOCK(2) Lights {
    Light lights[256];
};

SAMPLER(0) colorMap;
SAMPLER(1) emissionMap;

VARYING(0) in vec3 position; // from the eye
VARYING(1) in vec3 normal;
VARYING(2) in vec2 uv;
VARYING(3) in vec4 color;

layout(location = 0) out vec4 result;

float saturate(float x)
{
    return clamp(x, 0.0, 1.0);
}

float windowOf(Light light, float distanceSquared)
{
    float reach = distanceSquared / (light.range * light.range), window = max(1.0 - reach * reach, 0.0);
    return window * window;
}

vec3 pointLight(Light light, vec3 n)
{
    vec3 offset = light.position - position;
    float squared = max(dot(offset, offset), 1e-20), inverse = inversesqrt(squared);
    vec3 l = offset * inverse;
    float cone = saturate(dot(light.cone, vec4(l, 1.0)));
    float gain = saturate(dot(n, l)) * windowOf(light, squared) * pow(min(inverse, 100.0), light.falloff) * cone * cone;
    if (SHADOWED && gain > 0.0)
        gain *= 1.0 - shadeAt(light.maps, position, n);
    return light.color * gain;
}

vec3 shine(vec3 n, vec3 sun)
{
    vec3 v = -normalize(position);
    float grazing = saturate(1.0 - dot(n, v));
    float highlight = pow(clamp(dot(n, normalize(sunDirection + v)), 0.5, 1.0), 64.0);
    return fogColor * (0.2 + 0.8 * grazing * grazing * grazing) + sun * highlight * saturate(4.0 * dot(n, sunDirection));
}

vec3 illuminate(vec3 albedo, vec3 n)
{
    Water water;
    if (WEATHERED)
        water = weatherAlbedo(weathering, position, n, albedo);
    vec3 sun = sunColor * sunBrightness * (1.0 - shadeAt(sunMaps, position, n));
    vec3 light = ambientColor * ambientBrightness + sun * max(dot(n, sunDirection), 0.0);
    for (int i = 0; POINT_LIT && i < lightCount; i++)
        light += pointLight(lights[i], n);
    vec3 lit = albedo * light;
    if (GLOSSY)
        lit += material.gloss * shine(n, sun);
    if (WEATHERED)
        lit = reflectInWater(lit, water, position, n, fogColor);
    return lit + lightningFlash * vec3(1.5, 1.5, 1.8);
}

vec3 caught(vec3 n)
{
    float lit = 1.0 - shadeAt(sunMaps, position, n);
    for (int i = 0; POINT_LIT && i < lightCount; i++) {
        vec3 offset = lights[i].position - position;
        float window = windowOf(lights[i], dot(offset, offset));
        if (window > 0.0)
            lit *= 1.0 - window * shadeAt(lights[i].maps, position, n);
    }
    vec3 ambient = ambientColor * ambientBrightness;
    return mix(min(ambient, 1.0), vec3(1.0), lit);
}

// With no branch on a uniform alone: Mesa 22's lavapipe would copy the shader for each draw call, and leak the copy.
float fogAmount(float d)
{
    float linear = saturate((d - fogStart) / max(fogEnd - fogStart, 1e-20)), depth = fogDensity * d;
    return mix(1.0 - exp(-mix(depth * depth, depth, fogMode == 2)), linear, fogMode == 1);
}

void main()
{
    vec4 texel = TEXTURED ? texture(colorMap, uv, material.lod_bias) : vec4(1.0);
    vec3 glow = material.emission * (EMISSION_TEXTURED ? texture(emissionMap, uv, material.lod_bias).rgb : texel.rgb);
    vec3 shade = color.rgb * texel.rgb;
    float alpha = saturate(color.a) * texel.a;
    if (CUTOUT && alpha < material.cutoff)
        discard;
    if (LIT || CATCHER) {
        vec3 n = normalize(gl_FrontFacing ? normal : -normal);
        shade = LIT ? illuminate(shade, n) : shade * caught(n);
    }
    shade = clamp(shade + glow, 0.0, material.ceiling);
    vec4 air = IN_VOLUME ? lookThroughAir(position) : vec4(0.0, 0.0, 0.0, 1.0);
    float fog = FOGGED ? fogAmount(length(position) * air.a) : 0.0;
    if (HEIGHT_FOGGED)
        fog = max(fog, 1.0 - exp(min((position.z - heightFogLevel) * heightFogDensity, 0.0)));
    if (FOGGED || HEIGHT_FOGGED)
        shade = mix(shade, fogColor * fogTint, fog);
    if (IN_VOLUME)
        shade += air.rgb * fogTint;
    result = vec4(shade, alpha);
}
