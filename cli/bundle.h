// Finds the plugin that was built or installed with this program.
#pragma once

#include "cli/host.h"

/// Reports where it looked and returns NULL if there is none.
Host* bundle_open(void);
