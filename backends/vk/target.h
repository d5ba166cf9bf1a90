/* A render pass with the images that it draws into. Freeing a zeroed one does nothing. */
#ifndef BACKENDS_VK_TARGET_H
#define BACKENDS_VK_TARGET_H

#include "backends/vk/memory.h"

/* Targets of one kind can share pipelines. */
typedef struct {
    int samples;
    bool half_float; /* a shader reads the result; otherwise it has 8 bits, and is copied out */
    bool has_depth;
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

#endif
