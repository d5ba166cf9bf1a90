/* What particular drivers do that the verifier must allow for. Nothing below this folder knows a driver's name. */
#ifndef GH_VERIFY_DRIVERS_H
#define GH_VERIFY_DRIVERS_H

#include "raster/skew.h"

typedef struct {
    const char *name;
    /* Where its samples lie: when rows run down as in Vulkan, and when they run up as in OpenGL. */
    const gh_sample_pattern *patterns[2];
    float crossing_error; /* where two surfaces cross, their depths may be off by this many times the usual */
    float lone_levels;    /* how far beyond its limits one pixel may lie, where those have no width */
    bool has_slivers;     /* its outliers are as many in a small image as in a large one */
} gh_driver;

enum { GH_DRIVER_USUAL, GH_DRIVER_SWIFTSHADER, GH_DRIVERS };
extern const gh_driver gh_drivers[GH_DRIVERS];

/* The driver whose pattern this is. */
const gh_driver *gh_driver_with(const gh_sample_pattern *pattern);

/* SwiftShader interpolates between vertices that it has snapped to 1/16 pixel and not yet clipped. The second rule
 * rounds the other way where a vertex is too near halfway for single precision to tell. */
extern gh_snap_rule *const gh_swiftshader_snapping[2];

/* llvmpipe and lavapipe in Mesa 22 shade two 2x2 quads side by side. Where their anisotropic filter gives the two
 * different mip levels, the second quad reads the wrong place. These are its columns, among eight. */
enum { GH_LLVMPIPE_MISREAD_COLUMNS = 0xcc };

#endif
