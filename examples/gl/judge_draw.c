/* Draws a triangle with OpenGL ES, and has it judged with no file. Any argument puts a bug into the draw. */
#include <EGL/egl.h>
#include <GLES2/gl2.h>
#include <goldenhour/goldenhour.h>
#include <stdio.h>

enum { SIDE = 128 };
static const float vertices[] = {-1, -1, -3, 1, -0.7f, -3, 0, 1, -4};

static void add_shader(GLuint program, GLenum type, const char *source)
{
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static bool draw(float red, unsigned char *pixels)
{
    EGLDisplay display = eglGetPlatformDisplay(0x31DD /* Mesa's surfaceless platform */, NULL, NULL);
    EGLint needs[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_ALPHA_SIZE, 8, EGL_NONE}, found = 0;
    EGLint size[] = {EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE}, version[] = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE};
    EGLConfig config;
    if (!eglInitialize(display, NULL, NULL) || !eglChooseConfig(display, needs, &config, 1, &found) || !found)
        return false;
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, NULL, version));
    GLuint program = glCreateProgram();
    add_shader(program, GL_VERTEX_SHADER, "attribute vec3 p; void main() { gl_Position = vec4(p.xy, 0.0, -p.z); }");
    add_shader(program, GL_FRAGMENT_SHADER, "uniform highp vec4 color; void main() { gl_FragColor = color; }");
    glLinkProgram(program);
    glUseProgram(program);
    glUniform4f(glGetUniformLocation(program, "color"), red, 0.6f, 0.2f, 1);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, vertices);
    glEnableVertexAttribArray(0);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return true;
}

int main(int argc, char *argv[])
{
    gh_frame_builder *builder = gh_frame_begin(&(gh_frame_desc){.width = SIDE, .height = SIDE, .camera.fov = 90});
    const gh_mesh *mesh = gh_frame_add_mesh(builder, &(gh_mesh_desc){.vertex_count = 3, .positions.data = vertices});
    gh_material_desc orange = {.color = {1, 0.6f, 0.2f, 1}, .unlit = true};
    gh_frame_add_draw(builder, &(gh_draw_desc){.name = "triangle", .mesh = mesh, .material = orange});
    gh_error err = {.message = "there is no OpenGL ES"};
    gh_frame *frame = gh_frame_end(builder, &err);
    unsigned char pixels[4 * SIDE * SIDE];
    gh_image_desc image = {.pixels = pixels, .width = SIDE, .height = SIDE, .bottom_up = true};
    gh_result *result = frame && draw(argc > 1 ? 0.9f : 1, pixels) ? gh_judge_pixels(frame, &image, NULL, &err) : NULL;
    printf("%s: %s\n%s", argv[0], result ? result->summary : err.message, result ? result->details : "");
    int status = result ? (int)result->verdict : GH_VERDICT_ERROR;
    gh_result_free(result);
    gh_frame_free(frame);
    return status;
}
