// docs/shading.md, "PBR".
FRAME_SAMPLER(4) reflectanceTable;

VARYING(5) in vec3 tangent; // zero for none
VARYING(6) in vec3 bitangent;

struct Surface {
    vec3 base, dielectric, normal, view;
    float metallic, roughness, specular, occlusion;
};

// Without tangents, the map's axes follow the gradients of its UVs.
vec3 mappedNormal(vec3 n)
{
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 across = dFdx(position), down = dFdy(position);
    vec2 uvAcross = dFdx(uvOf(2)), uvDown = dFdy(uvOf(2));
    vec3 t = cross(down * uvAcross.x - across * uvDown.x, n), b = cross(across * uvDown.y - down * uvAcross.y, n);
    float scale = -side * sign(dot(cross(across, down), position)) * inversesqrt(max(max(dot(t, t), dot(b, b)), 1e-36));
    bool given = tangent != vec3(0.0);
    mat3 axes = mat3(given ? side * normalize(tangent) : t * scale, given ? side * normalize(bitangent) : b * scale, n);
    vec3 texel = readMap(normalMap, 2).rgb - 0.5;
    return normalize(axes * vec3(texel.xy * vec2(1.0, greenSign) * material.normal_scale, max(texel.z, 1e-3)));
}

Surface readSurface(vec3 base, vec3 n)
{
    vec4 metalRough = METALLIC_ROUGHNESS_MAPPED ? readMap(metallicRoughnessMap, 3) : vec4(1.0);
    float root = (material.ior - 1.0) / (material.ior + 1.0);
    vec3 tint = material.specular_color * (SPECULAR_COLOR_MAPPED ? readMap(specularColorMap, 6).rgb : vec3(1.0));
    Surface s;
    s.base = base;
    s.normal = NORMAL_MAPPED ? mappedNormal(n) : n;
    s.view = -normalize(position);
    s.metallic = material.metallic * metalRough.b;
    s.roughness = material.roughness * metalRough.g;
    s.specular = material.specular * (SPECULAR_MAPPED ? readMap(specularMap, 5).a : 1.0);
    s.dielectric = min(root * root * tint, 1.0) * s.specular;
    s.occlusion = OCCLUSION_MAPPED ? mix(1.0, readMap(occlusionMap, 4).r, material.occlusion_strength) : 1.0;
    return s;
}

void weatherSurface(inout Surface s, Water water, vec3 n)
{
    s.roughness = mix(s.roughness, min(s.roughness, 0.3), saturate(water.film));
    s.roughness = mix(mix(s.roughness, 0.08, water.puddle), 0.8, water.snow);
    s.metallic *= 1.0 - water.snow;
    s.normal = normalize(mix(s.normal, n, max(water.puddle, water.snow)));
}

float largest(vec3 v)
{
    return max(max(v.r, v.g), v.b);
}

float alphaOf(Surface s)
{
    float roughness = max(s.roughness, 0.045);
    return roughness * roughness;
}

void addLight(Surface s, vec3 l, vec3 light, inout vec3 diffuse, inout vec3 reflected)
{
    vec3 h = normalize(l + s.view), aside = cross(s.normal, h);
    float nl = saturate(dot(s.normal, l)), nv = abs(dot(s.normal, s.view)), a2 = alphaOf(s) * alphaOf(s);
    float spread = mix(dot(s.normal, h) > 0.0 ? dot(aside, aside) : 1.0, 1.0, a2);
    float visibility = 0.5 / max(nl * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(nl * nl, 1.0, a2)), 1e-6);
    float rest = 1.0 - saturate(dot(s.view, h)), schlick = rest * rest * rest * rest * rest;
    vec3 fresnel = mix(mix(s.dielectric, s.base, s.metallic), vec3(mix(s.specular, 1.0, s.metallic)), schlick);
    reflected += light * fresnel * (nl * visibility * a2 / (spread * spread));
    diffuse += light * (nl * (1.0 - mix(largest(s.dielectric), s.specular, schlick)));
}

vec3 scattering(vec2 lobe, vec3 headOn, float grazing)
{
    return (headOn * lobe.x + (grazing - headOn) * lobe.y) / mix(vec3(1.0), lobe.xxx, min(headOn + (1.0 - headOn) / 21.0, 1.0));
}

vec3 hemisphereAlong(Light light, vec3 way, float alpha)
{
    float height = dot(way, light.position), width = 2.0 * alpha / (1.0 + alpha);
    return mix(light.more, light.color, 0.5 + 0.5 * height * inversesqrt(mix(width * width, 1.0, height * height)));
}

// Shadows go by the normal n, which no map has bent.
vec3 shadePbr(Surface s, vec3 n, inout float alpha)
{
    vec3 diffuse = vec3(0.0), reflected = vec3(0.0), ambient = ambientColor * ambientBrightness;
    float r2 = s.roughness * s.roughness;
    vec3 way = normalize(mix(reflect(-s.view, s.normal), s.normal, r2 * r2));
    bool reflectsAmbient = !ENVIRONMENT_SPECULAR || ENVIRONMENT_DIFFUSE;
    vec3 irradiance = ambient, radiance = reflectsAmbient ? ambient : vec3(0.0);
    addLight(s, sunDirection, sunColor * sunBrightness * (1.0 - shadeAt(sunMaps, position, n)), diffuse, reflected);
    for (int i = 0; POINT_LIT && i < lightCount; i++) {
        vec3 l;
        float gain = arrival(lights[i], l);
        if (isHemispheric(lights[i])) {
            irradiance += hemisphere(lights[i], s.normal);
            if (reflectsAmbient)
                radiance += hemisphereAlong(lights[i], way, alphaOf(s));
        } else if (gain > 0.0) {
            addLight(s, l, lights[i].color * gain * (1.0 - shadeAt(mapsOf(lights[i]), position, n)), diffuse, reflected);
        }
    }
    if (ENVIRONMENT_DIFFUSE)
        irradiance += environmentLight(s.normal, 1.0);
    if (ENVIRONMENT_SPECULAR)
        radiance += environmentLight(way, s.roughness);
    vec2 side = vec2(textureSize(reflectanceTable, 0)), at = vec2(s.roughness, abs(dot(s.normal, s.view)));
    vec2 lobe = textureLod(reflectanceTable, (at * (side - 1.0) + 0.5) / side, 0.0).rg;
    vec3 coat = scattering(lobe, s.dielectric, s.specular);
    diffuse += irradiance * ((1.0 - largest(coat)) * s.occlusion);
    radiance *= mix(coat, scattering(lobe, s.base, 1.0), s.metallic) * s.occlusion;
    if (OVER_ALPHA) {
        const vec3 weights = vec3(0.2126, 0.7152, 0.0722);
        float glare = saturate(dot(reflected, weights)) + saturate(dot(radiance, weights));
        alpha = saturate(alpha + glare * glare);
    }
    return s.base * (1.0 - s.metallic) * diffuse + reflected + radiance;
}

