// A number for each of very many names, in a few bytes each. Names are known by a 64-bit hash.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

typedef struct {
  uint64_t hash; ///< 0 in a free place
  uint32_t number;
} NameEntry;

/// All zeros is an empty one.
typedef struct {
  NameEntry* entries;
  size_t capacity;
  size_t count;
} NameTable;

void name_table_clear(NameTable* table);

/// The name's number, which starts as 0. The pointer lasts until the next call.
uint32_t* name_table_find(NameTable* table, const char* name);

/// Likewise for a file, under whichever name.
uint32_t* name_table_find_file(NameTable* table, const struct stat* file);
