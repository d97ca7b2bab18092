#include "ui/dashboard/contents.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/// Oldest first. The library is never unloaded, so this lasts as long as the process.
static Contents shelf[SHELF_MAX_COUNT];
static size_t shelf_count;
static pthread_mutex_t shelf_lock = PTHREAD_MUTEX_INITIALIZER;

static void contents_free(Contents* contents) {
  for (TabId id = 0; id < TAB_COUNT; ++id) {
    if (contents->states[id] && TABS[id]->free) {
      TABS[id]->free(&(TabContext){contents->states[id], contents->model, NULL});
    }
    free(contents->states[id]);
  }
  model_free(contents->model);
  *contents = (Contents){0};
}

bool contents_init(Contents* contents, Plugin plugin) {
  *contents = (Contents){.model = model_new(plugin)};
  bool whole = contents->model;
  for (TabId id = 0; whole && id < TAB_COUNT; ++id) {
    contents->states[id] = calloc(1, TABS[id]->state_bytes + 1);
    whole = contents->states[id];
  }
  if (!whole) {
    contents_free(contents);
  }
  return whole;
}

static size_t contents_bytes(const Contents* contents) {
  size_t bytes = sizeof(Model) + contents->model->history.cell_bytes;
  for (TabId id = 0; id < TAB_COUNT; ++id) {
    bytes += TABS[id]->state_bytes;
  }
  return bytes;
}

static size_t shelf_bytes(void) {
  size_t bytes = 0;
  for (size_t i = 0; i < shelf_count; ++i) {
    bytes += contents_bytes(&shelf[i]);
  }
  return bytes;
}

static Contents take_at(size_t index) {
  const Contents taken = shelf[index];
  memmove(shelf + index, shelf + index + 1, (--shelf_count - index) * sizeof *shelf);
  return taken;
}

/// None if the shelf has nothing of that model's instance.
static Contents take_like(const Model* model) {
  for (size_t i = 0; i < shelf_count; ++i) {
    if (shelf[i].model->instance_serial == model->instance_serial &&
        shelf[i].model->plugin == model->plugin) {
      return take_at(i);
    }
  }
  return (Contents){0};
}

void contents_shelve(Contents* contents) {
  if (contents->model->instance_serial == MESSAGE_ABSENT) {
    contents_free(contents);
    return;
  }
  pthread_mutex_lock(&shelf_lock);
  Contents old = take_like(contents->model);
  contents_free(&old);
  while (shelf_count == SHELF_MAX_COUNT ||
         (shelf_count > 0 && shelf_bytes() + contents_bytes(contents) > SHELF_MAX_BYTES)) {
    old = take_at(0);
    contents_free(&old);
  }
  shelf[shelf_count++] = *contents;
  pthread_mutex_unlock(&shelf_lock);
  *contents = (Contents){0};
}

/// The host may have changed any of these while the window was closed.
static void copy_settings(Model* to, const Model* from) {
  memcpy(to->ports, from->ports, sizeof to->ports);
  memcpy(to->view, from->view, sizeof to->view);
  memcpy(to->name, from->name, sizeof to->name);
  memcpy(to->window_title, from->window_title, sizeof to->window_title);
  for (Slot slot = 0; slot < SLOT_COUNT; ++slot) {
    const Attachment* const attachment = model_attachment(from, slot);
    if (attachment->size > 0) {
      model_report_attachment(to, slot, attachment->bytes, attachment->size);
    }
  }
}

bool contents_recall(Contents* contents) {
  pthread_mutex_lock(&shelf_lock);
  const Contents kept = take_like(contents->model);
  pthread_mutex_unlock(&shelf_lock);
  if (kept.model) {
    copy_settings(kept.model, contents->model);
    contents_free(contents);
    *contents = kept;
  }
  return kept.model;
}
