/* Lossless compression of one channel of an image. page/pack.js has the decoder, which must agree bit for bit.
 *
 * PNG's deflate takes a third more room, which a pair of images and its ranges cannot spare. Here each sample is
 * predicted, and its residual goes through an adaptive binary range coder whose context is the residuals around it. */
#ifndef GH_GOLDEN_REPORT_PLANE_CODER_H
#define GH_GOLDEN_REPORT_PLANE_CODER_H

#include "base/buffer.h"

#include <stdint.h>

typedef struct {
    size_t width, height;
    const uint8_t *samples;
    const uint8_t *base; /* the same channel of a similar image, or NULL */
    uint8_t *residuals;  /* comes with those of the channel before, or zeros, and is left with this channel's */
} gh_plane;

/* Running out of memory shows in the buffer's arena. */
void gh_encode_plane(const gh_plane *plane, gh_buffer *out);

#endif
