#include "tests/stand_in/drm_folder.h"

#include "plugin/vulkan/gpu_survey.h"
#include "tests/stand_in/imports.h"

#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const DrmGpu INTEL_INTEGRATED = {"0x8086", "0000:00:02.0", "1", NULL, "active"};
const DrmGpu SLEEPING_NVIDIA = {"0x10de", "0000:01:00.0", "0", NULL, "suspended"};

static char folder[] = "/tmp/hopscope-drm-XXXXXX";

static int remove_entry(const char* path, const struct stat* status, int type, struct FTW* walk) {
  (void)status, (void)type, (void)walk;
  return remove(path);
}

static void remove_folder(void) {
  nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

static const char* path_of(int index, const char* rest) {
  static char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/renderD%d/%s", folder, 128 + index, rest);
  return path;
}

static void write_attribute(int index, const char* name, const char* prefix, const char* value) {
  FILE* const file = value ? fopen(path_of(index, name), "w") : NULL;
  if (file) {
    fprintf(file, "%s%s\n", prefix, value);
    fclose(file);
  }
}

const char* drm_folder_of(const DrmGpu* const* gpus) {
  if (strstr(folder, "XXXXXX") && (!mkdtemp(folder) || atexit(remove_folder))) {
    abort();
  }
  remove_folder();
  mkdir(folder, 0700);
  for (int i = 0; gpus[i]; ++i) {
    mkdir(path_of(i, ""), 0700);
    mkdir(path_of(i, "device"), 0700);
    mkdir(path_of(i, "device/power"), 0700);
    write_attribute(i, "device/vendor", "", gpus[i]->vendor);
    write_attribute(i, "device/uevent", "DRIVER=posed\nPCI_SLOT_NAME=", gpus[i]->pci_slot);
    write_attribute(i, "device/boot_vga", "", gpus[i]->boot_vga);
    write_attribute(i, "device/mem_info_vram_vendor", "", gpus[i]->vram_vendor);
    write_attribute(i, "device/power/runtime_status", "", gpus[i]->runtime_status);
  }
  return folder;
}

static DIR* open_folder(const char* path) {
  return opendir(strcmp(path, DRM_CLASS_FOLDER) ? path : folder);
}

void drm_folder_stand_in(void) {
  if (!REDIRECT(PLUGIN_BINARY, opendir, open_folder)) {
    abort();
  }
}
