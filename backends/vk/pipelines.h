/* Pipelines, each made once for each state that is used. All share one layout: a set of the uniform blocks and the
 * frame's maps, and a set of a draw's maps. */
#ifndef BACKENDS_VK_PIPELINES_H
#define BACKENDS_VK_PIPELINES_H

#include "backends/common/device.h"
#include "backends/vk/target.h"

enum { ATLAS_MAP, WEATHER_MAP, FIRST_LIGHT_MAP, FRAME_MAPS = FIRST_LIGHT_MAP + LIGHT_TEXTURES };

typedef struct {
    const shader_pair *shaders;
    pipeline_state state;
    target_kind kind;
    VkPipeline handle;
} pipeline;

typedef struct {
    VkDescriptorSetLayout blocks_layout, map_layout;
    VkPipelineLayout layout;
    LIST(pipeline) made;
} pipeline_cache;

pipeline_cache pipelines_create(const vk_context *gpu);
void pipelines_free(const vk_context *gpu, pipeline_cache *self);

VkPipeline pipeline_for(const vk_context *gpu, pipeline_cache *self, const shader_pair *shaders, pipeline_state state,
                        const target *into);

#endif
