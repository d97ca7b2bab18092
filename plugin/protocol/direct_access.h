// How a window in the plugin's process reaches the saved state while the host does not run the
// plugin. It is extension data, which a window gets through data-access and instance-access.
#pragma once

#include "plugin/protocol/prefix.h"

#include <lv2/atom/atom.h>
#include <lv2/core/lv2.h>

#define HOPSCOPE_DIRECT_ACCESS_URI HOPSCOPE_PREFIX "directAccess"

typedef void (*DirectAnswer)(void* context, const LV2_Atom* atom);

/// Both are [main-thread], and safe beside run().
typedef struct {
  /// Takes an hs:View, an hs:Attachment or a patch:Set, as `control` would.
  void (*tell)(LV2_Handle instance, const LV2_Atom* atom);
  /// Answers at once with hs:Identity, hs:View and each hs:Attachment.
  void (*ask)(LV2_Handle instance, DirectAnswer answer, void* context);
} DirectAccess;
