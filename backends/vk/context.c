#include "backends/vk/context.h"

#include <stdlib.h>
#include <string.h>

#define INSTANCE_FUNCTION(instance, name) ((PFN_##name)vkGetInstanceProcAddr(instance, #name))

void check_result(VkResult result, const char *call)
{
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        fail("the device ran out of memory");
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        fail("no Vulkan driver is installed, or VK_ICD_FILENAMES names none");
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        fail("--validate needs Vulkan's validation layers, which are not installed");
    if (result < 0)
        fail("Vulkan error %d in %.*s", result, (int)strcspn(call, "("), call);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT type,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data, void *user)
{
    (void)severity, (void)type, (void)user;
    fail("validation: %s", data->pMessage);
}

static void open_instance(vk_context *self, bool validate)
{
    const VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_message};
    const VkValidationFeaturesEXT checks = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                            .enabledValidationFeatureCount = 1,
                                            .pEnabledValidationFeatures = (VkValidationFeatureEnableEXT[]){
                                                VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT}};
    const VkInstanceCreateInfo wanted = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &checks : NULL,
        .enabledLayerCount = validate,
        .ppEnabledLayerNames = (const char *[]){"VK_LAYER_KHRONOS_validation"},
        .enabledExtensionCount = validate ? 2 : 0,
        .ppEnabledExtensionNames =
            (const char *[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME}};
    CHECK(vkCreateInstance(&wanted, NULL, &self->instance));
    if (validate)
        CHECK(INSTANCE_FUNCTION(self->instance, vkCreateDebugUtilsMessengerEXT)(self->instance, &messenger, NULL,
                                                                                &self->messenger));
}

/* The first device that can draw, and a GPU before any software one. Returns the family of its drawing queue. */
static uint32_t choose_hardware(vk_context *self)
{
    enum { MOST = 16 };
    VkPhysicalDevice devices[MOST];
    uint32_t device_count = MOST;
    if (vkEnumeratePhysicalDevices(self->instance, &device_count, devices) < 0)
        device_count = 0;
    for (uint32_t turn = 0; turn < 2 * device_count; turn++) {
        uint32_t i = turn < device_count ? turn : turn - device_count;
        vkGetPhysicalDeviceProperties(devices[i], &self->properties);
        if (turn < device_count && self->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
            continue;
        VkQueueFamilyProperties families[MOST];
        uint32_t family_count = MOST;
        vkGetPhysicalDeviceQueueFamilyProperties(devices[i], &family_count, families);
        for (uint32_t family = 0; family < family_count; family++) {
            if (families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) {
                self->hardware = devices[i];
                return family;
            }
        }
    }
    fail("Vulkan has no device that can draw");
}

vk_context context_open(bool validate)
{
    vk_context self = {0};
    open_instance(&self, validate);
    uint32_t family = choose_hardware(&self);
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = family,
                                           .queueCount = 1,
                                           .pQueuePriorities = (float[]){1}};
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(self.hardware, &offered);
    self.features.samplerAnisotropy = offered.samplerAnisotropy;
    const VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                       .queueCreateInfoCount = 1,
                                       .pQueueCreateInfos = &queue,
                                       .pEnabledFeatures = &self.features};
    CHECK(vkCreateDevice(self.hardware, &device, NULL, &self.device));
    vkGetDeviceQueue(self.device, family, 0, &self.queue);

    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = family};
    CHECK(vkCreateCommandPool(self.device, &pool, NULL, &self.pool));
    const VkCommandBufferAllocateInfo buffer = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = self.pool, .commandBufferCount = 1};
    CHECK(vkAllocateCommandBuffers(self.device, &buffer, &self.commands));
    return self;
}

void context_close(const vk_context *self)
{
    vkDestroyCommandPool(self->device, self->pool, NULL);
    vkDestroyDevice(self->device, NULL);
    if (self->messenger)
        INSTANCE_FUNCTION(self->instance, vkDestroyDebugUtilsMessengerEXT)(self->instance, self->messenger, NULL);
    vkDestroyInstance(self->instance, NULL);
}

VkCommandBuffer commands_begin(const vk_context *self)
{
    const VkCommandBufferBeginInfo once = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    CHECK(vkBeginCommandBuffer(self->commands, &once));
    return self->commands;
}

void commands_run(const vk_context *self)
{
    /* Whatever was written may next be read by anything, the host included. */
    const VkMemoryBarrier written = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(self->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &written, 0, NULL, 0,
                         NULL);
    CHECK(vkEndCommandBuffer(self->commands));
    const VkSubmitInfo work = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &self->commands};
    CHECK(vkQueueSubmit(self->queue, 1, &work, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(self->queue));
    CHECK(vkResetCommandPool(self->device, self->pool, 0));
}
