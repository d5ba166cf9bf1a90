/* An OpenGL ES 3 context with no window. */
#ifndef BACKENDS_GL_CONTEXT_H
#define BACKENDS_GL_CONTEXT_H

#include <EGL/egl.h>
#include <GLES3/gl3.h>
#include <stdbool.h>

typedef struct {
    EGLDisplay display;
    EGLContext context;
} gl_context;

/* It is current on this thread until it is closed. */
gl_context context_open(bool validate);
void context_close(gl_context self);

bool has_extension(const char *name);

/* Fails if OpenGL has recorded an error. */
void check_errors(const char *doing);

#endif
