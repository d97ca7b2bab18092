#include "plugin/vulkan/gpu_survey.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define AMD "0x1002"
#define INTEL "0x8086"

/// One render node, whose device has attributes.
typedef struct {
  int folder;
  const char* name;
} Node;

/// Whether an attribute exists and holds `text`. Only those that the kernel answers from its own
/// memory may be asked for: reading `config`, or a sensor, wakes the device.
static bool says(Node node, const char* attribute, const char* text) {
  char path[PATH_MAX];
  char value[512] = "";
  snprintf(path, sizeof path, "%s/device/%s", node.name, attribute);
  const int file = openat(node.folder, path, O_RDONLY | O_CLOEXEC);
  if (file < 0) {
    return false;
  }
  const bool was_read = read(file, value, sizeof value - 1) > 0;
  close(file);
  return was_read && strstr(value, text);
}

/// Linux does not say so outright. A wrong guess can only be about the GPU that showed the boot
/// screen, which is awake anyway.
static bool is_integrated(Node node) {
  if (!says(node, "uevent", "PCI_SLOT_NAME=")) {
    return true; // Part of a system on a chip
  }
  if (says(node, "vendor", INTEL)) {
    return says(node, "uevent", "PCI_SLOT_NAME=0000:00:");
  }
  return says(node, "vendor", AMD) && says(node, "boot_vga", "1") &&
         (!says(node, "mem_info_vram_vendor", "") || says(node, "mem_info_vram_vendor", "unknown"));
}

GpuSurvey gpu_survey(const char* folder) {
  GpuSurvey survey = {0};
  DIR* const listing = opendir(folder);
  if (!listing) {
    return survey;
  }
  for (const struct dirent* entry = readdir(listing); entry; entry = readdir(listing)) {
    const Node node = {dirfd(listing), entry->d_name};
    if (strncmp(node.name, "renderD", strlen("renderD")) != 0) {
      continue;
    }
    if (is_integrated(node)) {
      survey.has_integrated = true;
    } else {
      survey.has_discrete = true;
      survey.has_sleeper |= says(node, "power/runtime_status", "suspend");
    }
  }
  closedir(listing);
  return survey;
}
