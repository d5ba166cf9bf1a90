#include "backends/vk/pipelines.h"

#include <stdlib.h>

static const uint32_t scene_vertex[] = {
#include "backends/scene.vert.spv.inc"
};
static const uint32_t scene_fragment[] = {
#include "backends/scene.frag.spv.inc"
};
static const uint32_t depth_fragment[] = {
#include "backends/depth.frag.spv.inc"
};
static const uint32_t tone_vertex[] = {
#include "backends/tone.vert.spv.inc"
};
static const uint32_t tone_fragment[] = {
#include "backends/tone.frag.spv.inc"
};

const shader_pair scene_shaders = {{scene_vertex, sizeof scene_vertex}, {scene_fragment, sizeof scene_fragment}};
const shader_pair depth_shaders = {{scene_vertex, sizeof scene_vertex}, {depth_fragment, sizeof depth_fragment}};
const shader_pair tone_shaders = {{tone_vertex, sizeof tone_vertex}, {tone_fragment, sizeof tone_fragment}};

static VkDescriptorSetLayout set_layout(const vk_context *gpu, uint32_t blocks, uint32_t maps)
{
    VkDescriptorSetLayoutBinding bindings[BLOCKS + FRAME_MAPS + MAPS];
    uint32_t count = blocks + maps;
    for (uint32_t i = 0; i < count; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){
            .binding = i,
            .descriptorType =
                i < blocks ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
            .descriptorCount = 1,
            .stageFlags = (i < blocks ? VK_SHADER_STAGE_VERTEX_BIT : 0) | VK_SHADER_STAGE_FRAGMENT_BIT};
    const VkDescriptorSetLayoutCreateInfo wanted = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = count, .pBindings = bindings};
    VkDescriptorSetLayout layout;
    CHECK(vkCreateDescriptorSetLayout(gpu->device, &wanted, NULL, &layout));
    return layout;
}

pipeline_cache pipelines_create(const vk_context *gpu)
{
    pipeline_cache self = {.blocks_layout = set_layout(gpu, BLOCKS, FRAME_MAPS),
                           .map_layout = set_layout(gpu, 0, MAPS)};
    const VkDescriptorSetLayout sets[] = {self.blocks_layout, self.map_layout};
    const VkPipelineLayoutCreateInfo wanted = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 2, .pSetLayouts = sets};
    CHECK(vkCreatePipelineLayout(gpu->device, &wanted, NULL, &self.layout));
    return self;
}

void pipelines_free(const vk_context *gpu, pipeline_cache *self)
{
    EACH (each, self->made)
        vkDestroyPipeline(gpu->device, each->handle, NULL);
    free(self->made.items);
    vkDestroyPipelineLayout(gpu->device, self->layout, NULL);
    vkDestroyDescriptorSetLayout(gpu->device, self->blocks_layout, NULL);
    vkDestroyDescriptorSetLayout(gpu->device, self->map_layout, NULL);
}

static VkPipelineShaderStageCreateInfo stage_of(const vk_context *gpu, VkShaderStageFlagBits stage, shader source,
                                                const VkSpecializationInfo *variant)
{
    const VkShaderModuleCreateInfo module = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = source.size, .pCode = source.code};
    VkPipelineShaderStageCreateInfo made = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                            .stage = stage,
                                            .pName = "main",
                                            .pSpecializationInfo = variant};
    CHECK(vkCreateShaderModule(gpu->device, &module, NULL, &made.module));
    return made;
}

static VkPipelineVertexInputStateCreateInfo vertex_input(VkVertexInputAttributeDescription inputs[ATTRIBUTES],
                                                         bool has_vertices)
{
    static const VkFormat formats[] = {VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R32G32B32_SFLOAT,
                                       VK_FORMAT_R32G32B32A32_SFLOAT};
    static const VkVertexInputBindingDescription buffers[] = {{0, sizeof(vertex), VK_VERTEX_INPUT_RATE_VERTEX},
                                                              {1, sizeof(instance), VK_VERTEX_INPUT_RATE_INSTANCE}};
    for (uint32_t i = 0; i < ATTRIBUTES; i++)
        inputs[i] = (VkVertexInputAttributeDescription){.location = i,
                                                        .binding = attributes[i].per_instance,
                                                        .format = formats[attributes[i].floats - 1],
                                                        .offset = attributes[i].offset};
    return (VkPipelineVertexInputStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                  .vertexBindingDescriptionCount = has_vertices ? COUNT(buffers) : 0,
                                                  .pVertexBindingDescriptions = buffers,
                                                  .vertexAttributeDescriptionCount = has_vertices ? ATTRIBUTES : 0,
                                                  .pVertexAttributeDescriptions = inputs};
}

/* The target's alpha stays as it was cleared. */
static VkPipelineColorBlendAttachmentState blending(gh_blend mode)
{
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = mode != GH_BLEND_OPAQUE,
        .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor = mode == GH_BLEND_ADD ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT};
}

static VkPipeline make_pipeline(const vk_context *gpu, VkPipelineLayout layout, const shader_pair *shaders,
                                pipeline_state state, const target *into)
{
    const VkSpecializationInfo variant = {.mapEntryCount = 1,
                                          .pMapEntries = &(VkSpecializationMapEntry){.size = sizeof state.variant},
                                          .dataSize = sizeof state.variant,
                                          .pData = &state.variant};
    const VkPipelineShaderStageCreateInfo stages[] = {
        stage_of(gpu, VK_SHADER_STAGE_VERTEX_BIT, shaders->vertex, &variant),
        stage_of(gpu, VK_SHADER_STAGE_FRAGMENT_BIT, shaders->fragment, &variant)};
    VkVertexInputAttributeDescription inputs[ATTRIBUTES];
    const VkPipelineVertexInputStateCreateInfo input = vertex_input(inputs, into->kind.has_depth);
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = state.culls ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = (VkSampleCountFlagBits)into->kind.samples};
    const VkPipelineDepthStencilStateCreateInfo depth = {.sType =
                                                             VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                         .depthTestEnable = state.tests_depth,
                                                         .depthWriteEnable = state.writes_depth,
                                                         .depthCompareOp = VK_COMPARE_OP_LESS};
    const VkPipelineColorBlendAttachmentState color = blending(state.blend);
    const VkPipelineColorBlendStateCreateInfo blend = {.sType =
                                                           VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                       .attachmentCount = into->kind.color != NO_COLOR,
                                                       .pAttachments = &color};
    const VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = 2,
        .pDynamicStates = (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};
    const VkGraphicsPipelineCreateInfo wanted = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                 .stageCount = COUNT(stages),
                                                 .pStages = stages,
                                                 .pVertexInputState = &input,
                                                 .pInputAssemblyState = &assembly,
                                                 .pViewportState = &viewport,
                                                 .pRasterizationState = &raster,
                                                 .pMultisampleState = &samples,
                                                 .pDepthStencilState = &depth,
                                                 .pColorBlendState = &blend,
                                                 .pDynamicState = &dynamic,
                                                 .layout = layout,
                                                 .renderPass = into->pass};
    VkPipeline handle;
    CHECK(vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &wanted, NULL, &handle));
    for (size_t i = 0; i < COUNT(stages); i++)
        vkDestroyShaderModule(gpu->device, stages[i].module, NULL);
    return handle;
}

static bool same_kind(target_kind a, target_kind b)
{
    return a.samples == b.samples && a.color == b.color && a.has_depth == b.has_depth &&
           a.formats.color == b.formats.color && a.formats.short_depth == b.formats.short_depth;
}

VkPipeline pipeline_for(const vk_context *gpu, pipeline_cache *self, const shader_pair *shaders, pipeline_state state,
                        const target *into)
{
    EACH (known, self->made)
        if (known->shaders == shaders && same_state(known->state, state) && same_kind(known->kind, into->kind))
            return known->handle;
    VkPipeline handle = make_pipeline(gpu, self->layout, shaders, state, into);
    PUSH(self->made, (pipeline){shaders, state, into->kind, handle});
    return handle;
}
