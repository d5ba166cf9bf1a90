/* The device on OpenGL ES 3.0. */
#include "backends/gl/programs.h"
#include "backends/gl/targets.h"

#include <GLES2/gl2ext.h>
#include <stdlib.h>
#include <string.h>

enum { VERTICES, INDICES, INSTANCES, UNIFORMS, BUFFERS };

static const char *const shader_features[] = {SHADER_FEATURES};

struct device {
    gl_context context;
    const char *features[COUNT(shader_features) + 3];
    program_cache programs;
    GLuint buffers[BUFFERS], scene_layout, empty_layout;

    gh_frame_info info;
    const shader_pair *shaders;
    targets targets;
    LIST(GLuint) textures;
    schedule schedule;
};

/* OpenGL ES promises four samples, but softpipe has one. */
static bool can_multisample(void)
{
    GLint most = 0;
    glGetInternalformativ(GL_RENDERBUFFER, GL_RGBA8, GL_SAMPLES, 1, &most);
    return most >= 4;
}

device *device_create(bool validate)
{
    device *self = allocate(1, sizeof *self);
    self->context = context_open(validate);
    memcpy(self->features, shader_features, sizeof shader_features);
    const char **feature = self->features + COUNT(shader_features);
    if (has_extension("GL_EXT_color_buffer_float") || has_extension("GL_EXT_color_buffer_half_float"))
        *feature++ = "linear_light";
    if (can_multisample())
        *feature = "multisampling";
    glGenBuffers(BUFFERS, self->buffers);
    glGenVertexArrays(1, &self->scene_layout);
    glGenVertexArrays(1, &self->empty_layout);
    glDisable(GL_DITHER);
    return self;
}

void device_free(device *self)
{
    context_close(self->context);
    free(self->programs.items);
    free(self->textures.items);
    schedule_free(&self->schedule);
    free(self);
}

const char *device_api(const device *self)
{
    (void)self;
    return (const char *)glGetString(GL_VERSION);
}

const char *device_name(const device *self)
{
    (void)self;
    return (const char *)glGetString(GL_RENDERER);
}

const char *const *device_features(const device *self)
{
    return self->features;
}

static void upload_level(const texture *source, int level)
{
    gh_image *image = source->levels[level];
    GLenum faces = source->cube ? CUBE_FACES : 1;
    int width = gh_image_width(image), height = gh_image_height(image) / (int)faces;
    size_t face_size = (size_t)width * (size_t)height * (source->half_floats ? 8 : 4);
    for (GLenum face = 0; face < faces; face++)
        glTexSubImage2D(source->cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D, level, 0, 0, width,
                        height, GL_RGBA, source->half_floats ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE,
                        (char *)gh_image_pixels(image) + face * face_size);
}

static GLuint upload_texture(const texture *source)
{
    static const GLint filters[][2] = {{GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
                                       {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
                                       {GL_LINEAR, GL_NEAREST}};
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const gh_texture_info *info = &source->info;
    GLenum kind = source->cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(kind, name);
    glTexStorage2D(kind, info->level_count,
                   source->half_floats ? GL_RGBA16F
                   : info->srgb        ? GL_SRGB8_ALPHA8
                                       : GL_RGBA8,
                   info->width, info->height);
    for (int level = 0; level < info->level_count; level++)
        upload_level(source, level);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, filters[info->filters.mip][info->filters.min]);
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, filters[GH_MIP_NONE][info->filters.mag]);
    if (source->anisotropy > 1 && !has_extension("GL_EXT_texture_filter_anisotropic"))
        fail("the device has no anisotropic filter");
    if (source->anisotropy > 1)
        glTexParameterf(kind, GL_TEXTURE_MAX_ANISOTROPY_EXT, source->anisotropy);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, wraps[info->wrap_u]);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, wraps[info->wrap_v]);
    return name;
}

static void upload_buffer(GLenum use, GLuint name, const void *data, size_t size)
{
    glBindBuffer(use, name);
    glBufferData(use, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

#define UPLOAD_LIST(use, name, list) upload_buffer(use, name, (list).items, (list).count * sizeof *(list).items)

/* OpenGL takes an offset into a buffer as a pointer. */
static const void *buffer_offset(size_t offset)
{
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}

/* OpenGL ES has no first instance, so each batch points the attributes at its own. */
static void point_attributes(const device *self, bool per_instance, size_t first)
{
    size_t stride = per_instance ? sizeof(instance) : sizeof(vertex);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffers[per_instance ? INSTANCES : VERTICES]);
    for (GLuint i = 0; i < ATTRIBUTES; i++)
        if (attributes[i].per_instance == per_instance)
            glVertexAttribPointer(i, (GLint)attributes[i].floats, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                                  buffer_offset(first * stride + attributes[i].offset));
}

void device_load(device *self, const plan *source, batches *work, const shader_pair *shaders)
{
    self->info = source->info;
    self->shaders = shaders;
    schedule_free(&self->schedule);
    self->schedule = work->schedule;
    work->schedule = (schedule){0};
    targets_free(&self->targets);
    self->targets =
        targets_create(&source->info, source->formats, self->schedule.atlas_width, self->schedule.atlas_height);

    glDeleteTextures((GLsizei)self->textures.count, self->textures.items);
    self->textures.count = 0;
    EACH (each, source->textures)
        PUSH(self->textures, upload_texture(each));
    /* These stay bound to their units. */
    for (GLenum i = 0; i < LIGHT_TEXTURES; i++) {
        glActiveTexture(GL_TEXTURE0 + FIRST_LIGHT_UNIT + i);
        PUSH(self->textures, upload_texture(&source->light_textures[i]));
    }
    glActiveTexture(GL_TEXTURE0);

    glBindVertexArray(self->scene_layout);
    UPLOAD_LIST(GL_ARRAY_BUFFER, self->buffers[VERTICES], source->vertices);
    UPLOAD_LIST(GL_ELEMENT_ARRAY_BUFFER, self->buffers[INDICES], source->indices);
    UPLOAD_LIST(GL_ARRAY_BUFFER, self->buffers[INSTANCES], work->instances);
    UPLOAD_LIST(GL_UNIFORM_BUFFER, self->buffers[UNIFORMS], work->uniforms);
    for (GLuint i = 0; i < ATTRIBUTES; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, attributes[i].per_instance);
    }
    point_attributes(self, false, 0);
    check_errors("uploading the frame");
}

static void enable(GLenum capability, bool on)
{
    (on ? glEnable : glDisable)(capability);
}

static void set_state(device *self, const shader_pair *shaders, pipeline_state state)
{
    glUseProgram(program_for(&self->programs, shaders, state.variant));
    enable(GL_DEPTH_TEST, state.tests_depth);
    glDepthMask(state.writes_depth);
    enable(GL_CULL_FACE, state.culls);
    enable(GL_BLEND, state.blend != GH_BLEND_OPAQUE);
    glBlendFunc(GL_SRC_ALPHA, state.blend == GH_BLEND_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
}

static void bind_block(const device *self, GLuint block, uint32_t offset)
{
    glBindBufferRange(GL_UNIFORM_BUFFER, block, self->buffers[UNIFORMS], offset, block_sizes[block]);
}

static void bind_texture(GLenum map, GLuint name)
{
    glActiveTexture(GL_TEXTURE0 + map);
    glBindTexture(GL_TEXTURE_2D, name);
}

/* It changes only what differs from the `last` batch, which may be NULL. */
static void draw_batch(device *self, const shader_pair *shaders, const batch *call, const batch *last)
{
    if (!last || !same_state(last->state, call->state))
        set_state(self, shaders, call->state);
    for (GLuint block = 0; block < BLOCKS; block++)
        if (!last || last->block_offsets[block] != call->block_offsets[block])
            bind_block(self, block, call->block_offsets[block]);
    for (GLenum map = 0; map < MAPS; map++)
        if (!last || last->maps[map] != call->maps[map])
            bind_texture(map, call->maps[map] == GH_NO_TEXTURE ? 0 : self->textures.items[call->maps[map]]);
    point_attributes(self, true, call->first_instance);
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)call->index_count, GL_UNSIGNED_INT,
                            buffer_offset(call->first_index * sizeof(uint32_t)), (GLsizei)call->instance_count);
}

static void draw_shadow_maps(device *self)
{
    const schedule *work = &self->schedule;
    bind_texture(ATLAS_UNIT, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, self->targets.atlas);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    const batch *call = work->caster_calls.items;
    EACH (pass, work->map_passes) {
        glViewport(pass->x, work->atlas_height - pass->y - pass->height, pass->width, pass->height);
        for (size_t i = 0; i < pass->call_count; i++, call++)
            draw_batch(self, &depth_shaders, call, i ? call - 1 : NULL);
    }
    bind_texture(ATLAS_UNIT, self->targets.atlas_depth);
}

/* OpenGL's rows run from the bottom, and the target's alpha is whatever blending left there. */
static void read_back(gh_image *image)
{
    size_t width = (size_t)gh_image_width(image), height = (size_t)gh_image_height(image);
    uint32_t *pixels = gh_image_pixels(image), opaque;
    memcpy(&opaque, (uint8_t[]){0, 0, 0, 255}, sizeof opaque);
    glReadPixels(0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (size_t y = 0; y < (height + 1) / 2; y++) {
        uint32_t *top = pixels + y * width, *bottom = pixels + (height - 1 - y) * width;
        for (size_t x = 0; x < width; x++) {
            uint32_t was_top = top[x];
            top[x] = bottom[x] | opaque;
            bottom[x] = was_top | opaque;
        }
    }
}

void device_draw(device *self, gh_image *image)
{
    const gh_frame_info *info = &self->info;
    const targets *to = &self->targets;
    glBindVertexArray(self->scene_layout);
    if (to->atlas)
        draw_shadow_maps(self);
    if (self->schedule.weather_atlas != GH_NO_TEXTURE)
        bind_texture(WEATHER_UNIT, self->textures.items[self->schedule.weather_atlas]);
    glBindFramebuffer(GL_FRAMEBUFFER, to->scene);
    glViewport(0, 0, info->width, info->height);
    glDepthMask(GL_TRUE);
    glClearColor(info->background[0], info->background[1], info->background[2], 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    EACH (call, self->schedule.calls)
        draw_batch(self, self->shaders, call, call == self->schedule.calls.items ? NULL : call - 1);

    if (info->samples > 1) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->resolved);
        glBlitFramebuffer(0, 0, info->width, info->height, 0, 0, info->width, info->height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, to->shown);
    if (info->linear) {
        set_state(self, &tone_shaders, (pipeline_state){.variant = self->schedule.tone_curve});
        bind_block(self, DRAW_BLOCK, self->schedule.tone_offset);
        bind_texture(COLOR_MAP, to->resolved_color);
        glBindVertexArray(self->empty_layout);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        bind_texture(COLOR_MAP, 0);
    }
    read_back(image);
    check_errors("drawing");
}
