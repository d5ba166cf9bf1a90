#include "backends/vk/memory.h"

#include <string.h>

/* Of the kinds that are allowed and have what is `required`, the first that also has what is `preferred`. */
static VkDeviceMemory allocate_memory(const vk_context *gpu, VkMemoryRequirements needs, VkMemoryPropertyFlags required,
                                      VkMemoryPropertyFlags preferred)
{
    VkPhysicalDeviceMemoryProperties kinds;
    vkGetPhysicalDeviceMemoryProperties(gpu->hardware, &kinds);
    const VkMemoryPropertyFlags tries[] = {required | preferred, required};
    for (size_t attempt = 0; attempt < COUNT(tries); attempt++) {
        for (uint32_t i = 0; i < kinds.memoryTypeCount; i++) {
            if (!(needs.memoryTypeBits >> i & 1) || (~kinds.memoryTypes[i].propertyFlags & tries[attempt]))
                continue;
            const VkMemoryAllocateInfo wanted = {
                .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size, .memoryTypeIndex = i};
            VkDeviceMemory memory;
            CHECK(vkAllocateMemory(gpu->device, &wanted, NULL, &memory));
            return memory;
        }
    }
    fail("the device has no suitable kind of memory");
}

static vk_buffer buffer_create(const vk_context *gpu, size_t size, VkBufferUsageFlags usage,
                               VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred)
{
    const VkBufferCreateInfo wanted = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                       .size = size ? size : 1,
                                       .usage = usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    vk_buffer self = {0};
    CHECK(vkCreateBuffer(gpu->device, &wanted, NULL, &self.buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->device, self.buffer, &needs);
    self.memory = allocate_memory(gpu, needs, required, preferred);
    CHECK(vkBindBufferMemory(gpu->device, self.buffer, self.memory, 0));
    return self;
}

vk_buffer buffer_shared(const vk_context *gpu, size_t size)
{
    vk_buffer self = buffer_create(gpu, size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                                   VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                                   VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    CHECK(vkMapMemory(gpu->device, self.memory, 0, VK_WHOLE_SIZE, 0, &self.mapped));
    return self;
}

vk_buffer buffer_upload(const vk_context *gpu, VkBufferUsageFlags usage, const void *data, size_t size)
{
    vk_buffer self = buffer_create(gpu, size, usage, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    if (!size)
        return self;
    vk_buffer staging = buffer_shared(gpu, size);
    memcpy(staging.mapped, data, size);
    vkCmdCopyBuffer(commands_begin(gpu), staging.buffer, self.buffer, 1, &(VkBufferCopy){.size = size});
    commands_run(gpu);
    buffer_free(gpu, &staging);
    return self;
}

void buffer_free(const vk_context *gpu, vk_buffer *self)
{
    vkDestroyBuffer(gpu->device, self->buffer, NULL);
    vkFreeMemory(gpu->device, self->memory, NULL);
    *self = (vk_buffer){0};
}

static VkSampler sampler_create(const vk_context *gpu, const gh_texture_info *info, float anisotropy)
{
    static const VkSamplerAddressMode wraps[] = {VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                                 VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    static const VkFilter filters[] = {VK_FILTER_LINEAR, VK_FILTER_NEAREST};
    if (anisotropy > 1 && !gpu->features.samplerAnisotropy)
        fail("the device has no anisotropic filter");
    const VkSamplerCreateInfo wanted = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                        .magFilter = filters[info->filters.mag],
                                        .minFilter = filters[info->filters.min],
                                        .mipmapMode = info->filters.mip == GH_MIP_LINEAR
                                                          ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                          : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                        .anisotropyEnable = anisotropy > 1,
                                        .maxAnisotropy = anisotropy,
                                        .addressModeU = wraps[info->wrap_u],
                                        .addressModeV = wraps[info->wrap_v],
                                        /* A limit of 0 would never choose the filter for minifying. */
                                        .maxLod = info->filters.mip == GH_MIP_NONE ? 0.25f : VK_LOD_CLAMP_NONE};
    VkSampler sampler;
    CHECK(vkCreateSampler(gpu->device, &wanted, NULL, &sampler));
    return sampler;
}

static vk_image layers_create(const vk_context *gpu, const gh_texture_info *shape, VkFormat format, int samples,
                              VkImageUsageFlags usage, bool cube)
{
    uint32_t width = (uint32_t)shape->width, height = (uint32_t)shape->height,
             largest = gpu->properties.limits.maxImageDimension2D;
    if (width > largest || height > largest)
        fail("an image is %ux%u, and the device takes at most %u a side", width, height, largest);
    const VkImageCreateInfo wanted = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                      .flags = cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
                                      .imageType = VK_IMAGE_TYPE_2D,
                                      .format = format,
                                      .extent = {width, height, 1},
                                      .mipLevels = (uint32_t)shape->level_count,
                                      .arrayLayers = cube ? CUBE_FACES : 1,
                                      .samples = (VkSampleCountFlagBits)samples,
                                      .usage = usage};
    vk_image self = {0};
    CHECK(vkCreateImage(gpu->device, &wanted, NULL, &self.image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, self.image, &needs);
    self.memory = allocate_memory(gpu, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    CHECK(vkBindImageMemory(gpu->device, self.image, self.memory, 0));

    bool depth = usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    const VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = self.image,
        .viewType = cube ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_2D,
        .format = format,
        .subresourceRange = {depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, wanted.mipLevels, 0,
                             wanted.arrayLayers}};
    CHECK(vkCreateImageView(gpu->device, &view, NULL, &self.view));
    return self;
}

vk_image image_create(const vk_context *gpu, const gh_texture_info *shape, VkFormat format, int samples,
                      VkImageUsageFlags usage)
{
    vk_image self = layers_create(gpu, shape, format, samples, usage, false);
    if (usage & VK_IMAGE_USAGE_SAMPLED_BIT)
        self.sampler = sampler_create(gpu, shape, 0);
    return self;
}

static void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to)
{
    const VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL,
                         0, NULL, 1, &barrier);
}

vk_image image_upload(const vk_context *gpu, const texture *source)
{
    const gh_texture_info *info = &source->info;
    VkFormat format = source->half_floats ? VK_FORMAT_R16G16B16A16_SFLOAT
                      : info->srgb        ? VK_FORMAT_R8G8B8A8_SRGB
                                          : VK_FORMAT_R8G8B8A8_UNORM;
    vk_image self =
        layers_create(gpu, info, format, 1, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT, source->cube);
    uint32_t faces = source->cube ? CUBE_FACES : 1, texel_size = source->half_floats ? 8 : 4;
    self.sampler = sampler_create(gpu, info, source->anisotropy);
    /* All the smaller levels together are no larger than the first. */
    vk_buffer staging = buffer_shared(gpu, (size_t)info->width * (size_t)info->height * faces * texel_size * 2);
    VkCommandBuffer commands = commands_begin(gpu);
    change_layout(commands, self.image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    size_t offset = 0;
    for (uint32_t level = 0; level < (uint32_t)info->level_count; level++) {
        gh_image *texels = source->levels[level];
        const VkBufferImageCopy copy = {
            .bufferOffset = offset,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, faces},
            .imageExtent = {(uint32_t)gh_image_width(texels), (uint32_t)gh_image_height(texels) / faces, 1}};
        size_t size = (size_t)copy.imageExtent.width * copy.imageExtent.height * faces * texel_size;
        memcpy((char *)staging.mapped + offset, gh_image_pixels(texels), size);
        vkCmdCopyBufferToImage(commands, staging.buffer, self.image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
        offset += size;
    }
    change_layout(commands, self.image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    commands_run(gpu);
    buffer_free(gpu, &staging);
    return self;
}

void image_free(const vk_context *gpu, vk_image *self)
{
    vkDestroySampler(gpu->device, self->sampler, NULL);
    vkDestroyImageView(gpu->device, self->view, NULL);
    vkDestroyImage(gpu->device, self->image, NULL);
    vkFreeMemory(gpu->device, self->memory, NULL);
    *self = (vk_image){0};
}
