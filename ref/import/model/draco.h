/* Draco's decoder, from C. It is there only if GH_HAS_DRACO. */
#ifndef GH_IMPORT_MODEL_DRACO_H
#define GH_IMPORT_MODEL_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gh_draco_mesh gh_draco_mesh;

/* NULL if the bytes are not a mesh, or when out of memory. */
gh_draco_mesh *gh_draco_decode(const uint8_t *bytes, size_t size, size_t *vertex_count, size_t *index_count);
void gh_draco_free(gh_draco_mesh *mesh);

/* An element of the index list, which has three for each triangle. */
uint32_t gh_draco_index(const gh_draco_mesh *mesh, size_t element);

/* Writes `width` numbers for each vertex. False if the mesh has no such attribute of that width. */
bool gh_draco_attribute(const gh_draco_mesh *mesh, uint32_t id, size_t width, float *out);

#ifdef __cplusplus
}
#endif
#endif
