/* A shot to a frame. */
#ifndef GH_EFFECTS_COMPOSE_H
#define GH_EFFECTS_COMPOSE_H

#include "base/pool.h"
#include "ref/scene/scene.h"

/* Call gh_frame_free even if this fails. */
bool gh_compose_frame(gh_frame *frame, const gh_shot *shot, gh_error *err);

/* The same frame, on the threads of a pool and with one build of the kernels. */
bool gh_compose_frame_with(gh_pool *pool, int simd, gh_frame *frame, const gh_shot *shot, gh_error *err);

/* The same frame, on a renderer's threads. */
bool gh_compose_frame_for(const gh_renderer *renderer, gh_frame *frame, const gh_shot *shot, gh_error *err);

#endif
