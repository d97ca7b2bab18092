// Blocks of bytes that a window stores in the plugin, so that the host saves them with its project.
// The plugin does not look inside. Each format starts with a version of its own.
#pragma once

#include "plugin/protocol/prefix.h"

#include <stdint.h>

enum { MAX_REFERENCES = 8, MAX_TAKES = 4 };

/// The key of a slot in saved state.
#define SLOT_KEY_FORMAT HOPSCOPE_PREFIX "attachment%u"

/// The values of hs:slot. They are saved, so a new one goes last.
typedef enum {
  SLOT_OVERLAYS, ///< Which other tracks the Spectrum tab draws
  SLOT_STRINGS,  ///< The user's own tuning
  SLOT_FIRST_REFERENCE,
  SLOT_FIRST_TAKE = SLOT_FIRST_REFERENCE + MAX_REFERENCES,
  SLOT_COUNT = SLOT_FIRST_TAKE + MAX_TAKES,
} Slot;

enum { SMALL_ATTACHMENT_BYTES = 4096, MAX_ATTACHMENT_BYTES = 24576 };

/// A larger attachment is refused.
static inline uint32_t slot_capacity(Slot slot) {
  return slot < SLOT_FIRST_TAKE ? SMALL_ATTACHMENT_BYTES : MAX_ATTACHMENT_BYTES;
}
