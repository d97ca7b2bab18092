// Posed memory types. All of them are the real device's first that is visible and coherent.
#include "tests/stand_in/hardware.h"

#include <stdlib.h>
#include <string.h>

typedef struct Allocation {
  struct Allocation* next;
  VkDeviceMemory memory;
  VkMemoryPropertyFlags flags;
  VkDeviceSize size;
  char* device_copy;
  char* host_copy; ///< Once it is mapped, if it is not coherent
} Allocation;

static Allocation* allocations;
static uint32_t real_type;

static bool is_posing(void) {
  return hardware_posed()->memory_types[0];
}

/// Points at NULL for memory that is not posed.
static Allocation** link_to(VkDeviceMemory memory) {
  Allocation** link = &allocations;
  while (*link && (*link)->memory != memory) {
    link = &(*link)->next;
  }
  return link;
}

static void get_types(VkPhysicalDevice device, VkPhysicalDeviceMemoryProperties* memory) {
  vkGetPhysicalDeviceMemoryProperties(hardware_real_device(device), memory);
  real_type = 0;
  while (!(memory->memoryTypes[real_type].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)) {
    ++real_type;
  }
  const VkMemoryPropertyFlags* const types = hardware_posed()->memory_types;
  for (uint32_t i = 0; types[i]; memory->memoryTypeCount = ++i) {
    memory->memoryTypes[i] = (VkMemoryType){.propertyFlags = types[i]};
  }
}

static void get_needs(VkDevice device, VkBuffer buffer, VkMemoryRequirements* needs) {
  vkGetBufferMemoryRequirements(device, buffer, needs);
  needs->memoryTypeBits |= is_posing() ? UINT32_MAX : 0;
}

static VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* asked,
                         const VkAllocationCallbacks* allocator, VkDeviceMemory* memory) {
  VkMemoryAllocateInfo info = *asked;
  vulkan_seen.memory_types |= 1U << info.memoryTypeIndex;
  info.memoryTypeIndex = is_posing() ? real_type : info.memoryTypeIndex;
  const VkResult result = vkAllocateMemory(device, &info, allocator, memory);
  if (result == VK_SUCCESS && is_posing()) {
    Allocation* const allocation = malloc(sizeof *allocation);
    *allocation = (Allocation){.next = allocations,
                               .memory = *memory,
                               .flags = hardware_posed()->memory_types[asked->memoryTypeIndex],
                               .size = info.allocationSize};
    allocations = allocation;
  }
  return result;
}

static void free_memory(VkDevice device, VkDeviceMemory memory,
                        const VkAllocationCallbacks* allocator) {
  Allocation** const link = link_to(memory);
  Allocation* const allocation = *link;
  if (allocation) {
    *link = allocation->next;
    free(allocation->host_copy);
    free(allocation);
  }
  vkFreeMemory(device, memory, allocator);
}

static VkResult map(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
                    VkMemoryMapFlags flags, void** mapped) {
  const VkResult result = vkMapMemory(device, memory, offset, size, flags, mapped);
  Allocation* const allocation = *link_to(memory);
  if (allocation && !(allocation->flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT)) {
    vulkan_complain("memory that the host cannot see was mapped");
  } else if (allocation && !(allocation->flags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)) {
    allocation->device_copy = (char*)*mapped - offset;
    allocation->host_copy = calloc(1, allocation->size);
    *mapped = allocation->host_copy + offset;
  }
  return result;
}

static void copy_ranges(const VkMappedMemoryRange* ranges, uint32_t count, bool to_host) {
  for (const VkMappedMemoryRange* range = ranges; range < &ranges[count]; ++range) {
    const Allocation* const allocation = *link_to(range->memory);
    if (!allocation || !allocation->host_copy) {
      continue;
    }
    const size_t size =
        range->size == VK_WHOLE_SIZE ? allocation->size - range->offset : range->size;
    char* const host = allocation->host_copy + range->offset;
    char* const device = allocation->device_copy + range->offset;
    *(to_host ? &vulkan_seen.bytes_invalidated : &vulkan_seen.bytes_flushed) += size;
    memcpy(to_host ? host : device, to_host ? device : host, size);
    if (to_host && hardware_posed()->spoil) {
      hardware_posed()->spoil((float*)host, size / sizeof(float));
    }
  }
}

static VkResult flush(VkDevice device, uint32_t count, const VkMappedMemoryRange* ranges) {
  ++vulkan_seen.flushes;
  copy_ranges(ranges, count, false);
  return vkFlushMappedMemoryRanges(device, count, ranges);
}

static VkResult invalidate(VkDevice device, uint32_t count, const VkMappedMemoryRange* ranges) {
  ++vulkan_seen.invalidations;
  copy_ranges(ranges, count, true);
  return vkInvalidateMappedMemoryRanges(device, count, ranges);
}

const Override MEMORY_OVERRIDES[] = {
    OVERRIDE(vkGetPhysicalDeviceMemoryProperties, get_types),
    OVERRIDE(vkGetBufferMemoryRequirements, get_needs),
    OVERRIDE(vkAllocateMemory, allocate),
    OVERRIDE(vkFreeMemory, free_memory),
    OVERRIDE(vkMapMemory, map),
    OVERRIDE(vkFlushMappedMemoryRanges, flush),
    OVERRIDE(vkInvalidateMappedMemoryRanges, invalidate),
    {0},
};
