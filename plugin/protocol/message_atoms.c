// Turns messages into atoms and back, by their table.
#include "plugin/protocol/message_table.h"

#include <math.h>
#include <string.h>

static LV2_URID term_at(const Uris* uris, uint32_t offset) {
  return *(const LV2_URID*)((const char*)uris + offset);
}

/// The fields of a message, by number, until one of FIELD_NONE.
static Field field_of(MessageType type, uint32_t index) {
  if (type != MESSAGE_VIEW) {
    return MESSAGES[type].fields[index];
  }
  return (Field){index < VIEW_SETTING_COUNT ? FIELD_FLOAT : FIELD_NONE,
                 (uint32_t)(offsetof(Uris, view_keys) + index * sizeof(LV2_URID)),
                 (uint32_t)(offsetof(Message, view) + index * sizeof(float)), true};
}

/// A field as an atom holds it.
typedef struct {
  Bytes body;
  bool is_blank; ///< It has the value that stands for "left out"
} Value;

static Value value_of(const Message* message, Field field) {
  const void* const member = (const char*)message + field.member;
  const char* const* const text = member;
  const Floats* const floats = member;
  const Bytes* const bytes = member;
  switch (field.type) {
  case FIELD_INT:
    return (Value){{member, sizeof(int32_t)}, *(const int32_t*)member == MESSAGE_ABSENT};
  case FIELD_LONG:
    return (Value){{member, sizeof(int64_t)}, *(const int64_t*)member == MESSAGE_ABSENT};
  case FIELD_FLOAT:
    return (Value){{member, sizeof(float)}, isnan(*(const float*)member)};
  case FIELD_STRING:
    return (Value){{*text, *text ? (uint32_t)strlen(*text) + 1 : 0}, !*text};
  case FIELD_FLOATS:
    return (Value){{floats->values, floats->count * (uint32_t)sizeof(float)}, !floats->values};
  case FIELD_BYTES:
    return (Value){*bytes, !bytes->data};
  case FIELD_NONE:
    break;
  }
  return (Value){.is_blank = true};
}

static uint32_t head_size(FieldType type) {
  return type == FIELD_FLOATS ? sizeof(LV2_Atom_Vector_Body) : 0;
}

Delivery message_delivery(MessageType type) {
  return MESSAGES[type].delivery;
}

uint32_t message_size(const Message* message) {
  uint32_t size = sizeof(LV2_Atom_Object);
  Field field;
  for (uint32_t i = 0; (field = field_of(message->type, i)).type; ++i) {
    const Value value = value_of(message, field);
    if (!field.is_optional || !value.is_blank) {
      size += (uint32_t)sizeof(LV2_Atom_Property_Body) + head_size(field.type) +
              lv2_atom_pad_size(value.body.size);
    }
  }
  return size;
}

void message_encode(const Uris* uris, const Message* message, LV2_Atom* atom) {
  const LV2_URID atom_types[] = {
      [FIELD_INT] = uris->atom_Int,       [FIELD_LONG] = uris->atom_Long,
      [FIELD_FLOAT] = uris->atom_Float,   [FIELD_STRING] = uris->atom_String,
      [FIELD_FLOATS] = uris->atom_Vector, [FIELD_BYTES] = uris->atom_Chunk};
  const LV2_Atom_Vector_Body vector = {sizeof(float), uris->atom_Float};
  LV2_Atom_Forge forge = uris->forge;
  LV2_Atom_Forge_Frame object;
  lv2_atom_forge_set_buffer(&forge, (uint8_t*)atom, INT32_MAX);
  lv2_atom_forge_object(&forge, &object, 0, term_at(uris, MESSAGES[message->type].type));
  Field field;
  for (uint32_t i = 0; (field = field_of(message->type, i)).type; ++i) {
    const Value value = value_of(message, field);
    if (field.is_optional && value.is_blank) {
      continue;
    }
    lv2_atom_forge_key(&forge, term_at(uris, field.key));
    lv2_atom_forge_atom(&forge, head_size(field.type) + value.body.size, atom_types[field.type]);
    lv2_atom_forge_raw(&forge, &vector, head_size(field.type));
    if (value.body.size) {
      lv2_atom_forge_write(&forge, value.body.data, value.body.size);
    }
  }
  lv2_atom_forge_pop(&forge, &object);
}

/// False, with the member left blank, if the field is not there.
static bool decode_field(const MessageReader* reader, Field field, void* member) {
  const LV2_URID key = term_at(reader->uris, field.key);
  Floats* const floats = member;
  Bytes* const bytes = member;
  switch (field.type) {
  case FIELD_INT:
    *(int32_t*)member = MESSAGE_ABSENT;
    return message_int(reader, key, member);
  case FIELD_LONG:
    *(int64_t*)member = MESSAGE_ABSENT;
    return message_long(reader, key, member);
  case FIELD_FLOAT:
    *(float*)member = NAN;
    return message_float(reader, key, member);
  case FIELD_STRING:
    return (*(const char**)member = message_string(reader, key));
  case FIELD_FLOATS:
    return (floats->values = message_floats(reader, key, &floats->count));
  case FIELD_BYTES:
    return (bytes->data = message_chunk(reader, key, &bytes->size));
  case FIELD_NONE:
    break;
  }
  return false;
}

bool message_decode(const MessageReader* reader, Message* message) {
  MessageType type = 0;
  while (type < MESSAGE_TYPE_COUNT && term_at(reader->uris, MESSAGES[type].type) != reader->type) {
    ++type;
  }
  memset(message, 0, sizeof *message);
  message->type = type;
  bool is_whole = type < MESSAGE_TYPE_COUNT;
  Field field;
  for (uint32_t i = 0; is_whole && (field = field_of(type, i)).type; ++i) {
    is_whole = decode_field(reader, field, (char*)message + field.member) || field.is_optional;
  }
  return is_whole;
}
