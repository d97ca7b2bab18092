// A folder made like /sys/class/drm, for a machine that is not this one.
#pragma once

#include <stdbool.h>

/// A NULL attribute is missing.
typedef struct {
  const char* vendor;
  const char* pci_slot;
  const char* boot_vga;
  const char* vram_vendor;
  const char* runtime_status;
} DrmGpu;

extern const DrmGpu INTEL_INTEGRATED;
extern const DrmGpu SLEEPING_NVIDIA;

/// For a list that ends with NULL. The folder lasts until the next call, or the program's end.
const char* drm_folder_of(const DrmGpu* const* gpus);

/// From now on the plugin finds that folder in place of the real one.
void drm_folder_stand_in(void);
