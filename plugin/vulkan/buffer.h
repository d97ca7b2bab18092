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
  VkDeviceSize size;
  void* mapped;        ///< Unless it is on the device
  VkBufferView texels; ///< Null unless it has been given some
} Buffer;

/// Bytes of a buffer.
typedef struct {
  VkDeviceSize offset;
  VkDeviceSize size;
} Span;

/// `buffer` starts as all zeros, and is destroyed whether or not this succeeds.
bool buffer_create(Device* device, Buffer* buffer, BufferUse use, VkDeviceSize size);
void buffer_destroy(Device* device, Buffer* buffer);

/// Lets shaders read it from `offset` on as texels of one float or two. A view that the device's
/// limit cuts short still fills its descriptor, and is noted in `device`.
bool buffer_view_as_texels(Device* device, Buffer* buffer, VkDeviceSize offset, uint32_t floats);

/// After the host has written, and before it reads. Coherent memory needs neither.
bool buffer_flush(Device* device, const Buffer* buffer, Span span);
bool buffer_invalidate(Device* device, const Buffer* buffer, Span span);
