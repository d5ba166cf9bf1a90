#include "golden/report/pack.h"

#include "base/maths.h"
#include "golden/report/plane_coder.h"
#include "golden/set/digest.h"

/* Added to a pixel's mark where its range is a limit on its area's mean. */
enum { ON_AVERAGE = 8 };

enum { MOST_LAYERS = 6 };

typedef struct layer {
    const char *name;
    size_t width, height;
    size_t channels, sample_size; /* one channel, or 3 or 4 of RGBA */
    const void *samples;
    const struct layer *base;
    gh_arena arena; /* layers are encoded side by side */
    gh_buffer code;
} layer;

typedef struct {
    gh_arena arena;
    layer layers[MOST_LAYERS];
    size_t count;
    json_t *hashes;
} packer;

/* Colour is predicted from the first layer, which is the expected image where there is one. */
static void add_layer(packer *self, layer added)
{
    const layer *first = self->layers;
    if (self->count && added.channels > 1 && added.width == first->width && added.height == first->height &&
        added.sample_size == first->sample_size)
        added.base = first;
    self->layers[self->count++] = added;
}

static void add_image(packer *self, const char *name, const gh_image *image)
{
    if (!image)
        return;
    add_layer(self, (layer){.name = name,
                            .width = (size_t)image->width,
                            .height = (size_t)image->height,
                            .channels = gh_image_is_opaque(image) ? 3 : 4,
                            .sample_size = gh_image_pixel_size(image) / 4,
                            .samples = image->pixels});
    gh_json_set(&self->hashes, name, json_string(gh_digest_pixels(image).hex));
}

/* Bytes for each pixel of the first layer. */
static void add_bytes(packer *self, const char *name, size_t channels, const uint8_t *bytes)
{
    size_t width = self->layers->width, height = self->layers->height;
    add_layer(
        self,
        (layer){
            .name = name, .width = width, .height = height, .channels = channels, .sample_size = 1, .samples = bytes});
    if (channels == 1)
        gh_json_set(&self->hashes, name, json_string(gh_digest_bytes(bytes, width * height).hex));
}

/* The page paints the heat map and FLIP's picture from these. */
static void add_comparison(packer *self, const gh_comparison *comparison, const gh_flip_errors *flip)
{
    size_t size = gh_comparison_size(comparison);
    const gh_ranges *allowed = &comparison->allowed;
    uint8_t *marks = GH_NEW(&self->arena, uint8_t, size), *errors = flip ? GH_NEW(&self->arena, uint8_t, size) : NULL;
    if (!marks || (flip && !errors))
        return;
    for (size_t i = 0; i < size; i++)
        marks[i] = (uint8_t)(comparison->marks[i] | (allowed->on_average && allowed->on_average[i] ? ON_AVERAGE : 0));
    for (size_t i = 0; flip && i < size; i++)
        errors[i] = (uint8_t)(255 * gh_clamp(flip->errors[i], 0, 1) + 0.5);
    add_bytes(self, "difference", 1, marks);
    if (flip)
        add_bytes(self, "flip", 1, errors);
    if (!allowed->low)
        return;
    size_t channels = self->layers[0].channels == 4 || self->layers[1].channels == 4 ? 4 : 3;
    add_bytes(self, "low", channels, allowed->low);
    add_bytes(self, "high", channels, allowed->high);
}

static uint8_t byte_of(const layer *from, size_t sample, size_t byte)
{
    if (from->sample_size == 1)
        return ((const uint8_t *)from->samples)[sample];
    return (uint8_t)(((const uint16_t *)from->samples)[sample] >> (byte ? 0 : 8));
}

/* The planes are green, red less green, blue less green, and alpha. In 16 bits, the low bytes' planes follow. */
static void take_plane(const layer *from, size_t byte, size_t plane, uint8_t *out)
{
    static const size_t order[] = {1, 0, 2, 3};
    size_t size = from->width * from->height, channel = order[plane];
    for (size_t i = 0; i < size; i++) {
        if (from->channels == 1)
            out[i] = byte_of(from, i, byte);
        else if (channel % 2)
            out[i] = byte_of(from, 4 * i + channel, byte);
        else
            out[i] = (uint8_t)(byte_of(from, 4 * i + channel, byte) - byte_of(from, 4 * i + 1, byte) + 128);
    }
}

static void encode_layer(void *context, size_t index, int worker)
{
    (void)worker;
    layer *self = (layer *)context + index;
    gh_arena scratch = {0};
    size_t size = self->width * self->height;
    uint8_t *samples = GH_NEW(&scratch, uint8_t, size), *base = self->base ? GH_NEW(&scratch, uint8_t, size) : NULL;
    gh_plane plane = {.width = self->width,
                      .height = self->height,
                      .samples = samples,
                      .base = base,
                      .residuals = GH_NEW(&scratch, uint8_t, size)};
    self->code.arena = &self->arena;
    for (size_t i = 0; i < self->sample_size * self->channels && !scratch.exhausted; i++) {
        take_plane(self, i / self->channels, i % self->channels, samples);
        if (base)
            take_plane(self->base, i / self->channels, i % self->channels, base);
        gh_encode_plane(&plane, &self->code);
    }
    gh_scratch_free(&scratch, &self->arena);
}

static void add_unit(gh_buffer *out, uint32_t unit)
{
    gh_buffer_add(out, (const uint8_t[]){(uint8_t)unit, (uint8_t)(unit >> 8)}, 2);
}

static void add_ascii(gh_buffer *out, const char *text)
{
    for (; text && *text; text++)
        add_unit(out, (uint8_t)*text);
}

/* Each character holds 15 bits, so the bytes grow by a fifteenth where base64 would add a third. */
static void add_code(gh_buffer *out, const gh_buffer *code)
{
    enum { FIRST_CHARACTER = 0x4000 };
    uint32_t bits = 0, count = 0;
    GH_EACH (byte, code->bytes) {
        bits = bits << 8 | (uint8_t)*byte;
        count += 8;
        if (count >= 15) {
            count -= 15;
            add_unit(out, FIRST_CHARACTER + (bits >> count & 0x7fff));
        }
    }
    add_unit(out, FIRST_CHARACTER + (bits << (15 - count) & 0x7fff));
}

/* The script is in UTF-16. Its byte-order mark overrules whatever a page or a web server declares. */
static void add_script(packer *self, gh_buffer *out)
{
    add_unit(out, 0xfeff);
    add_ascii(out, "receivePack([\n");
    for (layer *each = self->layers; each < self->layers + self->count; each++) {
        add_ascii(out, gh_arena_format(&self->arena,
                                       "{name: \"%s\", width: %zu, height: %zu, channels: %zu, sampleSize: %zu, "
                                       "hasBase: %s, code: \"",
                                       each->name, each->width, each->height, each->channels, each->sample_size,
                                       each->base ? "true" : "false"));
        add_code(out, &each->code);
        add_ascii(out, "\"},\n");
        gh_scratch_free(&each->arena, &self->arena);
    }
    add_ascii(out, "]);\n");
}

json_t *gh_write_pack(const gh_pack_contents *contents, gh_pool *pool, gh_buffer *out)
{
    packer self = {.hashes = json_object()};
    add_image(&self, "expected", contents->expected);
    add_image(&self, "actual", contents->actual);
    if (contents->comparison) {
        add_comparison(&self, contents->comparison, contents->flip);
    } else {
        add_image(&self, "difference", contents->difference_picture);
        add_image(&self, "flip", contents->flip_picture);
    }
    gh_pool_run(pool, encode_layer, self.layers, self.count);
    add_script(&self, out);
    gh_scratch_free(&self.arena, out->arena);
    return self.hashes;
}
