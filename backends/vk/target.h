/* A render pass with the images that it draws into. Freeing a zeroed one does nothing. */
#ifndef BACKENDS_VK_TARGET_H
#define BACKENDS_VK_TARGET_H

#include "backends/vk/memory.h"

typedef enum {
    NO_COLOR,    /* a shader reads the depth */
    COLOR_8,     /* the result is copied out */
    COLOR_LINEAR /* a shader reads the result */
} color_kind;

/* Targets of one kind can share pipelines. */
typedef struct {
    int samples;
    color_kind color;
    bool has_depth;
    target_formats formats;
} target_kind;

typedef struct {
    target_kind kind;
    VkExtent2D size;
    VkRenderPass pass;
    VkFramebuffer framebuffer;
    vk_image result, multisampled, depth;
} target;

target target_create(const vk_context *gpu, int width, int height, target_kind kind);
void target_free(const vk_context *gpu, target *self);

/* Clears it. End with vkCmdEndRenderPass. */
void target_begin(const target *self, VkCommandBuffer commands, const float background[3]);

/* Drawing then stays within the rectangle. */
void set_viewport(VkCommandBuffer commands, VkRect2D area);

#endif
