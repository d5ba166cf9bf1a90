/* Environment codes, which a server sends in message 0xEA60. */
#ifndef GH_WORLD_CODES_H
#define GH_WORLD_CODES_H

#include "ref/world/sky.h"

#include <stdint.h>

/* 0, which ends a forced fog, and the codes that force one. */
bool gh_is_fog_code(uint32_t code);

/* The sound that a code asks for, or NULL. */
const char *gh_code_cue(uint32_t code);

/* The sun is left as it is. */
gh_lighting gh_force_fog(gh_lighting lighting, uint32_t code, double weight, bool linear);

#endif
