/* The frame's fields as tables, for code that treats them all alike. The keys are those of frame.json. */
#ifndef GH_FRAME_FIELDS_H
#define GH_FRAME_FIELDS_H

#include "ref/frame/frame.h"

/* The first four are of gh_frame, and the others of the structs that they are named for. */
extern const gh_frame_field gh_frame_fields[], gh_tone_fields[], gh_camera_fields[], gh_lighting_fields[];
extern const gh_frame_field gh_light_fields[], gh_draw_fields[], gh_instance_fields[];
extern const gh_frame_field gh_shadow_fields[], gh_shadow_map_fields[], gh_placed_map_fields[],
    gh_texture_view_fields[];

/* Fails on the first number that is out of its range, with the field's key. */
bool gh_check_fields(const gh_frame_field *fields, const void *object, gh_error *err);

#endif
