/* libpng knows only still images, so each frame is wrapped as one for it, and composited here. */
#include "image/apng_read.h"

#include <stdio.h>

enum { DISPOSE_NONE, DISPOSE_BACKGROUND, DISPOSE_PREVIOUS };
enum { BLEND_SOURCE, BLEND_OVER };
enum { ANIMATION_CONTROL_SIZE = 8, FRAME_CONTROL_SIZE = 26, SEQUENCE_SIZE = 4, HEADER_SIZE = 13 };

static bool damaged(const gh_apng *self, const char *cause, gh_error *err)
{
    return gh_fail_in(err, self->path, "is a damaged animated PNG: %s", cause);
}

static bool add_frame(gh_apng *self, gh_png_chunk control, bool is_default, gh_error *err)
{
    const uint8_t *at = control.data.data;
    uint64_t width = gh_png_u32_at(at + 4), height = gh_png_u32_at(at + 8);
    uint64_t x = gh_png_u32_at(at + 12), y = gh_png_u32_at(at + 16);
    uint64_t full_width = (uint64_t)self->default_image->width, full_height = (uint64_t)self->default_image->height;
    if (!width || !height || x + width > full_width || y + height > full_height ||
        (is_default && (self->frames.count || width * height != full_width * full_height)))
        return damaged(self, "a frame does not fit the image", err);
    if (at[24] > DISPOSE_PREVIOUS || at[25] > BLEND_OVER)
        return damaged(self, "a frame has an unknown dispose or blend operation", err);
    uint32_t delay = gh_png_u32_at(at + 20);
    gh_apng_frame frame = {.x = (int)x,
                           .y = (int)y,
                           .width = (int)width,
                           .height = (int)height,
                           .delay_numerator = delay >> 16,
                           .delay_denominator = delay & 0xffff ? delay & 0xffff : 100,
                           .dispose_op = at[24],
                           .blend_op = at[25],
                           .control = control};
    return GH_PUSH(&self->arena, self->frames, frame) || gh_fail_memory(err);
}

static bool list_frames(gh_apng *self, gh_error *err)
{
    uint32_t declared = 0, sequence = 0;
    bool past_default = false;
    for (gh_png_chunk chunk = {0}; gh_png_next_chunk(self->file, &chunk) && !gh_png_chunk_is(&chunk, "IEND");) {
        bool is_animation = gh_png_chunk_is(&chunk, "acTL"), is_frame = gh_png_chunk_is(&chunk, "fcTL");
        if (gh_png_chunk_is(&chunk, "IDAT")) {
            past_default = true;
            self->hides_default = !self->frames.count;
        }
        if (!is_animation && !is_frame && !gh_png_chunk_is(&chunk, "fdAT"))
            continue;
        size_t least = is_animation ? ANIMATION_CONTROL_SIZE : is_frame ? FRAME_CONTROL_SIZE : SEQUENCE_SIZE;
        if (chunk.data.size < least || !gh_png_chunk_is_sound(&chunk))
            return damaged(self, "a chunk is too short, or fails its checksum", err);
        if (is_animation) {
            declared = gh_png_u32_at(chunk.data.data);
            self->plays = gh_png_u32_at(chunk.data.data + 4);
        } else if (gh_png_u32_at(chunk.data.data) != sequence++) {
            return damaged(self, "its chunks are out of order", err);
        } else if (is_frame && !add_frame(self, chunk, !past_default, err)) {
            return false;
        }
    }
    return (declared && declared == self->frames.count) || damaged(self, "it miscounts its frames", err);
}

bool gh_apng_open(gh_apng *self, const char *path, const gh_image *default_image, gh_error *err)
{
    *self = (gh_apng){.path = path, .default_image = default_image};
    self->canvas = gh_image_create(default_image->width, default_image->height, default_image->format, err);
    if (!self->canvas)
        return false;
    if (default_image->animated)
        return gh_file_read(&self->arena, path, &self->file, err) && list_frames(self, err);
    gh_apng_frame whole = {.width = default_image->width, .height = default_image->height};
    return GH_PUSH(&self->arena, self->frames, whole) || gh_fail_memory(err);
}

void gh_apng_close(gh_apng *self)
{
    gh_image_free(self->canvas);
    gh_arena_free(&self->arena);
}

static void wrap_as_still(const gh_apng *self, const gh_apng_frame *frame, gh_buffer *out)
{
    gh_buffer_text(out, GH_PNG_SIGNATURE);
    for (gh_png_chunk chunk = {0}; gh_png_next_chunk(self->file, &chunk) && !gh_png_chunk_is(&chunk, "IDAT");) {
        if (gh_png_chunk_is(&chunk, "IHDR") && chunk.data.size == HEADER_SIZE) {
            uint8_t header[HEADER_SIZE];
            memcpy(header, chunk.data.data, sizeof header);
            gh_png_put_u32(header, (uint32_t)frame->width);
            gh_png_put_u32(header + 4, (uint32_t)frame->height);
            gh_png_add_chunk(out, "IHDR", header, sizeof header);
        } else if (gh_png_chunk_is(&chunk, "PLTE") || gh_png_chunk_is(&chunk, "tRNS")) {
            gh_png_add_chunk(out, (const char *)chunk.type, chunk.data.data, chunk.data.size);
        }
    }
    gh_png_chunk chunk = frame->control;
    while (gh_png_next_chunk(self->file, &chunk) && !gh_png_chunk_is(&chunk, "fcTL") &&
           !gh_png_chunk_is(&chunk, "IEND"))
        if (gh_png_chunk_is(&chunk, "fdAT"))
            gh_png_add_chunk(out, "IDAT", chunk.data.data + SEQUENCE_SIZE, chunk.data.size - SEQUENCE_SIZE);
    gh_png_add_chunk(out, "IEND", "", 0);
}

static gh_image *decode(const gh_apng *self, const gh_apng_frame *frame, gh_error *err)
{
    gh_arena scratch = {0};
    gh_buffer still = {.arena = &scratch};
    gh_error cause = {.code = GH_ERROR_MEMORY, .message = "out of memory"};
    wrap_as_still(self, frame, &still);
    gh_image *image =
        scratch.exhausted ? NULL : gh_png_decode((gh_bytes){(uint8_t *)still.bytes.items, still.bytes.count}, &cause);
    gh_arena_free(&scratch);
    if (!image)
        gh_error_set(err, cause.code, (gh_place){.file = self->path}, "frame %zu: %s", self->next, cause.message);
    return image;
}

/* Porter and Duff's "over", for unpremultiplied pixels. The indices are those of their first samples. */
static void blend_over(gh_image *under, size_t to, const gh_image *over, size_t from)
{
    uint64_t alpha = gh_image_sample(over, from + 3);
    if (alpha == 0)
        return;
    uint64_t over_weight = 65535 * alpha, under_weight = (65535 - alpha) * gh_image_sample(under, to + 3);
    uint64_t total = over_weight + under_weight;
    for (size_t c = 0; c < 3; c++) {
        uint64_t sum = over_weight * gh_image_sample(over, from + c) + under_weight * gh_image_sample(under, to + c);
        gh_image_set_sample(under, to + c, (unsigned)((sum + total / 2) / total));
    }
    gh_image_set_sample(under, to + 3, (unsigned)((total + 32767) / 65535));
}

/* Draws the frame over a copy of the canvas, then leaves the canvas as the next frame should find it. */
static void composite(gh_image *canvas, const gh_apng_frame *frame, const gh_image *part, gh_image *shown)
{
    size_t row_size = (size_t)frame->width * gh_image_pixel_size(canvas);
    memcpy(shown->pixels, canvas->pixels, gh_image_pixel_count(canvas) * gh_image_pixel_size(canvas));
    for (int y = 0; y < frame->height; y++) {
        void *row = gh_image_at(shown, frame->x, frame->y + y), *kept = gh_image_at(canvas, frame->x, frame->y + y);
        size_t to = (size_t)(frame->y + y) * (size_t)shown->width + (size_t)frame->x;
        size_t from = (size_t)y * (size_t)frame->width;
        if (frame->blend_op == BLEND_SOURCE)
            memcpy(row, gh_image_at(part, 0, y), row_size);
        else
            for (size_t x = 0; x < (size_t)frame->width; x++)
                blend_over(shown, 4 * (to + x), part, 4 * (from + x));
        if (frame->dispose_op == DISPOSE_NONE)
            memcpy(kept, row, row_size);
        else if (frame->dispose_op == DISPOSE_BACKGROUND)
            memset(kept, 0, row_size);
    }
}

gh_image *gh_apng_next(gh_apng *self, gh_error *err)
{
    const gh_apng_frame *frame = &self->frames.items[self->next];
    bool is_default = self->next == 0 && !self->hides_default;
    gh_image *decoded = is_default ? NULL : decode(self, frame, err);
    if (!is_default && !decoded)
        return NULL;
    gh_image *shown = gh_image_allocate(self->canvas->width, self->canvas->height, self->canvas->format, err);
    if (shown) {
        composite(self->canvas, frame, is_default ? self->default_image : decoded, shown);
        snprintf(shown->color_tag, sizeof shown->color_tag, "%s", self->default_image->color_tag);
        self->next++;
    }
    gh_image_free(decoded);
    return shown;
}
