#ifndef GH_IMPORT_TARGET_H
#define GH_IMPORT_TARGET_H

#include "base/json.h"
#include "raster/triangle.h"

/* Reads "size" and "samples", as scenes and exports have them. What is absent stays as it is. */
void gh_read_target(gh_node holder, gh_target *target);

#endif
