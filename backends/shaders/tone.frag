// From linear light to the display: docs/shading.md, "Tone curves".
BLOCK(1) Tone {
    float exposure;
    float white;
    float gamma; // 0 for sRGB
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

vec3 agx(vec3 x)
{
    x = x * mat3(0.5448121, 0.3737974, 0.0813810, 0.1404193, 0.7541078, 0.1053967, 0.0888171, 0.1788598, 0.7323154);
    x = clamp((log2(max(x, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
    x = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    x = x * mat3(1.1271006, -0.1106066, -0.0164939, -0.1413298, 1.1578237, -0.0164939, -0.1413298, -0.1106066, 1.2519364);
    return pow(max(x, 1e-9), vec3(2.2)) * mat3(1.6605, -0.5876, -0.0728, -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187);
}

vec3 neutral(vec3 x)
{
    float low = min(min(min(x.r, x.g), x.b), 0.08);
    x -= low - 6.25 * low * low;
    float peak = max(max(max(x.r, x.g), x.b), 0.76), squeezed = 1.0 - 0.0576 / (peak - 0.52);
    return mix(vec3(squeezed), x * squeezed / peak, 1.0 / (0.15 * (peak - squeezed) + 1.0));
}

vec3 cineon(vec3 x)
{
    x = max(x - 0.004, 1e-9);
    return pow(x * (6.2 * x + 0.5) / (x * (6.2 * x + 1.7) + 0.06), vec3(2.2));
}

void main()
{
    // The curve is a constant, since a software driver would run every branch on a uniform.
    const int curve = VARIANT;
    // The upper limit is for sums that have overflowed a half float.
    vec3 x = clamp(texelFetch(colorMap, ivec2(gl_FragCoord.xy), 0).rgb * exposure, 0.0, 1e9);
    if (curve == 1)
        x = x * (1.0 + x / (white * white)) / (1.0 + x);
    else if (curve == 2)
        x = hable(2.0 * x) / hable(vec3(2.0 * white));
    else if (curve == 3)
        x = aces(x);
    else if (curve == 4)
        x = agx(x);
    else if (curve == 5)
        x = neutral(x);
    else if (curve == 6)
        x = cineon(x);
    else if (curve == 7)
        x = 1.0 - exp2(-1.590579 * x);
    x = clamp(x, 0.0, 1.0);
    vec3 power = pow(x, vec3(1.0 / (gamma != 0.0 ? gamma : 2.4)));
    result = vec4(gamma != 0.0 ? power : mix(12.92 * x, 1.055 * power - 0.055, greaterThan(x, vec3(0.0031308))), 1.0);
}
