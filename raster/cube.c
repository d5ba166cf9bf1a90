#include "raster/cube.h"

const vec3s gh_cube_axes[GH_CUBE_FACES][3] = {
    {{{1, 0, 0}}, {{0, 0, -1}}, {{0, -1, 0}}}, {{{-1, 0, 0}}, {{0, 0, 1}}, {{0, -1, 0}}},
    {{{0, 1, 0}}, {{1, 0, 0}}, {{0, 0, 1}}},   {{{0, -1, 0}}, {{1, 0, 0}}, {{0, 0, -1}}},
    {{{0, 0, 1}}, {{1, 0, 0}}, {{0, -1, 0}}},  {{{0, 0, -1}}, {{-1, 0, 0}}, {{0, -1, 0}}}};

bool gh_cube_level_allocate(gh_arena *arena, int size, gh_cube_level *level)
{
    size_t side = (size_t)size + 2;
    *level = (gh_cube_level){size, GH_NEW(arena, uint64_t, GH_CUBE_FACES * side * side)};
    return level->texels;
}

vec3s gh_cube_direction(int face, int size, double x, double y)
{
    const vec3s *axes = gh_cube_axes[face];
    return gh_along(gh_along(axes[0], axes[1], 2 * x / size - 1), axes[2], 2 * y / size - 1);
}

/* The texel that touches the edge of a face from the other side. */
static uint64_t across_edge(const gh_cube_level *level, int face, int x, int y)
{
    vec3s way = gh_cube_direction(face, level->size, x + 0.5, y + 0.5);
    int other = 0;
    while (glms_vec3_dot(way, gh_cube_axes[other][0]) <= 1)
        other++;
    int at[2];
    for (int k = 0; k < 2; k++)
        at[k] =
            (int)gh_clamp((glms_vec3_dot(way, gh_cube_axes[other][1 + k]) + 1.0) / 2 * level->size, 0, level->size - 1);
    return *gh_cube_texel(level, other, at[0], at[1]);
}

/* Only three texels meet at a corner, so the fourth is their mean. */
static void fill_corner(const gh_cube_level *level, int face, bool right, bool bottom)
{
    int x = right ? level->size : -1, y = bottom ? level->size : -1;
    int inner_x = right ? x - 1 : 0, inner_y = bottom ? y - 1 : 0;
    vec3s sum = gh_unpack_light(*gh_cube_texel(level, face, inner_x, inner_y));
    sum = glms_vec3_add(sum, gh_unpack_light(*gh_cube_texel(level, face, x, inner_y)));
    sum = glms_vec3_add(sum, gh_unpack_light(*gh_cube_texel(level, face, inner_x, y)));
    *gh_cube_texel(level, face, x, y) = gh_pack_light(gh_scaled(sum, 1.0 / 3));
}

void gh_cube_fill_borders(const gh_cube_level *level)
{
    for (int face = 0; face < GH_CUBE_FACES; face++) {
        for (int edge = -1; edge <= level->size; edge += level->size + 1) {
            for (int i = 0; i < level->size; i++) {
                *gh_cube_texel(level, face, edge, i) = across_edge(level, face, edge, i);
                *gh_cube_texel(level, face, i, edge) = across_edge(level, face, i, edge);
            }
        }
        for (int corner = 0; corner < 4; corner++)
            fill_corner(level, face, corner & 1, corner & 2);
    }
}
