// Keeps an analyser in step with its audio thread.
#include "plugin/engine/analyser.h"

/// Live analysis that is this far behind gives up the backlog.
#define MAX_BACKLOG_SECONDS 0.5
enum { LARGEST_LIVE_BLOCK = 65536 };

bool analyser_init(Analyser* analyser, double sample_rate, uint32_t channel_count) {
  const uint32_t capacity =
      MAX_FFT_SIZE + LARGEST_LIVE_BLOCK + (uint32_t)(MAX_BACKLOG_SECONDS * sample_rate);
  analyser->link.sample_rate = sample_rate;
  analyser->readings = readings_at_rest(0);
  analyser->bit_meter = bit_meter_new(sample_rate * channel_count);
  pitch_input_init(&analyser->pitch_input, sample_rate);
  return analyser->bit_meter && audio_ring_init(&analyser->link.audio, channel_count, capacity) &&
         message_queue_init(&analyser->link.messages);
}

void analyser_destroy(Analyser* analyser) {
  message_queue_destroy(&analyser->link.messages);
  audio_ring_destroy(&analyser->link.audio);
  bit_meter_free(analyser->bit_meter);
}

int64_t analyser_frames_before(const Analyser* analyser, int64_t position) {
  const Settings* const settings = &analyser->plan.settings;
  return position < settings->fft_size
             ? 0
             : (position - settings->fft_size) / settings->hop_samples + 1;
}

static void restart_pitch(Analyser* analyser) {
  pitch_input_reset(&analyser->pitch_input, analyser->cursor, analyser->plan.channel_count);
  pitch_tracker_reset(&analyser->pitch_tracker);
}

static void adopt_settings(Analyser* analyser, const Settings* settings) {
  const Plan before = analyser->plan;
  analyser->plan = plan_make(settings, analyser->link.sample_rate);
  if (settings->track_pitch != before.settings.track_pitch ||
      analyser->plan.channel_count != before.channel_count) {
    restart_pitch(analyser);
  }
}

static void skip_to(Analyser* analyser, int64_t position) {
  analyser->readings.dropped += analyser_frames_before(analyser, position) -
                                analyser_frames_before(analyser, analyser->cursor);
  analyser->cursor = position;
  restart_pitch(analyser);
  audio_ring_release(&analyser->link.audio, &analyser->stretch, position - MAX_FFT_SIZE);
}

static void adopt_stretch(Analyser* analyser, const Stretch* stretch) {
  const bool activated = stretch->generation != analyser->stretch.generation;
  analyser->stretch = *stretch;
  if (activated) {
    analyser->cursor = 0;
    analyser->column = (Queued){0};
    analyser->readings = readings_at_rest(stretch->generation);
    bit_meter_reset(analyser->bit_meter);
  }
  if (activated || stretch->first > analyser->cursor) {
    skip_to(analyser, stretch->first);
  }
}

bool analyser_poll(Analyser* analyser) {
  Link* const link = &analyser->link;
  // Audio first: the settings are then at least as new as the block that they came with.
  Stretch stretch;
  Settings settings;
  uint32_t stretch_version = analyser->stretch_version;
  const SnapshotRead audio_read =
      snapshot_read(link->audio.published.words, &stretch_version, &stretch, sizeof stretch);
  const SnapshotRead settings_read =
      snapshot_read(link->settings.words, &analyser->settings_version, &settings, sizeof settings);
  if (settings_read == SNAPSHOT_NEW) {
    adopt_settings(analyser, &settings);
  }
  if (settings_read == SNAPSHOT_BUSY || !analyser->settings_version) {
    return false;
  }
  if (audio_read == SNAPSHOT_NEW) {
    analyser->stretch_version = stretch_version;
    adopt_stretch(analyser, &stretch);
  }

  const int64_t present = analyser->stretch.end - analyser->stretch.last_block;
  if (!analyser->plan.settings.freewheel &&
      (double)(present - analyser->cursor) > MAX_BACKLOG_SECONDS * link->sample_rate) {
    skip_to(analyser, present);
  }
  return analyser_is_behind(analyser);
}
