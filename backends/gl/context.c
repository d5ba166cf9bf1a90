#include "backends/gl/context.h"

#include "backends/common/support.h"

#include <EGL/eglext.h>
#include <GLES2/gl2ext.h>
#include <string.h>

/* Mesa's platform without windows, or else the first device, which is how other vendors offer the same. */
static EGLDisplay open_display(void)
{
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (display && eglInitialize(display, NULL, NULL))
        return display;
    PFNEGLQUERYDEVICESEXTPROC query_devices = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT first;
    EGLint count = 0;
    display = query_devices && query_devices(1, &first, &count) && count
                  ? eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, first, NULL)
                  : EGL_NO_DISPLAY;
    if (!display || !eglInitialize(display, NULL, NULL))
        fail("EGL has no driver that works without a window (error 0x%x)", (unsigned)eglGetError());
    return display;
}

static void GL_APIENTRY on_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                   const GLchar *message, const void *user)
{
    (void)source, (void)id, (void)severity, (void)length, (void)user;
    if (type == GL_DEBUG_TYPE_ERROR_KHR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR_KHR)
        fail("validation: %s", message);
}

gl_context context_open(bool validate)
{
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_FLAGS_KHR,
                             validate ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0, EGL_NONE};
    gl_context self = {.display = open_display()};
    self.context = eglCreateContext(self.display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    if (!self.context || !eglMakeCurrent(self.display, EGL_NO_SURFACE, EGL_NO_SURFACE, self.context))
        fail("cannot make an OpenGL ES 3 context (EGL error 0x%x)", (unsigned)eglGetError());
    if (validate) {
        if (!has_extension("GL_KHR_debug"))
            fail("--validate needs GL_KHR_debug, which the driver lacks");
        ((PFNGLDEBUGMESSAGECALLBACKKHRPROC)eglGetProcAddress("glDebugMessageCallbackKHR"))(on_message, NULL);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS_KHR);
    }
    return self;
}

void context_close(gl_context self)
{
    eglMakeCurrent(self.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(self.display, self.context);
    eglTerminate(self.display);
}

bool has_extension(const char *name)
{
    GLint count;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++)
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, i), name) == 0)
            return true;
    return false;
}

void check_errors(const char *doing)
{
    GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY)
        fail("the device ran out of memory while %s", doing);
    if (error != GL_NO_ERROR)
        fail("OpenGL error 0x%x while %s", error, doing);
}
