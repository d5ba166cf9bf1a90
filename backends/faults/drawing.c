/* Faults in the camera, the sky, the geometry, blending, textures and precipitation. */
#include "backends/faults/fault.h"

#include <string.h>

static bool in_layer(const item *thing, const char *layer)
{
    return strcmp(thing->layer, layer) == 0;
}

static bool is_sky(const item *thing)
{
    return in_layer(thing, "sky");
}

static bool is_textured(const item *thing)
{
    return thing->maps[COLOR_MAP] != GH_NO_TEXTURE;
}

static bool is_solid(const item *thing)
{
    return thing->writes_depth;
}

static bool is_blended(const item *thing)
{
    return thing->tests_depth && thing->blend != GH_BLEND_OPAQUE;
}

static bool is_added(const item *thing)
{
    return is_blended(thing) && thing->blend == GH_BLEND_ADD;
}

static bool is_see_through(const item *thing)
{
    return is_blended(thing) && thing->blend == GH_BLEND_ALPHA;
}

static bool is_pool(const item *thing)
{
    return is_added(thing) && !in_layer(thing, "windows") && !in_layer(thing, "headlights");
}

static bool is_window(const item *thing)
{
    return in_layer(thing, "windows");
}

static bool is_headlight(const item *thing)
{
    return in_layer(thing, "headlights");
}

static void after_projection(const victim *self, mat4s change)
{
    EACH (projection, self->plan->projections)
        *projection = glms_mat4_mul(change, *projection);
}

static void shift_pixels(const victim *self, float right, float down)
{
    const gh_frame_info *info = &self->plan->info;
    after_projection(
        self, glms_translate_make((vec3s){{2 * right / (float)info->width, -2 * down / (float)info->height, 0}}));
}

static void half_pixel(const victim *self)
{
    shift_pixels(self, 0.5f * self->strength, 0.5f * self->strength);
}

static void viewport_offset(const victim *self)
{
    shift_pixels(self, 0, -3 * self->strength);
}

static void field_of_view(const victim *self)
{
    float zoom = 1 + 0.1f * self->strength;
    after_projection(self, glms_scale_make((vec3s){{zoom, zoom, 1}}));
}

static void aspect(const victim *self)
{
    after_projection(self, glms_scale_make((vec3s){{1 - 0.1f * self->strength, 1, 1}}));
}

static void camera_roll(const victim *self)
{
    self->plan->view = glms_mat4_mul(glms_rotate_make(glm_rad(2 * self->strength), GLMS_ZUP), self->plan->view);
}

static void camera_height(const victim *self)
{
    EACH (thing, self->plan->items)
        thing->transform.m32 -= thing->tests_depth ? 0.5f * self->strength : 0;
    EACH (light, self->plan->lights)
        light->position[2] -= 0.5f * self->strength;
}

/* The sky's items come first. This reverses the topmost of them, and more as the strength grows. */
static void sky_order(const victim *self)
{
    item *items = self->plan->items.items;
    size_t count = 0;
    while (count < self->plan->items.count && is_sky(&items[count]))
        count++;
    size_t run = count > 1 ? 1 + (size_t)ceil((double)(count - 1) * self->strength) : 0;
    for (size_t i = 0; i < run / 2; i++) {
        item lower = items[count - run + i];
        items[count - run + i] = items[count - 1 - i];
        items[count - 1 - i] = lower;
    }
}

static bool is_textured_sky(const item *thing)
{
    return is_sky(thing) && is_textured(thing);
}

/* Gives an item vertices of its own, three to a triangle, and returns the first. */
static vertex *own_vertices(plan *source, item *thing)
{
    uint32_t shared = thing->mesh.first_index;
    size_t first = source->vertices.count;
    thing->mesh.first_index = (uint32_t)source->indices.count;
    for (uint32_t i = 0; i < thing->mesh.index_count; i++) {
        vertex copy = source->vertices.items[source->indices.items[shared + i]];
        PUSH(source->vertices, copy);
        PUSH(source->indices, (uint32_t)(first + i));
    }
    return source->vertices.items + first;
}

static void flip_v(item *thing, const victim *self)
{
    vertex *vertices = own_vertices(self->plan, thing);
    for (uint32_t i = 0; i < thing->mesh.index_count; i++)
        vertices[i].uv.y = 1 - vertices[i].uv.y;
}

static void sky_v_flipped(const victim *self)
{
    change_one(self, is_textured_sky, flip_v);
}

static void sky_uv_offset(const victim *self)
{
    EACH (thing, self->plan->items)
        thing->material.uv_offset[0] += is_sky(thing) ? 0.1f * self->strength : 0;
}

static void sky_turned(const victim *self)
{
    EACH (thing, self->plan->items)
        if (is_sky(thing))
            thing->transform =
                glms_mat4_mul(glms_rotate_make(glm_rad(20 * self->strength), GLMS_ZUP), thing->transform);
}

static void sky_dim(const victim *self)
{
    EACH (thing, self->plan->items)
        for (int channel = 0; channel < 3 && is_sky(thing); channel++)
            thing->color.raw[channel] *= 1 - 0.4f * self->strength;
}

static void lose(item *thing, const victim *self)
{
    (void)self;
    thing->mesh.index_count = 0;
}

static void object_lost(const victim *self)
{
    change_one(self, is_solid, lose);
}

static void pool_lost(const victim *self)
{
    change_one(self, is_pool, lose);
}

static void lose_item(item *thing)
{
    thing->mesh.index_count = 0;
}

/* Pane by pane, since even a far building's windows together are no subtle loss. */
static void windows_lost(const victim *self)
{
    change_share(self, is_window, lose_item);
}

static void headlights_lost(const victim *self)
{
    change_share(self, is_headlight, lose_item);
}

static void lift(item *thing, const victim *self)
{
    thing->transform.m30 += 0.4f * self->strength;
    thing->transform.m32 += 0.3f * self->strength;
}

static void object_moved(const victim *self)
{
    change_one(self, is_solid, lift);
}

static void enlarge(item *thing, const victim *self)
{
    thing->transform = glms_scale_uni(thing->transform, 1 + 0.2f * self->strength);
}

static void object_scaled(const victim *self)
{
    change_one(self, is_solid, enlarge);
}

static bool is_culled_solid(const item *thing)
{
    return is_solid(thing) && thing->culls;
}

static void reverse_winding(item *thing, const victim *self)
{
    vertex *vertices = own_vertices(self->plan, thing);
    for (uint32_t i = 0; i < thing->mesh.index_count; i += 3) {
        vertex first = vertices[i];
        vertices[i] = vertices[i + 1];
        vertices[i + 1] = first;
    }
}

static void winding(const victim *self)
{
    change_one(self, is_culled_solid, reverse_winding);
}

static void swap_blend(item *thing)
{
    thing->blend = thing->blend == GH_BLEND_ADD ? GH_BLEND_ALPHA : GH_BLEND_ADD;
}

static void add_as_alpha(const victim *self)
{
    change_share(self, is_added, swap_blend);
}

static void alpha_as_add(const victim *self)
{
    change_share(self, is_see_through, swap_blend);
}

static void write_depth(item *thing)
{
    thing->writes_depth = true;
}

static void blended_writes_depth(const victim *self)
{
    change_share(self, is_blended, write_depth);
}

static void ignore_depth(item *thing)
{
    thing->tests_depth = false;
}

static void blended_ignores_depth(const victim *self)
{
    change_share(self, is_blended, ignore_depth);
}

static bool is_textured_world(const item *thing)
{
    return in_layer(thing, "world") && is_textured(thing);
}

static void texture_offset(const victim *self)
{
    EACH (thing, self->plan->items)
        thing->material.uv_offset[0] += is_textured_world(thing) ? 0.1f * self->strength : 0;
}

static void texture_v_flipped(const victim *self)
{
    change_one(self, is_textured_world, flip_v);
}

static void texture_nearest(const victim *self)
{
    for (size_t i = 0; i < (size_t)ceil((double)self->plan->textures.count * self->strength); i++)
        self->plan->textures.items[self->plan->textures.count - 1 - i].info.filters =
            (gh_filters){GH_TEXEL_NEAREST, GH_TEXEL_NEAREST, GH_MIP_NONE};
}

/* Calls `change` on each particle: the six vertices of its two triangles, and its number. */
static void each_particle(const victim *self, void (*change)(const victim *, vertex *, uint32_t))
{
    EACH (thing, self->plan->items) {
        if (!in_layer(thing, "precipitation"))
            continue;
        vertex *vertices = own_vertices(self->plan, thing);
        for (uint32_t i = 0; i + 6 <= thing->mesh.index_count; i += 6)
            change(self, vertices + i, i / 6);
    }
}

static void drop_some(const victim *self, vertex *vertices, uint32_t number)
{
    for (int k = 0; k < 6 && fmod(number * 0.6180339887, 1) < self->strength; k++)
        vertices[k].color.w = 0;
}

static void rain_thin(const victim *self)
{
    each_particle(self, drop_some);
}

static void lean(const victim *self, vertex *vertices, uint32_t number)
{
    (void)number;
    vec3s centre = glms_vec3_center(vertices[0].position, vertices[2].position);
    vec3s axis = {{self->plan->view.m02, self->plan->view.m12, self->plan->view.m22}};
    for (int k = 0; k < 6; k++)
        vertices[k].position = glms_vec3_add(
            centre, glms_vec3_rotate(glms_vec3_sub(vertices[k].position, centre), glm_rad(-40 * self->strength), axis));
}

static void rain_lean(const victim *self)
{
    each_particle(self, lean);
}

static void rain_color(const victim *self)
{
    EACH (thing, self->plan->items)
        thing->color.x *= in_layer(thing, "precipitation") ? 1 + 2 * self->strength : 1;
}

const fault drawing_faults[] = {
    {"half-pixel", "offset", "pixel centres are off by a half, as in Direct3D 9", .in_plan = half_pixel},
    {"viewport-offset", "offset", "the viewport is 3 pixels too high", .in_plan = viewport_offset},
    {"field-of-view", "camera", "the view is 10 % too narrow", .in_plan = field_of_view},
    {"aspect", "camera", "the aspect ratio is 10 % off", .in_plan = aspect},
    {"camera-roll", "camera", "the camera rolls by 2 degrees", .in_plan = camera_roll},
    {"camera-height", "camera", "the camera is half a metre too high", .in_plan = camera_height},
    {"sky-order", "sky", "the sky's layers are drawn in reverse", .in_plan = sky_order},
    {"sky-v-flipped", "sky", "a sky layer's V is flipped", .in_plan = sky_v_flipped},
    {"sky-uv-offset", "sky", "the sky's U is off by a tenth", .in_plan = sky_uv_offset},
    {"sky-turned", "sky", "the sky is turned by 20 degrees", .in_plan = sky_turned},
    {"sky-dim", "sky", "the sky is 40 % darker", .in_plan = sky_dim},
    {"object-lost", "missing", "an object is not drawn", .in_plan = object_lost},
    {"pool-lost", "missing", "a pool of light is not drawn", .in_plan = pool_lost},
    {"windows-lost", "missing", "lit windows are not drawn", .in_plan = windows_lost},
    {"headlights-lost", "missing", "vehicles' lights are not drawn", .in_plan = headlights_lost},
    {"object-moved", "geometry", "an object is half a metre from its place", .in_plan = object_moved},
    {"object-scaled", "geometry", "an object is a fifth too large", .in_plan = object_scaled},
    {"winding", "geometry", "an object's front faces are culled", .in_plan = winding},
    {"add-as-alpha", "blend", "added light is alpha-blended", .in_plan = add_as_alpha},
    {"alpha-as-add", "blend", "alpha-blended draws are added", .in_plan = alpha_as_add},
    {"blended-writes-depth", "blend", "blended draws write depth", .in_plan = blended_writes_depth},
    {"blended-ignores-depth", "blend", "blended draws do not test depth", .in_plan = blended_ignores_depth},
    {"alpha-twice", "premultiplied", "the shader premultiplies, and blending multiplies again",
     .in_shader = {"vec4(shade, alpha)", "vec4(shade * mix(1.0, alpha, STRENGTH), alpha)"}},
    {"texture-premultiplied", "premultiplied", "textures are premultiplied as they are loaded",
     .in_shader = {"color.rgb * texel.rgb", "color.rgb * texel.rgb * mix(1.0, texel.a, STRENGTH)"}},
    {"texture-offset", "texture", "the world's U is off by a tenth", .in_plan = texture_offset},
    {"texture-v-flipped", "texture", "an object's V is flipped", .in_plan = texture_v_flipped},
    {"texture-nearest", "texture", "textures are not filtered", .in_plan = texture_nearest},
    {"texture-lod-bias", "texture", "mip levels are three too coarse",
     .in_shader = {"readMap(colorMap, 0)", "texture(colorMap, uvOf(0), 3.0 * STRENGTH)"}},
    {"rain-thin", "precipitation", "nothing falls", .in_plan = rain_thin},
    {"rain-lean", "precipitation", "streaks lean 40 degrees off", .in_plan = rain_lean},
    {"rain-color", "precipitation", "what falls is too red", .in_plan = rain_color},
    {0}};
