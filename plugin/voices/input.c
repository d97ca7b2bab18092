#include "plugin/voices/input.h"

#include "plugin/dsp/samples.h"

#include <string.h>

/// An offset would leak into the lowest rows. This leaves C1, the lowest key.
#define DC_CORNER_HZ 15.0

void voices_input_init(VoicesInput* input, double sample_rate) {
  resampler_init(&input->resampler, sample_rate, POLY_RATE);
  input->dc = biquad_high_pass(DC_CORNER_HZ / POLY_RATE, M_SQRT1_2);
}

void voices_input_reset(VoicesInput* input, int64_t position, uint32_t channel_count) {
  const int64_t next = (int64_t)ceil((double)position / input->resampler.step);
  input->channel_count = channel_count;
  input->next_frame = next / POLY_HOP + 1;
  input->filled = (uint32_t)(POLY_SPAN - POLY_HOP + next % POLY_HOP);
  memset(input->channels, 0, sizeof input->channels);
}

uint32_t voices_longest_feed(double sample_rate) {
  return (uint32_t)((VOICES_MAX_FRAMES - 1) * POLY_HOP * sample_rate / POLY_RATE);
}

uint32_t voices_input_history(const VoicesInput* input) {
  return input->resampler.taps;
}

JobShape voices_job_shape(uint32_t channel_count) {
  return (JobShape){JOB_POLYPHONY, POLY_FFT_SIZE, channel_count == 2};
}

void voices_input_add_load(const VoicesInput* input, uint32_t count, BatchLoad* load) {
  const uint32_t frames = (uint32_t)(count / (input->resampler.step * POLY_HOP)) + 2;
  batch_load_add(load, voices_job_shape(input->channel_count), frames);
  load->samples += input->channel_count * (frames * POLY_HOP + POLY_SPAN);
}

static void take_samples(VoicesInput* input, const float* const channels[MAX_CHANNELS],
                         int64_t first, int64_t end) {
  const int64_t next = input->next_frame * POLY_HOP - POLY_SPAN + input->filled;
  const int64_t ready = resampler_outputs_before(&input->resampler, end);
  const uint32_t fresh = ready > next ? (uint32_t)(ready - next) : 0;
  for (uint32_t c = 0; c < input->channel_count; ++c) {
    float* const samples = &input->channels[c].samples[input->filled];
    resampler_run(&input->resampler, channels[c], first, next, fresh, samples);
    for (uint32_t i = 0; i < fresh; ++i) {
      samples[i] = (float)biquad_step(&input->dc, &input->channels[c].dc, samples[i]);
    }
  }
  input->filled += fresh;
}

static bool is_above_gate(const VoicesInput* input, uint32_t frame, float gate_db) {
  float energy = 0;
  for (uint32_t c = 0; c < input->channel_count; ++c) {
    energy += samples_energy(&input->channels[c].samples[frame * POLY_HOP], POLY_SPAN);
  }
  return 2 * energy / (float)(POLY_SPAN * input->channel_count) >= powf(10, gate_db / 10);
}

/// Copies the samples to the batch once, for all the frames that are above the gate.
static void add_jobs(const VoicesInput* input, const VoicesSettings* settings, Batch* batch,
                     VoicesFrames* frames) {
  const uint32_t length = POLY_SPAN + (frames->count - 1) * POLY_HOP;
  Job job = {.shape = voices_job_shape(input->channel_count),
             .polyphony = {settings->tuning_hz / 440}};
  uint32_t copy = VOICES_NO_RESULT;
  for (uint32_t frame = 0; frame < frames->count; ++frame) {
    frames->results[frame] = VOICES_NO_RESULT;
    if (!is_above_gate(input, frame, settings->gate_db)) {
      continue;
    }
    if (copy == VOICES_NO_RESULT) {
      copy = batch_reserve_samples(batch, length * input->channel_count);
      for (uint32_t c = 0; c < input->channel_count; ++c) {
        memcpy(&batch->samples[copy + c * length], input->channels[c].samples,
               length * sizeof(float));
      }
    }
    job.input = copy + frame * POLY_HOP;
    job.right = job.input + length;
    frames->results[frame] = batch_add_job(batch, job);
  }
}

static void discard_frames(VoicesInput* input, uint32_t count) {
  input->next_frame += count;
  input->filled -= count * POLY_HOP;
  for (uint32_t c = 0; c < input->channel_count; ++c) {
    float* const samples = input->channels[c].samples;
    memmove(samples, &samples[count * POLY_HOP], input->filled * sizeof(float));
  }
}

VoicesFrames voices_input_feed(VoicesInput* input, const float* const channels[MAX_CHANNELS],
                               int64_t first, int64_t end, const VoicesSettings* settings,
                               Batch* batch) {
  take_samples(input, channels, first, end);
  VoicesFrames frames = {.first = input->next_frame};
  if (input->filled >= POLY_SPAN) {
    frames.count = (input->filled - POLY_SPAN) / POLY_HOP + 1;
    add_jobs(input, settings, batch, &frames);
    discard_frames(input, frames.count);
  }
  return frames;
}
