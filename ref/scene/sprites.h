/* The built-in textures of the night lights, the particles and the overcast. */
#ifndef GH_SCENE_SPRITES_H
#define GH_SCENE_SPRITES_H

#include "raster/texture.h"

typedef enum {
    /* Light to add: the shape is in the colour, so it looks alike in both colour spaces. */
    GH_SPRITE_POOL,
    GH_SPRITE_HALO,
    GH_SPRITE_BEAM,  /* shines from the bottom edge */
    GH_SPRITE_SPILL, /* likewise */
    GH_SPRITE_ROOM_BARE,
    GH_SPRITE_ROOM_CURTAINS,
    GH_SPRITE_ROOM_BLIND,
    GH_SPRITE_SHOP,
    /* White, with the shape in the alpha. */
    GH_SPRITE_STREAK,
    GH_SPRITE_FLAKE,
    GH_SPRITE_CLOUD,
    GH_SPRITES
} gh_sprite;

typedef struct {
    const gh_texture *texture[GH_SPRITES];
} gh_sprites;

/* Running out of memory shows in the arena. */
void gh_sprites_make(gh_arena *arena, bool linear, gh_sprites *sprites);

#endif
