#include "golden/run/typed_result.h"

#include "base/names.h"
#include "golden/report/escape.h"

#include <stdlib.h>
#include <string.h>

static const char *printable(gh_arena *arena, const char *text)
{
    gh_buffer out = {.arena = arena};
    gh_escape_terminal(&out, text);
    return gh_buffer_string(&out);
}

static const char *printable_lines(gh_arena *arena, const json_t *lines)
{
    gh_buffer out = {.arena = arena};
    for (size_t i = 0; i < json_array_size(lines); i++) {
        gh_escape_terminal(&out, json_string_value(json_array_get(lines, i)));
        gh_buffer_text(&out, "\n");
    }
    return gh_buffer_string(&out);
}

static const char *text_of(gh_arena *arena, const json_t *object, const char *key)
{
    return gh_arena_format(arena, "%s", gh_result_text(object, key));
}

/* `index` is -1 for a number that is not in a list. */
static json_int_t whole_of(const json_t *object, const char *key, int index)
{
    const json_t *value = json_object_get(object, key);
    return json_integer_value(index < 0 ? value : json_array_get(value, (size_t)index));
}

static const gh_cause_info *const *causes_of(gh_arena *arena, const json_t *list)
{
    const gh_cause_info **causes = GH_NEW(arena, const gh_cause_info *, json_array_size(list) + 1);
    gh_cause_info *items = GH_NEW(arena, gh_cause_info, json_array_size(list));
    for (size_t i = 0; causes && items && i < json_array_size(list); i++) {
        const json_t *cause = json_array_get(list, i);
        items[i] = (gh_cause_info){.kind = text_of(arena, cause, "kind"), .detail = text_of(arena, cause, "detail")};
        causes[i] = &items[i];
    }
    return causes;
}

static const gh_object_info *const *objects_of(gh_arena *arena, const json_t *list)
{
    const gh_object_info **objects = GH_NEW(arena, const gh_object_info *, json_array_size(list) + 1);
    gh_object_info *items = GH_NEW(arena, gh_object_info, json_array_size(list));
    for (size_t i = 0; objects && items && i < json_array_size(list); i++) {
        const json_t *object = json_array_get(list, i);
        items[i] =
            (gh_object_info){.name = text_of(arena, object, "object"),
                             .layer = text_of(arena, object, "layer"),
                             .pixels = (size_t)whole_of(object, "pixels", -1),
                             .x = (int)whole_of(object, "at", 0),
                             .y = (int)whole_of(object, "at", 1),
                             .channel = text_of(arena, object, "channel"),
                             .actual = (int)whole_of(object, "actual", -1),
                             .allowed = {(int)whole_of(object, "allowed", 0), (int)whole_of(object, "allowed", 1)}};
        objects[i] = &items[i];
    }
    return objects;
}

gh_result gh_typed_result(gh_arena *arena, json_t *result, const char *json)
{
    gh_status status = (gh_status)gh_name_index(gh_result_text(result, "status"), gh_status_names);
    return (gh_result){.name = printable(arena, gh_result_text(result, "name")),
                       .status = gh_status_names[status],
                       .verdict = gh_status_verdict(status),
                       .summary = printable(arena, gh_result_text(result, "summary")),
                       .details = printable_lines(arena, json_object_get(result, "details")),
                       .warnings = printable_lines(arena, json_object_get(result, "warnings")),
                       .json = json,
                       .failing_pixels = (size_t)whole_of(result, "failing_pixels", -1),
                       .causes = causes_of(arena, json_object_get(result, "causes")),
                       .objects = objects_of(arena, json_object_get(result, "objects"))};
}

typedef struct {
    gh_result result; /* first, so that it stands for the whole */
    gh_arena arena;
} owned_result;

static void keep_result(const gh_result *result, void *user)
{
    owned_result *owned = user;
    json_t *json = json_loads(result->json, 0, NULL);
    owned->arena.exhausted |= !json;
    if (json)
        owned->result =
            gh_typed_result(&owned->arena, json, gh_arena_text(&owned->arena, result->json, strlen(result->json)));
    json_decref(json);
}

static bool judge_into(owned_result *owned, const gh_frame *frame, const gh_image *image, const char *const *options,
                       gh_error *err)
{
    gh_run *run = gh_run_create(keep_result, NULL, owned, err);
    bool done = run;
    for (; done && options && *options; options += 2) {
        gh_error cause;
        done = gh_run_set(run, options[0], options[1] ? options[1] : "", &cause);
        if (!done)
            gh_error_set(err, cause.code, (gh_place){cause.file, cause.line, cause.column}, "%.100s: %.900s",
                         options[0], cause.message);
    }
    done = done && gh_run_judge_frame(run, "image", frame, image, err) && gh_run_finish(run, err);
    gh_run_free(run);
    return done && (!owned->arena.exhausted || gh_fail_memory(err));
}

gh_result *gh_judge_pixels(const gh_frame *frame, const gh_image_desc *pixels, const char *const *options,
                           gh_error *err)
{
    owned_result *owned = calloc(1, sizeof *owned);
    if (!owned) {
        gh_fail_memory(err);
        return NULL;
    }
    gh_image *image = gh_image_copy(pixels, err);
    bool done = image && judge_into(owned, frame, image, options, err);
    gh_image_free(image);
    if (done)
        return &owned->result;
    gh_result_free(&owned->result);
    return NULL;
}

void gh_result_free(gh_result *result)
{
    if (result)
        gh_arena_free(&((owned_result *)result)->arena);
    free(result);
}
