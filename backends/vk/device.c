/* The device on Vulkan 1.0. */
#include "backends/vk/pipelines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VERTICES, INSTANCES, INDICES, UNIFORMS, READ_BACK, BUFFERS };

typedef struct {
    size_t maps[MAPS];
    VkDescriptorSet set;
} bound_maps;

struct device {
    vk_context gpu;
    char api[32];
    pipeline_cache pipelines;

    gh_frame_info info;
    const shader_pair *shaders;
    target atlas, scene, toned; /* the first only for shadows, and the last for linear light */
    vk_buffer buffers[BUFFERS];
    VkDescriptorPool sets;
    VkDescriptorSet blocks, scene_as_map;
    LIST(vk_image) maps;       /* the plan's textures, and then those of its light */
    LIST(bound_maps) map_sets; /* made as they are first drawn with */
    vk_image no_map;           /* Vulkan wants every sampler bound, used or not */
    schedule schedule;
};

device *device_create(bool validate)
{
    device *self = allocate(1, sizeof *self);
    self->gpu = context_open(validate);
    self->pipelines = pipelines_create(&self->gpu);
    uint32_t version = self->gpu.properties.apiVersion;
    snprintf(self->api, sizeof self->api, "Vulkan %u.%u.%u", VK_VERSION_MAJOR(version), VK_VERSION_MINOR(version),
             VK_VERSION_PATCH(version));

    gh_error err;
    texture blank = {.info = {.width = 1, .height = 1, .level_count = 1},
                     .levels = {gh_image_create(1, 1, GH_PIXELS_8, &err)}};
    if (!blank.levels[0])
        fail_with(&err);
    self->no_map = image_upload(&self->gpu, &blank);
    gh_image_free(blank.levels[0]);
    return self;
}

static void unload(device *self)
{
    vkDestroyDescriptorPool(self->gpu.device, self->sets, NULL);
    EACH (each, self->maps)
        image_free(&self->gpu, each);
    for (int i = 0; i < BUFFERS; i++)
        buffer_free(&self->gpu, &self->buffers[i]);
    target_free(&self->gpu, &self->scene);
    target_free(&self->gpu, &self->toned);
    target_free(&self->gpu, &self->atlas);
    schedule_free(&self->schedule);
    self->maps.count = self->map_sets.count = 0;
}

void device_free(device *self)
{
    unload(self);
    image_free(&self->gpu, &self->no_map);
    pipelines_free(&self->gpu, &self->pipelines);
    context_close(&self->gpu);
    free(self->maps.items);
    free(self->map_sets.items);

    free(self);
}

const char *device_api(const device *self)
{
    return self->api;
}

const char *device_name(const device *self)
{
    return self->gpu.properties.deviceName;
}

void device_print_limits(const device *self)
{
    const VkPhysicalDeviceProperties *properties = &self->gpu.properties;
    const VkPhysicalDeviceLimits *limits = &properties->limits;
    printf("vendor: 0x%x\ndriver_version: 0x%x\n", properties->vendorID, properties->driverVersion);
    printf("subpixel_bits: %u\nsubtexel_bits: %u\nmip_fraction_bits: %u\n", limits->subPixelPrecisionBits,
           limits->subTexelPrecisionBits, limits->mipmapPrecisionBits);
    printf("texture_side: %u\nanisotropy: %g\n", limits->maxImageDimension2D, limits->maxSamplerAnisotropy);
    printf("samples: 1");
    for (unsigned count = 2; count <= 64 && limits->standardSampleLocations; count *= 2)
        if (limits->framebufferColorSampleCounts & limits->framebufferDepthSampleCounts & count)
            printf(" %u", count);
    printf("\n");
}

/* Every Vulkan device has four samples and half-float targets. */
const char *const *device_features(const device *self)
{
    (void)self;
    static const char *const features[] = {SHADER_FEATURES, "linear_light", "multisampling", NULL};
    return features;
}

static VkDescriptorSet new_set(const device *self, VkDescriptorSetLayout layout)
{
    const VkDescriptorSetAllocateInfo wanted = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                                .descriptorPool = self->sets,
                                                .descriptorSetCount = 1,
                                                .pSetLayouts = &layout};
    VkDescriptorSet set;
    CHECK(vkAllocateDescriptorSets(self->gpu.device, &wanted, &set));
    return set;
}

static void put_map(const device *self, VkDescriptorSet set, uint32_t binding, vk_image image)
{
    const VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = binding,
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        .pImageInfo = &(VkDescriptorImageInfo){image.sampler, image.view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}};
    vkUpdateDescriptorSets(self->gpu.device, 1, &write, 0, NULL);
}

static VkDescriptorSet set_for(device *self, const size_t maps[MAPS])
{
    EACH (known, self->map_sets)
        if (memcmp(known->maps, maps, sizeof known->maps) == 0)
            return known->set;
    bound_maps made = {.set = new_set(self, self->pipelines.map_layout)};
    for (uint32_t map = 0; map < MAPS; map++) {
        made.maps[map] = maps[map];
        put_map(self, made.set, map, maps[map] == GH_NO_TEXTURE ? self->no_map : self->maps.items[maps[map]]);
    }
    PUSH(self->map_sets, made);
    return made.set;
}

static void make_sets(device *self)
{
    uint32_t map_count = (uint32_t)(self->schedule.calls.count + self->schedule.caster_calls.count) + 1;
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, BLOCKS},
                                          {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, map_count * MAPS + FRAME_MAPS}};
    const VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1 + map_count,
                                             .poolSizeCount = COUNT(sizes),
                                             .pPoolSizes = sizes};
    CHECK(vkCreateDescriptorPool(self->gpu.device, &pool, NULL, &self->sets));
    self->blocks = new_set(self, self->pipelines.blocks_layout);
    for (uint32_t block = 0; block < BLOCKS; block++) {
        const VkWriteDescriptorSet write = {
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = self->blocks,
            .dstBinding = block,
            .descriptorCount = 1,
            .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
            .pBufferInfo = &(VkDescriptorBufferInfo){self->buffers[UNIFORMS].buffer, 0, block_sizes[block]}};
        vkUpdateDescriptorSets(self->gpu.device, 1, &write, 0, NULL);
    }
    put_map(self, self->blocks, BLOCKS + ATLAS_MAP, self->atlas.pass ? self->atlas.depth : self->no_map);
    size_t weather = self->schedule.weather_atlas;
    put_map(self, self->blocks, BLOCKS + WEATHER_MAP,
            weather == GH_NO_TEXTURE ? self->no_map : self->maps.items[weather]);
    for (uint32_t i = 0; i < LIGHT_TEXTURES; i++)
        put_map(self, self->blocks, BLOCKS + FIRST_LIGHT_MAP + i,
                self->maps.items[self->maps.count - LIGHT_TEXTURES + i]);
    self->scene_as_map = new_set(self, self->pipelines.map_layout);
    /* lavapipe reads every binding of a set, even those that no shader uses. */
    for (uint32_t map = 0; map < MAPS && self->info.linear; map++)
        put_map(self, self->scene_as_map, map, map == COLOR_MAP ? self->scene.result : self->no_map);
}

#define UPLOAD_LIST(gpu, usage, list) buffer_upload(gpu, usage, (list).items, (list).count * sizeof *(list).items)

void device_load(device *self, const plan *source, batches *work, const shader_pair *shaders)
{
    const vk_context *gpu = &self->gpu;
    const gh_frame_info *info = &source->info;
    unload(self);
    self->info = *info;
    self->shaders = shaders;
    self->schedule = work->schedule;
    work->schedule = (schedule){0};
    if (self->schedule.atlas_width)
        self->atlas = target_create(gpu, self->schedule.atlas_width, self->schedule.atlas_height,
                                    (target_kind){.samples = 1, .color = NO_COLOR, .has_depth = true});
    self->scene = target_create(gpu, info->width, info->height,
                                (target_kind){.samples = info->samples,
                                              .color = info->linear ? COLOR_LINEAR : COLOR_8,
                                              .has_depth = true,
                                              .formats = source->formats});
    if (info->linear)
        self->toned = target_create(gpu, info->width, info->height, (target_kind){.samples = 1, .color = COLOR_8});
    EACH (each, source->textures)
        PUSH(self->maps, image_upload(gpu, each));
    for (int i = 0; i < LIGHT_TEXTURES; i++)
        PUSH(self->maps, image_upload(gpu, &source->light_textures[i]));
    self->buffers[VERTICES] = UPLOAD_LIST(gpu, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, source->vertices);
    self->buffers[INSTANCES] = UPLOAD_LIST(gpu, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, work->instances);
    self->buffers[INDICES] = UPLOAD_LIST(gpu, VK_BUFFER_USAGE_INDEX_BUFFER_BIT, source->indices);
    self->buffers[UNIFORMS] = UPLOAD_LIST(gpu, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, work->uniforms);
    self->buffers[READ_BACK] = buffer_shared(gpu, (size_t)info->width * (size_t)info->height * 4);
    make_sets(self);
}

static void set_state(device *self, const shader_pair *shaders, pipeline_state state, const target *into)
{
    vkCmdBindPipeline(self->gpu.commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                      pipeline_for(&self->gpu, &self->pipelines, shaders, state, into));
}

static void bind_blocks(const device *self, const uint32_t offsets[BLOCKS])
{
    vkCmdBindDescriptorSets(self->gpu.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->pipelines.layout, 0, 1,
                            &self->blocks, BLOCKS, offsets);
}

static void bind_maps(const device *self, VkDescriptorSet set)
{
    vkCmdBindDescriptorSets(self->gpu.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->pipelines.layout, 1, 1, &set, 0,
                            NULL);
}

/* It changes only what differs from the `last` batch, which may be NULL. */
static void draw_batch(device *self, const shader_pair *shaders, const target *into, const batch *call,
                       const batch *last)
{
    if (!last || !same_state(last->state, call->state))
        set_state(self, shaders, call->state, into);
    bind_blocks(self, call->block_offsets);
    if (!last || memcmp(last->maps, call->maps, sizeof call->maps) != 0)
        bind_maps(self, set_for(self, call->maps));
    vkCmdDrawIndexed(self->gpu.commands, call->index_count, call->instance_count, call->first_index, 0,
                     call->first_instance);
}

static void draw_shadow_maps(device *self, VkCommandBuffer commands)
{
    target_begin(&self->atlas, commands, self->info.background);
    const batch *call = self->schedule.caster_calls.items;
    EACH (pass, self->schedule.map_passes) {
        set_viewport(commands, (VkRect2D){{pass->x, pass->y}, {(uint32_t)pass->width, (uint32_t)pass->height}});
        for (size_t i = 0; i < pass->call_count; i++, call++)
            draw_batch(self, &depth_shaders, &self->atlas, call, i ? call - 1 : NULL);
    }
    vkCmdEndRenderPass(commands);
}

void device_draw(device *self, gh_image *image)
{
    const vk_buffer *buffers = self->buffers;
    VkCommandBuffer commands = commands_begin(&self->gpu);
    vkCmdBindVertexBuffers(commands, 0, 2, (VkBuffer[]){buffers[VERTICES].buffer, buffers[INSTANCES].buffer},
                           (VkDeviceSize[]){0, 0});
    vkCmdBindIndexBuffer(commands, buffers[INDICES].buffer, 0, VK_INDEX_TYPE_UINT32);
    if (self->atlas.pass)
        draw_shadow_maps(self, commands);
    target_begin(&self->scene, commands, self->info.background);
    EACH (call, self->schedule.calls)
        draw_batch(self, self->shaders, &self->scene, call, call == self->schedule.calls.items ? NULL : call - 1);
    vkCmdEndRenderPass(commands);

    const target *shown = self->info.linear ? &self->toned : &self->scene;
    if (self->info.linear) {
        target_begin(shown, commands, self->info.background);
        set_state(self, &tone_shaders, (pipeline_state){.variant = self->schedule.tone_curve}, shown);
        bind_blocks(self, (uint32_t[BLOCKS]){[DRAW_BLOCK] = self->schedule.tone_offset});
        bind_maps(self, self->scene_as_map);
        vkCmdDraw(commands, 3, 1, 0, 0);
        vkCmdEndRenderPass(commands);
    }
    const VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                     .imageExtent = {shown->size.width, shown->size.height, 1}};
    vkCmdCopyImageToBuffer(commands, shown->result.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           buffers[READ_BACK].buffer, 1, &whole);
    commands_run(&self->gpu);
    memcpy(gh_image_pixels(image), buffers[READ_BACK].mapped, (size_t)shown->size.width * shown->size.height * 4);
}
