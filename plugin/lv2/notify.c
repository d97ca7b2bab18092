#include "plugin/lv2/notify.h"

#include <string.h>

// Bytes that the parts of a message take
enum {
  OBJECT_BYTES = sizeof(int64_t) + sizeof(LV2_Atom_Object),
  PROPERTY_BYTES = sizeof(LV2_Atom_Property_Body),
  SCALAR_BYTES = PROPERTY_BYTES + 8,
  VECTOR_BYTES = PROPERTY_BYTES + sizeof(LV2_Atom_Vector_Body),
};

void notify_init(Notify* notify, const Uris* uris, LV2_URID_Map* map, double sample_rate) {
  notify->uris = uris;
  notify->sample_rate = (float)sample_rate;
  lv2_atom_forge_init(&notify->forge, map);
}

void notify_begin(Notify* notify, LV2_Atom_Sequence* port) {
  // Hosts differ on whether the size counts the atom's own header, so assume that it does.
  const uint32_t stated = port->atom.size;
  const uint32_t size = stated < sizeof port->body ? 0
                        : stated < sizeof *port    ? sizeof *port
                                                   : stated;
  lv2_atom_forge_set_buffer(&notify->forge, (uint8_t*)port, size & ~7U);
  if (size) {
    lv2_atom_forge_sequence_head(&notify->forge, &notify->sequence, 0);
  }
}

static uint32_t room(const Notify* notify) {
  return notify->forge.size - notify->forge.offset;
}

/// Opens an object, if there is room for it and `body_bytes` more.
static bool open_object(Notify* notify, LV2_Atom_Forge_Frame* object, LV2_URID type,
                        uint32_t body_bytes) {
  if (room(notify) < OBJECT_BYTES + body_bytes) {
    return false;
  }
  lv2_atom_forge_frame_time(&notify->forge, 0);
  lv2_atom_forge_object(&notify->forge, object, 0, type);
  return true;
}

static void put_long(Notify* notify, LV2_URID key, int64_t value) {
  lv2_atom_forge_key(&notify->forge, key);
  lv2_atom_forge_long(&notify->forge, value);
}

static void put_int(Notify* notify, LV2_URID key, uint32_t value) {
  lv2_atom_forge_key(&notify->forge, key);
  lv2_atom_forge_int(&notify->forge, (int32_t)value);
}

static void put_float(Notify* notify, LV2_URID key, float value) {
  lv2_atom_forge_key(&notify->forge, key);
  lv2_atom_forge_float(&notify->forge, value);
}

static void put_bytes(Notify* notify, LV2_URID key, LV2_URID type, const void* bytes,
                      uint32_t size) {
  lv2_atom_forge_key(&notify->forge, key);
  lv2_atom_forge_atom(&notify->forge, size, type);
  lv2_atom_forge_write(&notify->forge, bytes, size);
}

/// Sends as much of the rest of a frame as there is room for.
static NotifyResult send_slice(Notify* notify, const Queued* message) {
  const Uris* const uris = notify->uris;
  const bool is_spectrum = message->type == QUEUED_SPECTRUM;
  const LV2_URID keys[] = {is_spectrum ? uris->hs_magnitude : uris->hs_value, uris->hs_phase,
                           uris->hs_binFrequency, uris->hs_binTime};
  const uint32_t fixed = OBJECT_BYTES + 4 * SCALAR_BYTES + message->planes * VECTOR_BYTES;
  // Vectors are padded to pairs of floats.
  const uint32_t fitting =
      room(notify) > fixed ? (room(notify) - fixed) / message->planes / 8 * 2 : 0;
  const uint32_t first = notify->sent_of_frame;
  const uint32_t count = message->length - first < fitting ? message->length - first : fitting;

  LV2_Atom_Forge_Frame object;
  if (!count || !open_object(notify, &object,
                             is_spectrum ? uris->hs_Spectrum : uris->hs_Autocorrelation, 0)) {
    return NOTIFY_NO_ROOM;
  }
  put_long(notify, uris->hs_position, message->position);
  put_float(notify, uris->hs_sampleRate, notify->sample_rate);
  put_int(notify, uris->hs_fftSize, message->fft_size);
  put_int(notify, uris->hs_first, first);
  for (uint32_t plane = 0; plane < message->planes && plane < sizeof keys / sizeof *keys; ++plane) {
    lv2_atom_forge_key(&notify->forge, keys[plane]);
    lv2_atom_forge_vector(&notify->forge, sizeof(float), uris->atom_Float, count,
                          (const float*)(message + 1) + plane * message->length + first);
  }
  lv2_atom_forge_pop(&notify->forge, &object);
  notify->sent_of_frame = (first + count) % message->length;
  return notify->sent_of_frame ? NOTIFY_NO_ROOM : NOTIFY_SENT;
}

static NotifyResult send_pitch(Notify* notify, const Queued* message) {
  const Uris* const uris = notify->uris;
  LV2_Atom_Forge_Frame object;
  if (!open_object(notify, &object, uris->hs_Pitch, 3 * SCALAR_BYTES)) {
    return NOTIFY_NO_ROOM;
  }
  put_long(notify, uris->hs_position, message->position);
  put_float(notify, uris->hs_frequency, message->pitch_hz);
  put_float(notify, uris->hs_clarity, message->clarity);
  lv2_atom_forge_pop(&notify->forge, &object);
  return NOTIFY_SENT;
}

static NotifyResult send_display(Notify* notify, const Queued* message) {
  const Uris* const uris = notify->uris;
  const bool is_column = message->type == QUEUED_COLUMN;
  const uint32_t bytes = 4 * SCALAR_BYTES + PROPERTY_BYTES + lv2_atom_pad_size(message->length);
  LV2_Atom_Forge_Frame object;
  if (!open_object(notify, &object, is_column ? uris->hs_Column : uris->hs_LagCurve, bytes)) {
    return sizeof(LV2_Atom_Sequence) + OBJECT_BYTES + bytes > notify->forge.size ? NOTIFY_TOO_LARGE
                                                                                 : NOTIFY_NO_ROOM;
  }
  put_long(notify, uris->hs_position, message->position);
  put_float(notify, uris->hs_sampleRate, notify->sample_rate);
  put_int(notify, uris->hs_span, message->span);
  if (is_column) {
    put_int(notify, uris->hs_fftSize, message->fft_size);
  }
  put_bytes(notify, is_column ? uris->hs_cells : uris->hs_value, uris->atom_Chunk, message + 1,
            message->length);
  lv2_atom_forge_pop(&notify->forge, &object);
  return NOTIFY_SENT;
}

NotifyResult notify_message(Notify* notify, const Queued* message) {
  if (message->type == QUEUED_PITCH) {
    return send_pitch(notify, message);
  }
  return message->planes ? send_slice(notify, message) : send_display(notify, message);
}

bool notify_status(Notify* notify, const Status* status) {
  const Uris* const uris = notify->uris;
  const uint32_t device_size = (uint32_t)strlen(status->device) + 1;
  const uint32_t reason_size = (uint32_t)strlen(status->reason) + 1;
  const uint32_t bytes =
      2 * PROPERTY_BYTES + lv2_atom_pad_size(device_size) + lv2_atom_pad_size(reason_size);
  LV2_Atom_Forge_Frame object;
  if (!open_object(notify, &object, uris->hs_Status, bytes)) {
    return false;
  }
  put_bytes(notify, uris->hs_device, uris->atom_String, status->device, device_size);
  put_bytes(notify, uris->hs_reason, uris->atom_String, status->reason, reason_size);
  lv2_atom_forge_pop(&notify->forge, &object);
  return true;
}

bool notify_view(Notify* notify, const ViewState* view) {
  LV2_Atom_Forge_Frame object;
  if (!open_object(notify, &object, notify->uris->hs_View, VIEW_SETTING_COUNT * SCALAR_BYTES)) {
    return false;
  }
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    put_float(notify, view->keys[setting],
              atomic_load_explicit(&view->values[setting], memory_order_relaxed));
  }
  lv2_atom_forge_pop(&notify->forge, &object);
  return true;
}

bool notify_state_changed(Notify* notify) {
  LV2_Atom_Forge_Frame object;
  if (!open_object(notify, &object, notify->uris->state_StateChanged, 0)) {
    return false;
  }
  lv2_atom_forge_pop(&notify->forge, &object);
  return true;
}
