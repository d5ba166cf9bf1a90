/* What the builders of a frame's layers share. Running out of memory shows in the frame's arena. */
#ifndef GH_FRAME_BUILDER_H
#define GH_FRAME_BUILDER_H

#include "ref/frame/frame.h"
#include "ref/world/rules.h"

typedef struct {
    gh_frame *frame;
    gh_arena *arena; /* the frame's */
    const gh_scene *scene;
    const gh_shot *shot;
    gh_state state;
    const gh_mesh *quad; /* from -1 to 1 in X and Y, facing +Z */
} gh_builder;

static inline bool gh_shows(const gh_builder *builder, gh_layer layer)
{
    return !(builder->shot->without >> layer & 1);
}

/* Joins the pass's last draw where only the instance differs. */
void gh_add_instance(gh_builder *builder, gh_pass_kind pass, gh_layer layer, const gh_mesh *mesh,
                     const gh_surface *surface, gh_instance instance);

/* Finishes a mesh that was built for this frame, and draws it where it is. */
void gh_add_mesh(gh_builder *builder, gh_pass_kind pass, gh_layer layer, gh_mesh mesh, const gh_surface *surface,
                 const char *name);

/* Unlit and double-sided. */
gh_surface gh_sprite_surface(const gh_builder *builder, gh_sprite sprite, gh_blend blend);

/* A night light's colour, at the strength that the hour gives it and at `apparent` of its brightness. */
vec3s gh_night_color(const gh_builder *builder, vec3s color, double apparent);

/* A glow that faces the eye. */
void gh_add_halo(gh_builder *builder, gh_layer layer, vec3s centre, double radius, vec3s color, const char *name);

/* A sprite of light, laid over the ground from above. */
typedef struct {
    gh_sprite sprite;
    vec3s centre, forward; /* forward is a level unit vector, towards the sprite's top */
    double half_width, half_length;
    double lowest, highest; /* ground outside these heights stays dark */
    vec3s color;
    const char *name;
} gh_decal;

void gh_add_decal(gh_builder *builder, gh_layer layer, const gh_decal *decal);

void gh_build_sky(gh_builder *builder);
void gh_build_overcast(gh_builder *builder);
void gh_build_lightning(gh_builder *builder);
void gh_build_opaque_objects(gh_builder *builder);
void gh_build_blended_objects(gh_builder *builder);
void gh_build_lamp_pools(gh_builder *builder);
void gh_build_lamp_halos(gh_builder *builder);
void gh_build_actor_lights(gh_builder *builder);
void gh_build_window_spills(gh_builder *builder);
void gh_build_window_panes(gh_builder *builder);
void gh_build_beams(gh_builder *builder);
void gh_build_vehicle_lamps(gh_builder *builder);
void gh_build_particles(gh_builder *builder);

#endif
