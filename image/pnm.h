/* PPM and PGM, as text or binary, at any depth; and PFM. stb_image reads only some of these, and scales none. */
#ifndef GH_IMAGE_PNM_H
#define GH_IMAGE_PNM_H

#include "base/file.h"
#include "image/image.h"

bool gh_is_pnm(gh_bytes file);

/* Errors name no file: the caller knows it. */
gh_image *gh_pnm_decode(gh_bytes file, gh_error *err);

#endif
