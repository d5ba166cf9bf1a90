/* Scenes and states as JSON. */
#include "ref/scene/scene.h"

#include "base/float_mode.h"
#include "base/json_write.h"

static json_t *vector_json(vec3s v)
{
    return json_pack("[ooo]", gh_json_number(v.x), gh_json_number(v.y), gh_json_number(v.z));
}

static json_t *strike_json(const gh_state *state, const gh_strike *strike)
{
    if (!state->weather.lightning)
        return json_null();
    return json_pack("{sf sf sf}", "seconds", strike->seconds, "bearing", strike->bearing, "distance",
                     strike->distance);
}

static json_t *state_json(const gh_state *state)
{
    const gh_lighting *light = &state->lighting;
    const gh_fog *fog = &light->fog;
    const gh_weather *weather = &state->weather;
    /* clang-format off */
    return json_pack("{sI sf sf sf sf s{sf sf so so sf} s{so sf} s{ss sf sf sf so} s{ss sf sf sf sf so} s{sf so so} s{sf sf sI}}",
        "day", (json_int_t)state->moment.day, "time", state->moment.time, "seconds", state->moment.seconds,
        "darkness", state->darkness, "night_lights", state->night_lights,
        "sun", "heading", light->sun_heading, "pitch", light->sun_pitch,
            "direction", vector_json(gh_direction(light->sun_heading, light->sun_pitch)),
            "color", vector_json(light->sun_color), "brightness", light->sun_brightness,
        "ambient", "color", vector_json(light->ambient_color), "brightness", light->ambient_brightness,
        "fog", "mode", gh_fog_mode_names[fog->mode], "start", fog->start, "end", fog->end, "density", fog->density,
            "color", vector_json(fog->color),
        "weather", "kind", gh_weather_names[state->moment.weather.kind], "intensity", state->moment.weather.intensity,
            "cloud", weather->cloud, "rain", weather->rain, "snow", weather->snow, "wind", vector_json(weather->wind),
        "lightning", "flash", state->flash, "last", strike_json(state, &state->last_strike),
            "next", strike_json(state, &state->next_strike),
        "windows", "home_share", state->lit_shares.home, "shop_share", state->lit_shares.shop,
            "night", (json_int_t)state->night_number);
    /* clang-format on */
}

char *gh_shot_state_json(const gh_shot *shot, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_state state = gh_state_at(&shot->scene->world, shot->moment);
    char *text = gh_json_text(state_json(&state), err);
    gh_float_mode_leave(&callers);
    return text;
}

static gh_box measure_objects(const gh_scene *scene, size_t *triangles)
{
    gh_box bounds = gh_box_empty();
    GH_EACH (object, scene->objects) {
        for (size_t i = 0; i < object->model.piece_count; i++) {
            const gh_mesh *mesh = scene->pieces.items[object->model.first_piece + i].mesh;
            *triangles += mesh->faces.count;
            GH_EACH (face, mesh->faces)
                for (int k = 0; k < 3; k++)
                    bounds = gh_box_with(
                        bounds, gh_transform_point(&object->transform, mesh->positions.items[face->corner[k]]));
        }
    }
    return *triangles ? bounds : (gh_box){0};
}

char *gh_scene_info_json(const gh_scene *scene, gh_error *err)
{
    size_t triangles = 0;
    gh_box bounds = measure_objects(scene, &triangles);
    json_t *cameras = json_array(), *shots = json_array();
    GH_EACH (camera, scene->cameras)
        gh_json_append(&cameras, json_string(camera->name));
    GH_EACH (shot, scene->shots)
        gh_json_append(&shots, json_string(shot->name));
    return gh_json_text(json_pack("{sI sI so so sI sI sI so so}", "objects", (json_int_t)scene->objects.count,
                                  "triangles", (json_int_t)triangles, "min", vector_json(bounds.min), "max",
                                  vector_json(bounds.max), "windows", (json_int_t)scene->windows.count, "lit_lamps",
                                  (json_int_t)scene->lamps.count, "lit_vehicles", (json_int_t)scene->vehicles.count,
                                  "cameras", cameras, "shots", shots),
                        err);
}
