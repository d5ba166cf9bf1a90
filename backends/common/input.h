/* The scene or export that a command line names, opened with the code in cli/. These functions exit on errors. */
#ifndef BACKENDS_INPUT_H
#define BACKENDS_INPUT_H

#include "backends/common/support.h"
#include "cli/cli.h"

extern const option device_options[];

/* An export has a frame alone: its scene and its shot are NULL. */
gh_scene *input_scene(const arguments *args);
gh_shot *input_shot(const arguments *args, const gh_scene *scene, const char *name);
gh_frame *input_frame(const arguments *args, const gh_shot *shot);

#endif
