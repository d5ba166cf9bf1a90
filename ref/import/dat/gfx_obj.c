/* A GfxObj record's polygons into OBJ text. */
#include "ref/import/dat/importer.h"

#include "base/bytes.h"

enum { HAS_PHYSICS = 1, IS_DRAWN = 2, DEEPEST_TREE = 100000 };
enum { BACK_TILES = 2, NO_FRONT_UVS = 4, NO_BACK_UVS = 8, OWN_BACK = 2 };

typedef struct {
    uint16_t key, uv_count;
    vec3s position, normal;
    size_t uvs_at; /* in the record */
} vertex;

typedef struct {
    size_t count, surface[2];
    const uint8_t *keys, *uv_indices[2]; /* the indices may be NULL */
    uint8_t stippling;
    bool has_back;
} polygon;

/* One GfxObj, as it is read. */
typedef struct {
    gh_arena scratch;
    gh_record record;
    const uint8_t *surface_ids;
    size_t surface_count;
    GH_LIST(vertex) vertices; /* by key */
    GH_LIST(polygon) polygons;
    mat4s transform;
} part;

static int compare_keys(const void *left, const void *right)
{
    const vertex *a = left, *b = right;
    return GH_ORDER(a->key, b->key);
}

static void read_vertices(part *self)
{
    gh_record *record = &self->record;
    if (gh_record_u32(record) != 1)
        gh_record_fail(record, "its vertices are of an unknown type");
    for (size_t left = gh_record_count(record, 28); left > 0; left--) {
        vertex v = {.key = gh_record_u16(record)};
        v.uv_count = gh_record_u16(record);
        v.position = gh_record_vector(record);
        v.position = gh_transform_point(&self->transform, v.position);
        v.normal = gh_transform_normal(&self->transform, gh_record_vector(record));
        v.uvs_at = record->at;
        gh_record_bytes(record, (size_t)8 * v.uv_count);
        if (!gh_is_finite(v.position))
            gh_record_fail(record, "a vertex is too far out for a number to hold");
        GH_PUSH(&self->scratch, self->vertices, v);
    }
    GH_SORT(self->vertices, compare_keys);
}

static const vertex *vertex_of(const part *self, const polygon *shape, size_t index)
{
    uint16_t key = gh_u16_at(shape->keys + 2 * index);
    size_t low = 0;
    for (size_t high = self->vertices.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (self->vertices.items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < self->vertices.count && self->vertices.items[low].key == key)
        return &self->vertices.items[low];
    gh_record_fail(&self->record, "a polygon names vertex %u, which it lacks", key);
    return NULL;
}

static void read_polygons(part *self)
{
    gh_record *record = &self->record;
    self->polygons.count = 0;
    for (size_t left = gh_record_short_count(record, 12); left > 0; left--) {
        gh_record_u16(record);
        polygon p = {.count = gh_record_u8(record)};
        p.stippling = gh_record_u8(record);
        p.has_back = gh_record_u32(record) == OWN_BACK;
        p.surface[0] = gh_record_u16(record);
        p.surface[1] = gh_record_u16(record);
        p.keys = gh_record_bytes(record, 2 * p.count);
        p.uv_indices[0] = p.stippling & NO_FRONT_UVS ? NULL : gh_record_bytes(record, p.count);
        p.uv_indices[1] = !p.has_back || p.stippling & NO_BACK_UVS ? NULL : gh_record_bytes(record, p.count);
        if (p.keys && p.count >= 3)
            GH_PUSH(&self->scratch, self->polygons, p);
    }
}

static int children_of(uint32_t tag)
{
    static const char tags[][5] = {"nnPB", "nIPB", "NIpB", "NnpB", "NIPB", "NnPB"}; /* as stored */
    for (size_t i = 0; i < GH_COUNT(tags); i++)
        if (tag == gh_u32_at((const uint8_t *)tags[i]))
            return i < 4 ? 1 : 2;
    return 0;
}

/* An inner node's sphere comes after its children, so this keeps how many each open node still waits for. */
static void skip_physics_tree(part *self)
{
    enum { LEAF = 0x4c454146, PORTAL = 0x504f5254, PLANE_SIZE = 16, SPHERE_SIZE = 16 };
    gh_record *record = &self->record;
    GH_LIST(int) waiting = {0};
    do {
        uint32_t tag = gh_record_u32(record);
        if (tag == PORTAL || waiting.count > DEEPEST_TREE)
            gh_record_fail(record, "its physics tree is damaged");
        if (waiting.count)
            waiting.items[waiting.count - 1]--;
        gh_record_bytes(record, tag == LEAF ? 8 + SPHERE_SIZE : PLANE_SIZE);
        if (tag == LEAF)
            gh_record_bytes(record, 2 * gh_record_count(record, 2));
        else if (!GH_PUSH(&self->scratch, waiting, children_of(tag)))
            gh_dat_fail_memory(record->dat);
        for (; waiting.count && !waiting.items[waiting.count - 1]; waiting.count--)
            gh_record_bytes(record, SPHERE_SIZE);
    } while (waiting.count && !record->dat->failed);
}

/* Our skies are not culled. They turn about their origin, which is near the viewer, so the side towards it shows. */
static bool shows_back(const part *self, const polygon *shape)
{
    const vertex *a = vertex_of(self, shape, 0), *b = vertex_of(self, shape, 1), *c = vertex_of(self, shape, 2);
    if (!shape->has_back || !a || !b || !c)
        return false;
    vec3s normal = gh_face_normal(a->position, b->position, c->position);
    return (glms_vec3_dot(normal, a->position) > 0) != gh_mirrors(&self->transform);
}

/* In OBJ's axes. */
static void write_triple(gh_buffer *out, const char *keyword, vec3s v)
{
    gh_write_number(out, keyword, v.x);
    gh_write_number(out, " ", v.z);
    gh_write_number(out, " ", -v.y);
}

static void write_polygon(gh_dat_obj *out, const part *self, const polygon *shape, bool back)
{
    for (size_t i = 0; i < shape->count; i++) {
        const vertex *v = vertex_of(self, shape, i);
        if (!v)
            return;
        size_t index = shape->uv_indices[back] ? shape->uv_indices[back][i] : 0;
        gh_record uv = self->record;
        uv.at = v->uvs_at + 8 * index;
        vec3s position = gh_vec3(v->position.x, v->position.y, v->position.z - out->drop);
        out->mesh->bounds = gh_box_with(out->mesh->bounds, position);
        write_triple(&out->text, "v ", position);
        gh_write_number(&out->text, "\nvt ", index < v->uv_count ? gh_record_f32(&uv) : 0);
        gh_write_number(&out->text, " ", 1.0 - (index < v->uv_count ? gh_record_f32(&uv) : 0));
        write_triple(&out->text, "\nvn ", back ? glms_vec3_negate(v->normal) : v->normal);
        gh_buffer_text(&out->text, "\n");
    }
    for (int i = 1, n = (int)shape->count; i + 1 < n; i++) {
        int second = i + back - n, third = i + !back - n;
        gh_buffer_format(&out->text, "f %d/%d/%d %d/%d/%d %d/%d/%d\n", -n, -n, -n, second, second, second, third, third,
                         third);
    }
}

static const char *material_of(gh_dat_obj *out, const part *self, size_t index, const bool *repeats)
{
    gh_dat_surface *surface =
        index < self->surface_count ? gh_import_surface(out->importer, gh_u32_at(self->surface_ids + 4 * index)) : NULL;
    out->mesh->surface = out->mesh->surface ? out->mesh->surface : surface;
    if (index >= self->surface_count)
        gh_warn(&out->importer->assets, self->record.dat->path, "polygons of 0x%08X that have no surface are left out",
                self->record.id);
    return surface ? gh_import_material(out->importer, surface, repeats[index]) : NULL;
}

static void write_polygons(gh_dat_obj *out, part *self)
{
    bool *repeats = GH_NEW(&self->scratch, bool, self->surface_count);
    if (!repeats)
        return;
    GH_EACH (shape, self->polygons) {
        if (shape->surface[0] < self->surface_count)
            repeats[shape->surface[0]] |= shape->stippling != 0;
        if (shape->has_back && shape->surface[1] < self->surface_count)
            repeats[shape->surface[1]] |= (shape->stippling & BACK_TILES) != 0;
    }
    GH_EACH (shape, self->polygons) {
        if (!gh_import_may_make(out->importer, 128 * shape->count))
            return;
        bool back = shows_back(self, shape);
        /* The hidden side's material is there too, for whoever edits the scene. */
        if (shape->has_back)
            material_of(out, self, shape->surface[!back], repeats);
        const char *material = material_of(out, self, shape->surface[back], repeats);
        if (material && material != out->material)
            gh_buffer_format(&out->text, "usemtl %s\n", out->material = material);
        if (material)
            write_polygon(out, self, shape, back);
    }
}

void gh_import_gfx_obj(gh_dat_obj *out, uint32_t id, mat4s transform)
{
    part self = {.transform = transform};
    gh_record *record = &self.record;
    if (gh_import_record(out->importer, &self.scratch, id, record)) {
        uint32_t flags = gh_record_u32(record);
        self.surface_count = gh_record_short_count(record, 4);
        self.surface_ids = gh_record_bytes(record, 4 * self.surface_count);
        read_vertices(&self);
        if (flags & HAS_PHYSICS) {
            read_polygons(&self);
            skip_physics_tree(&self);
        }
        gh_record_bytes(record, 12); /* the sort centre */
        if (flags & IS_DRAWN)
            read_polygons(&self);
        if (flags & IS_DRAWN && !self.scratch.exhausted && gh_import_is_sound(out->importer))
            write_polygons(out, &self);
    }
    gh_scratch_free(&self.scratch, &out->importer->arena);
}
