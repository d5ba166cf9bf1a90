#include "backends/gl/programs.h"

#include <stdio.h>

static const unsigned char scene_vertex[] = {
#include "backends/scene.vert.glsl.inc"
};
static const unsigned char scene_fragment[] = {
#include "backends/scene.frag.glsl.inc"
};
static const unsigned char depth_fragment[] = {
#include "backends/depth.frag.glsl.inc"
};
static const unsigned char tone_vertex[] = {
#include "backends/tone.vert.glsl.inc"
};
static const unsigned char tone_fragment[] = {
#include "backends/tone.frag.glsl.inc"
};

const shader_pair scene_shaders = {{scene_vertex, sizeof scene_vertex}, {scene_fragment, sizeof scene_fragment}};
const shader_pair depth_shaders = {{scene_vertex, sizeof scene_vertex}, {depth_fragment, sizeof depth_fragment}};
const shader_pair tone_shaders = {{tone_vertex, sizeof tone_vertex}, {tone_fragment, sizeof tone_fragment}};

static void attach(GLuint linked, GLenum stage, shader source, int variant)
{
    char head[64], log[2048];
    snprintf(head, sizeof head, "#version 300 es\n#define VARIANT %d\n", variant);
    GLuint name = glCreateShader(stage);
    glShaderSource(name, 2, (const char *[]){head, source.code}, (GLint[]){-1, (GLint)source.size});
    glCompileShader(name);
    GLint compiled;
    glGetShaderiv(name, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(name, sizeof log, NULL, log);
    if (!compiled)
        fail("a shader does not compile: %s", log);
    glAttachShader(linked, name);
    glDeleteShader(name);
}

static void bind_block(GLuint linked, const char *name, GLuint binding)
{
    GLuint index = glGetUniformBlockIndex(linked, name);
    if (index != GL_INVALID_INDEX)
        glUniformBlockBinding(linked, index, binding);
}

static GLuint link_program(const shader_pair *shaders, int variant)
{
    GLuint linked = glCreateProgram();
    attach(linked, GL_VERTEX_SHADER, shaders->vertex, variant);
    attach(linked, GL_FRAGMENT_SHADER, shaders->fragment, variant);
    glLinkProgram(linked);
    GLint done;
    char log[2048];
    glGetProgramiv(linked, GL_LINK_STATUS, &done);
    glGetProgramInfoLog(linked, sizeof log, NULL, log);
    if (!done)
        fail("the shaders do not link: %s", log);
    bind_block(linked, "SceneLighting", LIGHTING_BLOCK);
    bind_block(linked, "Draw", DRAW_BLOCK);
    bind_block(linked, "Tone", DRAW_BLOCK);
    bind_block(linked, "Lights", LIGHTS_BLOCK);
    bind_block(linked, "Rig", RIG_BLOCK);
    bind_block(linked, "Weathering", WEATHERING_BLOCK);
    glUseProgram(linked);
    static const char *const samplers[FIRST_LIGHT_UNIT + LIGHT_TEXTURES] = {
        "colorMap",         "emissionMap", "normalMap",    "metallicRoughnessMap", "occlusionMap", "specularMap",
        "specularColorMap", "shadowAtlas", "weatherAtlas", "environmentCube",      "skyboxCube",   "reflectanceTable"};
    for (size_t unit = 0; unit < COUNT(samplers); unit++)
        glUniform1i(glGetUniformLocation(linked, samplers[unit]), (GLint)unit);
    return linked;
}

GLuint program_for(program_cache *cache, const shader_pair *shaders, int variant)
{
    EACH (known, *cache)
        if (known->shaders == shaders && known->variant == variant)
            return known->name;
    GLuint name = link_program(shaders, variant);
    PUSH(*cache, (program){shaders, variant, name});
    return name;
}
