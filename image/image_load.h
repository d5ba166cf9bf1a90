/* Image files that are already in memory. */
#ifndef GH_IMAGE_IMAGE_LOAD_H
#define GH_IMAGE_IMAGE_LOAD_H

#include "base/file.h"
#include "image/image.h"

/* Whatever gh_image_load reads. Errors name no file: the caller knows it. */
gh_image *gh_image_decode(gh_bytes file, gh_error *err);

/* Whether the extension is that of an image format, including those that we cannot read. */
bool gh_is_image_name(const char *path);

#endif
