// What --completion prints.
#pragma once

#include "cli/options.h"

void completion_print(Shell shell);
