/* A shot as time passes, and animated PNG files. */
#ifndef GOLDENHOUR_SEQUENCE_H
#define GOLDENHOUR_SEQUENCE_H

#include <goldenhour/render.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Adds to the shot's "seconds" and its "skip". A failure changes nothing. */
GH_API bool gh_shot_advance(gh_shot *shot, double seconds, double hours, gh_error *err);

/* Replays the shot's history now and keeps the result, so that drawing need not. If `earlier` is not NULL, it takes
 * over what that shot kept and goes on from there. The pixels are the same without it. */
GH_API bool gh_shot_carry(gh_shot *shot, gh_shot *earlier, gh_error *err);

/* Frames, compressed and held in memory until they are saved. */
typedef struct gh_animation gh_animation;

/* 0.01 to 240 frames a second. */
GH_API gh_animation *gh_animation_create(double frames_per_second, gh_error *err);
GH_API void gh_animation_free(gh_animation *animation);

/* The frame has 8 or 16 bits, and the first one's size and depth. If that was opaque, so must it be. */
GH_API bool gh_animation_add(gh_animation *animation, const gh_image *frame, gh_error *err);

/* Writes an animated PNG that loops. A failure leaves any older file whole. */
GH_API bool gh_animation_save(gh_animation *animation, const char *path, gh_error *err);

#ifdef __cplusplus
}
#endif
#endif
