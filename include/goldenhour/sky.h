/* A shot's physical sky in real units, as it would be with no cloud. docs/sky.md describes it. Both functions fail for
 * a shot whose sky has no atmosphere. The scene "builtin:earth.json" has the Earth's. */
#ifndef GOLDENHOUR_SKY_H
#define GOLDENHOUR_SKY_H

#include <goldenhour/render.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The places of the sun and the moon, and the light from them. `looks` has a heading and a pitch, in degrees, for each
 * direction whose luminance is wanted. The fields for those are "luminance.0" and so on, in cd/m². */
GH_API gh_fields *gh_shot_sky(const gh_shot *shot, const double *looks, size_t look_count, gh_error *err);

/* An equirectangular image of floats, in linear sRGB and cd/m². Its left edge is west, and its middle is east. With
 * `discs`, all the light of the sun and of the moon is added to the pixel that each one's centre is in. */
GH_API gh_image *gh_shot_sky_panorama(const gh_shot *shot, int width, int height, bool discs, gh_error *err);

#ifdef __cplusplus
}
#endif
#endif
