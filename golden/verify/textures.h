/* Textures as an engine holds them: with mip levels made its way, or compressed. */
#ifndef GH_VERIFY_TEXTURES_H
#define GH_VERIFY_TEXTURES_H

#include "golden/verify/profile.h"

typedef struct {
    bool encoded_mips; /* levels are averaged before sRGB is decoded */
    gh_compression compression;
    bool decoded_late; /* the GPU may filter before it decodes sRGB */
} gh_texture_settings;

typedef struct {
    const gh_texture *original, *made;
} gh_remade_texture;

/* Remembers what it has made. Zero is an empty one. */
typedef struct {
    gh_arena arena;
    gh_pool *pool; /* may be NULL */
    gh_texture_settings settings;
    GH_LIST(gh_remade_texture) known;
    const struct gh_srgb_tables *tables;
} gh_texture_maker;

/* Replaces the textures of the frame's draws, which must be its own to change. A lack of memory shows in the maker's
 * arena. */
void gh_remake_textures(gh_texture_maker *maker, gh_texture_settings settings, gh_frame *frame);

#endif
