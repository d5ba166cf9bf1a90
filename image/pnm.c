#include "image/pnm.h"

#include "base/text.h"

#include <string.h>

#define SPACE " \t\r\n\v\f"

typedef struct {
    const char *cursor, *end;
    bool binary, colored;
    unsigned largest;
} reader;

bool gh_is_pnm(gh_bytes file)
{
    return file.size > 3 && file.data[0] == 'P' && file.data[1] && strchr("2356", file.data[1]) &&
           strchr(SPACE "#", file.data[2]);
}

static bool read_decimal(reader *self, unsigned *out)
{
    while (*(self->cursor += strspn(self->cursor, SPACE)) == '#')
        self->cursor += strcspn(self->cursor, "\r\n");
    const char *start = self->cursor;
    for (*out = 0; gh_is_digit(*self->cursor) && *out < 100000000; self->cursor++)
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

gh_image *gh_pnm_decode(gh_bytes file, gh_error *err)
{
    const char *text = (const char *)file.data;
    reader self = {text + 2, text + file.size, text[1] >= '5', text[1] == '3' || text[1] == '6', 0};
    unsigned width, height;
    if (!read_decimal(&self, &width) || !read_decimal(&self, &height) || !read_decimal(&self, &self.largest) ||
        self.largest < 1 || self.largest > 65535 || self.cursor >= self.end) {
        gh_fail(err, "is a damaged PPM: its header is wrong");
        return NULL;
    }
    /* One white space ends the header; a program that writes text on Windows makes it two. */
    size_t raster = (size_t)width * height * (self.colored ? 3 : 1) * (self.largest > 255 ? 2 : 1);
    self.cursor += strncmp(self.cursor, "\r\n", 2) == 0 && (size_t)(self.end - self.cursor) == raster + 2 ? 2 : 1;
    gh_image *image = gh_image_allocate((int)width, (int)height, self.largest > 255 ? GH_PIXELS_16 : GH_PIXELS_8, err);
    if (!image || read_pixels(&self, image))
        return image;
    gh_fail(err, "is a damaged PPM: %s",
            self.cursor >= self.end ? "the file ends too soon" : "a sample is out of range");
    gh_image_free(image);
    return NULL;
}
