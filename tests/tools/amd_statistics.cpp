// Has the first Vulkan device compile a kernel, and runs nothing: amd_statistics KERNEL.spv
// scripts/amd-statistics picks the device, and sorts the kernel's bindings into one set for each kind.
#include <vulkan/vulkan.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <vector>

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/io/files/files.hpp"

namespace diptych {
namespace {

constexpr std::array setTypes{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
                              VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,          VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                              VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,         VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER};

void check(VkResult result) {
    if (result < 0) throw Error("Vulkan error {}", static_cast<int>(result));
}

VkDevice openDevice() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo instanceInfo{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                            .pApplicationInfo = &application};
    VkInstance instance = nullptr;
    check(vkCreateInstance(&instanceInfo, nullptr, &instance));
    uint32_t count = 1;
    VkPhysicalDevice gpu = nullptr;
    check(vkEnumeratePhysicalDevices(instance, &count, &gpu));
    if (count == 0) throw Error("there is no Vulkan device");
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const VkDeviceCreateInfo deviceInfo{
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue};
    VkDevice device = nullptr;
    check(vkCreateDevice(gpu, &deviceInfo, nullptr, &device));
    return device;
}

VkPipelineLayout makeLayout(VkDevice device) {
    std::vector<VkDescriptorSetLayout> sets;
    for (const VkDescriptorType type : setTypes) {
        std::array<VkDescriptorSetLayoutBinding, 16> bindings{};
        // Long enough for the array of map samplers.
        for (uint32_t number = 0; auto& binding : bindings)
            binding = {number++, type, 8, VK_SHADER_STAGE_COMPUTE_BIT, nullptr};
        const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                   .bindingCount = bindings.size(),
                                                   .pBindings = bindings.data()};
        check(vkCreateDescriptorSetLayout(device, &info, nullptr, &sets.emplace_back()));
    }
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = setTypes.size(),
                                          .pSetLayouts = sets.data()};
    VkPipelineLayout layout = VK_NULL_HANDLE;
    check(vkCreatePipelineLayout(device, &info, nullptr, &layout));
    return layout;
}

void compile(const std::string& bytes) {
    VkDevice device = openDevice();
    std::vector<uint32_t> code(bytes.size() / 4);
    std::memcpy(code.data(), bytes.data(), 4 * code.size());
    const VkShaderModuleCreateInfo moduleInfo{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = 4 * code.size(), .pCode = code.data()};
    VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                     .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                               .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                               .pName = "main"},
                                     .layout = makeLayout(device)};
    check(vkCreateShaderModule(device, &moduleInfo, nullptr, &info.stage.module));
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
}

}  // namespace
}  // namespace diptych

int main(int argc, char** argv) try {
    if (argc != 2) throw diptych::Error("usage: amd_statistics KERNEL.spv");
    diptych::compile(diptych::readFile(argv[1], diptych::limits::textBytes));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
