#include "golden/report/folder.h"

#include "base/folder.h"
#include "base/maths.h"
#include "base/os/wildcards.h"
#include "golden/report/temporary_paths.h"
#include "image/png.h"

/* Within images/. */
#define CAPTURES "to-approve"

static const char *image_path(gh_arena *arena, const char *folder, const char *id, const char *extension)
{
    const char *name = gh_arena_format(arena, "images/%s%s", id, extension);
    return name ? gh_path_join(arena, folder, name) : NULL;
}

/* The list of results shows these, so that it need not unpack every image. */
enum { THUMBNAIL_SIDE = 128 };

/* The mean of a few samples of the area that one pixel of the thumbnail covers. */
static void shrink_pixel(const gh_image *image, gh_image *thumbnail, int x, int y)
{
    enum { TAPS = 4 };
    unsigned sums[4] = {0};
    for (int i = 0; i < TAPS * TAPS; i++) {
        size_t u = (size_t)((TAPS * x + i % TAPS) * image->width / (TAPS * thumbnail->width));
        size_t v = (size_t)((TAPS * y + i / TAPS) * image->height / (TAPS * thumbnail->height));
        for (size_t c = 0; c < 4; c++)
            sums[c] += gh_image_sample(image, 4 * (v * (size_t)image->width + u) + c);
    }
    for (size_t c = 0; c < 4; c++)
        gh_image_set_sample(thumbnail, 4 * (size_t)(y * thumbnail->width + x) + c, sums[c] / (TAPS * TAPS));
}

static bool write_thumbnail(gh_arena *arena, const gh_image *image, const char *path, gh_error *err)
{
    int longest = gh_max_int(gh_max_int(image->width, image->height), THUMBNAIL_SIDE);
    gh_image *thumbnail = gh_image_allocate(gh_max_int(image->width * THUMBNAIL_SIDE / longest, 1),
                                            gh_max_int(image->height * THUMBNAIL_SIDE / longest, 1), GH_PIXELS_8, err);
    if (!thumbnail)
        return false;
    for (int y = 0; y < thumbnail->height; y++)
        for (int x = 0; x < thumbnail->width; x++)
            shrink_pixel(image, thumbnail, x, y);
    gh_buffer png = {.arena = arena};
    bool done =
        gh_png_encode(thumbnail, GH_PNG_FAST, &png, err) && gh_file_write_buffer(path, &png, GH_WRITE_QUICK, err);
    gh_image_free(thumbnail);
    return done;
}

bool gh_report_add_pack(const char *folder, const gh_pack_contents *contents, gh_pool *pool, json_t **result,
                        gh_error *err)
{
    gh_arena arena = {0};
    gh_buffer script = {.arena = &arena};
    gh_json_set(result, "images", gh_write_pack(contents, pool, &script));
    gh_digest id = gh_digest_bytes(script.bytes.items, script.bytes.count);
    gh_json_set(result, "pack", json_string(id.hex));
    const gh_image *shown = contents->actual ? contents->actual : contents->expected;
    bool done = gh_file_write_buffer(image_path(&arena, folder, id.hex, ".js"), &script, GH_WRITE_QUICK, err) &&
                write_thumbnail(&arena, shown, image_path(&arena, folder, id.hex, ".png"), err);
    gh_arena_free(&arena);
    return done;
}

static bool copy_file(gh_arena *arena, const char *source, const char *target, gh_error *err)
{
    gh_bytes file;
    if (!source || !target)
        return gh_fail_memory(err);
    return gh_paths_are_same(source, target) || (gh_file_read(arena, source, &file, err) &&
                                                 gh_file_write(target, file.data, file.size, GH_WRITE_QUICK, err));
}

bool gh_report_copy_pack(const char *folder, const char *from, const char *id, bool *found, gh_error *err)
{
    static const char *const extensions[] = {".js", ".png"};
    gh_arena arena = {0};
    bool done = *found = true;
    for (size_t i = 0; i < GH_COUNT(extensions) && done && *found; i++) {
        const char *source = image_path(&arena, from, id, extensions[i]);
        *found = !source || gh_path_exists(source);
        done = !*found || copy_file(&arena, source, image_path(&arena, folder, id, extensions[i]), err);
    }
    gh_arena_free(&arena);
    return done;
}

const char *gh_report_captures_folder(gh_arena *arena, const char *folder)
{
    return gh_path_join(arena, folder, "images/" CAPTURES);
}

const char *gh_report_capture_path(gh_arena *arena, const char *folder, const char *name)
{
    const char *within = gh_arena_format(arena, CAPTURES "/%s", name);
    return within ? image_path(arena, folder, within, ".png") : NULL;
}

bool gh_is_captures_folder(const char *path)
{
    return gh_wildcard_match("*images/" CAPTURES, path);
}

bool gh_report_keep_capture(const char *folder, const char *name, const char *path, gh_error *err)
{
    gh_arena arena = {0};
    bool done = copy_file(&arena, path, gh_report_capture_path(&arena, folder, name), err);
    gh_arena_free(&arena);
    return done;
}

const char *const gh_report_image_names[] = {"expected", "actual", "difference", "flip", NULL};

bool gh_report_pack_loose_images(const char *folder, const char *from, gh_pool *pool, json_t **result, bool *found,
                                 gh_error *err)
{
    gh_arena arena = {0};
    gh_image *images[GH_COUNT(gh_report_image_names) - 1] = {0};
    bool done = *found = true;
    for (size_t i = 0; gh_report_image_names[i] && done && *found; i++) {
        const char *id = gh_result_text(json_object_get(*result, "images"), gh_report_image_names[i]);
        const char *path = image_path(&arena, from, id, ".png");
        if (!path)
            done = gh_fail_memory(err);
        else if (*id && (*found = gh_path_exists(path)))
            done = (images[i] = gh_image_load_still(path, err));
    }
    gh_pack_contents contents = {
        .expected = images[0], .actual = images[1], .difference_picture = images[2], .flip_picture = images[3]};
    *found = *found && (contents.expected || contents.actual);
    done = done && (!*found || gh_report_add_pack(folder, &contents, pool, result, err));
    for (size_t i = 0; gh_report_image_names[i]; i++)
        gh_image_free(images[i]);
    gh_arena_free(&arena);
    return done;
}

/* By their paths from images/, without the extension. */
static json_t *files_in_use(const gh_results *results, gh_arena *arena)
{
    json_t *used = json_object();
    GH_EACH (record, results->records) {
        json_t *result = gh_kept_result_open(record, &(gh_buffer){.arena = arena}), *id;
        const char *name;
        /* A merge may write into the folder of 0.1.0's shards, whose files these name. */
        json_object_foreach (json_object_get(result, "images"), name, id)
            gh_json_set(&used, json_string_value(id), json_true());
        gh_json_set(&used, gh_result_text(result, "pack"), json_true());
        const char *shot = gh_result_text(json_object_get(result, "approval"), "shot");
        const char *capture = *shot ? gh_arena_format(arena, CAPTURES "/%s", shot) : NULL;
        if (capture)
            gh_json_set(&used, capture, json_true());
        json_decref(result);
    }
    return used;
}

/* Removes an earlier run's images, and only files named as ours are. */
static void remove_unused_images(gh_arena *arena, const char *folder, const gh_results *results)
{
    const char *images = gh_path_join(arena, folder, "images");
    gh_path_list files = {0};
    if (!images || !gh_path_is_folder(images) || !gh_folder_list(arena, images, &files, NULL))
        return;
    json_t *used = files_in_use(results, arena);
    GH_EACH (file, files) {
        bool ours =
            gh_is_digest(*file, ".png") || gh_is_digest(*file, ".js") || gh_wildcard_match(CAPTURES "/*.png", *file);
        if (!ours || !used || json_object_getn(used, *file, (size_t)(gh_path_extension(*file) - *file)))
            continue;
        const char *path = gh_path_join(arena, images, *file);
        if (!arena->exhausted)
            gh_os_remove(path);
    }
    json_decref(used);
}

const char *gh_report_results_path(gh_arena *arena, const char *folder, gh_shard shard)
{
    const char *name =
        shard.count ? gh_arena_format(arena, "results-%d-of-%d.json", shard.index, shard.count) : "results.json";
    return name ? gh_path_join(arena, folder, name) : NULL;
}

bool gh_report_write(const char *folder, const gh_results *results, gh_error *err)
{
    gh_arena arena = {0};
    gh_buffer json = {.arena = &arena}, page = {.arena = &arena};
    gh_shard shard = results->shard;

    gh_results lasting = gh_without_temporary_paths(results, &arena);
    gh_write_json(&lasting, &json);
    gh_write_page(&lasting, &page);
    bool done = gh_file_write_buffer(gh_report_results_path(&arena, folder, shard), &json, GH_WRITE_QUICK, err) &&
                gh_file_write_buffer(gh_path_join(&arena, folder, "index.html"), &page, GH_WRITE_QUICK, err);
    if (done && !shard.count)
        remove_unused_images(&arena, folder, results);
    gh_arena_free(&arena);
    return done;
}

bool gh_is_results_file(const char *name, bool of_shard)
{
    return gh_wildcard_match(of_shard ? "results-*-of-*.json" : "results.json", name);
}
