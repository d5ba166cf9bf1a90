/* Meshes, textures and environment maps from their descriptions. */
#include "ref/frame/desc/desc.h"

#include "base/float_mode.h"
#include "ref/frame/fields.h"

static bool copy_attribute(gh_floats from, size_t count, size_t width, const char *name, float *to, gh_error *err)
{
    size_t stride = from.stride ? from.stride : width * sizeof(float);
    for (size_t i = 0; i < count; i++) {
        memcpy(to + i * width, (const char *)from.data + i * stride, width * sizeof(float));
        for (size_t k = 0; k < width; k++)
            if (!(fabsf(to[i * width + k]) <= GH_VAST))
                return gh_fail(err, "%s has %g at vertex %zu", name, to[i * width + k], i);
    }
    return true;
}

/* True also for an attribute that is absent, and when memory runs out. */
#define COPY_ATTRIBUTE(name)                                                                                     \
    (!desc->name.data || !GH_RESERVE(arena, mesh->name, desc->vertex_count) ||                                   \
     copy_attribute(desc->name, mesh->name.count = desc->vertex_count, sizeof *mesh->name.items / sizeof(float), \
                    #name, (float *)mesh->name.items, err))

static size_t index_at(const gh_mesh_desc *desc, size_t i)
{
    if (!desc->indices)
        return i;
    if (desc->index_size == 1)
        return ((const uint8_t *)desc->indices)[i];
    return desc->index_size == 2 ? ((const uint16_t *)desc->indices)[i] : ((const uint32_t *)desc->indices)[i];
}

static bool copy_faces(gh_arena *arena, const gh_mesh_desc *desc, gh_mesh *mesh, gh_error *err)
{
    size_t count = desc->indices ? desc->index_count : desc->vertex_count;
    if (desc->index_size != 0 && desc->index_size != 1 && desc->index_size != 2 && desc->index_size != 4)
        return gh_fail(err, "index_size is %d; expected 1, 2 or 4 bytes", desc->index_size);
    if (!count || count % 3 || count / 3 > GH_MOST_TRIANGLES)
        return gh_fail(err, "has %zu %s; expected three for each of 1 to %d triangles", count,
                       desc->indices ? "indices" : "vertices and no indices", GH_MOST_TRIANGLES);
    for (size_t i = 0; i < count; i += 3) {
        gh_face face;
        for (size_t k = 0; k < 3; k++) {
            size_t index = index_at(desc, i + k);
            if (index >= desc->vertex_count)
                return gh_fail(err, "index %zu is %zu, but there are only %zu vertices", i + k, index,
                               desc->vertex_count);
            face.vertex[desc->clockwise && k ? 3 - k : k] = (uint32_t)index;
        }
        GH_PUSH(arena, mesh->faces, face);
    }
    return true;
}

static bool copy_mesh(gh_arena *arena, const gh_mesh_desc *desc, gh_mesh *mesh, gh_error *err)
{
    if (!desc->positions.data)
        return gh_fail(err, "has no positions");
    return copy_faces(arena, desc, mesh, err) && COPY_ATTRIBUTE(positions) && COPY_ATTRIBUTE(normals) &&
           COPY_ATTRIBUTE(uvs) && COPY_ATTRIBUTE(colors) && COPY_ATTRIBUTE(second_uvs) && COPY_ATTRIBUTE(tangents);
}

const gh_mesh *gh_frame_add_mesh(gh_frame_builder *builder, const gh_mesh_desc *desc)
{
    gh_mesh *mesh = gh_builder_is_sound(builder) ? GH_NEW(&builder->frame.arena, gh_mesh, 1) : NULL;
    if (!mesh)
        return NULL;
    if (!copy_mesh(&builder->frame.arena, desc, mesh, &builder->error)) {
        gh_builder_place_error(builder, "mesh", builder->meshes, NULL);
        return NULL;
    }
    builder->meshes++;
    return gh_mesh_finish(&builder->frame.arena, mesh) ? mesh : NULL;
}

static gh_image *image_of(const gh_texture_desc *desc, gh_error *err)
{
    if (desc->image.format == GH_PIXELS_FLOAT)
        gh_fail(err, "has floats; expected 8 or 16 bits");
    else if ((unsigned)desc->filter > GH_FILTER_NEAREST || (unsigned)desc->wrap_u > GH_WRAP_MIRROR ||
             (unsigned)desc->wrap_v > GH_WRAP_MIRROR || (unsigned)desc->filters.mag > GH_TEXEL_NEAREST ||
             (unsigned)desc->filters.min > GH_TEXEL_NEAREST || (unsigned)desc->filters.mip > GH_MIP_NONE)
        gh_fail(err, "has an unknown filter or wrap mode");
    else
        return gh_image_copy(&desc->image, err);
    return NULL;
}

static const gh_texture *create_texture(gh_frame_builder *self, const gh_texture_desc *desc)
{
    gh_image *image = image_of(desc, &self->error);
    if (!image)
        return NULL;
    gh_sampling sampling = {.filter = gh_filters_are(desc->filters, GH_FILTER_TRILINEAR) ? gh_filters_of(desc->filter)
                                                                                         : desc->filters,
                            .wrap_u = desc->wrap_u,
                            .wrap_v = desc->wrap_v,
                            .decode_srgb = desc->srgb};
    const gh_texture *texture = gh_texture_create(&self->frame.arena, image, sampling);
    gh_image_free(image);
    return texture;
}

const gh_texture *gh_frame_add_texture(gh_frame_builder *builder, const gh_texture_desc *desc)
{
    if (!gh_builder_is_sound(builder))
        return NULL;
    fenv_t callers = gh_float_mode_enter();
    gh_texture_view view = {.uv_set = desc->uv_set, .gamma = desc->gamma};
    memcpy(view.uv_transform, desc->uv_transform, sizeof view.uv_transform);
    const gh_texture *texture = NULL;
    if (gh_check_fields(gh_texture_view_fields, &view, &builder->error))
        texture = desc->view_of ? desc->view_of : create_texture(builder, desc);
    gh_float_mode_leave(&callers);
    if (builder->error.code)
        gh_builder_place_error(builder, "texture", builder->textures, NULL);
    builder->textures++;
    return texture ? gh_texture_viewed(&builder->frame.arena, texture, view) : NULL;
}

static const gh_environment_map *create_map(gh_frame_builder *self, const gh_environment_map_desc *desc)
{
    if (desc->size < 0 || desc->size > GH_LARGEST_CUBE) {
        gh_fail(&self->error, "size is %d; expected up to %d", desc->size, GH_LARGEST_CUBE);
        return NULL;
    }
    gh_image *image = gh_image_copy(&desc->image, &self->error);
    gh_map_options options = {.size = desc->size, .unfiltered = desc->unfiltered, .srgb = self->frame.linear};
    const gh_environment_map *map =
        image ? gh_environment_map_create(&self->frame.arena, image, options, &self->error) : NULL;
    gh_image_free(image);
    return map;
}

static void place_map(gh_frame_builder *self, const gh_environment_map_desc *desc, gh_placed_map *out, const char *what)
{
    fenv_t callers = gh_float_mode_enter();
    gh_placed_map placed = gh_plain_placed_map();
    placed.color = gh_scaled(gh_is_zero(desc->color, 3) ? placed.color : gh_vec3_at(desc->color),
                             gh_or_default(desc->intensity, 1));
    placed.heading = desc->heading;
    placed.blur = desc->blur;
    placed.reflections_only = desc->reflections_only;
    if (gh_builder_transform(self, desc->transform, &placed.transform) &&
        gh_check_fields(gh_placed_map_fields, &placed, &self->error))
        placed.map =
            !desc->image.pixels && self->frame.environment.map ? self->frame.environment.map : create_map(self, desc);
    *out = placed;
    gh_error cause = self->error;
    if (cause.code)
        gh_error_set(&self->error, cause.code, (gh_place){0}, "%s: %.800s", what, cause.message);
    gh_float_mode_leave(&callers);
}

void gh_frame_set_environment(gh_frame_builder *builder, const gh_environment_map_desc *desc)
{
    if (gh_builder_is_sound(builder))
        place_map(builder, desc, &builder->frame.environment, "the environment");
}

void gh_frame_set_skybox(gh_frame_builder *builder, const gh_environment_map_desc *desc)
{
    if (gh_builder_is_sound(builder))
        place_map(builder, desc, &builder->frame.skybox, "the skybox");
}
