// docs/arithmetic.md, "Shadows". All of a frame's maps are rectangles in one depth texture.
struct ShadowMap {
    vec3 origin;   float scale;
    vec3 right;    float normalBias;
    vec3 down;     float depthBias;
    vec3 forward;  int perspective;
    vec2 centre;   float near;  float far;
    ivec2 corner;  ivec2 size;
    vec4 fade; // gives the share of a point that the map keeps
};

struct Cube {
    mat3 fromWorld;
    vec3 color;  float lod;
};

BLOCK(3) Rig {
    ivec2 sunMaps; // the first, and how many
    float heightFogLevel;  float heightFogDensity;
    Cube environment; // its lod is its last level
    Cube skybox;
    ShadowMap shadowMaps[64];
};

FRAME_SAMPLER(0) shadowAtlas;

vec3 splineWeights(float t)
{
    return vec3(0.5 * (1.0 - t) * (1.0 - t), 0.5 + t * (1.0 - t), 0.5 * t * t);
}

float blockedShare(ivec2 corner, vec2 at, float depth)
{
    vec3 across = splineWeights(fract(at.x)), down = splineWeights(fract(at.y));
    ivec2 first = corner + ivec2(at) - 1;
    float sum = 0.0;
    for (int row = 0; row < 3; row++) {
        int y = DRAWN_ROW(shadowAtlas, first.y + row);
        vec3 held = vec3(texelFetch(shadowAtlas, ivec2(first.x, y), 0).r, texelFetch(shadowAtlas, ivec2(first.x + 1, y), 0).r,
                         texelFetch(shadowAtlas, ivec2(first.x + 2, y), 0).r);
        sum += down[row] * dot(across, vec3(lessThan(held, vec3(depth))));
    }
    return sum;
}

// The share of a light that does not reach the point p, whose normal is n.
float shadeAt(ivec2 maps, vec3 p, vec3 n)
{
    float shade = 0.0, unclaimed = 1.0;
    for (int i = maps.x; SHADOWED && i < maps.x + maps.y && unclaimed > 0.0; i++) {
        ShadowMap map = shadowMaps[i];
        bool perspective = map.perspective != 0;
        float texel = (perspective ? distance(p, map.origin) : 1.0) / map.scale;
        vec3 v = p - map.origin + n * (map.normalBias * texel);
        float d = dot(v, map.forward), biased = max(d - map.depthBias * texel, map.near);
        vec2 at = map.centre + vec2(dot(v, map.right), dot(v, map.down)) * map.scale / (perspective ? max(d, map.near) : 1.0);
        float claimed = unclaimed * clamp(dot(map.fade, vec4(p, 1.0)), 0.0, 1.0);
        if (claimed <= 0.0 || any(lessThan(at, vec2(1.0))) || any(greaterThanEqual(at, vec2(map.size - 1))) || (perspective && d <= map.near))
            continue;
        float depth = (biased - map.near) / (map.far - map.near) * (perspective ? map.far / biased : 1.0);
        shade += claimed * blockedShare(map.corner, at, min(depth, 1.0));
        unclaimed -= claimed;
    }
    return shade;
}

