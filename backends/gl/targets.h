/* The framebuffers that a frame passes through. */
#ifndef BACKENDS_GL_TARGETS_H
#define BACKENDS_GL_TARGETS_H

#include "backends/common/plan.h"
#include "backends/gl/context.h"

/* The scene is drawn into `scene`, resolved into `resolved`, and tone-mapped into `shown`. A step that a frame does not
 * need has the same framebuffer on both sides. */
typedef struct {
    GLuint scene, resolved, shown;
    GLuint resolved_color, shown_color; /* textures */
    GLuint sampled_color, depth;        /* renderbuffers */
    GLuint atlas, atlas_depth;          /* the shadow maps' framebuffer and texture, or 0 */
} targets;

targets targets_create(const gh_frame_info *info, target_formats formats, int atlas_width, int atlas_height);
void targets_free(targets *self);

#endif
