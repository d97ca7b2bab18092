#include "plugin/vulkan/buffer.h"

/// Higher is better; below 0 will not do.
static int suitability(const Device* device, BufferUse use, VkMemoryPropertyFlags flags) {
  const bool local = flags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  const bool visible = flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
  const bool coherent = flags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const bool cached = flags & VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
  // Lazy, protected and vendors' kinds of memory need features that are not enabled.
  if (flags >= VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT || (use != BUFFER_ON_DEVICE && !visible)) {
    return -1;
  }
  if (use == BUFFER_ON_DEVICE) {
    return 2 * local + !visible;
  }
  if (use == BUFFER_READBACK) {
    return 2 * cached + coherent; // Reading uncached memory is many times slower
  }
  // A discrete card may show the host only a small part of its memory, which others need too.
  const bool discrete = device->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
  return 2 * (local != discrete) + coherent;
}

static bool allocate(Device* device, Buffer* buffer, BufferUse use) {
  VkMemoryRequirements needs;
  device->vk.GetBufferMemoryRequirements(device->handle, buffer->handle, &needs);
  VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                               .allocationSize = needs.size};
  int best = -1;
  for (uint32_t type = 0; type < device->memory.memoryTypeCount; ++type) {
    const VkMemoryPropertyFlags flags = device->memory.memoryTypes[type].propertyFlags;
    if (needs.memoryTypeBits >> type & 1 && suitability(device, use, flags) > best) {
      best = suitability(device, use, flags);
      info.memoryTypeIndex = type;
      buffer->flags = flags;
    }
  }
  if (best < 0) {
    return vulkan_fail(&device->vk, "the Vulkan device has no suitable memory");
  }
  return DEVICE_CREATE(device, AllocateMemory, &info, &buffer->memory);
}

bool buffer_create(Device* device, Buffer* buffer, BufferUse use, VkDeviceSize size) {
  Vulkan* const vk = &device->vk;
  const VkBufferCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = size,
      .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
               VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  buffer->size = size;
  return DEVICE_CREATE(device, CreateBuffer, &info, &buffer->handle) &&
         allocate(device, buffer, use) &&
         VULKAN_TRY(vk, BindBufferMemory, device->handle, buffer->handle, buffer->memory, 0) &&
         (use == BUFFER_ON_DEVICE || VULKAN_TRY(vk, MapMemory, device->handle, buffer->memory, 0,
                                                VK_WHOLE_SIZE, 0, &buffer->mapped));
}

bool buffer_view_as_texels(Device* device, Buffer* buffer, VkDeviceSize offset, uint32_t floats) {
  const VkDeviceSize wanted = buffer->size - offset;
  const VkDeviceSize allowed =
      (VkDeviceSize)device->properties.limits.maxTexelBufferElements * floats * sizeof(float);
  device->has_short_texel_view |= wanted > allowed;
  const VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                       .buffer = buffer->handle,
                                       .format = floats == 1 ? VK_FORMAT_R32_SFLOAT
                                                             : VK_FORMAT_R32G32_SFLOAT,
                                       .offset = offset,
                                       .range = wanted > allowed ? allowed : wanted};
  return DEVICE_CREATE(device, CreateBufferView, &info, &buffer->texels);
}

void buffer_destroy(Device* device, Buffer* buffer) {
  device->vk.DestroyBufferView(device->handle, buffer->texels, NULL);
  device->vk.DestroyBuffer(device->handle, buffer->handle, NULL);
  device->vk.FreeMemory(device->handle, buffer->memory, NULL);
  *buffer = (Buffer){0};
}

/// Widens a span to the device's atoms. The memory's last atom may be a short one.
static VkMappedMemoryRange range_of(const Device* device, const Buffer* buffer, Span span) {
  const VkDeviceSize atom = device->properties.limits.nonCoherentAtomSize;
  const VkDeviceSize start = span.offset / atom * atom;
  const VkDeviceSize end = (span.offset + span.size + atom - 1) / atom * atom;
  return (VkMappedMemoryRange){.sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
                               .memory = buffer->memory,
                               .offset = start,
                               .size = end < buffer->size ? end - start : VK_WHOLE_SIZE};
}

static bool needs_no_care(const Buffer* buffer, Span span) {
  return buffer->flags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT || !span.size;
}

bool buffer_flush(Device* device, const Buffer* buffer, Span span) {
  const VkMappedMemoryRange range = range_of(device, buffer, span);
  return needs_no_care(buffer, span) ||
         VULKAN_TRY(&device->vk, FlushMappedMemoryRanges, device->handle, 1, &range);
}

bool buffer_invalidate(Device* device, const Buffer* buffer, Span span) {
  const VkMappedMemoryRange range = range_of(device, buffer, span);
  return needs_no_care(buffer, span) ||
         VULKAN_TRY(&device->vk, InvalidateMappedMemoryRanges, device->handle, 1, &range);
}
