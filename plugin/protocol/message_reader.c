#include "plugin/protocol/message_reader.h"

#include <lv2/atom/atom.h>

#include <stdalign.h>
#include <string.h>

/// Reads the property at `*offset` and steps past it. Returns its value, or NULL if it is cut off.
static const uint8_t* next_property(const MessageReader* message, uint64_t* offset,
                                    LV2_Atom_Property_Body* head) {
  if (*offset + sizeof *head > message->size) {
    return NULL;
  }
  memcpy(head, message->properties + *offset, sizeof *head);
  const uint64_t start = *offset + sizeof *head;
  if (start + head->value.size > message->size) {
    return NULL;
  }
  *offset = (start + head->value.size + 7) & ~(uint64_t)7;
  return message->properties + start;
}

bool message_open(MessageReader* message, const Uris* uris, const void* atom, size_t size) {
  LV2_Atom_Object object;
  if (!atom || size < sizeof object) {
    return false;
  }
  memcpy(&object, atom, sizeof object);
  if (object.atom.type != uris->atom_Object || object.atom.size < sizeof object.body ||
      object.atom.size > size - sizeof object.atom) {
    return false;
  }
  *message = (MessageReader){uris, object.body.otype, (const uint8_t*)atom + sizeof object,
                             object.atom.size - (uint32_t)sizeof object.body};
  LV2_Atom_Property_Body head;
  for (uint64_t offset = 0; offset < message->size;) {
    if (!next_property(message, &offset, &head)) {
      return false;
    }
  }
  return true;
}

static const uint8_t* find(const MessageReader* message, LV2_URID key, LV2_URID type,
                           uint32_t* size) {
  LV2_Atom_Property_Body head;
  uint64_t offset = 0;
  for (const uint8_t* value = NULL; (value = next_property(message, &offset, &head));) {
    if (head.key == key && head.value.type == type) {
      *size = head.value.size;
      return value;
    }
  }
  return NULL;
}

static bool read_scalar(const MessageReader* message, LV2_URID key, LV2_URID type, void* value,
                        size_t wanted_size) {
  uint32_t size = 0;
  const uint8_t* const found = find(message, key, type, &size);
  if (!found || size != wanted_size) {
    return false;
  }
  memcpy(value, found, size);
  return true;
}

bool message_int(const MessageReader* message, LV2_URID key, int32_t* value) {
  return read_scalar(message, key, message->uris->atom_Int, value, sizeof *value);
}

bool message_long(const MessageReader* message, LV2_URID key, int64_t* value) {
  return read_scalar(message, key, message->uris->atom_Long, value, sizeof *value);
}

bool message_float(const MessageReader* message, LV2_URID key, float* value) {
  return read_scalar(message, key, message->uris->atom_Float, value, sizeof *value);
}

const char* message_string(const MessageReader* message, LV2_URID key) {
  uint32_t size = 0;
  const uint8_t* const found = find(message, key, message->uris->atom_String, &size);
  return found && size && !found[size - 1] ? (const char*)found : NULL;
}

const void* message_chunk(const MessageReader* message, LV2_URID key, uint32_t* size) {
  return find(message, key, message->uris->atom_Chunk, size);
}

const float* message_floats(const MessageReader* message, LV2_URID key, uint32_t* count) {
  LV2_Atom_Vector_Body vector;
  uint32_t size = 0;
  const uint8_t* const found = find(message, key, message->uris->atom_Vector, &size);
  if (!found || size < sizeof vector || (uintptr_t)found % alignof(float)) {
    return NULL;
  }
  memcpy(&vector, found, sizeof vector);
  if (vector.child_type != message->uris->atom_Float || vector.child_size != sizeof(float)) {
    return NULL;
  }
  *count = (uint32_t)((size - sizeof vector) / sizeof(float));
  return (const float*)(found + sizeof vector);
}
