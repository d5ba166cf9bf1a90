/* Shader programs, each compiled once for each variant that is used. */
#ifndef BACKENDS_GL_PROGRAMS_H
#define BACKENDS_GL_PROGRAMS_H

#include "backends/common/device.h"
#include "backends/gl/context.h"

/* Texture units go to the maps of a draw first. */
enum { ATLAS_UNIT = MAPS, WEATHER_UNIT, FIRST_LIGHT_UNIT };

typedef struct {
    const shader_pair *shaders;
    int variant;
    GLuint name;
} program;

typedef LIST(program) program_cache;

GLuint program_for(program_cache *cache, const shader_pair *shaders, int variant);

#endif
