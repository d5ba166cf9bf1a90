/* Changing a shot, and what follows from one. Settings go through the scene file's reader, so both accept the same. */
#include "ref/scene/loader.h"

#include "base/float_mode.h"
#include "base/text.h"

#include <goldenhour/sequence.h>
#include <string.h>

static json_t *size_value(const char *text, gh_node errors)
{
    double width, height;
    const char *c = text;
    if (gh_scan_number(&c, &width) && (*c == 'x' || *c == 'X') && gh_parse_number(c + 1, &height))
        return json_pack("[ff]", width, height);
    gh_node_fail(errors, "\"%.100s\" is not a size; expected WIDTHxHEIGHT, such as 1280x720", text);
    return NULL;
}

static json_t *list_value(const char *text)
{
    json_t *list = json_array();
    for (size_t length; *(text += strspn(text, ", ")); text += length) {
        length = strcspn(text, ", ");
        if (json_array_append_new(list, json_stringn_nocheck(text, length)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static json_t *spot_value(const char *text, gh_node errors)
{
    double v[3];
    const char *c = text;
    if (gh_scan_number(&c, v) && *c++ == ',' && gh_scan_number(&c, v + 1) && *c++ == ',' && gh_parse_number(c, v + 2))
        return json_pack("[fff]", v[0], v[1], v[2]);
    gh_node_fail(errors, "\"%.100s\" is not a position; expected X,Y,Z", text);
    return NULL;
}

static json_t *value_for(const char *key, const char *text, gh_node errors)
{
    if (strcmp(key, "size") == 0)
        return size_value(text, errors);
    if (gh_name_index(key, GH_NAMES("without", "effects", "without_effects")) >= 0)
        return list_value(text);
    if (strcmp(key, "at") == 0)
        return spot_value(text, errors);
    if (strcmp(key, "samples") != 0)
        return json_string_nocheck(text);
    double number;
    if (gh_parse_number(text, &number))
        return json_real(number);
    gh_node_fail(errors, "\"%.100s\" is not a number", text);
    return NULL;
}

bool gh_shot_set(gh_shot *shot, const char *key, const char *value, gh_error *err)
{
    char in_files[200] = "";
    for (size_t i = 0; key[i] && i + 1 < sizeof in_files; i++)
        in_files[i] = (char)(key[i] == '-' ? '_' : key[i]);
    key = in_files;
    fenv_t callers = gh_float_mode_enter();
    gh_document document = {.root = json_object(), .err = err};
    gh_node root = gh_document_root(&document);
    if (json_object_set_new_nocheck(root.value, key, value_for(key, value, root)) != 0)
        gh_node_fail_memory(root);
    gh_shot changed = *shot;
    if (strcmp(key, "name") == 0)
        gh_node_fail(root, "a shot's name cannot be changed");
    if (strcmp(key, "day") == 0 && shot->moment.clock != GH_CLOCK_TIME)
        gh_node_fail(root, "this shot's %s decide its day", gh_clock_names[shot->moment.clock]);
    gh_read_shot_settings(root, &shot->arena, &changed);
    changed.arena = shot->arena;
    if (!document.failed)
        *shot = changed;
    gh_document_close(&document);
    gh_float_mode_leave(&callers);
    return !document.failed;
}

static bool add(gh_shot *shot, gh_moment *moment, const char *key, double before, double more, gh_error *err)
{
    gh_error cause;
    return gh_moment_set(moment, &shot->scene->world, &shot->arena, key, (gh_setting){NULL, before + more}, &cause) ||
           gh_fail(err, "%s: %s", key, cause.message);
}

bool gh_shot_advance(gh_shot *shot, double seconds, double hours, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_moment moment = shot->moment;
    bool done = add(shot, &moment, "seconds", moment.seconds, seconds, err) &&
                add(shot, &moment, "skip", moment.skip, hours, err);
    if (done)
        shot->moment = moment;
    gh_float_mode_leave(&callers);
    return done;
}

bool gh_shot_follow(gh_shot *shot, gh_environment *environment, gh_error *err)
{
    const gh_world *world = &shot->scene->world;
    gh_moment moment = gh_environment_moment(environment);
    if (!gh_moment_check(&moment, &world->parameters, err))
        return false;
    if (moment.day_group >= (int)world->sky.groups.count)
        return gh_fail_in(err, shot->scene->path, "has no day group %d", moment.day_group);
    gh_arena arena = {0};
    gh_script_step *script = GH_NEW(&arena, gh_script_step, moment.plan.script_length);
    if (!script)
        return gh_fail_memory(err);
    for (size_t i = 0; i < moment.plan.script_length; i++)
        script[i] = moment.plan.script[i];
    moment.plan.script = script;
    gh_arena_free(&shot->arena);
    shot->arena = arena;
    shot->moment = moment;
    return true;
}

gh_shot gh_default_shot(const gh_scene *scene)
{
    return (gh_shot){.scene = scene,
                     .name = "shot",
                     .camera = scene->cameras.items,
                     .moment = scene->world.defaults,
                     .effects = scene->history.effects,
                     .target = scene->target};
}

gh_state gh_state_of(const gh_shot *shot, gh_script_step steps[GH_MOST_SCRIPT_STEPS])
{
    const gh_scene *scene = shot->scene;
    gh_moment moment = gh_history_moment(&scene->history, &scene->world, shot->moment, steps);
    gh_camera camera = gh_camera_of(shot);
    moment.facing = gh_heading_of(camera.look_at.x - camera.position.x, camera.look_at.y - camera.position.y);
    if (isnan(moment.viewpoint[0])) {
        vec3s eye = camera.position;
        for (int axis = 0; axis < 3; axis++)
            moment.viewpoint[axis] = scene->origin[axis] + eye.raw[axis];
    }
    return gh_state_at(&scene->world, moment);
}

gh_camera gh_camera_of(const gh_shot *shot)
{
    gh_camera camera = *shot->camera;
    gh_route_point point = camera.path.count ? gh_route_at(&camera.path, shot->moment.seconds) : (gh_route_point){0};
    /* Between two keys, it may pass through what it looks at. */
    if (glms_vec3_distance(point.position, point.look_at) > 1e-6f) {
        camera.position = point.position;
        camera.look_at = point.look_at;
    }
    return camera;
}
