/* A Vulkan 1.0 device with one queue and no window. */
#ifndef BACKENDS_VK_CONTEXT_H
#define BACKENDS_VK_CONTEXT_H

#include "backends/common/support.h"

#include <vulkan/vulkan.h>

typedef struct {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice hardware;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFeatures features; /* those that are enabled */
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
} vk_context;

vk_context context_open(bool validate);
void context_close(const vk_context *self);

/* Record into the buffer that the first returns; the second runs it and waits. */
VkCommandBuffer commands_begin(const vk_context *self);
void commands_run(const vk_context *self);

#define CHECK(call) check_result(call, #call)
void check_result(VkResult result, const char *call);

#endif
