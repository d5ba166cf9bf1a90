/* The ParticleEmitter records that a PhysicsScript starts, as near as our emitters come to them. */
#include "ref/import/dat/importer.h"

enum { MAKES_PARTICLES = 13, CALLS_SCRIPT = 19, MAKES_BLOCKING_PARTICLES = 26, REPLACES_PART = 5 };
enum { MOST_SCRIPTS = 64, MOST_EMITTERS = 1000, MOST_ALIVE = 10000 };

uint32_t gh_import_hook(gh_record *record, gh_record *payload)
{
    static const int8_t sizes[] = {-1, 4, 4, 28, 0, 4, 4,  16, 12, 16, 12, 16, 8, 40,
                                   4,  4, 4, 0,  4, 8, 12, 16, 12, 8,  12, 4,  40};
    uint32_t type = gh_record_u32(record);
    gh_record_u32(record); /* its direction */
    *payload = *record;
    if (type >= GH_COUNT(sizes) || sizes[type] < 0) {
        gh_record_fail(record, "a hook has the unknown type %u", type);
        return 0;
    }
    const uint8_t *bytes = gh_record_bytes(record, (size_t)sizes[type]);
    if (type == REPLACES_PART && bytes && bytes[3] & 0x80)
        gh_record_u16(record);
    return type;
}

/* A vector, and the least and most that it is multiplied by. */
typedef struct {
    vec3s vector;
    double least, most;
} spread;

static spread read_spread(gh_record *record)
{
    spread out = {.vector = gh_record_vector(record)};
    out.least = gh_record_f32(record);
    out.most = gh_record_f32(record);
    return out;
}

static void write_motion(gh_buffer *out, const char *key, spread motion, double scale)
{
    double mean = (motion.least + motion.most) / 2;
    gh_buffer_format(out, ", \"%s\": ", key);
    gh_write_vector(out, "", gh_scaled(glms_vec3_clamp(motion.vector, -1e6f, 1e6f), gh_clamp(mean * scale, -1e6, 1e6)));
    gh_buffer_format(out, ", \"%s_jitter\": ", key);
    gh_write_number(out, "", mean != 0 ? gh_min(fabs((motion.most - mean) / mean), 1) : 0);
}

/* Births lie on a disc square to a direction; ours fill the box around it. A parabola becomes its chord. */
static void write_motions(gh_buffer *out, gh_record *record, uint32_t type, double life)
{
    enum { STILL = 1, LOCAL_VELOCITY = 2, SWARM = 5, EXPLODE, IMPLODE, GLOBAL_VELOCITY = 12 };
    spread offset = read_spread(record), a = read_spread(record), b = read_spread(record);
    read_spread(record);
    vec3s reach = gh_unit_or_zero(offset.vector);
    for (int c = 0; c < 3; c++)
        reach.raw[c] =
            (float)(gh_clamp(offset.most, 0, 1e6) * sqrt(gh_max(1 - (double)reach.raw[c] * reach.raw[c], 0)));
    gh_write_vector(out, ", \"offset_min\": ", glms_vec3_negate(reach));
    gh_write_vector(out, ", \"offset_max\": ", reach);
    if (type == STILL || type == EXPLODE || type == IMPLODE)
        return;
    write_motion(out, "velocity", a, 1);
    if (type != LOCAL_VELOCITY && type != GLOBAL_VELOCITY && type != SWARM)
        write_motion(out, "drift", b, life / 2);
}

static void write_over_life(gh_buffer *out, gh_record *record, const char *before, double scale, double highest)
{
    gh_write_number(out, before, gh_clamp(scale * gh_record_f32(record), 0, highest));
    gh_write_number(out, ", ", gh_clamp(scale * gh_record_f32(record), 0, highest));
    gh_buffer_text(out, "]");
    gh_record_f32(record); /* its spread */
}

/* The dat's particle is a mesh. Ours is a dot of that mesh's size and average colour. */
static const char *emitter_json(gh_importer *self, gh_record *record, vec3s position)
{
    enum { BY_TIME = 1 };
    gh_record_u32(record);
    if (gh_record_u32(record) != BY_TIME) {
        gh_warn(&self->assets, self->dat.path, "the emitter 0x%08X gives birth by distance, so it is left out",
                record->id);
        return NULL;
    }
    uint32_t type = gh_record_u32(record), plain = gh_record_u32(record), hardware = gh_record_u32(record);
    const gh_dat_mesh *mesh = gh_import_mesh(self, hardware ? hardware : plain, 0);
    gh_buffer out = {.arena = &self->arena};
    gh_write_number(&out, "{\"interval\": ", gh_clamp(gh_record_f64(record), 1e-5, 1e6));
    gh_write_number(&out, ", \"cap\": ", gh_clamp(gh_record_u32(record), 1, MOST_ALIVE));
    gh_record_bytes(record, 16); /* how it starts and ends: ours are always in steady state */
    double life = gh_clamp(gh_record_f64(record), 0.01, 1e6);
    gh_write_number(&out, ", \"lifespan\": ", life);
    gh_write_number(&out, ", \"lifespan_jitter\": ", gh_min(fabs(gh_record_f64(record)) / life, 1));
    write_motions(&out, record, type, life);
    gh_record scales = *record;
    double scale = gh_record_f32(&scales) / 2.0;
    scale += gh_record_f32(&scales) / 2.0;
    /* A mesh may lie far from its own origin. */
    if (gh_box_has_points(mesh->bounds))
        position =
            gh_along(position, glms_vec3_clamp(gh_box_centre(mesh->bounds), -1e6f, 1e6f), gh_clamp(scale, 0, 1e6));
    gh_write_vector(&out, ", \"follows_camera\": true, \"position\": ", position);
    write_over_life(&out, record, ", \"size\": [", gh_clamp(glms_vec3_max(gh_box_size(mesh->bounds)), 0, 1e6), 1000);
    write_over_life(&out, record, ", \"transparency\": [", 1, 1);
    if (mesh->surface)
        gh_write_vector(&out, mesh->surface->adds ? ", \"glows\": true, \"color\": " : ", \"color\": ",
                        glms_vec3_clamp(mesh->surface->color, 0, 1));
    gh_buffer_text(&out, "}");
    return gh_buffer_string(&out);
}

static void add_emitter(gh_importer *self, gh_record *hook, gh_dat_emitters *emitters)
{
    gh_arena scratch = {0};
    gh_record record;
    uint32_t id = gh_record_u32(hook);
    gh_record_u32(hook); /* the part that it is on */
    vec3s position = gh_record_vector(hook);
    if (++self->emitters > MOST_EMITTERS)
        gh_record_fail(hook, "takes the sky past the limit of %d emitters", MOST_EMITTERS);
    const char *json = gh_import_record(self, &scratch, id, &record) ? emitter_json(self, &record, position) : NULL;
    if (json)
        GH_PUSH(&self->arena, *emitters, json);
    gh_arena_free(&scratch);
}

/* Scripts loop by calling themselves, so each is read once. */
gh_dat_emitters gh_import_emitters(gh_importer *self, uint32_t script)
{
    gh_dat_emitters emitters = {0};
    uint32_t scripts[MOST_SCRIPTS] = {script};
    for (size_t next = 0, count = script != 0; next < count; next++) {
        gh_arena scratch = {0};
        gh_record record, hook;
        size_t hooks = gh_import_record(self, &scratch, scripts[next], &record) ? gh_record_count(&record, 16) : 0;
        for (; hooks > 0 && gh_import_is_sound(self); hooks--) {
            gh_record_bytes(&record, 8); /* when it starts */
            uint32_t type = gh_import_hook(&record, &hook), called = type == CALLS_SCRIPT ? gh_record_u32(&hook) : 0;
            if (type == MAKES_PARTICLES || type == MAKES_BLOCKING_PARTICLES)
                add_emitter(self, &hook, &emitters);
            for (size_t i = 0; i < count; i++)
                called = scripts[i] == called ? 0 : called;
            if (called && count < MOST_SCRIPTS)
                scripts[count++] = called;
        }
        gh_arena_free(&scratch);
    }
    return emitters;
}
