/* The numbers that glTF 2.0 takes from OpenGL, and the sizes of a GLB's headers, for reading and for writing. */
#ifndef GH_IMPORT_MODEL_GLTF_CODES_H
#define GH_IMPORT_MODEL_GLTF_CODES_H

enum { GLTF_BYTE = 5120, GLTF_UNSIGNED_BYTE, GLTF_SHORT, GLTF_UNSIGNED_SHORT, GLTF_UNSIGNED_INT = 5125, GLTF_FLOAT };
/* The modes below these are points and lines. */
enum { GLTF_TRIANGLES = 4, GLTF_STRIP, GLTF_FAN };
enum { GLTF_NEAREST = 9728, GLTF_LINEAR, GLTF_LINEAR_MIPMAP_LINEAR = 9987 };
enum { GLTF_REPEAT = 10497, GLTF_CLAMP = 33071, GLTF_MIRROR = 33648 };
enum { GLTF_ARRAY_BUFFER = 34962, GLTF_ELEMENT_ARRAY_BUFFER };
enum { GLB_HEADER = 12, GLB_CHUNK_HEADER = 8 };

#endif
