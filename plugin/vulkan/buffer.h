// Buffers, each with the memory that suits its use.
#pragma once

#include "plugin/vulkan/device.h"

typedef enum {
  BUFFER_ON_DEVICE, ///< Only shaders and copies touch it
  BUFFER_UPLOAD,    ///< The host writes it
  BUFFER_READBACK,  ///< The host reads it
} BufferUse;

typedef struct {
  VkBuffer handle;
  VkDeviceMemory memory;
  VkMemoryPropertyFlags flags;
  void* mapped; ///< Unless it is on the device
} Buffer;

/// `buffer` starts as all zeros, and is destroyed whether or not this succeeds.
bool buffer_create(Device* device, Buffer* buffer, BufferUse use, VkDeviceSize size);
void buffer_destroy(Device* device, Buffer* buffer);

/// After the host has written, and before it reads. Coherent memory needs neither.
bool buffer_flush(Device* device, const Buffer* buffer);
bool buffer_invalidate(Device* device, const Buffer* buffer);
