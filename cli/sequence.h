/* The part of render that draws sequences. Functions that return an int give an exit status, and print why. */
#ifndef GH_CLI_SEQUENCE_H
#define GH_CLI_SEQUENCE_H

#include "cli/cli.h"

extern const option sequence_options[];

typedef struct {
    int frames; /* 0 for a still */
    double rate, hours;
} sequence;

int read_sequence(const arguments *args, sequence *out);

/* A file name with a number in it. */
typedef struct {
    const char *before;
    int before_length, digits;
    const char *after;
} numbering;

/* Looks for %d, or such as %04d, in the file's own name. */
bool find_numbering(const char *path, numbering *out);
bool names_an_animation(const char *path);

typedef struct {
    const arguments *args;
    sequence sequence;
    gh_renderer *renderer;
    gh_pixel_format format;
    const gh_scene *scene;
    const char *shot_name;
} sequence_job;

int draw_numbered(const sequence_job *job, numbering names);
int draw_animation(const sequence_job *job, const char *path);

#endif
