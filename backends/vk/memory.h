/* Buffers and images, each with memory of its own. Freeing a zeroed one does nothing. */
#ifndef BACKENDS_VK_MEMORY_H
#define BACKENDS_VK_MEMORY_H

#include "backends/common/plan.h"
#include "backends/vk/context.h"

typedef struct {
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *mapped; /* only if it is shared with the host */
} vk_buffer;

typedef struct {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
    VkSampler sampler; /* only if shaders read it */
} vk_image;

vk_buffer buffer_shared(const vk_context *gpu, size_t size);
vk_buffer buffer_upload(const vk_context *gpu, VkBufferUsageFlags usage, const void *data, size_t size);
void buffer_free(const vk_context *gpu, vk_buffer *self);

vk_image image_create(const vk_context *gpu, const gh_texture_info *shape, VkFormat format, int samples,
                      VkImageUsageFlags usage);
vk_image image_upload(const vk_context *gpu, const texture *source);
void image_free(const vk_context *gpu, vk_image *self);

#endif
