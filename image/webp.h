/* Still WebP images, by libwebp, which is an optional part of the build. */
#ifndef GH_IMAGE_WEBP_H
#define GH_IMAGE_WEBP_H

#include "base/file.h"
#include "image/image.h"

bool gh_has_webp(void);

gh_image *gh_webp_decode(gh_bytes file, gh_error *err);

/* Without loss, for an 8-bit image. The notes are not stored. */
bool gh_webp_encode(const gh_image *image, gh_buffer *out, gh_error *err);

#endif
