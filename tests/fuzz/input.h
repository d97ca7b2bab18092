// Turns a fuzzer's bytes into values and messages, so that it need not discover the atom format.
#pragma once

#include "plugin/protocol/range.h"
#include "plugin/protocol/uris.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  const uint8_t* data;
  size_t size;
} Input;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

LV2_URID_Map* fuzz_map(void);
const Uris* fuzz_uris(void);

/// Aborts unless it holds.
void require(bool holds);
void require_valid(const Range* range, float value);

/// Zeros follow the input's end.
void input_take(Input* input, void* value, size_t size);
uint8_t input_byte(Input* input);

/// An object with any of the protocol's types, keys and values, which may then be damaged, or else
/// plain bytes. It is for free(), and has no room to spare.
void* input_message(Input* input, uint32_t* size);
