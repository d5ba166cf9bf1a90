// Wet and snowy surfaces, reflections, and the volume of fog: docs/surfaces.md, "Arithmetic".
// No branch goes by a uniform alone: see fogAmount in scene.frag.

struct Cascade {
    vec2 origin;  float scale;  float texel;
};

struct Mirror {
    vec4 plane;
    vec2 origin;  vec2 scale;
};

BLOCK(4) Weathering {
    vec3 rise;           float wetness;
    vec2 lean;           float shelterLow;   float shelterSpan;
    Cascade cascades[3];
    vec2 groundOrigin;   float groundLow;    float groundSpan;
    float groundScale;   float puddles;      float flow;        float snowCover;
    vec3 snowColor;      float airRows;
    vec3 detailOrigin;   float pixelAngle;
    vec2 patternOrigin;  float airNearness;  float airSlicing;
    vec2 airOrigin;      vec2 airScale;
    Mirror mirrors[2];
    vec4 viewRight;
    vec4 viewUp;
    vec4 viewForward;
    ivec4 weatherMaps[9]; // the first texel, the width and the height; a width of 0 for none
};

// Every map's texels, one after another, each as a pixel of high bytes and a pixel of low ones.
FRAME_SAMPLER(1) weatherAtlas;

const int SHELTER = 0, GROUND = 1, PATTERN = 2, DETAIL = 3, AIR = 4, MIRRORS = 5;

struct Water {
    float film, puddle, rivulet, snow;
    vec2 slope;
};

float ramp(float x, float from, float to)
{
    return clamp((x - from) / (to - from), 0.0, 1.0);
}

vec4 weatherTexel(int index)
{
    ivec2 at = ivec2(2 * (index & 2047), index >> 11);
    return 256.0 * round(255.0 * texelFetch(weatherAtlas, at, 0)) + round(255.0 * texelFetch(weatherAtlas, at + ivec2(1, 0), 0));
}

// Returns the weights of the four texels around a place.
vec2 gather(int number, vec2 at, out mat4 texels)
{
    ivec4 map = weatherMaps[number];
    at = clamp(at, vec2(0.0), vec2(map.yz - 1));
    int index = map.x + int(at.y) * map.y + int(at.x);
    texels = mat4(weatherTexel(index), weatherTexel(index + 1), weatherTexel(index + map.y), weatherTexel(index + map.y + 1));
    return fract(at);
}

vec4 filtered(int number, vec2 at)
{
    mat4 t;
    vec2 weight = gather(number, at, t);
    return mix(mix(t[0], t[1], weight.x), mix(t[2], t[3], weight.x), weight.y) / 65535.0;
}

vec3 mapLight(vec4 texel)
{
    return 16.0 * texel.rgb * texel.rgb;
}

float inside(vec2 at, float size)
{
    float middle = (size - 1.0) / 2.0;
    return ramp(max(abs(at.x - middle), abs(at.y - middle)), middle - 4.0, middle - 12.0);
}

float clearOfRoofs(vec3 p, vec3 n)
{
    vec3 lift = n * 1.1 * (abs(n.x) + abs(n.y));
    float clear = 0.0, left = 1.0;
    for (int k = 0; k < 3; k++) {
        vec2 at = (p.xy - p.z * lean) * cascades[k].scale + cascades[k].origin;
        float within = inside(at, 512.0), share = within * left;
        left *= 1.0 - within;
        if (share > 0.0) {
            mat4 t;
            vec2 weight = gather(SHELTER, at + lift.xy - lift.z * lean, t);
            float z = (p.z + lift.z * cascades[k].texel - shelterLow) * (65535.0 / shelterSpan);
            vec4 above = vec4(greaterThan(vec4(z), transpose(t)[k]));
            clear += share * mix(mix(above.x, above.y, weight.x), mix(above.z, above.w, weight.x), weight.y);
        }
    }
    return clear + left;
}

// Returns how far p lies on the ground map's own surface, and the snow, the drips and the hollow's depth there.
vec4 groundAt(vec3 p, vec3 n)
{
    vec2 at = (p.xy + 0.1 * n.xy) * groundScale + groundOrigin;
    float within = float(weatherMaps[GROUND].y > 0) * inside(at, float(weatherMaps[GROUND].y));
    if (within <= 0.0)
        return vec4(0.0);
    vec4 texel = filtered(GROUND, at);
    float on = ramp(abs(p.z - (texel.r * groundSpan + groundLow)), 0.4, 0.2) * within;
    return vec4(on, texel.g, texel.b * within, texel.a * on);
}

vec4 detailAt(vec3 p, vec3 n, float footprint)
{
    vec3 at = 80.0 * p + detailOrigin;
    vec2 place = n.z > 0.6 ? at.xy : abs(n.x) - abs(n.y) > 0.01 ? at.yz : at.xz;
    return mix(vec4(0.5, 0.5, 0.0, 0.5), filtered(DETAIL, mod(place, 256.0)), ramp(footprint, 0.1, 0.025));
}

vec4 patternAt(vec3 p, float footprint)
{
    vec4 pattern = filtered(PATTERN, mod(6.4 * p.xy + 4.8 * vec2(p.y, -p.x) + patternOrigin, 256.0));
    return vec4(pattern.r, mix(vec3(0.5), pattern.gba, ramp(footprint, 1.0, 0.2)));
}

// `takes` is how far the surface darkens, shines, holds puddles and holds snow.
Water weatherAlbedo(vec4 takes, vec3 p, vec3 n, inout vec3 albedo)
{
    float open = ramp(dot(n, rise), 0.02, 0.2);
    if (weatherMaps[SHELTER].y > 0 && open > 0.0)
        open *= clearOfRoofs(p, n);
    float footprint = pixelAngle * dot(p, p) / max(abs(dot(p, n)), 1e-6);
    vec4 ground = groundAt(p, n), detail = detailAt(p, n, footprint), pattern = patternAt(p, footprint);
    float upward = ramp(n.z, 0.15, 0.5), steep = ramp(n.z, 0.6, 0.4), patches = 0.7 * pattern.g + 0.3 * detail.a;

    Water water;
    float drips = ground.z * ground.x, wet = clamp(1.8 * max(open * wetness, drips) - 0.8 * patches, 0.0, 1.0);
    float running = steep * ramp(n.z, -0.3, -0.1) * max(0.55 * open * flow, 0.65 * ground.z);
    water.rivulet = ramp(detail.b + running, 1.0, 1.25);
    float low = pattern.r + 0.05 * detail.a + 3.0 * ground.w + 0.1 * drips;
    float pooled = ramp(low + 0.42 * puddles * min(takes.z, 1.0), 0.98, 1.05) * ramp(n.z, 0.994, 0.998) *
                   max(wet, ramp(ground.w, 0.0, 0.1));
    water.puddle = takes.z > 1.0 ? upward : takes.z > 0.0 && puddles > 0.0 ? pooled : 0.0;

    float lying = mix(open * snowCover, ground.y, ground.x) * upward * takes.w;
    float snow = ramp(lying - 0.8 * patches, 0.0, 0.2), bare = 1.0 - snow;
    water.snow = snow;
    float soaked = max(wet * (0.6 + 0.4 * upward), water.rivulet);
    albedo = mix(albedo * (1.0 - takes.x * soaked) * (1.0 - 0.6 * takes.x * water.puddle), snowColor, snow);

    water.film = wet * bare * takes.y * (1.15 - 0.9 * patches);
    water.puddle *= bare;
    water.rivulet *= bare * takes.y;
    float rough = 1.0 - 0.85 * water.puddle;
    water.slope = (detail.rg - 0.5) * 2.0 * max(open, drips) + (pattern.ba - 0.5 + vec2(0.0, detail.a - 0.5)) * rough;
    return water;
}

// Where a fragment is on the view's tangent plane.
vec2 onScreen(vec3 p)
{
    return vec2(dot(p, viewRight.xyz), dot(p, viewUp.xyz)) / dot(p, viewForward.xyz);
}

vec3 reflectInWater(vec3 lit, Water water, vec3 p, vec3 n, vec3 horizon)
{
    vec3 seen = vec3(0.0);
    float left = 1.0;
    for (int k = 0; k < 2; k++) {
        vec4 plane = mirrors[k].plane;
        float near = ramp(abs(dot(p, plane.xyz) + plane.w), 0.6, 0.25) * ramp(dot(n, plane.xyz), 0.96, 0.98);
        near *= float(weatherMaps[MIRRORS + 2 * k].y > 0);
        vec2 at = (onScreen(p) + vec2(0.009, 0.035) * water.slope) * mirrors[k].scale + mirrors[k].origin;
        if (near * left > 0.0)
            seen += near * left * mix(mapLight(filtered(MIRRORS + 2 * k + 1, at)), mapLight(filtered(MIRRORS + 2 * k, at)), water.puddle);
        left *= 1.0 - near;
    }
    float grazing = ramp(dot(n, normalize(p)) + 0.16 * water.slope.y * water.puddle, -1.0, 0.0);
    grazing *= grazing;
    float weight = mix(water.film, 1.0, water.puddle) * (0.08 + 0.92 * grazing * grazing) + 0.3 * water.rivulet;
    return mix(lit, seen + left * horizon, clamp(weight, 0.0, 1.0));
}

// The light that the fog scatters on the way to a fragment, and how thick it is against the usual.
vec4 lookThroughAir(vec3 p)
{
    float z = clamp(log2(1.0 + airNearness * length(p)) * airSlicing, 0.0, 31.0), slice = min(floor(z), 30.0);
    vec2 at = onScreen(p) * airScale + airOrigin;
    at.y = clamp(at.y, 0.0, airRows - 1.0) + slice * airRows;
    vec4 texel = mix(filtered(AIR, at), filtered(AIR, at + vec2(0.0, airRows)), z - slice);
    return vec4(mapLight(texel), 4.0 * texel.a);
}
