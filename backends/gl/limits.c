/* What an OpenGL ES device says of its own precision. */
#include "backends/common/device.h"
#include "backends/gl/context.h"

#include <GLES2/gl2ext.h>
#include <stdio.h>

static void print_sample_counts(void)
{
    GLint counts[8] = {0};
    glGetInternalformativ(GL_RENDERBUFFER, GL_RGBA16F, GL_SAMPLES, COUNT(counts), counts);
    printf("samples: 1");
    for (size_t i = COUNT(counts); i--;)
        if (counts[i] > 1)
            printf(" %d", counts[i]);
    printf("\n");
}

void device_print_limits(const device *self)
{
    (void)self;
    GLint subpixel = 0, texture_side = 0, range[2], medium = 0, high = 0;
    glGetIntegerv(GL_SUBPIXEL_BITS, &subpixel);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &texture_side);
    glGetShaderPrecisionFormat(GL_FRAGMENT_SHADER, GL_MEDIUM_FLOAT, range, &medium);
    glGetShaderPrecisionFormat(GL_FRAGMENT_SHADER, GL_HIGH_FLOAT, range, &high);
    GLfloat anisotropy = 1;
    if (has_extension("GL_EXT_texture_filter_anisotropic"))
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &anisotropy);
    printf("vendor: %s\n", (const char *)glGetString(GL_VENDOR));
    printf("subpixel_bits: %d\nmediump_bits: %d\nhighp_bits: %d\n", subpixel, medium, high);
    printf("texture_side: %d\nanisotropy: %g\n", texture_side, anisotropy);
    print_sample_counts();
}
