#include "backends/gl/targets.h"

static GLuint bind_new_framebuffer(void)
{
    GLuint name;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    return name;
}

static GLuint attach_texture(int width, int height, GLenum attachment, GLenum format)
{
    GLint largest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (width > largest || height > largest)
        fail("a target is %dx%d, and the device draws at most %d a side", width, height, largest);
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, name, 0);
    return name;
}

static GLuint attach_renderbuffer(const gh_frame_info *info, GLenum attachment, GLenum format)
{
    GLuint name;
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    /* OpenGL would round a count up to one that it has. */
    GLint counts[8] = {0};
    bool offered = info->samples == 1;
    glGetInternalformativ(GL_RENDERBUFFER, format, GL_SAMPLES, COUNT(counts), counts);
    for (size_t i = 0; i < COUNT(counts); i++)
        offered |= counts[i] == info->samples;
    if (!offered)
        fail("the device cannot draw with %d samples", info->samples);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, info->samples > 1 ? info->samples : 0, format, info->width,
                                     info->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
    return name;
}

targets targets_create(const gh_frame_info *info, target_formats formats, int atlas_width, int atlas_height)
{
    static const GLenum linear_formats[] = {GL_RGBA16F, GL_SRGB8_ALPHA8, GL_RGB10_A2, GL_R11F_G11F_B10F};
    targets self = {0};
    if (atlas_width) {
        self.atlas = bind_new_framebuffer();
        self.atlas_depth = attach_texture(atlas_width, atlas_height, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
    }
    self.scene = self.resolved = self.shown = bind_new_framebuffer();
    self.shown_color = attach_texture(info->width, info->height, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    if (info->linear) {
        self.scene = self.resolved = bind_new_framebuffer();
        self.resolved_color =
            attach_texture(info->width, info->height, GL_COLOR_ATTACHMENT0, linear_formats[formats.color]);
    }
    if (info->samples > 1) {
        self.scene = bind_new_framebuffer();
        self.sampled_color =
            attach_renderbuffer(info, GL_COLOR_ATTACHMENT0, info->linear ? linear_formats[formats.color] : GL_RGBA8);
    }
    self.depth = attach_renderbuffer(info, GL_DEPTH_ATTACHMENT,
                                     formats.short_depth ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT24);
    check_errors("making the targets");
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        fail("the device cannot draw into a %s target with %d samples", info->linear ? "linear" : "8-bit",
             info->samples);
    return self;
}

void targets_free(targets *self)
{
    glDeleteFramebuffers(4, (GLuint[]){self->atlas, self->scene, self->resolved, self->shown});
    glDeleteTextures(3, (GLuint[]){self->atlas_depth, self->resolved_color, self->shown_color});
    glDeleteRenderbuffers(2, (GLuint[]){self->sampled_color, self->depth});
    *self = (targets){0};
}
