/* A small scene for tests of the golden workflow. */
#ifndef GH_TESTS_GOLDEN_SCENE_H
#define GH_TESTS_GOLDEN_SCENE_H

#include "tests/support/stage.h"

#define THREE_SHOTS "{'name': 'dawn', 'time': 0.25}, {'name': 'noon', 'time': 0.5}, {'name': 'dusk', 'time': 0.75}"

/* Its colour at noon, and only then, is `noon`. */
static inline void write_scene(const char *path, const char *noon, const char *shots)
{
    write_json(
        path,
        text_of(
            "{" FRONT_VIEW
            ", 'sky': {'keyframes': [{'begin': 0.25, 'fog': {'color': '#c86'}}, {'begin': 0.5, 'fog': {'color': '%s'}},"
            " {'begin': 0.75, 'fog': {'color': '#426'}}]}, 'objects': [{'mesh': {'box': [1, 1, 1]}, 'position': [0, 3, "
            "0]}], 'shots': [%s]}",
            noon, shots));
}

/* Every file's name, contents and identity, so that even a rewrite with the same bytes shows. */
static inline const char *snapshot(const char *folder)
{
    return assert_exit(0, "find %s -type f | sort | while read -r file; do ls -i \"$file\"; cksum <\"$file\"; done",
                       folder)
        .out;
}

#endif
