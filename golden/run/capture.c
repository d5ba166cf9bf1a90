#include "golden/run/capture.h"

#include "base/loose_path.h"
#include "base/names.h"
#include "base/text.h"
#include "golden/run/words.h"
#include "image/image_load.h"

#include <stdio.h>
#include <string.h>

enum { SCENE, SHOT, OUT, EXPORT, SIZE, WIDTH, HEIGHT, SAMPLES, LIST, PLACEHOLDERS };
static const char *const placeholders[PLACEHOLDERS] = {"{scene}", "{shot}",   "{out}",     "{export}", "{size}",
                                                       "{width}", "{height}", "{samples}", "{list}"};

const char *gh_find_image(gh_arena *arena, const char *folder, const char *name, gh_error *err)
{
    const char *usual = gh_path_join_existing(arena, folder, gh_arena_format(arena, "%s.png", name)), *found = NULL;
    const char *parent = gh_path_join_existing(arena, folder, gh_path_folder(arena, name));
    gh_path_list files = {0};
    if (!usual || !parent) {
        gh_fail_memory(err);
        return NULL;
    }
    if (gh_path_is_folder(parent) && !gh_folder_list(arena, parent, &files, err))
        return NULL;
    GH_EACH (file, files) {
        const char *stem = gh_composed(arena, gh_arena_text(arena, *file, (size_t)(gh_path_extension(*file) - *file)));
        if (!stem || strcmp(stem, gh_path_name(name)) != 0 || !gh_is_image_name(*file))
            continue;
        if (found) {
            gh_fail_in(err, found, "and %s are both images of %s; remove the stale one", *file, name);
            return NULL;
        }
        if (!(found = gh_path_join(arena, parent, *file))) {
            gh_fail_memory(err);
            return NULL;
        }
    }
    return found ? found : usual;
}

bool gh_command_has(const gh_path_list *command, const char *placeholder)
{
    GH_EACH (word, *command)
        if (strstr(*word, placeholder))
            return true;
    return false;
}

/* The placeholder that the text begins with, or -1. */
static int placeholder_at(const char *text)
{
    for (int i = 0; i < PLACEHOLDERS; i++)
        if (strncmp(text, placeholders[i], strlen(placeholders[i])) == 0)
            return i;
    return -1;
}

/* Braces round anything but a word, as in JSON or in a script's ${name}, are the command's own. */
static bool check_placeholders(const char *word, gh_error *err)
{
    for (const char *at = word; (at = strchr(at, '{')); at++) {
        size_t letters = strspn(at + 1, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
        if (!letters || at[1 + letters] != '}' || (at > word && at[-1] == '$') || placeholder_at(at) >= 0)
            continue;
        char name[32];
        snprintf(name, sizeof name, "%.*s", (int)letters + 2, at);
        gh_suggestion suggestion = {.wrong = name};
        for (int i = 0; i < PLACEHOLDERS; i++)
            gh_suggestion_offer(&suggestion, placeholders[i]);
        gh_suggestion_report(&suggestion, "placeholder", err);
        return false;
    }
    return true;
}

bool gh_command_read(gh_arena *arena, const char *text, gh_path_list *out, gh_error *err)
{
    gh_path_list words;
    if (!gh_split_words(arena, text, &words, err))
        return false;
    GH_EACH (word, words) {
        if (gh_name_index(*word, GH_NAMES("|", "||", "&&", ";", ">", ">>", "<", "2>&1")) >= 0)
            return gh_fail(err, "has \"%s\", but no shell reads it; put that in a script", *word);
        if (!check_placeholders(*word, err))
            return false;
    }
    bool listed = gh_command_has(&words, placeholders[LIST]);
    for (int i = 0; listed && i < LIST; i++)
        if (gh_command_has(&words, placeholders[i]))
            return gh_fail(err, "has {list}, which is for all shots at once, so it cannot have %s", placeholders[i]);
    if (!listed && !gh_command_has(&words, placeholders[OUT]))
        return gh_fail(err, "has neither {out} nor {list}, so it cannot know where its image belongs");
    *out = words;
    return true;
}

bool gh_capture_name(gh_run *run, const gh_surveyed_shot *shot, gh_arena *arena, gh_capture *out, gh_error *err)
{
    const char *folder = gh_as_operand(arena, gh_run_output_folder(run, err));
    if (!folder)
        return arena->exhausted ? gh_fail_memory(err) : false;
    if (shot)
        *out = (gh_capture){.image = gh_arena_format(arena, "%s/actual/%s.png", folder, shot->name),
                            .log = gh_arena_format(arena, "%s/actual/%s.log", folder, shot->name),
                            .frame = shot->shot ? gh_arena_format(arena, "%s/export/%s", folder, shot->name)
                                                : gh_as_operand(arena, shot->source->path),
                            .exports = shot->shot};
    else
        *out = (gh_capture){.image = gh_path_join(arena, folder, "list.jsonl"),
                            .log = gh_path_join(arena, folder, "list.log")};
    return !arena->exhausted || gh_fail_memory(err);
}

static const char *own_name(const gh_surveyed_shot *shot)
{
    return shot->shot ? shot->shot->name : shot->source->shot;
}

bool gh_capture_prepare(const gh_run *run, const gh_surveyed_shot *shot, const gh_capture *files, gh_error *err)
{
    if (!gh_run_may_write(run, files->image, GH_FILE_IMAGE, err))
        return false;
    gh_os_remove(files->image);
    if (!gh_file_write(files->log, "", 0, GH_WRITE_QUICK, err))
        return false;
    if (!files->exports)
        return true;
    if (!gh_command_has(&run->options.command, placeholders[EXPORT]) &&
        !gh_command_has(&run->options.command, placeholders[LIST]))
        return true;
    gh_frame *frame = gh_frame_create(shot->shot, err);
    bool done = frame && gh_frame_export(frame, files->frame, 0, NULL, err);
    gh_frame_free(frame);
    return done;
}

void gh_capture_list(const gh_surveyed_shot *shot, const gh_capture *files, gh_buffer *out)
{
    gh_target target = shot->target;
    json_t *line = json_pack("{so so so so si si si}", "scene", gh_json_string(shot->source->path), "shot",
                             gh_json_string(own_name(shot)), "export", gh_json_string(files->frame), "out",
                             gh_json_string(files->image), "width", target.width, "height", target.height, "samples",
                             target.samples);
    out->arena->exhausted |= !line;
    if (line)
        gh_json_add_line(out, line);
    gh_buffer_text(out, "\n");
    json_decref(line);
}

/* In one pass, so that a name that looks like a placeholder stays a name. */
static const char *filled(gh_arena *arena, const char *word, const char *const values[PLACEHOLDERS])
{
    gh_buffer out = {.arena = arena};
    for (const char *at = word; *at;) {
        int which = placeholder_at(at);
        if (which >= 0 && values[which]) {
            gh_buffer_text(&out, values[which]);
            at += strlen(placeholders[which]);
        } else {
            gh_buffer_format(&out, "%c", *at++);
        }
    }
    return gh_buffer_string(&out);
}

static bool fail_to_run(const char *program, gh_error *err)
{
    if (errno == GH_UNSAFE_FOR_BATCH)
        return gh_fail_in(err, program, "is a batch file, so no argument may hold a %%, a \" or a line break");
    return gh_fail_errno(err, program, "run");
}

bool gh_capture_run(const gh_run *run, const gh_surveyed_shot *shot, const gh_capture *files, size_t count,
                    gh_process_end *out, gh_error *err)
{
    gh_arena arena = {0};
    const char *values[PLACEHOLDERS] = {[OUT] = files->image, [EXPORT] = files->frame, [LIST] = files->image};
    if (shot) {
        gh_target target = shot->target;
        values[SCENE] = gh_as_operand(&arena, shot->source->path);
        values[SHOT] = own_name(shot);
        values[SIZE] = gh_arena_format(&arena, "%dx%d", target.width, target.height);
        values[WIDTH] = gh_arena_format(&arena, "%d", target.width);
        values[HEIGHT] = gh_arena_format(&arena, "%d", target.height);
        values[SAMPLES] = gh_arena_format(&arena, "%d", target.samples);
    }
    gh_path_list words = {0};
    GH_EACH (word, run->options.command)
        GH_PUSH(&arena, words, filled(&arena, *word, values));
    GH_PUSH(&arena, words, NULL);
    bool done = (!arena.exhausted || gh_fail_memory(err)) &&
                (gh_os_process_run(words.items, files->log, run->options.timeout * (double)count, out) ||
                 fail_to_run(words.items[0], err));
    gh_arena_free(&arena);
    return done;
}

/* The details have the last few lines, and "output" has more, for a report that outlives the log. */
static void add_last_lines(json_t **result, const char *log)
{
    enum { MOST_LINES = 200, TOLD_LINES = 5, TAIL = 16000 };
    char text[TAIL + 1];
    gh_os_file file = gh_os_open(log, GH_OS_READ);
    if (!file)
        return;
    gh_os_status status;
    size_t length = 0;
    if (gh_os_file_status(file, &status))
        gh_os_read_at(file, status.size > TAIL ? status.size - TAIL : 0, text, TAIL, &length);
    gh_os_close(file);
    text[length] = 0;
    size_t start = length;
    for (int breaks = 0; start > 0 && (text[start - 1] != '\n' || ++breaks <= MOST_LINES);)
        start--;
    json_t *lines = json_array();
    for (char *line = text + start, *end; *(line += strspn(line, "\r\n")); line = end) {
        end = line + strcspn(line, "\r\n");
        if (*end)
            *end++ = 0;
        gh_json_append(&lines, gh_json_string(line));
    }
    for (size_t i = 0, count = json_array_size(lines); i < count; i++)
        if (i + TOLD_LINES >= count)
            gh_result_add(result, "details", "output: %.2000s", json_string_value(json_array_get(lines, i)));
    gh_json_set(result, "output", lines);
}

json_t *gh_capture_failure(const char *name, gh_process_end end, const gh_capture *files)
{
    static const char *const endings[] = {"no_image", "exited", "crashed", "timed_out"};
    json_t *result =
        end.ending == GH_CRASHED ? gh_result_make(name, GH_STATUS_FAILED, "the command crashed, with %s", end.cause)
        : end.ending == GH_TIMED_OUT
            ? gh_result_make(name, GH_STATUS_FAILED, "the command timed out, and was killed; --timeout gives it longer")
        : end.ending == GH_ENDED_BADLY
            ? gh_result_make(name, GH_STATUS_FAILED, "the command failed, with exit status %d", end.number)
            : gh_result_make(name, GH_STATUS_MISSING, "the command wrote no image");
    gh_json_set(&result, "capture",
                json_pack("{ss si}", "ending", endings[end.ending], end.ending >= GH_CRASHED ? "signal" : "exit_status",
                          end.number));
    add_last_lines(&result, files->log);
    gh_result_add_path(&result, "log", files->log);
    return result;
}

static void remove_emptied(const char *path, const char *top)
{
    gh_arena arena = {0};
    char *folder = gh_arena_text(&arena, path, strlen(path));
    for (char *slash; folder && (slash = strrchr(folder, '/')) && (size_t)(slash - folder) > strlen(top);) {
        *slash = 0;
        gh_os_remove_folder(folder);
    }
    gh_arena_free(&arena);
}

static void remove_export(const char *folder)
{
    gh_arena arena = {0};
    gh_path_list files = {0};
    gh_folder_list(&arena, folder, &files, NULL);
    GH_EACH (file, files) {
        const char *path = gh_path_join(&arena, folder, *file);
        if (path && gh_os_remove(path))
            remove_emptied(path, folder);
    }
    gh_os_remove_folder(folder);
    gh_arena_free(&arena);
}

void gh_capture_discard(const gh_run *run, const gh_capture *files)
{
    if (run->options.output)
        return;
    gh_os_remove(files->image);
    gh_os_remove(files->log);
    remove_emptied(files->log, run->spare_folder);
    if (files->exports) {
        remove_export(files->frame);
        remove_emptied(files->frame, run->spare_folder);
    }
}
