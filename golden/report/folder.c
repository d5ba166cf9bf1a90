#include "golden/report/folder.h"

#include "base/folder.h"
#include "base/os/wildcards.h"
#include "image/png.h"

static const char *image_path(gh_arena *arena, const char *folder, const char *id, const char *extension)
{
    const char *name = gh_arena_format(arena, "images/%s%s", id, extension);
    return name ? gh_path_join(arena, folder, name) : NULL;
}

static void add_base64(gh_buffer *out, const uint8_t *data, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t left = size - at;
        uint32_t bits =
            (uint32_t)data[at] << 16 | (left > 1 ? (uint32_t)data[at + 1] << 8 : 0) | (left > 2 ? data[at + 2] : 0);
        char group[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i < 4 && i <= left; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        gh_buffer_add(out, group, sizeof group);
    }
}

bool gh_report_add_image(const char *folder, const gh_image *image, bool readable, gh_digest *id, gh_error *err)
{
    gh_arena arena = {0};
    gh_buffer png = {.arena = &arena}, script = {.arena = &arena};
    *id = gh_digest_pixels(image);
    bool done = gh_png_encode(image, GH_PNG_FAST, &png, err) &&
                gh_file_write_buffer(image_path(&arena, folder, id->hex, ".png"), &png, GH_WRITE_QUICK, err);
    if (done && readable) {
        gh_buffer_format(&script, "receivePng(\"%s\", \"", id->hex);
        add_base64(&script, (const uint8_t *)png.bytes.items, png.bytes.count);
        gh_buffer_text(&script, "\");\n");
        done = gh_file_write_buffer(image_path(&arena, folder, id->hex, ".js"), &script, GH_WRITE_QUICK, err);
    }
    gh_arena_free(&arena);
    return done;
}

bool gh_report_copy_image(const char *folder, const char *from, const char *id, bool *found, gh_error *err)
{
    static const char *const extensions[] = {".js", ".png"};
    gh_arena arena = {0};
    bool done = true;
    for (size_t i = 0; i < GH_COUNT(extensions) && done; i++) {
        const char *source = image_path(&arena, from, id, extensions[i]),
                   *target = image_path(&arena, folder, id, extensions[i]);
        gh_bytes file;
        if (!source || !target)
            done = gh_fail_memory(err);
        else if ((*found = gh_path_exists(source)) && !gh_paths_are_same(source, target))
            done = gh_file_read(&arena, source, &file, err) &&
                   gh_file_write(target, file.data, file.size, GH_WRITE_QUICK, err);
    }
    gh_arena_free(&arena);
    return done;
}

static json_t *images_in_use(const gh_results *results, gh_buffer *errors)
{
    json_t *used = json_object();
    GH_EACH (record, results->records) {
        json_t *result = gh_kept_result_open(record, errors), *id;
        const char *role;
        json_object_foreach (json_object_get(result, "images"), role, id)
            gh_json_set(&used, json_string_value(id), json_true());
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
    json_t *used = images_in_use(results, &(gh_buffer){.arena = arena});
    GH_EACH (file, files) {
        bool ours = gh_is_digest(*file, ".png") || gh_is_digest(*file, ".js");
        const char *path = ours && used && !json_object_getn(used, *file, GH_DIGEST_LENGTH)
                               ? gh_path_join(arena, images, *file)
                               : NULL;
        if (path && !arena->exhausted)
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

    gh_write_json(results, &json);
    gh_write_page(results, &page);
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
