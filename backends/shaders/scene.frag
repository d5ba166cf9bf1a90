// docs/arithmetic.md, "A pixel".
VARYING(1) in vec3 normal;

layout(location = 0) out vec4 result;

vec3 matteLight(Light light, vec3 n)
{
    if (isHemispheric(light))
        return hemisphere(light, n);
    vec3 l;
    float gain = arrival(light, l);
    gain *= saturate(dot(n, l));
    if (SHADOWED && gain > 0.0)
        gain *= 1.0 - shadeAt(mapsOf(light), position, n);
    return light.color * gain;
}

vec3 shine(vec3 n, vec3 sun)
{
    vec3 v = -normalize(position);
    float grazing = saturate(1.0 - dot(n, v));
    float highlight = pow(clamp(dot(n, normalize(sunDirection + v)), 0.5, 1.0), 64.0);
    return fogColor * (0.2 + 0.8 * grazing * grazing * grazing) + sun * highlight * saturate(4.0 * dot(n, sunDirection));
}

vec3 shadeLambert(vec3 albedo, vec3 n)
{
    vec3 sun = sunColor * sunBrightness * (1.0 - shadeAt(sunMaps, position, n));
    vec3 light = ambientColor * ambientBrightness + sun * max(dot(n, sunDirection), 0.0);
    for (int i = 0; POINT_LIT && i < lightCount; i++)
        light += matteLight(lights[i], n);
    if (ENVIRONMENT_DIFFUSE)
        light += environmentLight(n, 1.0);
    vec3 lit = albedo * light;
    if (GLOSSY)
        lit += material.gloss * shine(n, sun);
    return lit;
}

vec3 illuminate(Surface s, vec3 n, inout float alpha)
{
    Water water;
    if (WEATHERED)
        water = weatherAlbedo(weathering, position, n, s.base);
    if (WEATHERED && PBR)
        weatherSurface(s, water, n);
    vec3 lit = PBR ? shadePbr(s, n, alpha) : shadeLambert(s.base, n);
    if (WEATHERED)
        lit = reflectInWater(lit, water, position, n, fogColor);
    return lit + lightningFlash * vec3(1.5, 1.5, 1.8);
}

vec3 skyboxLight()
{
    // softpipe finds the level of detail from the direction as it is given, so that must lie on the cube.
    vec3 way = skybox.fromWorld * position;
    way /= largest(abs(way));
    vec3 sharp = texture(skyboxCube, way).rgb;
    return skybox.color * mix(textureLod(skyboxCube, way, max(skybox.lod, 0.0)).rgb, sharp, float(skybox.lod < 0.0));
}

vec3 caught(vec3 n)
{
    float lit = 1.0 - shadeAt(sunMaps, position, n);
    for (int i = 0; POINT_LIT && i < lightCount; i++) {
        vec3 offset = lights[i].position - position;
        float window = windowOf(lights[i], dot(offset, offset));
        if (window > 0.0)
            lit *= 1.0 - window * shadeAt(mapsOf(lights[i]), position, n);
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
    vec4 texel = TEXTURED ? readMap(colorMap, 0) : vec4(1.0);
    vec3 glow = material.emission * (EMISSION_TEXTURED ? readMap(emissionMap, 1).rgb : texel.rgb);
    vec3 shade = color.rgb * texel.rgb;
    float alpha = saturate(color.a) * texel.a;
    vec3 n = LIT || CATCHER ? normalize(gl_FrontFacing ? normal : -normal) : vec3(0.0);
    Surface surface = readSurface(shade, n); // It takes derivatives, which a discard would leave undefined.
    if (CUTOUT && alpha < material.cutoff)
        discard;
    if (LIT || CATCHER)
        shade = LIT ? illuminate(surface, n, alpha) : shade * caught(n);
    if (SKYBOX)
        shade *= skyboxLight();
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
