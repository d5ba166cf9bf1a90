#include "ref/effects/weather/cloud_march.h"

#include "ref/effects/weather/kernel/paired_tile.h"

/* The light is found anew at this many heights. */
enum { LIGHTS = 8 };

#define SHAPE_TEXELS 22.0f
#define DETAIL_TEXELS 46.0f
#define EXTINCTION 42.0f
#define CURVE 0.1f /* the layer is a shallow bowl, which meets the horizon at 1 / this */

/* `z` runs from 0 at the base to the thickness. Heaps have flat bottoms and taper upwards. */
GH_INLINE vf density_at(const gh_cloud_layer *layer, vf x, vf y, float z)
{
    float up = z / layer->thickness;
    if (up > 1)
        return vf_splat(0);
    x += layer->blown.x;
    y += layer->blown.y;
    vf body = tile_at(layer->shape, SHAPE_TEXELS * (0.8f * x + 0.6f * y), SHAPE_TEXELS * (0.8f * y - 0.6f * x)) +
              layer->bias - 0.75f * up * up - 1.1f * (up < 0.3f ? (0.3f - up) * (0.3f - up) / 0.3f : 0);
    vi near_cloud = body >= -0.2f;
    if (!vi_signs(near_cloud))
        return vf_splat(0);
    body += tile_at(layer->detail, DETAIL_TEXELS * (x + 0.8f * z), DETAIL_TEXELS * (y - 0.5f * z));
    return vf_select(near_cloud, vf_clamp(body / 0.3f, 0, 1), vf_splat(0));
}

GH_INLINE vf density_sunwards(const gh_cloud_layer *layer, vf x, vf y, float z, float distance)
{
    vec3s step = gh_scaled(layer->to_sun, distance);
    return density_at(layer, x + step.x, y + step.y, z + step.z);
}

static void light_at(const gh_cloud_layer *layer, vf x, vf y, float z, vf density, vf lining, vf out[3])
{
    vf to_sun = 0.07f * density_sunwards(layer, x, y, z, 0.05f) + 0.2f * density_sunwards(layer, x, y, z, 0.2f);
    vf above = 0.4f * density + density_at(layer, x, y, (float)(z + 0.16)) + density_at(layer, x, y, (float)(z + 0.33));
    vf open = fading(above), sunlit = lining * fading(14 * to_sun);
    for (int c = 0; c < 3; c++)
        out[c] =
            vf_mix(vf_splat(layer->underside.raw[c]), vf_splat(layer->top.raw[c]), open) + layer->sun.raw[c] * sunlit;
}

/* A lane with no cloud at a step gathers exactly 0 there, whatever the others need. */
static void march_vector(const gh_cloud_layer *layer, gh_cloud_rays *rays, int first)
{
    vf east = vf_load(&rays->east[first]), north = vf_load(&rays->north[first]);
    float stretch = 1 / (rays->up + CURVE * (1 - rays->up)), step = layer->thickness / (float)layer->steps;
    vf towards_sun = vf_max(east * layer->to_sun.x + north * layer->to_sun.y + rays->up * layer->to_sun.z, vf_splat(0));
    vf lining = 0.75f + 1.2f * towards_sun * towards_sun * towards_sun * towards_sun;
    vf clear = vf_splat(1), light[3] = {0}, own[3] = {0};
    vi lit_at = vi_splat(-layer->steps);
    for (int n = 0; n < layer->steps && vi_signs(clear > 0.02f); n++) {
        float z = ((float)n + 0.5f) * step;
        vf x = east * stretch * (1 + z), y = north * stretch * (1 + z);
        vf density = vf_select(clear > 0.02f, density_at(layer, x, y, z), vf_splat(0));
        vi due = (density > 0) & (lit_at <= n - layer->steps / LIGHTS);
        if (vi_signs(due)) {
            vf found[3];
            light_at(layer, x, y, z, density, lining, found);
            for (int c = 0; c < 3; c++)
                own[c] = vf_select(due, found[c], own[c]);
            lit_at = vi_select(due, vi_splat(n), lit_at);
        }
        vf stopped = clear * (1 - fading(EXTINCTION * density * step * (float)gh_min(stretch, 2.5)));
        for (int c = 0; c < 3; c++)
            light[c] += own[c] * stopped;
        clear -= stopped;
    }
    for (int c = 0; c < 3; c++)
        vf_store(&rays->light[c][first], light[c]);
    vf_store(&rays->clear[first], clear);
}

static void march(const gh_cloud_layer *layer, gh_cloud_rays *rays, int count)
{
    for (int first = 0; first < count; first += LANES)
        march_vector(layer, rays, first);
}

extern const gh_cloud_kernel_type KERNEL(gh_cloud_kernel);
const gh_cloud_kernel_type KERNEL(gh_cloud_kernel) = {march};
