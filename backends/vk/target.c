#include "backends/vk/target.h"

enum { MOST_ATTACHMENTS = 3 };

typedef struct {
    VkAttachmentDescription descriptions[MOST_ATTACHMENTS];
    VkImageView views[MOST_ATTACHMENTS];
    uint32_t count;
} attachments;

/* Every device has either the 32-bit format or the 24-bit one. */
static VkFormat depth_format(const vk_context *gpu, target_kind kind)
{
    if (kind.formats.short_depth)
        return VK_FORMAT_D16_UNORM;
    VkFormatProperties support;
    vkGetPhysicalDeviceFormatProperties(gpu->hardware, VK_FORMAT_D32_SFLOAT, &support);
    return support.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
               ? VK_FORMAT_D32_SFLOAT
               : VK_FORMAT_X8_D24_UNORM_PACK32;
}

/* It is drawn into in the layout `during`, and kept only if it has another one `after`. */
static VkAttachmentReference attach(attachments *list, vk_image image, VkFormat format, int samples,
                                    VkImageLayout during, VkImageLayout after)
{
    list->views[list->count] = image.view;
    list->descriptions[list->count] = (VkAttachmentDescription){
        .format = format,
        .samples = (VkSampleCountFlagBits)samples,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = after == during ? VK_ATTACHMENT_STORE_OP_DONT_CARE : VK_ATTACHMENT_STORE_OP_STORE,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .finalLayout = after};
    return (VkAttachmentReference){list->count++, during};
}

static void make_pass(const vk_context *gpu, target *self, const attachments *list, const VkSubpassDescription *subpass)
{
    const VkSubpassDependency read_next = {
        .dstSubpass = VK_SUBPASS_EXTERNAL,
        .srcStageMask = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
        .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT};
    const VkRenderPassCreateInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = list->count,
                                         .pAttachments = list->descriptions,
                                         .subpassCount = 1,
                                         .pSubpasses = subpass,
                                         .dependencyCount = 1,
                                         .pDependencies = &read_next};
    CHECK(vkCreateRenderPass(gpu->device, &pass, NULL, &self->pass));
    const VkFramebufferCreateInfo framebuffer = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                 .renderPass = self->pass,
                                                 .attachmentCount = list->count,
                                                 .pAttachments = list->views,
                                                 .width = self->size.width,
                                                 .height = self->size.height,
                                                 .layers = 1};
    CHECK(vkCreateFramebuffer(gpu->device, &framebuffer, NULL, &self->framebuffer));
}

target target_create(const vk_context *gpu, int width, int height, target_kind kind)
{
    const VkImageLayout as_color = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                        as_depth = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    const gh_texture_info shape = {.width = width,
                                   .height = height,
                                   .level_count = 1,
                                   .filters = {GH_TEXEL_NEAREST, GH_TEXEL_NEAREST, GH_MIP_NONE}};
    const VkImageLayout as_map = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    bool linear = kind.color == COLOR_LINEAR, colored = kind.color != NO_COLOR;
    static const VkFormat linear_formats[] = {VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_R8G8B8A8_SRGB,
                                              VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_FORMAT_B10G11R11_UFLOAT_PACK32};
    VkFormat format = linear ? linear_formats[kind.formats.color] : VK_FORMAT_R8G8B8A8_UNORM;
    const VkPhysicalDeviceLimits *limits = &gpu->properties.limits;
    if (!(limits->framebufferColorSampleCounts & limits->framebufferDepthSampleCounts & (unsigned)kind.samples))
        fail("the device cannot draw with %d samples", kind.samples);
    if (kind.samples > 1 && !limits->standardSampleLocations)
        fail("the device cannot draw with the standard sample locations");
    target self = {.kind = kind, .size = {(uint32_t)width, (uint32_t)height}};
    attachments list = {0};
    VkAttachmentReference depth, result, multisampled;
    VkSubpassDescription subpass = {.colorAttachmentCount = colored, .pColorAttachments = &result};
    if (kind.has_depth) {
        self.depth =
            image_create(gpu, &shape, depth_format(gpu, kind), kind.samples,
                         VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | (colored ? 0 : VK_IMAGE_USAGE_SAMPLED_BIT));
        depth = attach(&list, self.depth, depth_format(gpu, kind), kind.samples, as_depth, colored ? as_depth : as_map);
        subpass.pDepthStencilAttachment = &depth;
    }
    if (colored) {
        self.result = image_create(gpu, &shape, format, 1,
                                   VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                       (linear ? VK_IMAGE_USAGE_SAMPLED_BIT : VK_IMAGE_USAGE_TRANSFER_SRC_BIT));
        result =
            attach(&list, self.result, format, 1, as_color, linear ? as_map : VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    }
    if (kind.samples > 1) {
        self.multisampled = image_create(gpu, &shape, format, kind.samples, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
        multisampled = attach(&list, self.multisampled, format, kind.samples, as_color, as_color);
        subpass.pColorAttachments = &multisampled;
        subpass.pResolveAttachments = &result;
    }
    make_pass(gpu, &self, &list, &subpass);
    return self;
}

void target_free(const vk_context *gpu, target *self)
{
    vkDestroyFramebuffer(gpu->device, self->framebuffer, NULL);
    vkDestroyRenderPass(gpu->device, self->pass, NULL);
    image_free(gpu, &self->result);
    image_free(gpu, &self->multisampled);
    image_free(gpu, &self->depth);
    *self = (target){0};
}

void target_begin(const target *self, VkCommandBuffer commands, const float background[3])
{
    const VkClearValue color = {.color.float32 = {background[0], background[1], background[2], 1}},
                       values[MOST_ATTACHMENTS] = {{.depthStencil.depth = 1}, color, color};
    const VkRenderPassBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                         .renderPass = self->pass,
                                         .framebuffer = self->framebuffer,
                                         .renderArea.extent = self->size,
                                         .clearValueCount = MOST_ATTACHMENTS - !self->kind.has_depth,
                                         .pClearValues = values + !self->kind.has_depth};
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    set_viewport(commands, begin.renderArea);
}

void set_viewport(VkCommandBuffer commands, VkRect2D area)
{
    const VkViewport viewport = {
        (float)area.offset.x, (float)area.offset.y, (float)area.extent.width, (float)area.extent.height, 0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &area);
}
