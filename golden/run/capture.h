/* Getting an engine's picture of a shot: from a folder, or by running the engine. */
#ifndef GH_GOLDEN_CAPTURE_H
#define GH_GOLDEN_CAPTURE_H

#include "base/os/process.h"
#include "golden/run/survey.h"

/* Where a folder has a shot's image, in any format that we read; or, if it has none, where a PNG would be. Two images
 * of one shot are an error, since either may be stale. */
const char *gh_find_image(gh_arena *arena, const char *folder, const char *name, gh_error *err);

/* Splits the command, and checks its placeholders. */
bool gh_command_read(gh_arena *arena, const char *text, gh_path_list *out, gh_error *err);

bool gh_command_has(const gh_path_list *command, const char *placeholder);

/* The files of one capture, in the run's output folder. */
typedef struct {
    const char *image, *log;
    const char *frame; /* the export */
    bool exports;      /* the run writes that export, which is otherwise the user's own */
} gh_capture;

/* Names them for a shot, or for NULL just the log of a run over all shots. */
bool gh_capture_name(gh_run *run, const gh_surveyed_shot *shot, gh_arena *arena, gh_capture *out, gh_error *err);

/* Removes any older image, and writes the export if the command can read it. */
bool gh_capture_prepare(const gh_run *run, const gh_surveyed_shot *shot, const gh_capture *files, gh_error *err);

/* The shot's line of a list. */
void gh_capture_list(const gh_surveyed_shot *shot, const gh_capture *files, gh_buffer *out);

/* Runs the command for one shot, or for NULL on the list of `count` shots at `files->image`. */
bool gh_capture_run(const gh_run *run, const gh_surveyed_shot *shot, const gh_capture *files, size_t count,
                    gh_process_end *out, gh_error *err);

/* The result for a command that failed, or that left no image. */
json_t *gh_capture_failure(const char *name, gh_process_end end, const gh_capture *files);

/* Removes the files, and the folders that this empties. */
void gh_capture_discard(const gh_run *run, const gh_capture *files);

#endif
