// From linear light to the display: docs/arithmetic.md, "Colour spaces".
BLOCK(1) Tone {
    float exposure;
    float white;
    int curve;
};

SAMPLER(0) colorMap;

layout(location = 0) out vec4 result;

vec3 hable(vec3 x)
{
    return (x * (0.22 * x + 0.03) + 0.002) / (x * (0.22 * x + 0.3) + 0.06) - 1.0 / 30.0;
}

vec3 aces(vec3 x)
{
    x = x / 0.6 * mat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
    x = (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081);
    return x * mat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
}

void main()
{
    // The upper limit is for sums that have overflowed a half float.
    vec3 x = clamp(texelFetch(colorMap, ivec2(gl_FragCoord.xy), 0).rgb * exposure, 0.0, 1e9);
    if (curve == 1)
        x = x * (1.0 + x / (white * white)) / (1.0 + x);
    else if (curve == 2)
        x = hable(2.0 * x) / hable(vec3(2.0 * white));
    else if (curve == 3)
        x = aces(x);
    x = clamp(x, 0.0, 1.0);
    result = vec4(mix(12.92 * x, 1.055 * pow(x, vec3(1.0 / 2.4)) - 0.055, greaterThan(x, vec3(0.0031308))), 1.0);
}
