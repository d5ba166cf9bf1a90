/* Wavefront OBJ meshes. Each object or group becomes a node, and each run of faces under one "usemtl" a part. */
#include "ref/import/model/wavefront.h"

#include "base/names.h"
#include "ref/import/model/limits.h"
#include "ref/import/model/polygon.h"

#include <string.h>

/* A position of the file, and the last mesh vertex made from it, which the next face will often want again. */
typedef struct {
    vec3s position;
    vec4s color;
    uint32_t made_in_part, made_vertex, made_uv, made_normal; /* all counted from 1 */
} point;

/* Vertex colours repeat, and decoding one costs more than reading its line. */
typedef struct {
    float srgb, linear;
} decoded_channel;

typedef struct {
    gh_assets *assets;
    gh_arena *arena, scratch;
    const gh_model_options *options;
    gh_lines lines;
    GH_LIST(point) points;
    GH_LIST(vec2s) uvs;
    GH_LIST(vec3s) normals;
    GH_LIST(uint32_t) polygon;
    GH_LIST(const char *) libraries;
    json_t *material_numbers;
    size_t material, triangles, object; /* the last is the node that groups belong to */
    bool starts_part;
    double origin[3]; /* in the file's axes */
    gh_model_file *file;
    decoded_channel decoded[256];
} parser;

static bool has_memory(const parser *self)
{
    return (!self->arena->exhausted && !self->scratch.exhausted) || gh_fail_memory(self->lines.err);
}

static vec3s in_our_axes(const parser *self, const double v[3])
{
    return self->options->z_up ? gh_vec3(v[0], v[1], v[2]) : gh_vec3(v[0], 0 - v[2], v[1]);
}

static float working_channel(parser *self, float srgb)
{
    if (!self->assets->linear)
        return srgb;
    decoded_channel *known = &self->decoded[(size_t)(srgb * 255 + 0.5f)];
    if (known->srgb != srgb)
        *known = (decoded_channel){srgb, (float)gh_srgb_decode(srgb)};
    return known->linear;
}

static bool read_point(parser *self)
{
    double n[GH_MOST_LINE_NUMBERS] = {0};
    int count;
    if (!gh_line_numbers(&self->lines, 3, n, &count))
        return false;
    if (self->options->finds_origin && !self->points.count && gh_origin_near(n, self->origin)) {
        const double *o = self->origin;
        memcpy(self->file->origin, self->options->z_up ? o : (const double[]){o[0], 0 - o[2], o[1]},
               sizeof self->origin);
    }
    for (int axis = 0; axis < 3; axis++)
        n[axis] -= self->origin[axis];
    point made = {.position = in_our_axes(self, n), .color = glms_vec4_one()};
    if (count >= 6) {
        if (gh_min(gh_min(n[3], n[4]), n[5]) < 0 || gh_max(gh_max(n[3], n[4]), n[5]) > 1.001)
            return gh_lines_fail(&self->lines, "vertex colours must be from 0 to 1");
        for (int c = 0; c < 3; c++)
            made.color.raw[c] = working_channel(self, (float)n[3 + c]);
        made.color.w = count == 7 ? (float)gh_clamp(n[6], 0, 1) : 1;
    }
    GH_PUSH(&self->scratch, self->points, made);
    return true;
}

static bool read_uv(parser *self)
{
    double n[GH_MOST_LINE_NUMBERS] = {0};
    int count;
    return gh_line_numbers(&self->lines, 1, n, &count) &&
           (GH_PUSH(&self->scratch, self->uvs, gh_vec2(n[0], 1 - n[1])) || has_memory(self));
}

static bool read_normal(parser *self)
{
    double n[GH_MOST_LINE_NUMBERS] = {0};
    int count;
    return gh_line_numbers(&self->lines, 3, n, &count) &&
           (GH_PUSH(&self->scratch, self->normals, in_our_axes(self, n)) || has_memory(self));
}

/* The result counts from 1; a negative index counts back from the last so far. */
static bool read_index(gh_lines *lines, size_t count, const char *what, uint32_t *index)
{
    const char *end = lines->cursor;
    double value;
    if (!gh_scan_number(&end, &value) || value != floor(value) || !strchr("/ \t\n#\\", *end))
        return gh_lines_fail(lines, "\"%.*s\" is not a %s index", gh_word_length(lines), lines->cursor, what);
    if (value == 0 || fabs(value) > (double)count)
        return gh_lines_fail(lines, "there is no %s %.0f; the file has %zu before this line", what, value, count);
    *index = (uint32_t)(value < 0 ? (double)count + 1 + value : value);
    lines->cursor = end;
    return true;
}

static bool read_vertex(parser *self, gh_mesh *mesh)
{
    gh_lines *lines = &self->lines;
    uint32_t index, uv = 0, normal = 0, part = (uint32_t)self->file->parts.count;
    if (!read_index(lines, self->points.count, "vertex", &index))
        return false;
    if (*lines->cursor == '/' && !strchr("/ \t\n", *++lines->cursor) &&
        !read_index(lines, self->uvs.count, "texture coordinate", &uv))
        return false;
    if (*lines->cursor == '/' && !strchr(" \t\n", *++lines->cursor) &&
        !read_index(lines, self->normals.count, "normal", &normal))
        return false;
    point *from = &self->points.items[index - 1];
    if (from->made_in_part != part || from->made_uv != uv || from->made_normal != normal) {
        gh_mesh_add_vertex(self->arena, mesh, from->position, uv ? self->uvs.items[uv - 1] : gh_vec2(0, 0),
                           from->color);
        GH_PUSH(self->arena, mesh->normals, normal ? self->normals.items[normal - 1] : glms_vec3_zero());
        from->made_in_part = part;
        from->made_vertex = (uint32_t)mesh->positions.count;
        from->made_uv = uv;
        from->made_normal = normal;
    }
    GH_PUSH(&self->scratch, self->polygon, from->made_vertex - 1);
    return has_memory(self);
}

static bool read_face(parser *self)
{
    gh_model_file *file = self->file;
    if (self->starts_part && !GH_PUSH(self->arena, file->parts, (gh_model_part){.material = self->material}))
        return has_memory(self);
    file->nodes.items[file->nodes.count - 1].part_count += self->starts_part;
    self->starts_part = false;
    gh_mesh *mesh = &file->parts.items[file->parts.count - 1].mesh;
    self->polygon.count = 0;
    while (!gh_at_line_end(&self->lines))
        if (!read_vertex(self, mesh))
            return false;
    if (self->polygon.count < 3)
        return gh_lines_fail(&self->lines, "a face needs 3 vertices or more, and this has %zu", self->polygon.count);
    if ((self->triangles += self->polygon.count - 2) > GH_MOST_TRIANGLES)
        return gh_lines_fail(&self->lines, "is past the limit of %d triangles", GH_MOST_TRIANGLES);
    gh_triangulate(self->arena, mesh, self->polygon.items, self->polygon.count);
    return true;
}

static void use_material(parser *self, const char *name)
{
    size_t *number = gh_table_find(self->material_numbers, name);
    if (!number && name && (number = GH_NEW(&self->scratch, size_t, 1))) {
        *number = self->file->materials.count;
        gh_table_add(self->arena, self->material_numbers, name, number);
        GH_PUSH(self->arena, self->file->materials,
                (gh_model_material){
                    .material = {.name = gh_arena_text(self->arena, name, strlen(name)), .surface = gh_plain_surface()},
                    .uv_scale = {{1, 1}}});
    }
    if (number) {
        self->starts_part |= *number != self->material;
        self->material = *number;
    }
}

static bool start_node(parser *self, const char *name, bool is_group)
{
    gh_model_file *file = self->file;
    size_t index = file->nodes.count, parent = is_group ? self->object : GH_NO_PARENT;
    if (index == GH_MOST_OBJECTS)
        return gh_lines_fail(&self->lines, "is past the limit of %d objects", GH_MOST_OBJECTS);
    gh_model_node node = {.name = name,
                          .parent = parent,
                          .end = index + 1,
                          .first_part = file->parts.count,
                          .transform = glms_mat4_identity()};
    if (!GH_PUSH(self->arena, file->nodes, node))
        return has_memory(self);
    self->object = is_group ? self->object : index;
    file->nodes.items[self->object].end = index + 1;
    self->starts_part = true;
    return true;
}

static bool read_statement(parser *self)
{
    enum { V, F, VT, VN, USEMTL, O, G, MTLLIB, FIRST_SKIPPED };
    gh_lines *lines = &self->lines;
    int word =
        gh_line_keyword(lines, GH_NAMES("v", "f", "vt", "vn", "usemtl", "o", "g", "mtllib", "l", "p", "curv", "surf"));
    switch (word) {
    case V:
        return read_point(self);
    case F:
        return read_face(self);
    case VT:
        return read_uv(self);
    case VN:
        return read_normal(self);
    case USEMTL:
        use_material(self, gh_composed(&self->scratch, gh_line_rest(lines, &self->scratch)));
        return true;
    case O:
    case G:
        return start_node(self, gh_line_rest(lines, self->arena), word == G);
    case MTLLIB:
        GH_PUSH(&self->scratch, self->libraries, gh_line_rest(lines, &self->scratch));
        return true;
    default:
        if (word >= FIRST_SKIPPED)
            gh_warn(self->assets, lines->path, "points, lines and free-form surfaces are not drawn");
        return true;
    }
}

static const char *existing_library(parser *self, const char *named)
{
    const char *path = named && *named ? gh_asset_path(&self->scratch, self->lines.path, named) : NULL;
    return path && gh_path_exists(path) ? path : NULL;
}

/* A line names one library, with spaces in its name, or several. A model that was renamed may keep the old name. */
static bool read_library(parser *self, const char *line, const json_t *by_name)
{
    const char *whole = existing_library(self, line), *path = NULL, *own = gh_path_name(self->lines.path);
    if (whole)
        return gh_mtl_read(self->assets, whole, by_name, self->lines.err);
    bool found = false;
    for (const char *word = line; *word; word += strspn(word, " \t")) {
        size_t length = strcspn(word, " \t");
        path = existing_library(self, gh_arena_text(&self->scratch, word, length));
        if (path && !gh_path_is_folder(path) && !gh_mtl_read(self->assets, path, by_name, self->lines.err))
            return false;
        found |= path != NULL;
        word += length;
    }
    int stem = (int)(gh_path_extension(own) - own);
    if (!found && (path = existing_library(self, gh_arena_format(&self->scratch, "%.*s.mtl", stem, own))))
        return gh_mtl_read(self->assets, path, by_name, self->lines.err);
    if (!found)
        gh_warn(self->assets, self->lines.path, "cannot find the material library \"%.400s\"", line);
    return true;
}

static bool read_libraries(parser *self)
{
    json_t *by_name = json_object(), *seen = json_object();
    bool done = true;
    GH_EACH (material, self->file->materials)
        gh_table_add(self->arena, by_name, material->material.name, material);
    GH_EACH (library, self->libraries) {
        done = done && (gh_table_find(seen, *library) || read_library(self, *library, by_name));
        gh_table_add(self->arena, seen, *library, *library);
    }
    json_decref(by_name);
    json_decref(seen);
    return done;
}

/* Drops the attributes that say nothing, so that the kernels can skip them. */
static void finish_part(parser *self, gh_model_part *part)
{
    gh_mesh *mesh = &part->mesh;
    const gh_model_material *material = &self->file->materials.items[part->material];
    bool has_normals = false, has_colors = false;
    for (size_t i = 0; i < mesh->positions.count; i++) {
        has_normals |= glms_vec3_norm2(mesh->normals.items[i]) > 0;
        has_colors |= !glms_vec4_eq(mesh->colors.items[i], 1);
        mesh->uvs.items[i] = glms_vec2_add(glms_vec2_mul(mesh->uvs.items[i], material->uv_scale), material->uv_offset);
    }
    if (!has_normals)
        mesh->normals.count = 0;
    if (!has_colors)
        mesh->colors.count = 0;
    gh_mesh_finish(self->arena, mesh);
}

static bool parse(parser *self)
{
    use_material(self, "");
    if (!start_node(self, "", false) || !has_memory(self))
        return false;
    for (; *self->lines.cursor; gh_skip_line(&self->lines))
        if (!read_statement(self) || !has_memory(self))
            return false;
    if (!self->file->parts.count)
        return gh_fail_in(self->lines.err, self->lines.path, "has no faces; expected an OBJ mesh");
    self->file->names_materials = self->libraries.count;
    if (!self->options->bare && !read_libraries(self))
        return false;
    GH_EACH (part, self->file->parts)
        finish_part(self, part);
    return has_memory(self);
}

bool gh_obj_read(gh_assets *assets, const gh_model_options *options, gh_model_file *file, gh_error *err)
{
    if (options->posed)
        return gh_fail_in(err, file->path, "has no animations, as no OBJ file does");
    parser self = {
        .assets = assets, .arena = assets->arena, .options = options, .material_numbers = json_object(), .file = file};
    char *text = NULL;
    bool done = gh_asset_text(assets, &self.scratch, file->path, &text, err);
    self.lines = (gh_lines){.path = file->path, .text = text, .cursor = text, .err = err};
    file->front = gh_vec3(0, -1, 0);
    done = done && parse(&self);
    json_decref(self.material_numbers);
    gh_arena_free(&self.scratch);
    return done;
}
