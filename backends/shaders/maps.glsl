// A material's textures.
SAMPLER(0) colorMap;
SAMPLER(1) emissionMap;
SAMPLER(2) normalMap;
SAMPLER(3) metallicRoughnessMap;
SAMPLER(4) occlusionMap;
SAMPLER(5) specularMap;
SAMPLER(6) specularColorMap;

VARYING(2) in vec2 uv;
VARYING(3) in vec4 color;
VARYING(4) in vec2 secondUv;

vec2 uvOf(int map)
{
    if (!VIEWED)
        return uv;
    vec3 own = vec3(mix(uv, secondUv, views[2 * map].w), 1.0);
    return vec2(dot(views[2 * map].xyz, own), dot(views[2 * map + 1].xyz, own));
}

vec4 readMap(sampler2D image, int map)
{
    vec4 texel = texture(image, uvOf(map), material.lod_bias);
    return VIEWED ? vec4(pow(max(texel.rgb, 1e-9), vec3(views[2 * map + 1].w)), texel.a) : texel;
}

