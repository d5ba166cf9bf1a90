/* A command line, and the scene, shot and frame that it asks for. */
#ifndef BACKENDS_OPTIONS_H
#define BACKENDS_OPTIONS_H

#include "backends/common/support.h"

typedef struct {
    const char *key, *value;
} setting;

typedef struct {
    const char *scene, *output, *shot;
    LIST(setting) settings; /* every other option, for gh_shot_set */
    bool validate, one_shot;
    int frames;
} options;

/* The words end with NULL, and are changed and borrowed. */
options options_parse(char **words, const char *help);

/* Removes a setting that is the program's own. Returns its last value, or NULL. */
const char *options_take(options *self, const char *key);

/* An export has a frame alone: its scene and its shot are NULL. */
gh_scene *open_scene(const options *self);
const char *first_shot_name(const options *self, const gh_scene *scene);
gh_shot *open_shot(const options *self, const gh_scene *scene, const char *name);
gh_frame *open_frame(const options *self, const gh_shot *shot);

#endif
