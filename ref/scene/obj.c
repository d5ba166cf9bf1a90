#include "ref/scene/obj.h"

#include "base/names.h"
#include "base/text.h"
#include "ref/scene/polygon.h"
#include "ref/world/sky.h"

#include <string.h>

/* A position of the file, and the last mesh vertex made from it, which the next face will often want again. */
typedef struct {
    vec3s position;
    vec4s color;
    size_t made_in_part, made_vertex, made_uv, made_normal; /* all counted from 1 */
} point;

typedef struct {
    gh_arena *arena, scratch;
    gh_mesh_options options;
    const char *path, *text, *cursor;
    gh_error *err;
    GH_LIST(point) points;
    GH_LIST(vec2s) uvs;
    GH_LIST(vec3s) normals;
    GH_LIST(uint32_t) polygon;
    const char *material;
    bool starts_part;
    gh_mesh_file *file;
} parser;

#define FAIL(self, ...)                                                                                         \
    gh_fail_at((self)->err, gh_text_place((self)->path, (self)->text, (size_t)((self)->cursor - (self)->text)), \
               __VA_ARGS__)

static bool at_line_end(parser *self)
{
    for (;;) {
        self->cursor += strspn(self->cursor, " \t");
        if (self->cursor[0] != '\\' || self->cursor[1] != '\n')
            return !*self->cursor || *self->cursor == '\n' || *self->cursor == '#';
        self->cursor += 2;
    }
}

static int word_length(const parser *self)
{
    size_t length = strcspn(self->cursor, " \t\n");
    return length < 40 ? (int)length : 40;
}

/* Reads from `fewest` to 7 numbers. */
static bool read_numbers(parser *self, int fewest, double numbers[7], int *count)
{
    for (*count = 0; !at_line_end(self); ++*count) {
        const char *end = self->cursor;
        if (*count == 7)
            return FAIL(self, "too many numbers on this line");
        if (!gh_scan_number(&end, &numbers[*count]) || !strchr(" \t\n#\\", *end) || fabs(numbers[*count]) > FLT_MAX)
            return FAIL(self, "\"%.*s\" is not a number%s", word_length(self), self->cursor,
                        *end == ',' ? "; write decimals with a point" : "");
        self->cursor = end;
    }
    return *count >= fewest || FAIL(self, "expected %d numbers, found %d", fewest, *count);
}

static vec3s in_our_axes(const parser *self, const double v[3])
{
    return self->options.z_up ? gh_vec3(v[0], v[1], v[2]) : gh_vec3(v[0], 0 - v[2], v[1]);
}

static bool read_point(parser *self)
{
    double n[7] = {0};
    int count;
    if (!read_numbers(self, 3, n, &count))
        return false;
    point made = {.position = in_our_axes(self, n), .color = glms_vec4_one()};
    if (count >= 6) {
        if (gh_min(gh_min(n[3], n[4]), n[5]) < 0 || gh_max(gh_max(n[3], n[4]), n[5]) > 1.001)
            return FAIL(self, "vertex colours must be from 0 to 1");
        made.color = glms_vec4(gh_working_color(gh_vec3(n[3], n[4], n[5]), self->options.linear),
                               count == 7 ? (float)gh_clamp(n[6], 0, 1) : 1);
    }
    return GH_PUSH(&self->scratch, self->points, made) || gh_fail_memory(self->err);
}

static bool read_uv(parser *self)
{
    double n[7] = {0};
    int count;
    return read_numbers(self, 1, n, &count) &&
           (GH_PUSH(&self->scratch, self->uvs, gh_vec2(n[0], 1 - n[1])) || gh_fail_memory(self->err));
}

static bool read_normal(parser *self)
{
    double n[7] = {0};
    int count;
    return read_numbers(self, 3, n, &count) &&
           (GH_PUSH(&self->scratch, self->normals, in_our_axes(self, n)) || gh_fail_memory(self->err));
}

/* The result counts from 1; a negative index counts back from the last so far. */
static bool read_index(parser *self, size_t count, const char *what, size_t *index)
{
    const char *end = self->cursor;
    double value;
    if (!gh_scan_number(&end, &value) || value != floor(value))
        return FAIL(self, "\"%.*s\" is not a %s index", word_length(self), self->cursor, what);
    if (value == 0 || fabs(value) > (double)count)
        return FAIL(self, "there is no %s %.0f; the file has %zu before this line", what, value, count);
    *index = (size_t)(value < 0 ? (double)count + 1 + value : value);
    self->cursor = end;
    return true;
}

static bool read_corner(parser *self, gh_mesh *mesh)
{
    size_t index, uv = 0, normal = 0;
    if (!read_index(self, self->points.count, "vertex", &index))
        return false;
    if (*self->cursor == '/' && *++self->cursor != '/' && !read_index(self, self->uvs.count, "texture coordinate", &uv))
        return false;
    if (*self->cursor == '/' && !strchr(" \t\n", *++self->cursor) &&
        !read_index(self, self->normals.count, "normal", &normal))
        return false;
    point *from = &self->points.items[index - 1];
    if (from->made_in_part != self->file->parts.count || from->made_uv != uv || from->made_normal != normal) {
        gh_mesh_add_vertex(self->arena, mesh, from->position, uv ? self->uvs.items[uv - 1] : gh_vec2(0, 0),
                           from->color);
        GH_PUSH(self->arena, mesh->normals, normal ? self->normals.items[normal - 1] : glms_vec3_zero());
        *from = (point){from->position, from->color, self->file->parts.count, mesh->positions.count, uv, normal};
    }
    return (GH_PUSH(&self->scratch, self->polygon, (uint32_t)(from->made_vertex - 1)) && !self->arena->exhausted) ||
           gh_fail_memory(self->err);
}

static bool read_face(parser *self)
{
    if (self->starts_part && !GH_PUSH(self->arena, self->file->parts, (gh_mesh_part){.material = self->material}))
        return gh_fail_memory(self->err);
    self->starts_part = false;
    gh_mesh *mesh = &self->file->parts.items[self->file->parts.count - 1].mesh;
    self->polygon.count = 0;
    while (!at_line_end(self))
        if (!read_corner(self, mesh))
            return false;
    if (self->polygon.count < 3)
        return FAIL(self, "a face needs 3 corners or more, and this has %zu", self->polygon.count);
    gh_triangulate(self->arena, mesh, self->polygon.items, self->polygon.count);
    return true;
}

static bool read_material(parser *self)
{
    at_line_end(self);
    size_t length = strcspn(self->cursor, "\n");
    while (length && strchr(" \t", self->cursor[length - 1]))
        length--;
    if (self->material && strlen(self->material) == length && memcmp(self->material, self->cursor, length) == 0)
        return true;
    self->starts_part = true;
    self->material = gh_arena_text(self->arena, self->cursor, length);
    return self->material || gh_fail_memory(self->err);
}

static bool read_line(parser *self)
{
    static const struct {
        const char *word;
        bool (*read)(parser *);
    } statements[] = {
        {"v", read_point}, {"vt", read_uv}, {"vn", read_normal}, {"f", read_face}, {"usemtl", read_material}};
    if (at_line_end(self))
        return true;
    char word[8] = "";
    size_t length = (size_t)word_length(self);
    if (length < sizeof word)
        memcpy(word, self->cursor, length);
    self->cursor += length;
    for (size_t i = 0; i < GH_COUNT(statements); i++)
        if (gh_name_equal(word, statements[i].word))
            return statements[i].read(self);
    return true; /* groups, smoothing, lines and the like change no picture */
}

/* Drops the attributes that say nothing, so that the kernels can skip them. */
static void drop_unused(gh_mesh *mesh)
{
    bool has_normals = false, has_colors = false;
    for (size_t i = 0; i < mesh->positions.count; i++) {
        has_normals |= glms_vec3_norm2(mesh->normals.items[i]) > 0;
        has_colors |= !glms_vec4_eq(mesh->colors.items[i], 1);
    }
    mesh->normals.count *= has_normals;
    mesh->colors.count *= has_colors;
}

static bool parse(parser *self)
{
    for (self->cursor = self->text; *self->cursor; self->cursor += *self->cursor == '\n') {
        if (!read_line(self))
            return false;
        self->cursor += strcspn(self->cursor, "\n");
    }
    if (!self->file->parts.count)
        return gh_fail_in(self->err, self->path, "has no faces; expected an OBJ mesh");
    GH_EACH (part, self->file->parts) {
        drop_unused(&part->mesh);
        if (!gh_mesh_finish(self->arena, &part->mesh))
            return gh_fail_memory(self->err);
    }
    return true;
}

bool gh_obj_read(gh_arena *arena, const char *path, gh_mesh_options options, gh_mesh_file *out, gh_error *err)
{
    *out = (gh_mesh_file){0};
    parser self = {.arena = arena, .options = options, .path = path, .err = err, .starts_part = true, .file = out};
    char *text = NULL;
    bool done = gh_text_read(&self.scratch, path, &text, err);
    self.text = text;
    done = done && parse(&self);
    gh_arena_free(&self.scratch);
    return done;
}
