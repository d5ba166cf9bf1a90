#include "image/pnm.h"

#include "base/bytes.h"
#include "base/number.h"

#include <string.h>

#define SPACE " \t\r\n\v\f"

typedef struct {
    const char *cursor, *end;
    bool binary, colored;
    unsigned largest;
} reader;

bool gh_is_pnm(gh_bytes file)
{
    return file.size > 3 && file.data[0] == 'P' && file.data[1] && strchr("2356Ff", file.data[1]) &&
           strchr(SPACE "#", file.data[2]);
}

static size_t bytes_left(const reader *self)
{
    return (size_t)(self->end - self->cursor);
}

static void skip_space_and_comments(reader *self)
{
    for (bool in_comment = false; bytes_left(self); self->cursor++) {
        char c = *self->cursor;
        in_comment = c == '#' || (in_comment && c != '\r' && c != '\n');
        if (!in_comment && !(c && strchr(SPACE, c)))
            return;
    }
}

/* One white space ends the header; a program that writes text on Windows makes it two. */
static void end_header(reader *self, size_t raster_size)
{
    self->cursor += bytes_left(self) == raster_size + 2 && memcmp(self->cursor, "\r\n", 2) == 0 ? 2 : 1;
}

static bool read_scale(reader *self, double *out)
{
    char text[64] = "";
    const char *after = text;
    skip_space_and_comments(self);
    memcpy(text, self->cursor, bytes_left(self) < sizeof text ? bytes_left(self) : sizeof text - 1);
    bool found = gh_scan_number(&after, out);
    self->cursor += after - text;
    return found;
}

static bool read_decimal(reader *self, unsigned *out)
{
    skip_space_and_comments(self);
    const char *start = self->cursor;
    for (*out = 0; bytes_left(self) && gh_is_digit(*self->cursor) && *out < 100000000; self->cursor++)
        *out = *out * 10 + (unsigned)(*self->cursor - '0');
    return self->cursor > start;
}

static bool read_sample(reader *self, unsigned *out)
{
    if (!self->binary)
        return read_decimal(self, out) && *out <= self->largest;
    *out = 0;
    for (int byte = self->largest > 255; byte >= 0; byte--) {
        if (self->cursor >= self->end)
            return false;
        *out = *out << 8 | (uint8_t)*self->cursor++;
    }
    return *out <= self->largest;
}

static bool read_pixels(reader *self, gh_image *image)
{
    unsigned full = image->format == GH_PIXELS_8 ? 255 : 65535, sample = 0;
    for (size_t i = 0, count = 4 * gh_image_pixel_count(image); i < count; i++) {
        if ((i % 4 == 0 || (self->colored && i % 4 < 3)) && !read_sample(self, &sample))
            return false;
        unsigned value = i % 4 == 3              ? full
                         : self->largest == full ? sample
                                                 : (sample * full + self->largest / 2) / self->largest;
        if (image->format == GH_PIXELS_8)
            ((uint8_t *)image->pixels)[i] = (uint8_t)value;
        else
            ((uint16_t *)image->pixels)[i] = (uint16_t)value;
    }
    return true;
}

/* A PFM's header ends in a scale, whose sign gives the byte order. Its rows run from the bottom. */
static gh_image *decode_floats(reader *self, size_t channels, gh_error *err)
{
    unsigned width = 0, height = 0;
    double scale = 0;
    bool has_header = read_decimal(self, &width) && read_decimal(self, &height) && read_scale(self, &scale);
    size_t size = sizeof(float) * channels * width * height;
    if (!has_header || bytes_left(self) <= size) {
        gh_fail(err, "is a damaged PFM: its header is wrong, or the file ends too soon");
        return NULL;
    }
    end_header(self, size);
    const uint8_t *from = (const uint8_t *)self->cursor;
    gh_image *image = gh_image_allocate((int)width, (int)height, GH_PIXELS_FLOAT, err);
    for (size_t i = 0; image && i < gh_image_pixel_count(image); i++, from += sizeof(float) * channels) {
        float *to = gh_image_at(image, (int)(i % width), (int)(height - 1 - i / width));
        for (size_t c = 0; c < 3; c++) {
            const uint8_t *b = from + sizeof(float) * (c % channels);
            to[c] = gh_f32_at(scale < 0 ? b : (const uint8_t[]){b[3], b[2], b[1], b[0]});
        }
        to[3] = 1;
    }
    return image;
}

gh_image *gh_pnm_decode(gh_bytes file, gh_error *err)
{
    const char *text = (const char *)file.data;
    reader self = {.cursor = text + 2,
                   .end = text + file.size,
                   .binary = text[1] >= '5',
                   .colored = text[1] == '3' || text[1] == '6'};
    if (text[1] == 'F' || text[1] == 'f')
        return decode_floats(&self, text[1] == 'F' ? 3 : 1, err);
    unsigned width, height;
    if (!read_decimal(&self, &width) || !read_decimal(&self, &height) || !read_decimal(&self, &self.largest) ||
        self.largest < 1 || self.largest > 65535 || self.cursor >= self.end) {
        gh_fail(err, "is a damaged PPM: its header is wrong");
        return NULL;
    }
    end_header(&self, (size_t)width * height * (self.colored ? 3 : 1) * (self.largest > 255 ? 2 : 1));
    gh_image *image = gh_image_allocate((int)width, (int)height, self.largest > 255 ? GH_PIXELS_16 : GH_PIXELS_8, err);
    if (!image || read_pixels(&self, image))
        return image;
    gh_fail(err, "is a damaged PPM: %s",
            self.cursor >= self.end ? "the file ends too soon" : "a sample is out of range");
    gh_image_free(image);
    return NULL;
}
