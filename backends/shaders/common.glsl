// Put before every stage. OpenGL ES and Vulkan compile the same text; these macros are all that differs.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp samplerCube;

#ifdef VULKAN
#define BLOCK(slot) layout(std140, set = 0, binding = slot) uniform
#define SAMPLER(slot) layout(set = 1, binding = slot) uniform sampler2D
#define FRAME_SAMPLER(slot) layout(set = 0, binding = 5 + slot) uniform sampler2D
#define FRAME_CUBE(slot) layout(set = 0, binding = 5 + slot) uniform samplerCube
#define DRAWN_ROW(map, fromTop) (fromTop)
#define VARYING(slot) layout(location = slot)
#define VERTEX_INDEX gl_VertexIndex
// Y points down, and depth runs from 0 to 1.
#define TO_CLIP(p) vec4((p).x, -(p).y, 0.5 * ((p).z + (p).w), (p).w)
layout(constant_id = 0) const int VARIANT = 0;
#else
#define BLOCK(slot) layout(std140) uniform
#define SAMPLER(slot) uniform sampler2D
#define FRAME_SAMPLER(slot) uniform sampler2D
#define FRAME_CUBE(slot) uniform samplerCube
#define DRAWN_ROW(map, fromTop) (textureSize(map, 0).y - 1 - (fromTop))
#define VARYING(slot)
#define VERTEX_INDEX gl_VertexID
#define TO_CLIP(p) (p)
#endif

// As in batches.h.
#define LIT ((VARIANT & 1) != 0)
#define GLOSSY ((VARIANT & 2) != 0)
#define TEXTURED ((VARIANT & 4) != 0)
#define EMISSION_TEXTURED ((VARIANT & 8) != 0)
#define FOGGED ((VARIANT & 16) != 0)
#define CUTOUT ((VARIANT & 32) != 0)
#define POINT_LIT ((VARIANT & 64) != 0)
#define SHADOWED ((VARIANT & 128) != 0)
#define CATCHER ((VARIANT & 256) != 0)
#define HEIGHT_FOGGED ((VARIANT & 512) != 0)
#define WEATHERED ((VARIANT & 1024) != 0)
#define IN_VOLUME ((VARIANT & 2048) != 0)
#define PBR ((VARIANT & (1 << 12)) != 0)
#define SKYBOX ((VARIANT & (1 << 13)) != 0)
#define ENVIRONMENT_DIFFUSE ((VARIANT & (1 << 14)) != 0)
#define ENVIRONMENT_SPECULAR ((VARIANT & (1 << 15)) != 0)
#define ANY_LIGHT ((VARIANT & (1 << 16)) != 0)
#define VIEWED ((VARIANT & (1 << 17)) != 0)
#define OVER_ALPHA ((VARIANT & (1 << 18)) != 0)
#define NORMAL_MAPPED ((VARIANT & (1 << 19)) != 0)
#define METALLIC_ROUGHNESS_MAPPED ((VARIANT & (1 << 20)) != 0)
#define OCCLUSION_MAPPED ((VARIANT & (1 << 21)) != 0)
#define SPECULAR_MAPPED ((VARIANT & (1 << 22)) != 0)
#define SPECULAR_COLOR_MAPPED ((VARIANT & (1 << 23)) != 0)

