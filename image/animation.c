/* Animated PNG. Every frame is whole and replaces the one before; the first is also the still image. */
#include "image/png_write.h"

#include <goldenhour/sequence.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A frame's delay is this over a 16-bit number. */
enum { DELAY_NUMERATOR = 100 };

struct gh_animation {
    gh_arena arena;
    gh_buffer file; /* all but its end */
    size_t control_at;
    uint32_t delay, frames, sequence;
    int width, height;
    gh_pixel_format format;
    size_t channels;
};

gh_animation *gh_animation_create(double frames_per_second, gh_error *err)
{
    if (!(frames_per_second >= 0.01 && frames_per_second <= 240)) {
        gh_fail(err, "%g frames a second were asked for; expected 0.01 to 240", frames_per_second);
        return NULL;
    }
    gh_animation *self = calloc(1, sizeof *self);
    if (!self) {
        gh_fail_memory(err);
        return NULL;
    }
    self->file.arena = &self->arena;
    self->delay = DELAY_NUMERATOR << 16 | (uint32_t)lround(frames_per_second * DELAY_NUMERATOR);
    return self;
}

void gh_animation_free(gh_animation *animation)
{
    if (animation)
        gh_arena_free(&animation->arena);
    free(animation);
}

static void add_animation_control(gh_buffer *out, uint32_t frames)
{
    uint8_t control[8] = {0};
    gh_png_put_u32(control, frames);
    gh_png_add_chunk(out, "acTL", control, sizeof control);
}

static void begin(gh_animation *self, const gh_image *first)
{
    self->width = first->width;
    self->height = first->height;
    self->format = first->format;
    self->channels = gh_image_is_opaque(first) ? 3 : 4;
    self->file.bytes.count = 0;
    gh_png_begin(&self->file, first, self->channels);
    self->control_at = self->file.bytes.count;
    add_animation_control(&self->file, 0);
}

static void add_frame(gh_animation *self, const gh_image *frame)
{
    uint8_t control[26] = {0};
    gh_png_put_u32(control, self->sequence++);
    gh_png_put_u32(control + 4, (uint32_t)self->width);
    gh_png_put_u32(control + 8, (uint32_t)self->height);
    gh_png_put_u32(control + 20, self->delay);
    gh_png_add_chunk(&self->file, "fcTL", control, sizeof control);
    size_t start = gh_png_begin_chunk(&self->file, self->frames ? "fdAT" : "IDAT");
    if (self->frames++)
        gh_png_add_u32(&self->file, self->sequence++);
    gh_png_add_rows(&self->file, frame, self->channels, GH_PNG_FAST);
    gh_png_end_chunk(&self->file, start);
}

bool gh_animation_add(gh_animation *animation, const gh_image *frame, gh_error *err)
{
    if (frame->format == GH_PIXELS_FLOAT)
        return gh_fail(err, "an animated PNG cannot hold floating-point pixels");
    if (!animation->frames)
        begin(animation, frame);
    if (frame->width != animation->width || frame->height != animation->height || frame->format != animation->format)
        return gh_fail(err, "frame %lu has another size or depth than the first", (unsigned long)animation->frames);
    if (animation->channels == 3 && !gh_image_is_opaque(frame))
        return gh_fail(err, "frame %lu has transparency, and the first had none", (unsigned long)animation->frames);

    gh_animation before = *animation;
    add_frame(animation, frame);
    if (animation->file.bytes.count >= GH_MAX_FILE_SIZE) {
        animation->file.bytes.count = before.file.bytes.count;
        animation->frames = before.frames;
        animation->sequence = before.sequence;
        return gh_fail(err, "the animation is over %zu MiB; write numbered files instead", GH_MAX_FILE_SIZE >> 20);
    }
    return !animation->arena.exhausted || gh_fail_memory(err);
}

bool gh_animation_save(gh_animation *animation, const char *path, gh_error *err)
{
    if (!animation->frames)
        return gh_fail_in(err, path, "an animation needs at least one frame");
    gh_buffer *file = &animation->file, control = {.arena = file->arena};
    size_t unfinished = file->bytes.count;
    add_animation_control(&control, animation->frames);
    gh_png_add_chunk(file, "IEND", "", 0);
    if (!file->arena->exhausted)
        memcpy(file->bytes.items + animation->control_at, control.bytes.items, control.bytes.count);
    bool done = gh_file_write_buffer(path, file, GH_WRITE_QUICK, err);
    file->bytes.count = unfinished;
    return done;
}
