/* A scene's shots, and the settings that each may have. */
#include "ref/scene/loader.h"

#include "base/names.h"
#include "ref/scene/read_history.h"

#include <string.h>

static void read_camera_choice(gh_node node, gh_shot *shot)
{
    gh_suggestion suggestion = {.wrong = gh_read_text(node, NULL)};
    if (!suggestion.wrong)
        return;
    GH_EACH (camera, shot->scene->cameras) {
        if (strcmp(camera->name, suggestion.wrong) == 0) {
            shot->camera = camera;
            return;
        }
        gh_suggestion_offer(&suggestion, camera->name);
    }
    gh_node_fail_unknown(node, "camera", &suggestion);
}

void gh_read_shot_settings(gh_node node, gh_arena *arena, gh_shot *shot)
{
    gh_read_moment(node, GH_NAMES("name", "camera", "size", "samples", "without", "effects", "without_effects", "at"),
                   &shot->scene->world, arena, &shot->moment);
    read_camera_choice(gh_member(node, "camera"), shot);
    gh_read_target(node, &shot->target);
    shot->has_spot = shot->has_spot || gh_member(node, "at").value;
    shot->spot = gh_read_place(shot->scene, gh_member(node, "at"), shot->spot);
    shot->effects = gh_read_effects(node, shot->effects);
    gh_node without = gh_member(node, "without");
    if (without.value)
        shot->without = 0;
    for (size_t i = 0; i < gh_read_list(without); i++)
        shot->without |= 1u << gh_read_choice(gh_element(without, i), gh_layer_names, 0);
}

/* A shot's name becomes a file's, so it must stay in its folder and be unlike the others where case is ignored. */
static void check_name(gh_loader *loader, gh_node node, json_t *taken)
{
    const char *name = gh_read_text(node, "shot");
    bool has_control = false;
    char folded[201] = "";
    for (size_t i = 0; name[i] && i + 1 < sizeof folded; i++) {
        has_control |= (unsigned char)name[i] < ' ';
        folded[i] = (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] | 0x20 : name[i]);
    }
    if (!*name || *name == '.' || strpbrk(name, "/\\") || has_control || strlen(name) >= sizeof folded)
        gh_node_fail(node, "cannot name a file; use 1 to 200 bytes with no slash, control character or leading dot");
    else if (gh_table_find(taken, folded))
        gh_node_fail(node, "another shot is already called \"%s\"", name);
    gh_table_add(loader->arena, taken, folded, name);
}

void gh_read_shots(gh_loader *loader, gh_node shots)
{
    gh_scene *scene = loader->scene;
    json_t *taken = json_object();
    for (size_t i = 0; i < gh_read_list(shots) && !loader->arena->exhausted; i++) {
        gh_node node = gh_element(shots, i);
        gh_shot shot = gh_default_shot(scene);
        gh_read_shot_settings(node, loader->arena, &shot);
        check_name(loader, gh_required(node, "name"), taken);
        shot.name = gh_read_name(loader, node, "shots");
        GH_PUSH(loader->arena, scene->shots, shot);
    }
    json_decref(taken);
    if (shots.value && gh_read_list(shots) == 0)
        gh_node_fail(shots, "is empty; leave it out to get the four canonical times");
    for (size_t i = 0; i < GH_CANONICAL_TIMES && !shots.value; i++) {
        gh_shot shot = gh_default_shot(scene);
        shot.name = gh_canonical_names[i];
        shot.moment.time = gh_canonical_times[i];
        GH_PUSH(loader->arena, scene->shots, shot);
    }
}
