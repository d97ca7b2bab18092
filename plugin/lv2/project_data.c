#include "plugin/lv2/project_data.h"

#include "plugin/protocol/name_parameter.h"

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>

void project_data_init(ProjectData* data, Link* link, LV2_URID_Map* map) {
  data->link = link;
  for (Slot slot = 0; map && slot < SLOT_COUNT; ++slot) {
    char uri[64];
    snprintf(uri, sizeof uri, SLOT_KEY_FORMAT, slot);
    data->slot_keys[slot] = map->map(map->handle, uri);
  }
  data->enrolment = roster_enrol();
  data->serial = data->enrolment.id;
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    data->view[setting] = VIEW_SETTINGS[setting].range.fallback;
  }
  project_data_update_identity(data);
  data->news = 0;
}

void project_data_destroy(ProjectData* data) {
  roster_leave(data->enrolment);
}

bool project_data_try_latch(ProjectData* data) {
  return !atomic_flag_test_and_set_explicit(&data->latch, memory_order_acquire);
}

void project_data_latch(ProjectData* data) {
  while (!project_data_try_latch(data)) {
    sched_yield();
  }
}

void project_data_unlatch(ProjectData* data) {
  atomic_flag_clear_explicit(&data->latch, memory_order_release);
}

/// Without snprintf(), which is not promised to be real-time safe.
static void write_default_name(char name[DISPLAY_NAME_SIZE], int32_t number) {
  name_copy(name, "Hopscope ");
  char* end = name + strlen(name);
  for (int32_t rest = number; rest; rest /= 10) {
    ++end;
  }
  for (*end = '\0'; number; number /= 10) {
    *--end = (char)('0' + number % 10);
  }
}

void project_data_update_identity(ProjectData* data) {
  Identity identity = {.id = data->enrolment.id, .colour = (int32_t)data->view[VIEW_TRACK_COLOUR]};
  data->is_tuning = data->view[VIEW_TAB] == TUNER_VIEW_TAB;
  if (data->name[0] || data->title[0]) {
    name_copy(identity.name, data->name[0] ? data->name : data->title);
  } else {
    write_default_name(identity.name, data->enrolment.number);
  }
  if (memcmp(&identity, &data->identity, sizeof identity) != 0) {
    data->identity = identity;
    snapshot_write(data->link->identity.words, &identity, sizeof identity);
    data->news |= NEWS_IDENTITY;
  }
}

static void take_view(ProjectData* data, const float view[VIEW_SETTING_COUNT]) {
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    const float value = range_constrain(&VIEW_SETTINGS[setting].range, view[setting]);
    if (isfinite(view[setting]) && value != data->view[setting]) {
      data->view[setting] = value;
      data->news |= NEWS_VIEW | NEWS_STATE_CHANGED;
    }
  }
}

static void take_attachment(ProjectData* data, AttachmentMessage message) {
  const Bytes bytes = message.bytes;
  if (message.slot < 0 || message.slot >= SLOT_COUNT ||
      bytes.size > slot_capacity((Slot)message.slot)) {
    return;
  }
  Attachment* const kept = &data->attachments[message.slot];
  if (bytes.size != kept->size || memcmp(kept->bytes, bytes.data, bytes.size) != 0) {
    memcpy(kept->bytes, bytes.data, bytes.size);
    kept->size = bytes.size;
    data->news |= NEWS_STATE_CHANGED;
  }
  data->news |= (uint32_t)NEWS_FIRST_SLOT << message.slot;
}

static void take_name(ProjectData* data, const char* text) {
  char name[DISPLAY_NAME_SIZE];
  name_copy(name, text);
  data->news |= NEWS_NAME_PARAMETER | (strcmp(name, data->name) != 0 ? NEWS_STATE_CHANGED : 0);
  name_copy(data->name, name);
}

void project_data_take(ProjectData* data, const MessageReader* reader) {
  const char* const name = name_parameter_decode(reader);
  Message message;
  if (name) {
    take_name(data, name);
  } else if (!message_decode(reader, &message)) {
    return;
  } else if (message.type == MESSAGE_VIEW) {
    take_view(data, message.view);
  } else if (message.type == MESSAGE_ATTACHMENT) {
    take_attachment(data, message.attachment);
  } else if (message.type == MESSAGE_SUBSCRIBE && message.subscription.title) {
    name_copy(data->title, message.subscription.title);
  }
  project_data_update_identity(data);
}

Message project_data_view(const ProjectData* data) {
  Message message = {.type = MESSAGE_VIEW};
  memcpy(message.view, data->view, sizeof message.view);
  return message;
}

Message project_data_identity(const ProjectData* data) {
  return (Message){MESSAGE_IDENTITY,
                   .identity = {data->identity.id, data->identity.name, data->serial}};
}

Message project_data_attachment(const ProjectData* data, Slot slot) {
  const Attachment* const kept = &data->attachments[slot];
  return (Message){MESSAGE_ATTACHMENT, .attachment = {(int32_t)slot, {kept->bytes, kept->size}}};
}

uint32_t project_data_filled_slots(const ProjectData* data) {
  uint32_t news = 0;
  for (Slot slot = 0; slot < SLOT_COUNT; ++slot) {
    news |= data->attachments[slot].size ? (uint32_t)NEWS_FIRST_SLOT << slot : 0;
  }
  return news;
}
