// docs/shading.md, "Lights".
struct Light {
    vec3 position;  float range; // a distant light's position is the way towards it
    vec3 color;     float falloff;
    vec4 cone; // gives the ramp from the direction towards the light; (0, 0, 0, 1) for a point light
    vec3 more;      int codes; // the attenuation or the ground's colour; a byte each for its first map, its maps, its kind and its fade
};

BLOCK(2) Lights {
    Light lights[256];
};

FRAME_CUBE(2) environmentCube;
FRAME_CUBE(3) skyboxCube;

VARYING(0) in vec3 position; // from the eye

float saturate(float x)
{
    return clamp(x, 0.0, 1.0);
}

ivec2 mapsOf(Light light)
{
    return ivec2(light.codes, light.codes >> 8) & 255;
}

bool isDistant(Light light)
{
    return ANY_LIGHT && (light.codes >> 16 & 255) != 0;
}

bool isHemispheric(Light light)
{
    return ANY_LIGHT && (light.codes >> 16 & 255) == 2;
}

float windowOf(Light light, float distanceSquared)
{
    float reach = distanceSquared / (light.range * light.range), window = max(1.0 - reach * reach, 0.0);
    return window * window;
}

float falloffOf(Light light, float squared, float inverse)
{
    float window = windowOf(light, squared), power = pow(min(inverse, 100.0), light.falloff);
    if (!ANY_LIGHT)
        return window * power;
    int fade = light.codes >> 24;
    float d = max(squared * inverse, 0.01), inRange = float(d < light.range);
    window = fade == 2 ? sqrt(window) : fade == 3 ? inRange : fade == 4 ? inRange * pow(max(1.0 - d / light.range, 1e-9), light.falloff) : window;
    return window * (light.more != vec3(0.0) ? 1.0 / dot(light.more, vec3(1.0, d, d * d)) : fade == 4 ? 1.0 : power);
}

// The share of its colour that reaches the fragment, before any shadow, and the way towards it.
float arrival(Light light, out vec3 l)
{
    vec3 offset = light.position - position;
    float squared = max(dot(offset, offset), 1e-20), inverse = inversesqrt(squared);
    l = isDistant(light) ? light.position : offset * inverse;
    float cone = saturate(dot(light.cone, vec4(l, 1.0)));
    return isDistant(light) ? 1.0 : falloffOf(light, squared, inverse) * cone * cone;
}

vec3 hemisphere(Light light, vec3 n)
{
    return mix(light.more, light.color, 0.5 + 0.5 * dot(n, light.position));
}

vec3 environmentLight(vec3 way, float roughness)
{
    return environment.color * textureLod(environmentCube, environment.fromWorld * way, environment.lod * roughness * (2.0 - roughness)).rgb;
}

