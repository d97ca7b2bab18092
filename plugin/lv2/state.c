#include "plugin/lv2/state.h"

#include "plugin/protocol/name_parameter.h"

#include <math.h>
#include <string.h>

enum { STORED_FLAGS = LV2_STATE_IS_POD | LV2_STATE_IS_PORTABLE };

/// The first failure sticks.
typedef struct {
  LV2_State_Store_Function store;
  LV2_State_Handle handle;
  LV2_State_Status status;
} Saver;

static void put(Saver* saver, LV2_URID key, LV2_URID type, const void* value, size_t size) {
  if (size && !saver->status) {
    saver->status = saver->store(saver->handle, key, value, size, type, STORED_FLAGS);
  }
}

static void put_text(Saver* saver, const Uris* uris, LV2_URID key, const char* text) {
  put(saver, key, uris->atom_String, text, *text ? strlen(text) + 1 : 0);
}

LV2_State_Status state_save(ProjectData* data, LV2_State_Store_Function store,
                            LV2_State_Handle handle) {
  const Uris* const uris = &data->link->uris;
  char name[DISPLAY_NAME_SIZE];
  char title[DISPLAY_NAME_SIZE];
  project_data_latch(data);
  const Message view = project_data_view(data);
  const Enrolment enrolment = data->enrolment;
  name_copy(name, data->name);
  name_copy(title, data->title);
  project_data_unlatch(data);

  Saver saver = {store, handle, LV2_STATE_SUCCESS};
  put(&saver, uris->hs_stateVersion, uris->atom_Int, &(int32_t){VIEW_STATE_VERSION},
      sizeof(int32_t));
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    put(&saver, uris->view_keys[setting], uris->atom_Float, &view.view[setting], sizeof(float));
  }
  put(&saver, uris->hs_id, uris->atom_Int, &enrolment.id, sizeof enrolment.id);
  put(&saver, uris->hs_number, uris->atom_Int, &enrolment.number, sizeof enrolment.number);
  put_text(&saver, uris, uris->hs_name, name);
  put_text(&saver, uris, uris->hs_title, title);
  for (Slot slot = 0; slot < SLOT_COUNT; ++slot) {
    Attachment copy;
    project_data_latch(data);
    copy.size = data->attachments[slot].size;
    memcpy(copy.bytes, data->attachments[slot].bytes, copy.size);
    project_data_unlatch(data);
    put(&saver, data->slot_keys[slot], uris->atom_Chunk, copy.bytes, copy.size);
  }
  return saver.status;
}

typedef struct {
  LV2_State_Retrieve_Function retrieve;
  LV2_State_Handle handle;
  const Uris* uris;
} Loader;

/// Empty unless the key is there with this type. It lasts until the restore ends.
static Bytes get(const Loader* loader, LV2_URID key, LV2_URID wanted_type) {
  size_t size = 0;
  uint32_t type = 0;
  uint32_t flags = 0;
  const void* const found = loader->retrieve(loader->handle, key, &size, &type, &flags);
  return found && type == wanted_type && size <= UINT32_MAX ? (Bytes){found, (uint32_t)size}
                                                            : (Bytes){0};
}

/// Leaves the four bytes at `value` alone unless the key is there.
static void get_scalar(const Loader* loader, LV2_URID key, LV2_URID type, void* value) {
  const Bytes found = get(loader, key, type);
  if (found.size == sizeof(int32_t)) {
    memcpy(value, found.data, found.size);
  }
}

static const char* get_text(const Loader* loader, LV2_URID key) {
  const Bytes found = get(loader, key, loader->uris->atom_String);
  return found.size && memchr(found.data, '\0', found.size) ? found.data : NULL;
}

static void restore_view(ProjectData* data, const Loader* loader, bool is_own) {
  const Uris* const uris = loader->uris;
  // These belong to the track and its attachments, and are no preset's business.
  static const ViewSetting own[] = {VIEW_TRACK_COLOUR, VIEW_REFERENCES_SHOWN,
                                    VIEW_REFERENCE_COMPARED};
  int32_t version = 0;
  float view[VIEW_SETTING_COUNT];
  get_scalar(loader, uris->hs_stateVersion, uris->atom_Int, &version);
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    float value = NAN;
    if (version == VIEW_STATE_VERSION) {
      get_scalar(loader, uris->view_keys[setting], uris->atom_Float, &value);
    }
    view[setting] = range_constrain(&VIEW_SETTINGS[setting].range, isfinite(value) ? value : NAN);
  }
  project_data_latch(data);
  for (size_t i = 0; !is_own && i < sizeof own / sizeof *own; ++i) {
    if (data->view[own[i]] != VIEW_SETTINGS[own[i]].range.fallback) {
      view[own[i]] = data->view[own[i]];
    }
  }
  memcpy(data->view, view, sizeof view);
  project_data_unlatch(data);
}

/// No state empties a slot, since an old preset would then delete the takes that were kept since.
static void restore_attachments(ProjectData* data, const Loader* loader, bool is_own) {
  for (Slot slot = 0; slot < SLOT_COUNT; ++slot) {
    const Bytes found = get(loader, data->slot_keys[slot], loader->uris->atom_Chunk);
    Attachment* const kept = &data->attachments[slot];
    project_data_latch(data);
    const bool must_stay = !is_own && kept->size && slot >= SLOT_FIRST_REFERENCE;
    if (found.size && found.size <= slot_capacity(slot) && !must_stay) {
      memcpy(kept->bytes, found.data, found.size);
      kept->size = found.size;
      data->news |= (uint32_t)NEWS_FIRST_SLOT << slot;
    }
    project_data_unlatch(data);
  }
}

void state_restore(ProjectData* data, LV2_State_Retrieve_Function retrieve, LV2_State_Handle handle,
                   bool been_seen) {
  const Uris* const uris = &data->link->uris;
  const Loader loader = {retrieve, handle, uris};
  Enrolment saved = {0};
  get_scalar(&loader, uris->hs_id, uris->atom_Int, &saved.id);
  get_scalar(&loader, uris->hs_number, uris->atom_Int, &saved.number);
  const char* const name = get_text(&loader, uris->hs_name);
  const char* const title = get_text(&loader, uris->hs_title);
  // Any other is a preset: the factory's, or one that the user saved on another track.
  const bool is_own = saved.id && (!been_seen || saved.id == data->enrolment.id);
  restore_view(data, &loader, is_own);
  restore_attachments(data, &loader, is_own);

  project_data_latch(data);
  if (!been_seen && roster_restore(&data->enrolment, saved) && title) {
    name_copy(data->title, title);
  }
  if (is_own || (name && !data->name[0])) {
    data->news |= name || data->name[0] ? NEWS_NAME_PARAMETER : 0;
    name_copy(data->name, name ? name : "");
  }
  project_data_update_identity(data);
  data->news |= NEWS_VIEW;
  project_data_unlatch(data);
}

void state_tell(ProjectData* data, const LV2_Atom* atom) {
  MessageReader reader;
  if (message_open(&reader, &data->link->uris, atom, sizeof *atom + atom->size)) {
    project_data_latch(data);
    project_data_take(data, &reader);
    project_data_unlatch(data);
  }
}

void state_ask(ProjectData* data, DirectAnswer answer, void* context) {
  union {
    LV2_Atom atom;
    uint64_t room[MAX_ATTACHMENT_BYTES / sizeof(uint64_t) + 16];
  } reply;
  for (int part = -2; part < SLOT_COUNT; ++part) {
    project_data_latch(data);
    const Message message = part == -2   ? project_data_identity(data)
                            : part == -1 ? project_data_view(data)
                                         : project_data_attachment(data, (Slot)part);
    message_encode(&data->link->uris, &message, &reply.atom);
    project_data_unlatch(data);
    answer(context, &reply.atom);
  }
}
