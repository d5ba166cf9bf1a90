/* Wavefront material libraries. */
#include "ref/import/model/wavefront.h"

#include "base/color.h"
#include "base/names.h"

#include <string.h>

typedef struct {
    const char *path;
    bool clamps;
    double scale[3], offset[3];
} map;

typedef struct {
    gh_model_material *to; /* NULL when no face uses it */
    vec3s diffuse, emission, specular;
    bool has_dissolve;
    double opacity, shininess, roughness, illumination;
    map color, alpha, glow;
} definition;

typedef struct {
    gh_assets *assets;
    gh_arena scratch;
    gh_lines lines;
    bool from_blender; /* whose colours are linear, where others' are sRGB */
    definition now;
} reader;

static bool read_color(reader *self, double highest, vec3s *color)
{
    double n[GH_MOST_LINE_NUMBERS] = {0};
    int count;
    gh_lines ahead = self->lines;
    if (gh_line_keyword(&ahead, GH_NAMES("spectral", "xyz")) >= 0) {
        gh_warn(self->assets, self->lines.path, "spectral and XYZ colours are not read");
        return true;
    }
    if (!gh_line_numbers(&self->lines, 1, n, &count))
        return false;
    for (int c = 0; c < 3; c++)
        color->raw[c] = (float)gh_clamp(n[count < 3 ? 0 : c], 0, highest);
    return true;
}

static bool read_amount(reader *self, double highest, double *amount)
{
    double n[GH_MOST_LINE_NUMBERS] = {0};
    int count;
    gh_lines ahead = self->lines;
    if (gh_line_keyword(&ahead, GH_NAMES("-halo")) == 0)
        self->lines = ahead;
    if (!gh_line_numbers(&self->lines, 1, n, &count))
        return false;
    *amount = gh_clamp(n[0], 0, highest);
    return true;
}

static void read_map_options(gh_lines *lines, map *out)
{
    enum { SCALE, OFFSET, TURBULENCE, RANGE, CLAMP };
    const char *const *options = GH_NAMES("-s", "-o", "-t", "-mm", "-clamp", "-blendu", "-blendv", "-bm", "-boost",
                                          "-cc", "-imfchan", "-texres", "-type", "-colorspace");
    gh_lines ahead = *lines;
    for (int option; (option = gh_line_keyword(&ahead, options)) >= 0; *lines = ahead) {
        double number, unused[3], *numbers = option == SCALE ? out->scale : option == OFFSET ? out->offset : unused;
        for (int i = 0; option < CLAMP && i < 3 && gh_line_number(&ahead, &number); i++)
            numbers[i] = number;
        if (option >= CLAMP && gh_line_keyword(&ahead, GH_NAMES("on")) == 0 && option == CLAMP)
            out->clamps = true;
    }
}

static bool read_map(reader *self, map *out)
{
    *out = (map){.scale = {1, 1, 1}};
    read_map_options(&self->lines, out);
    const char *named = gh_line_rest(&self->lines, &self->scratch), *path = NULL;
    if (!named || !*named)
        return true;
    /* Models are often passed on with their textures moved beside them. */
    const char *name = named + strlen(named);
    while (name > named && !strchr("/\\", name[-1]))
        name--;
    const char *places[] = {named, name, gh_arena_format(&self->scratch, "textures/%s", name)};
    for (size_t i = 0; i < GH_COUNT(places) && places[i] && !out->path; i++)
        if ((path = gh_asset_path(&self->scratch, self->lines.path, places[i])) && gh_path_exists(path))
            out->path = path;
    if (!out->path)
        gh_warn(self->assets, self->lines.path, "cannot find the texture \"%.400s\", so it is left out", named);
    return true;
}

static vec3s working_color(const reader *self, vec3s color)
{
    return self->from_blender ? gh_from_linear(self->assets, color) : gh_working_color(color, self->assets->linear);
}

static bool load_map(reader *self, const map *color, const map *alpha, const gh_texture **texture)
{
    gh_wrap wrap = color->clamps ? GH_WRAP_CLAMP : GH_WRAP_REPEAT;
    gh_texture_recipe recipe = {.color = {.path = color->path},
                                .alpha = {.path = alpha ? alpha->path : NULL},
                                .sampling = {.wrap_u = wrap, .wrap_v = wrap}};
    return (!recipe.color.path && !recipe.alpha.path) ||
           (*texture = gh_asset_texture(self->assets, recipe, self->lines.err));
}

static float gloss_of(const reader *self)
{
    const definition *now = &self->now;
    if (now->roughness >= 0 || self->from_blender)
        return gh_gloss_of(now->roughness >= 0 ? now->roughness : 1 - sqrt(now->shininess / 1000));
    double roughness = sqrt(sqrt(2 / (now->shininess + 2)));
    return now->illumination < 2 ? 0 : gh_gloss_of(roughness) * glms_vec3_max(now->specular);
}

static bool finish_material(reader *self)
{
    const definition *now = &self->now;
    if (!now->to)
        return true;
    now->to->defined = true;
    gh_surface *surface = &now->to->material.surface;
    /* Blender's Kd is what the texture replaced, and a black one would hide it. */
    bool tints = !now->color.path || (!self->from_blender && glms_vec3_max(now->diffuse) > 0);
    if (tints)
        surface->color = working_color(self, now->diffuse);
    surface->opacity = (float)now->opacity;
    surface->blend = now->opacity < 1 ? GH_BLEND_ALPHA : GH_BLEND_OPAQUE;
    surface->cutoff = now->alpha.path && now->opacity == 1 ? 0.5f : 0;
    surface->unlit = now->illumination == 0;
    surface->gloss = gloss_of(self);
    surface->emission = working_color(self, now->emission);
    if (now->glow.path && glms_vec3_max(surface->emission) == 0)
        surface->emission = glms_vec3_one();
    if (!load_map(self, &now->color, &now->alpha, &surface->texture) ||
        !load_map(self, &now->glow, NULL, &surface->emission_texture))
        return false;
    if (surface->texture && !surface->emission_texture && glms_vec3_max(surface->emission) > 0)
        surface->emission_texture = gh_white_texture(self->assets);
    const map *leading = now->color.path ? &now->color : now->alpha.path ? &now->alpha : &now->glow;
    if (leading->path) { /* V is 1 - v */
        now->to->uv_scale = gh_vec2(leading->scale[0], leading->scale[1]);
        now->to->uv_offset = gh_vec2(leading->offset[0], 1 - leading->scale[1] - leading->offset[1]);
    }
    return true;
}

static bool start_material(reader *self, const json_t *by_name)
{
    if (!finish_material(self))
        return false;
    gh_model_material *to =
        gh_table_find(by_name, gh_composed(&self->scratch, gh_line_rest(&self->lines, &self->scratch)));
    self->now = (definition){.to = to && !to->defined ? to : NULL,
                             .diffuse = glms_vec3_one(),
                             .opacity = 1,
                             .roughness = -1,
                             .illumination = 2};
    return true;
}

static bool read_statement(reader *self, const json_t *by_name)
{
    enum { NEWMTL, KD, KE, KS, NS, PR, ILLUM, D, TR, MAP_KD, MAP_D, MAP_KE, FIRST_SKIPPED };
    int word =
        gh_line_keyword(&self->lines, GH_NAMES("newmtl", "Kd", "Ke", "Ks", "Ns", "Pr", "illum", "d", "Tr", "map_Kd",
                                               "map_d", "map_Ke", "map_Ks", "map_Ns", "map_Pr", "map_Pm", "map_bump",
                                               "bump", "norm", "disp", "refl", "map_refl"));
    definition *now = &self->now;
    double transparency = 0;
    switch (word == NEWMTL || now->to ? word : -1) {
    case NEWMTL:
        return start_material(self, by_name);
    case KD:
        return read_color(self, 1, &now->diffuse);
    case KE:
        return read_color(self, 1000, &now->emission);
    case KS:
        return read_color(self, 1, &now->specular);
    case NS:
        return read_amount(self, 1000, &now->shininess);
    case PR:
        return read_amount(self, 1, &now->roughness);
    case ILLUM:
        return read_amount(self, 10, &now->illumination);
    case D:
        now->has_dissolve = true;
        return read_amount(self, 1, &now->opacity);
    case TR:
        /* Exporters disagree on which end is clear, and nobody means a material that cannot be seen. */
        if (!read_amount(self, 1, &transparency))
            return false;
        now->opacity = now->has_dissolve || transparency == 1 ? now->opacity : 1 - transparency;
        return true;
    case MAP_KD:
        return read_map(self, &now->color);
    case MAP_D:
        return read_map(self, &now->alpha);
    case MAP_KE:
        return read_map(self, &now->glow);
    default:
        if (now->to && word >= FIRST_SKIPPED)
            gh_warn(self->assets, self->lines.path, "bump, specular and reflection maps are not drawn");
        return true;
    }
}

bool gh_mtl_read(gh_assets *assets, const char *path, const json_t *by_name, gh_error *err)
{
    reader self = {.assets = assets};
    char *text = NULL;
    bool done = gh_asset_text(self.assets, &self.scratch, path, &text, err);
    self.lines = (gh_lines){.path = path, .text = text, .cursor = text, .err = err};
    self.from_blender = done && strncmp(text, "# Blender", 9) == 0;
    for (; done && *self.lines.cursor; gh_skip_line(&self.lines))
        done = read_statement(&self, by_name);
    done = done && finish_material(&self);
    gh_scratch_free(&self.scratch, assets->arena);
    return done;
}
