#include "cli/urid_map.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct Entry {
  struct Entry* next;
  char uri[];
} Entry;

// A list will do: there are some dozens of URIs, and they are mapped at instantiation.
typedef struct {
  LV2_URID_Map map;
  pthread_mutex_t lock;
  Entry* first;
} UridMap;

static Entry* entry_new(const char* uri) {
  const size_t size = strlen(uri) + 1;
  Entry* const entry = calloc(1, sizeof *entry + size);
  if (entry) {
    memcpy(entry->uri, uri, size);
  }
  return entry;
}

static LV2_URID map_uri(LV2_URID_Map_Handle handle, const char* uri) {
  UridMap* const self = handle;
  pthread_mutex_lock(&self->lock);
  LV2_URID urid = 1;
  Entry** link = &self->first;
  for (; *link && strcmp((*link)->uri, uri) != 0; link = &(*link)->next) {
    ++urid;
  }
  if (!*link) {
    *link = entry_new(uri);
    urid = *link ? urid : 0;
  }
  pthread_mutex_unlock(&self->lock);
  return urid;
}

LV2_URID_Map* urid_map_new(void) {
  UridMap* const self = calloc(1, sizeof *self);
  if (!self) {
    return NULL;
  }
  self->map = (LV2_URID_Map){self, map_uri};
  pthread_mutex_init(&self->lock, NULL);
  return &self->map;
}

void urid_map_free(LV2_URID_Map* map) {
  if (!map) {
    return;
  }
  UridMap* const self = map->handle;
  while (self->first) {
    Entry* const entry = self->first;
    self->first = entry->next;
    free(entry);
  }
  pthread_mutex_destroy(&self->lock);
  free(self);
}
