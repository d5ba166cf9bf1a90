/* Two image files, or two folders of them. */
#include "golden/run/diff.h"

#include "base/names.h"
#include "base/text.h"
#include "golden/report/escape.h"
#include "image/image_load.h"

#include <string.h>

typedef struct {
    const char *paths[2];
    gh_image *images[2];
    gh_error errors[2];
} loading;

static void load_one(void *context, size_t side, int worker)
{
    (void)worker;
    loading *self = context;
    if (self->paths[side])
        self->images[side] = gh_image_load(self->paths[side], &self->errors[side]);
}

/* The command that would make the actual file the expected one. */
static void add_copy_command(json_t **result, const char *from, const char *to)
{
    if (!gh_name_equal(gh_path_extension(from), gh_path_extension(to)))
        return;
    gh_arena arena = {0};
    gh_buffer command = {.arena = &arena};
    const char *folder = gh_path_folder(&arena, to);
    if (folder && *folder && !gh_path_exists(folder)) {
        gh_buffer_text(&command, "mkdir -p -- ");
        gh_escape_shell(&command, folder);
        gh_buffer_text(&command, " && ");
    }
    gh_buffer_text(&command, "cp -- ");
    gh_escape_shell(&command, from);
    gh_buffer_text(&command, " ");
    gh_escape_shell(&command, to);
    gh_result_add_path(result, "approve", arena.exhausted ? NULL : gh_buffer_string(&command));
    gh_arena_free(&arena);
}

json_t *gh_diff_images(gh_run *run, const gh_pair *pair, gh_error *err)
{
    if (pair->expected && pair->actual)
        return gh_examine(run, pair, err);
    json_t *result =
        gh_result_make(pair->name, GH_STATUS_MISSING,
                       pair->actual ? "it is new: there is no expected image" : "there is no actual image");
    gh_json_set(&result, "change", json_string(pair->actual ? "new" : "deleted"));
    gh_result_add_path(&result, "expected", pair->expected_path);
    gh_result_add_path(&result, "actual", pair->actual_path);
    return gh_with_images(run, pair, result, err);
}

static bool is_float(const gh_image *image)
{
    return image && image->format == GH_PIXELS_FLOAT;
}

static json_t *examine_files(gh_run *run, const gh_pair *pair, gh_error *err)
{
    const gh_image *a = pair->expected, *b = pair->actual;
    if (a && b && is_float(a) != is_float(b)) {
        gh_fail_in(err, is_float(a) ? pair->expected_path : pair->actual_path,
                   "holds floating-point pixels and %s does not, so they cannot be compared",
                   is_float(a) ? pair->actual_path : pair->expected_path);
        return NULL;
    }
    if (is_float(a) || is_float(b))
        return gh_diff_hdr(run, pair, err);
    if (a && b && (a->animated || b->animated))
        return gh_diff_animations(run, pair, err);
    return gh_diff_images(run, pair, err);
}

/* A fault in one of the two files is the pair's result. Any other, such as a full disk, ends the run. */
static bool examine_and_record(gh_run *run, const gh_pair *pair, gh_error *err)
{
    gh_error cause = {0};
    json_t *result = examine_files(run, pair, &cause);
    if (!result && (strcmp(cause.file, pair->expected_path) == 0 || strcmp(cause.file, pair->actual_path) == 0))
        return gh_run_record_error(run, pair->name, &cause, err);
    if (!result) {
        if (err)
            *err = cause;
        return false;
    }
    if (!run->results.single && pair->actual && gh_result_fails(result))
        add_copy_command(&result, pair->actual_path, pair->expected_path);
    return gh_run_record(run, result, err);
}

/* `present` says which of the two files there are. */
static bool diff_pair(gh_run *run, gh_pair pair, const bool present[2], gh_error *err)
{
    if (pair.picture_path && !gh_run_may_write(run, pair.picture_path, GH_FILE_IMAGE, err))
        return false;
    if (!gh_run_pool(run, err))
        return false;
    loading files = {.paths = {present[0] ? pair.expected_path : NULL, present[1] ? pair.actual_path : NULL}};
    gh_pool_run(gh_run_pool_at_hand(run), load_one, &files, 2);
    pair.expected = files.images[0];
    pair.actual = files.images[1];
    const gh_error *unread = &files.errors[!files.errors[0].code];
    bool done = unread->code ? gh_run_record_error(run, pair.name, unread, err) : examine_and_record(run, &pair, err);
    gh_image_free(files.images[0]);
    gh_image_free(files.images[1]);
    return done;
}

/* A file of either folder. */
typedef struct {
    const char *name;
    int side;
} listed;

typedef GH_LIST(listed) listing;

static int compare_stems(const listed *a, const listed *b)
{
    size_t a_length = (size_t)(gh_path_extension(a->name) - a->name),
           b_length = (size_t)(gh_path_extension(b->name) - b->name);
    int order = memcmp(a->name, b->name, a_length < b_length ? a_length : b_length);
    return order ? order : GH_ORDER(a_length, b_length);
}

static int compare_listed(const void *left, const void *right)
{
    const listed *a = left, *b = right;
    int order = compare_stems(a, b);
    order = order ? order : strcmp(a->name, b->name);
    return order ? order : a->side - b->side;
}

static bool list_images(gh_arena *arena, const char *folder, int side, listing *all, gh_error *err)
{
    gh_path_list files;
    if (!gh_folder_list(arena, folder, &files, err))
        return false;
    GH_EACH (file, files)
        if (gh_is_image_name(*file))
            GH_PUSH(arena, *all, (listed){*file, side});
    return !arena->exhausted || gh_fail_memory(err);
}

/* Files pair up by name; or by stem, where that is unambiguous, so that TGA captures meet PNG goldens. */
static bool pairs_with_next(const listing *all, size_t i)
{
    const listed *file = &all->items[i];
    if (i + 1 == all->count || file[0].side == file[1].side || compare_stems(file, file + 1) != 0)
        return false;
    bool alone =
        (i == 0 || compare_stems(file - 1, file) != 0) && (i + 2 == all->count || compare_stems(file, file + 2) != 0);
    return alone || strcmp(file[0].name, file[1].name) == 0;
}

static bool diff_names(gh_run *run, const char *const folders[2], const char *const names[2], gh_error *err)
{
    gh_arena arena = {0};
    gh_pair pair = {.name = names[0] ? names[0] : names[1]};
    pair.expected_path = gh_path_join(&arena, folders[0], pair.name);
    pair.actual_path = gh_path_join(&arena, folders[1], names[1] ? names[1] : pair.name);
    if (run->options.output)
        pair.picture_path = gh_arena_format(&arena, "%s/%s%s", run->options.output, pair.name,
                                            gh_name_equal(gh_path_extension(pair.name), ".png") ? "" : ".png");
    bool done = arena.exhausted ? gh_fail_memory(err) : diff_pair(run, pair, (const bool[]){names[0], names[1]}, err);
    gh_arena_free(&arena);
    return done;
}

static bool diff_folders(gh_run *run, const char *const folders[2], gh_error *err)
{
    gh_arena arena = {0};
    listing all = {0};
    bool done = list_images(&arena, folders[0], 0, &all, err) && list_images(&arena, folders[1], 1, &all, err);
    GH_SORT(all, compare_listed);
    size_t total = 0;
    for (size_t i = 0; i < all.count; i += 1u + pairs_with_next(&all, i))
        total++;
    for (size_t i = 0, number = 0; done && i < all.count; i++, number++) {
        const char *names[2] = {NULL, NULL};
        names[all.items[i].side] = all.items[i].name;
        if (pairs_with_next(&all, i)) {
            i++;
            names[all.items[i].side] = all.items[i].name;
        }
        const char *name = names[0] ? names[0] : names[1];
        const char *composed = gh_composed(&arena, name);
        if (!composed) {
            done = gh_fail_memory(err);
        } else if (gh_run_takes(run, composed)) {
            gh_run_progress(run, number, total, name);
            done = diff_names(run, folders, names, err);
        }
    }
    gh_arena_free(&arena);
    return done;
}

bool gh_run_diff(gh_run *run, const char *expected, const char *actual, gh_error *err)
{
    const char *const paths[2] = {expected, actual};
    if (!gh_run_begin(run, paths, 2, err))
        return false;
    for (int side = 0; side < 2; side++)
        if (!gh_path_exists(paths[side]))
            return gh_fail_errno(err, paths[side], "read");
    bool folders = gh_path_is_folder(expected);
    if (folders != gh_path_is_folder(actual))
        return gh_fail_in(err, paths[folders], "is a file, but %s is a folder; compare two files or two folders",
                          paths[!folders]);
    if (folders)
        return diff_folders(run, paths, err);
    gh_pixel_format format;
    if (run->options.output && !gh_image_format_for(run->options.output, &format, err))
        return false;
    run->results.single = true;
    gh_pair pair = {.name = gh_path_name(actual),
                    .expected_path = expected,
                    .actual_path = actual,
                    .picture_path = run->options.output,
                    .always_picture = true};
    return !gh_run_takes(run, pair.name) || diff_pair(run, pair, (const bool[]){true, true}, err);
}
