#include "backends/common/batches.h"

#include <stdlib.h>
#include <string.h>

/* No device may ask for a coarser alignment. scene.frag has the same number of lights. */
enum { BLOCK_ALIGNMENT = 256, MOST_LIGHTS = 256 };

typedef struct {
    mat4s view_projection;
    material material;
    int32_t light_count, padding[2];
} draw_block;

typedef struct {
    vec3s position;
    float range;
    vec3s color;
    float falloff;
    vec4s cone;
} light_block;

typedef struct {
    float exposure, white;
    int32_t curve;
} tone_block;

const uint32_t block_sizes[BLOCKS] = {sizeof(scene_lighting), sizeof(draw_block), MOST_LIGHTS * sizeof(light_block)};

const attribute attributes[ATTRIBUTES] = {
    {false, 3, offsetof(vertex, position)}, {false, 3, offsetof(vertex, normal)},
    {false, 2, offsetof(vertex, uv)},       {false, 4, offsetof(vertex, color)},
    {true, 4, offsetof(instance, rows[0])}, {true, 4, offsetof(instance, rows[1])},
    {true, 4, offsetof(instance, rows[2])}, {true, 4, offsetof(instance, color)}};

/* The batch that items are still joining. */
typedef struct {
    const item *first;
    batch call;
    vec3s min, max;
} open_batch;

bool same_state(pipeline_state a, pipeline_state b)
{
    return a.variant == b.variant && a.blend == b.blend && a.tests_depth == b.tests_depth &&
           a.writes_depth == b.writes_depth && a.culls == b.culls;
}

static uint32_t add_block(batches *self, const void *data, size_t size)
{
    size_t offset = self->uniforms.count;
    RESERVE(self->uniforms, size + BLOCK_ALIGNMENT);
    memcpy(self->uniforms.items + offset, data, size);
    self->uniforms.count += (size + BLOCK_ALIGNMENT - 1) / BLOCK_ALIGNMENT * BLOCK_ALIGNMENT;
    return (uint32_t)offset;
}

static mat4s view_projection_of(const plan *source, const item *thing)
{
    return glms_mat4_mul(source->projections.items[thing->pass], source->view);
}

static bool is_out_of_view(const plan *source, const item *thing)
{
    mat4s view_projection = view_projection_of(source, thing);
    int beyond_all = ~0;
    for (int corner = 0; corner < 8 && beyond_all; corner++) {
        vec4s p = glms_mat4_mulv(view_projection, glms_vec4(item_corner(thing, corner), 1));
        beyond_all &= (p.x < -p.w) | (p.x > p.w) << 1 | (p.y < -p.w) << 2 | (p.y > p.w) << 3 | (p.w < 0) << 4;
    }
    return beyond_all;
}

static pipeline_state state_of(const plan *source, const item *thing)
{
    int variant = (thing->lit ? LIT : 0) | (thing->lit && thing->material.gloss > 0 ? GLOSSY : 0) |
                  (thing->maps[COLOR_MAP] != GH_NO_TEXTURE ? TEXTURED : 0) |
                  (thing->maps[EMISSION_MAP] != GH_NO_TEXTURE ? EMISSION_TEXTURED : 0) |
                  (thing->fogged && source->lighting.fog_mode ? FOGGED : 0) | (thing->material.cutoff > 0 ? CUTOUT : 0);
    return (pipeline_state){variant, thing->blend, thing->tests_depth, thing->writes_depth, thing->culls};
}

static bool same_material(const material *a, const material *b)
{
    return glms_vec3_eqv(a->emission, b->emission) && a->gloss == b->gloss &&
           glms_vec2_eqv(a->uv_offset, b->uv_offset) && a->ceiling == b->ceiling && a->cutoff == b->cutoff &&
           a->fog_tint == b->fog_tint;
}

static bool same_placing(const item *a, const item *b)
{
    bool same = glms_vec4_eqv(a->color, b->color);
    for (int column = 0; column < 4; column++)
        same &= glms_vec4_eqv(a->transform.col[column], b->transform.col[column]);
    return same;
}

static void add_instance(batches *self, open_batch *open, const item *thing)
{
    mat4s rows = glms_mat4_transpose(thing->transform);
    PUSH(self->instances, (instance){{rows.col[0], rows.col[1], rows.col[2]}, thing->color});
    open->call.instance_count++;
}

/* As another instance of the same mesh, or as the next triangles of the only instance. */
static bool join(batches *self, const plan *source, open_batch *open, const item *thing)
{
    const item *first = open->first;
    batch *call = &open->call;
    if (!first || first->pass != thing->pass || first->actor != thing->actor ||
        memcmp(first->maps, thing->maps, sizeof first->maps) != 0 ||
        !same_state(call->state, state_of(source, thing)) || !same_material(&first->material, &thing->material))
        return false;
    if (thing->mesh.first_index == call->first_index && thing->mesh.index_count == call->index_count)
        add_instance(self, open, thing);
    else if (call->instance_count == 1 && thing->mesh.first_index == call->first_index + call->index_count &&
             same_placing(first, thing))
        call->index_count += thing->mesh.index_count;
    else
        return false;
    return true;
}

static light_block light_block_of(const gh_light_info *light)
{
    light_block block = {.range = light->range, .falloff = light->falloff, .cone = {{0, 0, 0, 1}}};
    memcpy(block.position.raw, light->position, sizeof block.position);
    memcpy(block.color.raw, light->color, sizeof block.color);
    if (light->cos_inner > light->cos_outer) {
        vec4s axis = {{light->direction[0], light->direction[1], light->direction[2], light->cos_outer}};
        block.cone = glms_vec4_divs(axis, light->cos_outer - light->cos_inner);
    }
    return block;
}

static int add_lights(batches *self, const plan *source, open_batch *open)
{
    light_block reaching[MOST_LIGHTS];
    int count = 0;
    EACH (light, source->lights) {
        light_block block = light_block_of(light);
        vec3s nearest = glms_vec3_minv(glms_vec3_maxv(block.position, open->min), open->max);
        if ((light->actors_only && !open->first->actor) || glms_vec3_distance(nearest, block.position) >= block.range)
            continue;
        if (count == MOST_LIGHTS)
            fail("more than %d lights reach \"%s\", which is this back end's limit", MOST_LIGHTS, open->first->name);
        reaching[count++] = block;
    }
    open->call.block_offsets[LIGHTS_BLOCK] = count ? add_block(self, reaching, (size_t)count * sizeof *reaching) : 0;
    return count;
}

static void close_batch(batches *self, const plan *source, open_batch *open)
{
    if (!open->first)
        return;
    draw_block block = {.view_projection = view_projection_of(source, open->first),
                        .material = open->first->material,
                        .light_count = open->first->lit ? add_lights(self, source, open) : 0};
    open->call.state.variant |= block.light_count ? POINT_LIT : 0;
    open->call.block_offsets[DRAW_BLOCK] = add_block(self, &block, sizeof block);
    PUSH(self->calls, open->call);
}

batches batch_plan(const plan *source)
{
    batches self = {0};
    add_block(&self, &source->lighting, sizeof source->lighting);
    tone_block tone = {source->info.exposure, source->info.white, (int32_t)source->info.curve};
    self.tone_offset = add_block(&self, &tone, sizeof tone);

    open_batch open = {0};
    EACH (thing, source->items) {
        if (!thing->mesh.index_count || is_out_of_view(source, thing))
            continue;
        if (!join(&self, source, &open, thing)) {
            close_batch(&self, source, &open);
            open = (open_batch){.first = thing,
                                .call = {.state = state_of(source, thing),
                                         .maps = {thing->maps[COLOR_MAP], thing->maps[EMISSION_MAP]},
                                         .first_index = thing->mesh.first_index,
                                         .index_count = thing->mesh.index_count,
                                         .first_instance = (uint32_t)self.instances.count},
                                .min = item_corner(thing, 0),
                                .max = item_corner(thing, 0)};
            add_instance(&self, &open, thing);
        }
        for (int corner = 0; corner < 8; corner++) {
            open.min = glms_vec3_minv(open.min, item_corner(thing, corner));
            open.max = glms_vec3_maxv(open.max, item_corner(thing, corner));
        }
    }
    close_batch(&self, source, &open);
    RESERVE(self.uniforms, block_sizes[LIGHTS_BLOCK]);
    self.uniforms.count += block_sizes[LIGHTS_BLOCK];
    return self;
}

void batches_free(batches *self)
{
    free(self->calls.items);
    free(self->instances.items);
    free(self->uniforms.items);
}
