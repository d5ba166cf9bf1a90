/* An environment light or a skybox in JSON, as exports and scenes have them. */
#ifndef GH_IMPORT_EXPORT_PLACED_MAP_H
#define GH_IMPORT_EXPORT_PLACED_MAP_H

#include "ref/import/export/field_json.h"
#include "ref/import/model/assets.h"

/* Without an image of its own, it starts from `like`, which may be NULL. An absent or false node gives no map. */
gh_placed_map gh_read_placed_map(gh_assets *assets, gh_node node, bool y_up, const gh_placed_map *like);

/* The name of its image's file is NULL for one that shares another's. */
json_t *gh_placed_map_json(const gh_frame *frame, const gh_placed_map *placed, const char *image);

/* Encodes the map in the most usual format that loses nothing, and returns that format's extension. */
const char *gh_encode_environment_map(const gh_environment_map *map, gh_buffer *out, gh_error *err);

#endif
