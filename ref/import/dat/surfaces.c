/* Surface records into materials. Blend factors that we lack are baked into the texture's alpha. */
#include "ref/import/dat/importer.h"

#include "image/png.h"

#include <stdio.h>

enum { IMAGE = 0x2, CLIP_MAP = 0x4, TRANSLUCENT = 0x10, ALPHA = 0x100, INVERSE_ALPHA = 0x200, ADDITIVE = 0x10000 };
enum { SURFACE = 0x08, CLIP_BELOW = 200 };

typedef struct {
    const char *blend;
    bool clips, ignores_alpha, inverts;
    double opacity;
} blending;

static blending blending_of(uint32_t flags, double translucency)
{
    bool uses_alpha = flags & (ALPHA | INVERSE_ALPHA), blends = uses_alpha || flags & ADDITIVE;
    double opacity = flags & TRANSLUCENT ? 1 - gh_clamp(translucency, 0, 1) : 1;
    if (flags & TRANSLUCENT && (!blends || flags & CLIP_MAP))
        return (blending){"alpha", .opacity = opacity};
    return (blending){.blend = flags & ADDITIVE                 ? "add"
                               : uses_alpha || flags & CLIP_MAP ? "alpha"
                                                                : "opaque",
                      .clips = flags & CLIP_MAP,
                      .ignores_alpha = !uses_alpha && flags & (ADDITIVE | CLIP_MAP),
                      .inverts = flags & INVERSE_ALPHA && !(flags & ALPHA),
                      .opacity = uses_alpha ? opacity : 1};
}

/* Returns the average colour, weighted by alpha. */
static vec3s bake(uint8_t *pixels, size_t count, blending *how)
{
    double sum[4] = {0};
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        if (how->clips && pixel[3] < CLIP_BELOW)
            pixel[3] = 0;
        else if (how->ignores_alpha || how->inverts)
            pixel[3] = (uint8_t)(how->inverts ? 255.5 - pixel[3] * how->opacity : 255);
        for (int c = 0; c < 4; c++)
            sum[c] += (pixel[3] + 0.01) * (c < 3 ? pixel[c] : 255);
    }
    how->opacity = how->inverts ? 1 : how->opacity;
    return gh_vec3(sum[0] / sum[3], sum[1] / sum[3], sum[2] / sum[3]);
}

/* Reads the first of the texture's sizes that this dat has, since the largest is often in another dat. */
static gh_image *read_texture(gh_importer *self, uint32_t id, uint32_t palette, bool clips)
{
    gh_arena scratch = {0};
    gh_record list, pixels;
    gh_image *image = NULL;
    if (gh_import_record(self, &scratch, id, &list)) {
        gh_record_bytes(&list, 5);
        bool found = false;
        for (size_t left = gh_record_count(&list, 4); left > 0 && !found; left--)
            found = gh_dat_record(&self->dat, &scratch, gh_record_u32(&list), &pixels);
        if (found && gh_record_bytes(&pixels, 4))
            image = gh_import_pixels(self, &pixels, palette, clips);
        else
            gh_warn(&self->assets, self->dat.path, "has no pixels for the texture 0x%08X, so that is left out", id);
    }
    gh_arena_free(&scratch);
    return image;
}

static void add_texture(gh_importer *self, gh_dat_surface *surface, const gh_image *image, gh_buffer *json)
{
    gh_dat_file file = {gh_arena_format(&self->arena, "textures/%s.png", surface->name), {.arena = &self->arena}};
    if (!file.path || !gh_png_encode(image, GH_PNG_FAST, &file.contents, NULL))
        gh_dat_fail_memory(&self->dat);
    else if (GH_PUSH(&self->arena, self->files, file))
        gh_buffer_format(json, "\"texture\": \"%s\"", file.path);
}

static void read_surface(gh_importer *self, gh_record *record, gh_dat_surface *surface)
{
    uint32_t flags = gh_record_u32(record), source = gh_record_u32(record);
    surface->has_texture = flags & (IMAGE | CLIP_MAP);
    uint32_t palette = surface->has_texture ? gh_record_u32(record) : 0;
    blending how = blending_of(flags, gh_record_f32(record));
    double luminosity = gh_record_f32(record);
    gh_buffer json = {.arena = &self->arena};
    if (surface->has_texture) {
        gh_image *image = read_texture(self, source, palette, flags & CLIP_MAP);
        if (!image)
            return;
        surface->color = bake(image->pixels, gh_image_pixel_count(image), &how);
        add_texture(self, surface, image, &json);
        gh_image_free(image);
    } else {
        uint8_t pixel[4] = {(uint8_t)(source >> 16), (uint8_t)(source >> 8), (uint8_t)source, (uint8_t)(source >> 24)};
        surface->color = bake(pixel, 1, &how);
        how.opacity *= pixel[3] / 255.0;
        gh_buffer_format(&json, "\"color\": \"#%06x\"", source & 0xffffff);
    }
    gh_buffer_format(&json, ", \"blend\": \"%s\"", how.blend);
    if (how.opacity < 1)
        gh_write_number(&json, ", \"opacity\": ", how.opacity);
    if (luminosity > 0)
        gh_write_number(&json, ", \"luminosity\": ", gh_min(luminosity, 1e9));
    surface->json = gh_buffer_string(&json);
    surface->adds = flags & ADDITIVE;
}

gh_dat_surface *gh_import_surface(gh_importer *self, uint32_t id)
{
    char name[16];
    snprintf(name, sizeof name, "0x%08X", id);
    gh_dat_surface *surface = gh_table_find(self->made, name);
    if (!surface && (surface = GH_NEW(&self->arena, gh_dat_surface, 1))) {
        gh_arena scratch = {0};
        gh_record record;
        gh_table_add(&self->arena, self->made, name, surface);
        surface->name = gh_arena_format(&self->arena, "%s", name);
        surface->tiled_name = gh_arena_format(&self->arena, "%s tiled", name);
        if (id >> 24 != SURFACE)
            gh_warn(&self->assets, self->dat.path, "%s is not the id of a surface, so that is left out", name);
        else if (gh_import_is_sound(self) && gh_import_record(self, &scratch, id, &record))
            read_surface(self, &record, surface);
        gh_arena_free(&scratch);
    }
    return surface && surface->json ? surface : NULL;
}

const char *gh_import_material(gh_importer *self, gh_dat_surface *surface, bool repeats)
{
    repeats &= surface->has_texture;
    const char *name = repeats ? surface->tiled_name : surface->name;
    if (!surface->declared[repeats])
        gh_buffer_format(&self->materials, "%s\n    \"%s\": {%s%s}", self->materials.bytes.count ? "," : "", name,
                         surface->json, surface->has_texture && !repeats ? ", \"wrap\": \"clamp\"" : "");
    surface->declared[repeats] = true;
    return name;
}
