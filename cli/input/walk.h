// Lists the inputs that a path names: itself, or the audio below it in the order of their names.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const char* path;
  const char* below;   ///< The part of `path` below the folder that was named; NULL if none was
  bool may_lack_audio; ///< It is a video, so that would be no fault
  int error;           ///< The errno of a folder that cannot be listed
  int64_t size;        ///< In bytes; 0 if unknown
} Input;

/// `input` lasts until it returns.
typedef void (*InputVisitor)(const Input* input, void* context);

/// Links are followed, and each folder is entered once. With `takes_raw`, files that are named as
/// headerless audio count, and no others.
void walk(const char* path, bool takes_raw, InputVisitor visit, void* context);
