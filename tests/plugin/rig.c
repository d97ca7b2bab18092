#include "tests/plugin/rig.h"

#include "tests/support/signals.h"

#include <stdlib.h>
#include <string.h>

void rig_set(Rig* rig, Port port, float value) {
  hosted_set(rig->hosted, port, value);
}

float rig_get(const Rig* rig, Port port) {
  return hosted_get(rig->hosted, port);
}

/// Makes room for one more item, by doubling.
static void* grown(void* items, size_t count, size_t item_size) {
  return count & (count - 1) ? items : reallocarray(items, count ? 2 * count : 1, item_size);
}

static const void* copy_of(const void* bytes, size_t size) {
  return bytes ? memcpy(malloc(size + 1), bytes, size) : NULL;
}

static void keep_frame(RigFrames* frames, JoinedFrame frame) {
  const float** const planes[] = {&frame.spectrum.magnitude_db, &frame.spectrum.phase,
                                  &frame.spectrum.frequency_hz, &frame.spectrum.time_samples,
                                  &frame.lags};
  for (size_t i = 0; i < COUNT_OF(planes); ++i) {
    *planes[i] = copy_of(*planes[i], frame.length * sizeof(float));
  }
  frames->items = grown(frames->items, frames->count, sizeof frame);
  frames->items[frames->count++] = frame;
}

static void keep(Rig* rig, MessageReader message) {
  const Uris* const uris = rig->uris;
  if (message.type == uris->hs_Spectrum || message.type == uris->hs_Autocorrelation) {
    JoinedFrame frame;
    ++rig->slice_count;
    if (frame_joiner_add(rig->joiner, &message, &frame)) {
      keep_frame(frame.lags ? &rig->autocorrelations : &rig->spectra, frame);
    }
  } else if (message.type == uris->hs_Pitch) {
    RigPitch pitch;
    assert_true(message_long(&message, uris->hs_position, &pitch.position));
    assert_true(message_float(&message, uris->hs_frequency, &pitch.hz));
    assert_true(message_float(&message, uris->hs_clarity, &pitch.clarity));
    rig->pitches = grown(rig->pitches, rig->pitch_count, sizeof pitch);
    rig->pitches[rig->pitch_count++] = pitch;
  } else {
    message.properties = copy_of(message.properties, message.size);
    rig->messages = grown(rig->messages, rig->message_count, sizeof message);
    rig->messages[rig->message_count++] = message;
  }
}

size_t rig_run(Rig* rig, const float* left, const float* right, uint32_t count) {
  const HostedBlock block = {{left, right}, {signal_new(count), signal_new(count)}, count};
  hosted_run(rig->hosted, &block);
  for (int c = 0; c <= rig->options.stereo; ++c) {
    assert_memory_equal(block.out[c], block.in[c], count * sizeof(float));
  }
  free(block.out[0]);
  free(block.out[1]);
  size_t received = 0;
  for (MessageReader message; hosted_next_message(rig->hosted, &message); ++received) {
    keep(rig, message);
  }
  return received;
}

void rig_play(Rig* rig, const float* left, const float* right, size_t count) {
  for (size_t done = 0; done < count; done += rig->block_length) {
    uint32_t length =
        count - done < rig->block_length ? (uint32_t)(count - done) : rig->block_length;
    while (rig_run(rig, &left[done], right ? &right[done] : NULL, length)) {
      length = 0;
    }
    const float active = rig_get(rig, PORT_ACTIVE_BACKEND);
    if (!rig->options.live && !rig->options.may_fall_back && active > 0 &&
        active != rig_get(rig, PORT_BACKEND)) {
      fail_msg("The chosen back end did not do the work. %s", rig_log());
    }
  }
}

static void forget_frames(RigFrames* frames) {
  for (size_t i = 0; i < frames->count; ++i) {
    const JoinedFrame* const frame = &frames->items[i];
    free((void*)frame->spectrum.magnitude_db);
    free((void*)frame->spectrum.phase);
    free((void*)frame->spectrum.frequency_hz);
    free((void*)frame->spectrum.time_samples);
    free((void*)frame->lags);
  }
  free(frames->items);
  *frames = (RigFrames){0};
}

void rig_forget(Rig* rig) {
  forget_frames(&rig->spectra);
  forget_frames(&rig->autocorrelations);
  for (size_t i = 0; i < rig->message_count; ++i) {
    free((void*)rig->messages[i].properties);
  }
  free(rig->messages);
  free(rig->pitches);
  rig->messages = NULL;
  rig->pitches = NULL;
  rig->message_count = rig->pitch_count = rig->slice_count = 0;
}

size_t rig_count(const Rig* rig, LV2_URID type) {
  size_t count = 0;
  for (size_t i = 0; i < rig->message_count; ++i) {
    count += rig->messages[i].type == type;
  }
  return count;
}

const MessageReader* rig_last(const Rig* rig, LV2_URID type) {
  const MessageReader* last = NULL;
  for (size_t i = 0; i < rig->message_count; ++i) {
    last = rig->messages[i].type == type ? &rig->messages[i] : last;
  }
  assert_non_null(last);
  return last;
}
