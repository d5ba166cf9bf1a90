#include "backends/common/shadows.h"

#include <stdlib.h>

/* In rows, the tallest first. */
static void pack(shadow_atlas *self)
{
    double area = 0;
    int widest = 0;
    EACH (map, self->maps) {
        area += (double)map->width * map->height;
        widest = map->width > widest ? map->width : widest;
    }
    int limit = widest * (int)ceil(sqrt(area) / widest), x = 0, y = 0;
    bool placed[MOST_SHADOW_MAPS] = {0};
    for (size_t left = self->maps.count; left > 0; left--) {
        size_t tallest = 0;
        for (size_t i = 0; i < self->maps.count; i++)
            if (placed[tallest] || (!placed[i] && self->maps.items[i].height > self->maps.items[tallest].height))
                tallest = i;
        placed[tallest] = true;
        shadow_map *map = &self->maps.items[tallest];
        if (x + map->width > limit)
            x = 0;
        if (x == 0) {
            y = self->height;
            self->height += map->height;
        }
        map->x = x;
        map->y = y;
        x += map->width;
        self->width = x > self->width ? x : self->width;
    }
}

static vec4s fade_plane(const gh_shadow_map_info *map, const float view[16])
{
    vec3s backwards = {{view[2], view[6], view[10]}};
    float length = map->fade_end - map->fade_start;
    return length > 0 ? glms_vec4(glms_vec3_divs(backwards, length), map->fade_end / length) : (vec4s){{0, 0, 0, 1}};
}

shadow_atlas atlas_of(const gh_frame *frame)
{
    shadow_atlas self = {0};
    vec3s eye = vec3_at(gh_frame_describe(frame)->eye, 0);
    const gh_shadow_info *shadow;
    for (size_t i = 0; (shadow = gh_frame_shadow_at(frame, i)); i++) {
        PUSH(self.shadows, (map_range){(int32_t)shadow->first_map, (int32_t)shadow->map_count});
        for (size_t k = 0; k < shadow->map_count; k++) {
            const gh_shadow_map_info *map = gh_frame_shadow_map_at(frame, shadow->first_map + k);
            PUSH(self.casters, shadow->casters);
            PUSH(self.maps, (shadow_map){.origin = glms_vec3_sub(vec3_at(map->origin, 0), eye),
                                         .scale = map->scale,
                                         .right = vec3_at(map->right, 0),
                                         .normal_bias = shadow->normal_bias,
                                         .down = vec3_at(map->down, 0),
                                         .depth_bias = shadow->depth_bias,
                                         .forward = vec3_at(map->forward, 0),
                                         .perspective = shadow->perspective,
                                         .centre = {{map->center[0], map->center[1]}},
                                         .near = map->near_plane,
                                         .far = map->far_plane,
                                         .width = map->width,
                                         .height = map->height,
                                         .fade = fade_plane(map, gh_frame_describe(frame)->view)});
        }
    }
    if (self.maps.count > MOST_SHADOW_MAPS)
        fail("the frame has %zu shadow maps, and this back end takes %d", self.maps.count, MOST_SHADOW_MAPS);
    if (self.maps.count)
        pack(&self);
    return self;
}

void atlas_free(shadow_atlas *self)
{
    free(self->maps.items);
    free(self->casters.items);
    free(self->shadows.items);
}

map_range maps_of(const shadow_atlas *self, size_t shadow)
{
    return shadow < self->shadows.count ? self->shadows.items[shadow] : (map_range){0};
}

/* The plane that gives the distance from the map's origin along an axis. */
static vec4s along(const shadow_map *map, vec3s axis)
{
    return glms_vec4(axis, -glms_vec3_dot(axis, map->origin));
}

static vec4s combined(vec4s a, float a_weight, vec4s b, float b_weight)
{
    return glms_vec4_add(glms_vec4_scale(a, a_weight), glms_vec4_scale(b, b_weight));
}

mat4s map_projection(const shadow_map *map)
{
    const vec4s one = {{0, 0, 0, 1}}, d = along(map, map->forward), w = map->perspective ? d : one;
    float across = 2 / (float)map->width, down = -2 / (float)map->height, span = map->far - map->near;
    mat4s rows = {.col = {combined(along(map, map->right), across * map->scale, w, across * map->centre.x - 1),
                          combined(along(map, map->down), down * map->scale, w, down * map->centre.y + 1),
                          map->perspective
                              ? combined(d, (map->far + map->near) / span, one, -2 * map->far * map->near / span)
                              : combined(d, 2 / span, one, -(map->far + map->near) / span),
                          w}};
    return glms_mat4_transpose(rows);
}
