#include "ref/import/export/placed_map.h"

#include "base/json_write.h"
#include "image/image_load.h"
#include "image/png.h"
#include "ref/import/export/export.h"

static const gh_environment_map *read_map(gh_assets *assets, gh_node holder, gh_node image)
{
    gh_document *document = image.document;
    size_t count = gh_read_one_or_list(image);
    if (count != 1 && count != GH_CUBE_FACES)
        gh_node_fail(image, "has %zu files; expected one, or a cube's six: +X, -X, +Y, -Y, +Z, -Z", count);
    gh_map_options options = {.size = (int)gh_read_whole(gh_member(holder, "size"), 0, 1, GH_LARGEST_CUBE),
                              .unfiltered = gh_read_bool(gh_member(holder, "unfiltered"), false),
                              .srgb = assets->linear};
    const char *paths[GH_CUBE_FACES];
    for (size_t i = 0; i < count && !document->failed; i++)
        if (!(paths[i] =
                  gh_asset_path(&document->arena, document->path, gh_read_text(gh_one_or_element(image, i), ""))))
            gh_node_fail_memory(image);
    if (document->failed)
        return NULL;
    gh_error cause;
    const gh_environment_map *map = gh_asset_environment_map(assets, paths, count, options, &cause);
    if (!map)
        gh_node_fail_with(image, &cause);
    return map;
}

gh_placed_map gh_read_placed_map(gh_assets *assets, gh_node node, bool y_up, const gh_placed_map *like)
{
    if (!node.value || json_is_false(node.value))
        return (gh_placed_map){0};
    gh_node image = json_is_string(node.value) || json_is_array(node.value) ? node : gh_member(node, "image");
    gh_placed_map placed = image.value || !like ? gh_plain_placed_map() : *like;
    if (image.value != node.value && !json_is_true(node.value))
        gh_struct_from_json(&(gh_struct_reader){.y_up = y_up}, node, gh_placed_map_fields, &placed);
    placed.color = gh_scaled(placed.color, gh_read_number(gh_member(node, "intensity"), 1, 0, GH_VAST));
    if (image.value)
        placed.map = read_map(assets, node, image);
    else if (!placed.map)
        gh_node_fail(node, "needs an \"image\"%s", like ? ", or an \"environment\" to show" : "");
    else if (gh_member(node, "size").value || gh_member(node, "unfiltered").value)
        gh_node_fail(node, "shows the environment's image, so \"size\" and \"unfiltered\" belong there");
    return placed;
}

json_t *gh_placed_map_json(const gh_frame *frame, const gh_placed_map *placed, const char *image)
{
    if (!placed->map)
        return json_null();
    json_t *json = gh_struct_to_json(frame, gh_placed_map_fields, placed, NULL);
    if (!image)
        return json;
    gh_json_set(&json, "image", json_string(image));
    gh_json_set(&json, "size", placed->map->options.size ? json_integer(placed->map->options.size) : json_null());
    gh_json_set(&json, "unfiltered", json_boolean(placed->map->options.unfiltered));
    return json;
}

static bool gives_same_map(const gh_image *image, const gh_buffer *file)
{
    gh_image *read = gh_image_decode((gh_bytes){(uint8_t *)file->bytes.items, file->bytes.count}, NULL);
    const vec4s *own = image->pixels, *theirs = read ? read->pixels : NULL;
    bool same = read;
    for (size_t i = 0; same && i < gh_image_pixel_count(image); i++)
        same = gh_pack_light(glms_vec3(own[i])) == gh_pack_light(glms_vec3(theirs[i]));
    gh_image_free(read);
    return same;
}

static const char *encode_floats(const gh_image *image, gh_buffer *out, gh_error *err)
{
    if (!gh_image_encode(image, "map.hdr", out, err))
        return NULL;
    if (gives_same_map(image, out))
        return ".hdr";
    out->bytes.count = 0;
    gh_buffer_format(out, "PF\n%d %d\n-1.0\n", image->width, image->height);
    for (int y = image->height - 1; y >= 0; y--)
        for (int x = 0; x < image->width; x++)
            gh_add_words(out, gh_image_at(image, x, y), 3);
    return ".pfm";
}

const char *gh_encode_environment_map(const gh_environment_map *map, gh_buffer *out, gh_error *err)
{
    gh_image *image = gh_environment_map_image(map, err);
    const char *extension = NULL;
    if (image && image->format == GH_PIXELS_FLOAT)
        extension = encode_floats(image, out, err);
    else if (image && gh_png_encode(image, GH_PNG_FAST, out, err))
        extension = ".png";
    gh_image_free(image);
    return extension;
}
