// What the audio thread does.
#include "plugin/lv2/instance.h"

#include "plugin/engine/plan.h"

#include <string.h>

void instance_activate(Instance* instance) {
  AudioRing* const audio = &instance->link->audio;
  audio_ring_restart(audio);
  instance->readings = readings_at_rest(audio->writing.generation);
  instance->too_large_count = 0;
  instance->notify.sent_of_frame = 0;
  instance->owes_status = true;
}

static void receive_requests(Instance* instance) {
  const Requests requests =
      subscribers_receive(&instance->subscribers, &instance->view, &instance->uris,
                          instance->control_port, instance->link->sample_rate);
  instance->owes_status |= requests.subscribed;
  instance->owes_view |= requests.subscribed || requests.changed_view;
  instance->owes_state_changed |= requests.changed_view;
}

static void update_settings(Instance* instance) {
  const Audience audience = {instance->has_urids && instance->notify_port,
                             instance->subscribers.count};
  if (controls_have_changed(&instance->controls) || !instance->settings.fft_size ||
      audience.has_notify != instance->audience.has_notify ||
      audience.has_window != instance->audience.has_window) {
    instance->audience = audience;
    instance->settings = controls_read(&instance->controls, instance->channel_count, audience);
    snapshot_write(instance->link->settings.words, &instance->settings, sizeof(Settings));
  }
}

/// These go ahead of the queue, so that a backlog cannot hold them up.
static void send_news(Instance* instance) {
  const Settings* const settings = &instance->settings;
  instance->owes_status |= snapshot_read(instance->link->status.words, &instance->status_version,
                                         &instance->status, sizeof(Status)) == SNAPSHOT_NEW;
  if (!settings->send_spectrum && !settings->send_pitch && !settings->send_autocorrelation) {
    instance->owes_status = true; // To whoever listens next
  } else if (instance->owes_status && instance->status_version) {
    instance->owes_status = !notify_status(&instance->notify, &instance->status);
  }
  if (instance->owes_view && settings->send_display) {
    instance->owes_view = !notify_view(&instance->notify, &instance->view);
  }
  if (instance->owes_state_changed) {
    instance->owes_state_changed = !notify_state_changed(&instance->notify);
  }
}

static bool is_stale(const Instance* instance, const Queued* message) {
  const bool is_display = message->type == QUEUED_COLUMN || message->type == QUEUED_LAG_CURVE;
  return message->generation != instance->readings.generation ||
         (is_display && !instance->settings.send_display);
}

static void send_messages(Instance* instance) {
  if (!instance->audience.has_notify) {
    return;
  }
  send_news(instance);
  MessageQueue* const queue = &instance->link->messages;
  for (const Queued* message = NULL; (message = message_queue_peek(queue));) {
    if (!is_stale(instance, message)) {
      const NotifyResult result = notify_message(&instance->notify, message);
      if (result == NOTIFY_NO_ROOM) {
        return;
      }
      instance->too_large_count += result == NOTIFY_TOO_LARGE;
    }
    message_queue_pop(queue, message);
  }
}

/// Hands the block over in pieces whose messages fit the queue, and waits for each.
static void freewheel(Instance* instance, uint32_t count) {
  AudioRing* const audio = &instance->link->audio;
  const uint32_t limit = plan_step_limit(&instance->settings, instance->link->sample_rate);
  for (uint32_t done = 0; done < count;) {
    const uint32_t piece = count - done < limit ? count - done : limit;
    if (audio_ring_room(audio) < piece) { // Live audio is still waiting
      engine_catch_up(instance->client);
    }
    const float* const channels[] = {&instance->inputs[0][done],
                                     &instance->inputs[instance->channel_count - 1][done]};
    audio_ring_write(audio, channels, piece);
    engine_catch_up(instance->client);
    send_messages(instance);
    done += piece;
  }
}

static void copy_channel(const Instance* instance, uint32_t channel, uint32_t count) {
  if (instance->outputs[channel] && instance->outputs[channel] != instance->inputs[channel]) {
    memmove(instance->outputs[channel], instance->inputs[channel], count * sizeof(float));
  }
}

static void swap_channels(const Instance* instance, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) {
    uint32_t left = 0; // As bits, which a NaN keeps
    memcpy(&left, &instance->inputs[0][i], sizeof left);
    memcpy(&instance->outputs[1][i], &instance->inputs[1][i], sizeof left);
    memcpy(&instance->outputs[0][i], &left, sizeof left);
  }
}

/// A host may give an output the buffer of either input.
static void pass_through(const Instance* instance, uint32_t count) {
  if (instance->channel_count == 1) {
    copy_channel(instance, 0, count);
    return;
  }
  const bool right_first = instance->outputs[0] == instance->inputs[1];
  if (right_first && instance->outputs[1] == instance->inputs[0]) {
    if (instance->inputs[0] != instance->inputs[1]) {
      swap_channels(instance, count);
    }
    return;
  }
  copy_channel(instance, right_first, count);
  copy_channel(instance, !right_first, count);
}

static void write_outputs(Instance* instance) {
  Link* const link = instance->link;
  Readings fresh;
  if (snapshot_read(link->readings.words, &instance->readings_version, &fresh, sizeof fresh) ==
          SNAPSHOT_NEW &&
      fresh.generation == instance->readings.generation) {
    instance->readings = fresh;
  }
  const Readings* const readings = &instance->readings;
  const int64_t delay =
      readings->pitch_position < 0 ? 0 : link->audio.position - readings->pitch_position;
  controls_write(&instance->controls, readings, (float)(1000 * (double)delay / link->sample_rate),
                 readings->dropped + instance->too_large_count);
}

void instance_run(Instance* instance, uint32_t count) {
  if (instance->has_urids) {
    receive_requests(instance);
  }
  update_settings(instance);
  if (instance->audience.has_notify) {
    notify_begin(&instance->notify, instance->notify_port);
  }
  send_messages(instance);

  if (count && instance->inputs[0] && instance->inputs[instance->channel_count - 1]) {
    if (instance->settings.freewheel) {
      freewheel(instance, count);
    } else {
      audio_ring_write(&instance->link->audio, instance->inputs, count);
    }
    pass_through(instance, count);
  }
  write_outputs(instance);
  subscribers_age(&instance->subscribers, count);
}
