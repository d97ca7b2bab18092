#include "plugin/lv2/inbound.h"

#include "plugin/lv2/transport.h"

static void take_time(Instance* instance, const LV2_Atom_Event* event, const MessageReader* time) {
  const int64_t offset = event->time.frames;
  transport_take(&instance->song_time, time,
                 instance->block_start +
                     (offset > 0 && offset < instance->block_length ? offset : 0));
  snapshot_write(instance->link->song_time.words, &instance->song_time, sizeof instance->song_time);
  instance->transport_due = 0;
}

static void take_subscription(Instance* instance, const SubscriptionMessage* request) {
  instance->owes_attachments |=
      subscribers_renew(&instance->subscribers, request, instance->link->sample_rate);
  copies_hear_client(&instance->copies, request->client);
  instance->data.news |= NEWS_VIEW | NEWS_IDENTITY;
  instance->owes_status = true;
  instance->transport_due = 0;
}

/// A window says again what is not echoed, so only a name needs keeping when the latch is taken.
static void take_project_data(Instance* instance, const MessageReader* reader) {
  const char* const name = name_parameter_decode(reader);
  if (name) {
    instance->unread_name = (NameAtom){0};
  }
  if (project_data_try_latch(&instance->data)) {
    project_data_take(&instance->data, reader);
    project_data_unlatch(&instance->data);
  } else if (name) {
    instance->unread_name = name_parameter_encode(reader->uris, name);
  }
}

static void take_request(Instance* instance, const MessageReader* reader) {
  Message message;
  const bool is_ours = message_decode(reader, &message);
  if (reader->type == reader->uris->patch_Get) {
    instance->data.news |= NEWS_NAME_PARAMETER;
  } else if (is_ours && message.type == MESSAGE_SUBSCRIBE) {
    take_subscription(instance, &message.subscription);
  } else if (is_ours && message.type == MESSAGE_UNSUBSCRIBE) {
    subscribers_remove(&instance->subscribers, message.subscription.client);
  }
  take_project_data(instance, reader);
}

/// True if it held anything but the time.
static bool take_sequence(Instance* instance, const LV2_Atom_Sequence* sequence) {
  const Uris* const uris = &instance->link->uris;
  bool has_request = false;
  uint32_t offset = 0;
  for (const LV2_Atom_Event* event = NULL; (event = sequence_next(uris, sequence, &offset));) {
    MessageReader reader;
    if (!message_open(&reader, uris, &event->body, sizeof event->body + event->body.size)) {
      continue;
    }
    if (reader.type == uris->time_Position) {
      take_time(instance, event, &reader);
    } else {
      take_request(instance, &reader);
      has_request = true;
    }
  }
  return has_request;
}

void inbound_receive(Instance* instance) {
  if (instance->unread_name.atom.size) {
    const NameAtom name = instance->unread_name;
    MessageReader reader;
    message_open(&reader, &instance->link->uris, &name, sizeof name);
    take_project_data(instance, &reader);
  }
  const SharedPorts ports = {instance->control_port, instance->controls.ports[PORT_FFT_SIZE]};
  if (take_sequence(instance, instance->control_port)) {
    copies_relay(&instance->copies, ports, instance->control_port);
    return;
  }
  const LV2_Atom_Sequence* const relayed = copies_take_relay(&instance->copies, ports);
  if (relayed) {
    take_sequence(instance, relayed);
    copies_put_back_relay();
  }
}
