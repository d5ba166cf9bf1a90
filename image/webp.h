/* Still WebP images, by libwebp, which is an optional part of the build. */
#ifndef GH_IMAGE_WEBP_H
#define GH_IMAGE_WEBP_H

#include "base/file.h"
#include "image/image.h"

gh_image *gh_webp_decode(gh_bytes file, gh_error *err);

#endif
