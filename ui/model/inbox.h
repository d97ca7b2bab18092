// Takes the plugin's messages into the model. One with a value that makes no sense is ignored.
#pragma once

#include "ui/model/model.h"

/// True if the tabs should have it too: it is valid, and the picture has a place for it.
bool inbox_take(Model* model, const Message* message);
