/* Bugs to put into a back end on purpose, to learn whether they are caught. Nothing in this folder is for copying.
 *
 * A fault has a strength: at 1 it is the whole bug, and towards 0 it fades away. One that is either there or not fades
 * by touching only that share of the things it could, the smallest on the screen first. */
#ifndef BACKENDS_FAULT_H
#define BACKENDS_FAULT_H

#include "backends/common/device.h"

typedef struct {
    plan *plan;
    gh_shot *shot; /* the plan no longer needs it; NULL for an export */
    float strength;
} victim;

/* Text to replace in the shaders. The new text may use STRENGTH. */
typedef struct {
    const char *old_text, *new_text;
} patch;

/* The stages are in the order that they apply. */
typedef struct {
    const char *name; /* NULL ends a list */
    const char *kind; /* the cause that should be named */
    const char *summary;
    void (*in_shot)(gh_shot *shot, float strength);
    void (*in_plan)(const victim *self);
    patch in_shader;
    void (*in_image)(gh_image *image, float strength);
    bool one_size; /* it has no weaker form */
} fault;

extern const fault lighting_faults[], pbr_faults[], rig_faults[], weather_faults[], drawing_faults[], image_faults[];

/* Not faults, but another engine's deliberate style. */
extern const fault looks[];

/* Calls `change` on the items that are `chosen` and in view: on all at full strength, otherwise on the smallest. */
void change_share(const victim *self, bool (*chosen)(const item *), void (*change)(item *));

/* The same, on one item with its namesakes: the largest at full strength. */
void change_one(const victim *self, bool (*chosen)(const item *), void (*change)(item *, const victim *));

typedef struct {
    bool centroid, half_shading, half_inputs;
} shader_settings;

/* The scene's shaders with two patches, either of which may be empty. Release them with shaders_free. */
shader_pair shaders_patched(patch first, patch second, shader_settings settings);
void shaders_free(shader_pair *self);

/* Each API defines it. It takes over the text; `stage` is "vert" or "frag". */
shader compile_stage(char *text, const char *stage);

#endif
