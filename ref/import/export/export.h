/* A published frame as the two files of docs/export.md. Running out of memory shows in the buffer's arena. */
#ifndef GH_IMPORT_EXPORT_EXPORT_H
#define GH_IMPORT_EXPORT_EXPORT_H

#include "base/buffer.h"
#include "base/json_write.h"
#include "ref/frame/description.h"

#define GH_EXPORT_MODEL "frame.glb"
#define GH_EXPORT_DEPTH_FILE "depth.pfm"
#define GH_EXPORT_IDS_FILE "ids.png"

/* Node 0 turns the axes, so instance i is node 1 + i. */
enum { GH_FIRST_INSTANCE_NODE = 1 };

/* `maps` has the names of the images' files, by gh_cube_use. */
void gh_write_frame_json(const gh_frame *frame, unsigned images, const char *const maps[2], gh_buffer *out);
bool gh_write_frame_glb(const gh_frame *frame, gh_buffer *out, gh_error *err);

/* Appends floats or 32-bit integers, little-endian. */
void gh_add_words(gh_buffer *out, const void *words, size_t count);

static inline double gh_field_of_view(const gh_frame *frame)
{
    return 2 * gh_heading_of(frame->target.height / 2.0, frame->eye.focal_length);
}

/* JSON's null for a frame without it. */
json_t *gh_weathering_json(const gh_frame *frame);

#endif
