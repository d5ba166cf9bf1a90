/* Plan views of small weathered scenes, and a look at their replays. */
#ifndef GH_TESTS_WEATHERED_H
#define GH_TESTS_WEATHERED_H

#include "base/names.h"
#include "ref/effects/accumulation/shot_accumulation.h"
#include "ref/frame/weathering.h"
#include "tests/support/support.h"

#define WHITE_SKY "'sky': {'keyframes': [{'ambient': {}}]}"
#define GROUND "{'mesh': {'box': [600, 600, 1]}, 'position': [0, 0, -1], 'material': {'color': [0.5, 0.5, 0.5]}}"

/* Falls that leave the light and the air as they are. The rain's wind is 4.5 m/s to the east, and the snow has none. */
#define PLAIN_FALL "'cloud': 0, 'gloom': 0, 'fog_start': 1e5, 'fog_end': 2e5"
#define PLAIN_WEATHERS(snow_wind)                                                                 \
    "'weathers': {'rain': {" PLAIN_FALL ", 'rain': 1, 'wind': [4.5, 0, 0]}, 'snow': {" PLAIN_FALL \
    ", 'wind': " snow_wind "}}"

/* From 40 m up: 10 m across, at 16 pixels a metre on the ground. */
#define PLAN_VIEW \
    "'size': [160, 160], 'cameras': {'c': {'position': [0, 0, 40], 'look_at': [0, 0, 0], 'fov': 14.25003}}"

static inline gh_scene *weathered_plan(const char *surfaces, const char *objects)
{
    return load_scene(text_of(
        "{" WHITE_SKY ", " PLAIN_WEATHERS("[0, 0, 0]") ", " PLAN_VIEW ", 'surfaces': {%s}, 'objects': [%s],"
                                                       " 'shots': [{'name': 's', 'without': ['precipitation']}]}",
        surfaces, objects));
}

static inline int plan_at(const gh_image *image, double x, double y)
{
    return channel_at(image, (int)(80 + 16 * x), (int)(80 - 16 * y), 0);
}

static inline void release_accumulation(void *accumulation)
{
    gh_arena_free(&((gh_accumulation *)accumulation)->arena);
}

static inline gh_accumulation *advanced(gh_accumulation *accumulation, const gh_scene *scene, const char *settings)
{
    gh_shot *shot = shot_of(scene, settings);
    gh_state state = gh_state_at(&scene->world, shot->moment);
    gh_replay_inputs replay = gh_replay_inputs_of(shot, &state, gh_scene_bvh(scene));
    assert_true(gh_accumulation_replay(accumulation, &replay, shot->moment.seconds, NULL, 0));
    return accumulation;
}

static inline gh_accumulation *cover_of(const gh_scene *scene, const char *settings)
{
    return advanced(keep(GH_NEW(test_arena(), gh_accumulation, 1), release_accumulation), scene, settings);
}

static inline double snow_at(const gh_accumulation *accumulation, double x, double y)
{
    return gh_snow_depth_at(&accumulation->near, gh_vec3(x, y, 0));
}

/* NULL if the frame has no instance of that name. */
static inline const gh_draw *draw_named(const gh_frame *frame, const char *name)
{
    for (int kind = 0; kind < GH_PASSES; kind++)
        GH_EACH (each, frame->passes[kind].draws)
            if (strcmp(frame->passes[kind].instances.items[each->first_instance].name, name) == 0)
                return each;
    return NULL;
}

#endif
