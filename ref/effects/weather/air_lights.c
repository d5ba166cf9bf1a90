/* The lights that show in the air: in fog, and on falling drops and flakes. */
#include "ref/effects/weather/weather.h"

enum { MOST_ON_DROPS = 16 };

#define FARTHEST_RANGE 200.0f /* a light that reaches farther is a moon */
#define GLINT 0.8
#define BRIGHTEST_DROP 2.5f

static void add_light(gh_composer *composer, gh_air_light light)
{
    if (!composer->effects || light.range > FARTHEST_RANGE || !(glms_vec3_max(light.color) > 0) ||
        !gh_is_in_view(composer->frame, light.position, light.range))
        return;
    light.distance = glms_vec3_distance(light.position, composer->frame->eye.position);
    GH_PUSH(composer->arena, composer->new_air_lights, light);
}

void gh_add_lamp_to_air(gh_composer *composer, const gh_lamp *lamp)
{
    double height = gh_max(lamp->head.z - lamp->foot, 1), radius = composer->scene->night.pool_radius;
    const gh_scene *scene = composer->scene;
    gh_cache_slot *slot = &scene->cache->lamp_reaches[lamp - scene->lamps.items];
    add_light(composer, (gh_air_light){.position = lamp->head,
                                       .slot = scene->objects.items[lamp->object].moves ? NULL : slot,
                                       .color = gh_scaled(lamp->color, 7 * composer->state.night_lights),
                                       .direction = {{0, 0, -1}},
                                       .cos_outer = 0.7f,
                                       .cos_inner = 0.8f,
                                       .spill = 0.05f,
                                       .range = (float)(1.3 * sqrt(height * height + radius * radius))});
}

void gh_add_beam_to_air(gh_composer *composer, vec3s position, vec3s direction, vec3s color, bool headlight)
{
    color = gh_scaled(color, composer->state.night_lights);
    if (headlight)
        add_light(composer, (gh_air_light){.position = position,
                                           .color = gh_scaled(color, 7),
                                           .direction = direction,
                                           .cos_outer = 0.955f,
                                           .cos_inner = 0.988f,
                                           .spill = 0.004f,
                                           .range = (float)(1.7 * composer->scene->night.beam_length)});
    else
        add_light(composer, (gh_air_light){.position = position,
                                           .color = gh_scaled(color, 0.35),
                                           .direction = direction,
                                           .cos_inner = 0.7f,
                                           .range = 4});
}

static int compare_lights(const void *left, const void *right)
{
    const gh_air_light *a = left, *b = right;
    return GH_ORDER(a->distance, b->distance);
}

void gh_finish_air_lights(gh_composer *composer)
{
    for (size_t i = 0; i < composer->scene->lights.count && composer->effects; i++) {
        const gh_light *light = &composer->scene->lights.items[i];
        if (light->kind != GH_LIGHT_POINT)
            continue;
        bool cone = light->cos_inner > light->cos_outer;
        add_light(composer,
                  (gh_air_light){
                      .position = light->position,
                      .slot = &composer->scene->cache->light_reaches[i],
                      .color = gh_scaled(light->color, 0.3 * (light->night_only ? composer->state.night_lights : 1)),
                      .direction = light->direction,
                      .cos_outer = cone ? light->cos_outer : 0,
                      .cos_inner = cone ? light->cos_inner : 1,
                      .spill = !cone,
                      .range = light->range});
    }
    GH_EACH (light, composer->new_air_lights)
        GH_PUSH(composer->arena, composer->air_lights, *light);
    GH_SORT(composer->air_lights, compare_lights);
}

void gh_light_drops(const gh_composer *composer, gh_mesh *mesh, vec3s daylight)
{
    size_t lights = composer->air_lights.count < MOST_ON_DROPS ? composer->air_lights.count : MOST_ON_DROPS;
    vec3s per_daylight = glms_vec3_div(glms_vec3_one(), glms_vec3_maxv(daylight, glms_vec3_broadcast(0.01f)));
    /* A quad's vertices are near enough to share one gain. */
    for (size_t quad = 0; quad < mesh->positions.count && lights && !composer->arena->exhausted; quad += 4) {
        vec3s light = glms_vec3_zero();
        for (size_t k = 0; k < lights; k++) {
            const gh_air_light *source = &composer->air_lights.items[k];
            float share = gh_air_light_gain(source, glms_vec3_sub(mesh->positions.items[quad], source->position));
            if (share > 0)
                light = gh_along(light, source->color, GLINT * share);
        }
        vec3s gain =
            glms_vec3_adds(glms_vec3_mul(glms_vec3_minv(light, glms_vec3_broadcast(BRIGHTEST_DROP)), per_daylight), 1);
        for (size_t i = quad; i < quad + 4 && i < mesh->positions.count; i++)
            mesh->colors.items[i] = glms_vec4_mul(mesh->colors.items[i], glms_vec4(gain, 1));
    }
}
