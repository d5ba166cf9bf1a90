/* Emitters of particles, each a preset with changes. */
#include "ref/scene/loader.h"

#include "ref/import/model/limits.h"

/* This must not change when a preset is added, since that would move the particles of every scene. */
enum { SEEDS_APART = 12 };

static void read_jittered(gh_node node, const char *vector_key, const char *jitter_key, gh_motion *motion)
{
    motion->vector = gh_read_vector(gh_member(node, vector_key), motion->vector);
    motion->jitter = gh_read_share(gh_member(node, jitter_key), motion->jitter);
}

/* One number for the whole life, or [at birth, at death]. */
static void read_over_life(gh_node node, double highest, double pair[2])
{
    if (json_is_number(node.value))
        pair[0] = pair[1] = gh_read_number(node, pair[0], 0, highest);
    else
        gh_read_numbers(node, 2, 0, highest, pair);
}

static gh_emitter read_preset(const gh_loader *loader, gh_node node)
{
    static const gh_emitter blank = {
        .interval = 0.1, .lifespan = 1, .cap = 1000, .size = {0.05, 0.05}, .color = {{1, 1, 1}}, .intensity = 1};
    int preset = gh_read_choice(node, gh_preset_names, -1);
    gh_emitter emitter = preset < 0 ? blank : gh_emitter_preset((gh_preset)preset);
    emitter.color = gh_working_color(emitter.color, loader->linear);
    emitter.accent_color = gh_working_color(emitter.accent_color, loader->linear);
    return emitter;
}

gh_emitter gh_read_emitter(gh_loader *loader, gh_node node)
{
    gh_read_object(node, GH_NAMES("name", "preset", "interval", "cap", "lifespan", "lifespan_jitter", "position",
                                  "follows_camera", "offset_min", "offset_max", "velocity", "velocity_jitter", "drift",
                                  "drift_jitter", "tumble", "tumble_jitter", "wind", "size", "transparency", "streak",
                                  "color", "accent_color", "accent_share", "glows", "intensity", "seed"));
    gh_emitter emitter = read_preset(loader, gh_member(node, "preset"));
    emitter.interval = gh_read_number(gh_member(node, "interval"), emitter.interval, 1e-6, 1e6);
    emitter.cap = (uint32_t)gh_read_whole(gh_member(node, "cap"), emitter.cap, 1, GH_MAX_PARTICLES);
    emitter.lifespan = gh_read_number(gh_member(node, "lifespan"), emitter.lifespan, 1e-3, 1e6);
    emitter.lifespan_jitter = gh_read_share(gh_member(node, "lifespan_jitter"), emitter.lifespan_jitter);
    emitter.follows_camera = gh_read_bool(gh_member(node, "follows_camera"), emitter.follows_camera);
    if (emitter.follows_camera)
        emitter.position = gh_read_vector(gh_member(node, "position"), emitter.position);
    else
        emitter.position = gh_read_place(loader->scene, gh_member(node, "position"),
                                         glms_vec3_add(emitter.position, gh_map_origin(loader->scene)));
    emitter.offset_min = gh_read_vector(gh_member(node, "offset_min"), emitter.offset_min);
    emitter.offset_max = gh_read_vector(gh_member(node, "offset_max"), emitter.offset_max);
    read_jittered(node, "velocity", "velocity_jitter", &emitter.velocity);
    read_jittered(node, "drift", "drift_jitter", &emitter.drift);
    read_jittered(node, "tumble", "tumble_jitter", &emitter.tumble);
    emitter.wind = gh_read_share(gh_member(node, "wind"), emitter.wind);
    read_over_life(gh_member(node, "size"), 1000, emitter.size);
    read_over_life(gh_member(node, "transparency"), 1, emitter.transparency);
    emitter.streak = gh_read_number(gh_member(node, "streak"), emitter.streak, 0, 1000);
    emitter.color = gh_read_color(loader, gh_member(node, "color"), emitter.color);
    emitter.accent_color = gh_read_color(loader, gh_member(node, "accent_color"), emitter.accent_color);
    emitter.accent_share = gh_read_share(gh_member(node, "accent_share"), emitter.accent_share);
    emitter.glows = gh_read_bool(gh_member(node, "glows"), emitter.glows);
    emitter.intensity = gh_read_share(gh_member(node, "intensity"), emitter.intensity);
    /* By default unlike its neighbours in the list and the weather's own, which take the presets' numbers. */
    emitter.seed = (uint32_t)gh_read_whole(gh_member(node, "seed"),
                                           (double)(SEEDS_APART * (node.index + 1) + emitter.seed), 0, UINT32_MAX);
    if ((loader->particles += gh_min(emitter.cap, emitter.lifespan * (1 + emitter.lifespan_jitter) /
                                                      emitter.interval)) > GH_MOST_SCENE_PARTICLES)
        gh_node_fail(node, "takes the scene past the limit of %d particles", GH_MOST_SCENE_PARTICLES);
    return emitter;
}

void gh_read_emitters(gh_loader *loader, gh_node list, gh_emitter_list *out)
{
    for (size_t i = 0; i < gh_read_list(list); i++) {
        gh_emitter emitter = gh_read_emitter(loader, gh_element(list, i));
        GH_PUSH(loader->arena, *out, (gh_named_emitter){gh_read_name(loader, gh_element(list, i), list.key), emitter});
    }
}
