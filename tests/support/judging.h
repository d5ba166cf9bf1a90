/* A small street for the oracle, and judging images of it through the public API. */
#ifndef GH_TESTS_JUDGING_H
#define GH_TESTS_JUDGING_H

#include "tests/support/comparing.h"
#include "tests/support/stage.h"

static inline const char *street(void)
{
    save(busy_image(64, 64, 3), "sky.png");
    save(busy_image(32, 32, 5), "wall.png");
    return "{'size': [192, 108], 'samples': 1, 'sky': {'keyframes': ["
           "  {'begin': '18:00', 'sun': {'heading': 200, 'pitch': 40, 'color': '#fdb', 'brightness': 0.8},"
           "   'ambient': {'color': '#9ad', 'brightness': 0.5},"
           "   'fog': {'mode': 'linear', 'start': 5, 'end': 90, 'color': '#c9a'}},"
           "  {'begin': '23:00', 'sun': {'heading': 120, 'pitch': 20, 'color': '#9af', 'brightness': 0.2},"
           "   'ambient': {'color': '#78c', 'brightness': 0.25},"
           "   'fog': {'mode': 'linear', 'start': 5, 'end': 90, 'color': '#235'}}],"
           "  'objects': [{'name': 'backdrop', 'material': {'texture': 'sky.png'}, 'mesh': {'positions': [[-900, 500, "
           "-50],"
           "   [900, 500, -50], [900, 500, 500], [-900, 500, 500]], 'uvs': [[0, 1], [1, 1], [1, 0], [0, 0]],"
           "   'triangles': [[0, 1, 2], [0, 2, 3]]}}]},"
           " 'objects': [{'name': 'ground', 'mesh': {'box': [120, 120, 1]}, 'position': [0, 58, -1], 'material': "
           "{'color': '#888'}},"
           "  {'name': 'block-7', 'mesh': {'box': [9, 8, 10]}, 'position': [7, 26, 0], 'material': {'color': '#eb7'}},"
           "  {'name': 'block-7', 'mesh': {'box': [8, 0.1, 7]}, 'position': [7, 22, 1], 'material': {'color': '#456', "
           "'glass': 'shop'}},"
           "  {'name': 'tower', 'mesh': {'box': [7, 7, 18]}, 'position': [-16, 40, 0], 'heading': 30},"
           "  {'name': 'shed', 'mesh': {'box': [3, 3, 2]}, 'position': [-6, 11, 0], 'heading': 55, 'material': "
           "{'color': '#6b8'}},"
           "  {'name': 'poster', 'material': {'texture': 'wall.png'}, 'mesh': {'positions': [[5, 12, 0], [9, 10, 0], "
           "[9, 10, 3],"
           "   [5, 12, 3]], 'uvs': [[0, 1], [1, 1], [1, 0], [0, 0]], 'triangles': [[0, 1, 2], [0, 2, 3]]}},"
           "  {'name': 'screen', 'mesh': {'box': [2, 0.1, 2]}, 'position': [2, 9, 0],"
           "   'material': {'color': '#28f', 'blend': 'alpha', 'opacity': 0.5}},"
           "  {'name': 'post', 'mesh': {'box': [0.2, 0.2, 5]}, 'position': [-2, 15, 0], 'lamp': {}}],"
           " 'lights': [{'name': 'torch', 'position': [-3, 7, 1.5], 'color': '#f80', 'energy': 2, 'range': 6}],"
           " 'cameras': {'c': {'position': [0, 0, 3], 'look_at': [0, 20, 3], 'fov': 60, 'near': 0.5}},"
           " 'shots': [{'name': 'evening', 'time': '18:00'}, {'name': 'night', 'time': '22:30'}]}";
}

static inline const char *shadowed_street(void)
{
    return replaced(street(), "'samples': 1,", "'samples': 1, 'rig': {'sun_shadows': true, 'geometry_casts': true},");
}

/* The result, under options such as "profile=three statistics=precipitation". */
static inline json_t *judge(const gh_scene *scene, const char *settings, const gh_image *image, const char *options)
{
    gh_run *run = run_with(options);
    gh_error err = {0};
    return only_result(run, gh_run_judge(run, "image", shot_of(scene, settings), image, &err), &err);
}

#define assert_passes(result) assert_contains(text_at(result, "status"), "passed")
#define assert_fails(result) assert_contains(text_at(result, "status"), "failed")

/* The first cause is of this kind, and its detail is returned. */
static inline const char *cause_of(json_t *result, const char *kind)
{
    assert_fails(result);
    const char *detail = text_at(result, "causes.0.detail");
    assert_contains(text_of("%s: %s", text_at(result, "causes.0.kind"), detail), text_of("%s: ", kind));
    return detail;
}

static inline double number_after(const char *text, const char *words)
{
    assert_contains(text, words);
    return strtod(strstr(text, words) + strlen(words), NULL);
}

static inline gh_image *lifted(const gh_image *image, int left, int top, int width, int height, int levels)
{
    gh_image *copy = copy_of(image);
    for (int y = top; y < top + height; y++)
        for (int i = 4 * left; i < 4 * (left + width); i += i % 4 == 2 ? 2 : 1)
            ((uint8_t *)gh_image_at(copy, 0, y))[i] =
                (uint8_t)gh_clamp(channel_at(image, i / 4, y, i % 4) + levels, 0, 255);
    return copy;
}

#endif
