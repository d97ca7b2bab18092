#include "cli/name_table.h"

#include "cli/report.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

void name_table_clear(NameTable* table) {
  free(table->entries);
  *table = (NameTable){0};
}

/// FNV-1a, folded so that its low bits depend on all the others.
static uint64_t hash_of(const char* name) {
  uint64_t hash = 0xCBF29CE484222325U;
  for (; *name; ++name) {
    hash = (hash ^ (unsigned char)*name) * 0x100000001B3U;
  }
  hash ^= hash >> 32;
  return hash ? hash : 1;
}

static NameEntry* place_of(const NameTable* table, uint64_t hash) {
  size_t place = hash % table->capacity;
  while (table->entries[place].hash && table->entries[place].hash != hash) {
    place = (place + 1) % table->capacity;
  }
  return &table->entries[place];
}

static void grow(NameTable* table) {
  const NameTable old = *table;
  table->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
  table->entries = or_exit(calloc(table->capacity, sizeof *table->entries));
  for (size_t i = 0; i < old.capacity; ++i) {
    if (old.entries[i].hash) {
      *place_of(table, old.entries[i].hash) = old.entries[i];
    }
  }
  free(old.entries);
}

uint32_t* name_table_find(NameTable* table, const char* name) {
  if (4 * table->count >= 3 * table->capacity) {
    grow(table);
  }
  const uint64_t hash = hash_of(name);
  NameEntry* const entry = place_of(table, hash);
  table->count += !entry->hash;
  entry->hash = hash;
  return &entry->number;
}

uint32_t* name_table_find_file(NameTable* table, const struct stat* file) {
  char name[64];
  snprintf(name, sizeof name, "%jx:%jx", (uintmax_t)file->st_dev, (uintmax_t)file->st_ino);
  return name_table_find(table, name);
}
