// Turns an analyser's new audio into jobs.
#include "plugin/engine/analyser.h"

#include "plugin/dsp/samples.h"

/// Reads the channels that `source` uses into `left` and `right`, unmixed. Returns how many.
static uint32_t read_channels(const Analyser* analyser, int64_t position, uint32_t count,
                              float* left, float* right) {
  const Source source = analyser->plan.settings.source;
  const AudioRing* const ring = &analyser->link.audio;
  audio_ring_read(ring, &analyser->stretch, source == SOURCE_RIGHT, position, count, left);
  if (source == SOURCE_LEFT || source == SOURCE_RIGHT) {
    return 1;
  }
  audio_ring_read(ring, &analyser->stretch, 1, position, count, right);
  return 2;
}

static void mix_channels(Source source, float* left, const float* right, uint32_t count) {
  if (source == SOURCE_MID || source == SOURCE_SIDE) {
    samples_mix(left, left, right, source == SOURCE_MID ? 1 : -1, count);
  }
}

/// Copies audio to the batch, and points `job` at it.
static void upload(const Analyser* analyser, int64_t position, uint32_t count, Batch* batch,
                   Job* job) {
  job->input = batch_reserve_samples(batch, count * analyser->plan.channel_count);
  job->right = job->input + count; // When mixing, this is past the reservation and is not kept
  float* const left = &batch->samples[job->input];
  read_channels(analyser, position, count, left, &left[count]);
  mix_channels(analyser->plan.settings.source, left, &left[count], count);
}

/// Adds `count` jobs like `job`, on frames `hop` apart from `first_frame` of those in `audio`.
static JobRun add_jobs(Batch* batch, Job job, const Job* audio, uint32_t hop, uint32_t first_frame,
                       uint32_t count) {
  const JobRun run = {batch->load.jobs, count};
  for (uint32_t frame = first_frame; frame < first_frame + count; ++frame) {
    job.input = audio->input + frame * hop;
    job.right = audio->right + frame * hop;
    batch_add_job(batch, job);
  }
  return run;
}

static bool is_silent(const Batch* batch, const Job* audio, uint32_t offset, JobShape shape) {
  return samples_are_zero(&batch->samples[audio->input + offset], shape.size) &&
         (!shape.stereo || samples_are_zero(&batch->samples[audio->right + offset], shape.size));
}

static bool wants_every_frame(const Plan* plan) {
  return plan->has_spectrum || plan->settings.send_autocorrelation;
}

static void gather_frames(Analyser* analyser, Batch* batch, Share* share) {
  const Plan* const plan = &analyser->plan;
  const uint32_t hop = plan->settings.hop_samples;
  const int64_t due = analyser_frames_before(analyser, analyser->cursor);
  const int64_t end = analyser_frames_before(analyser, share->end);
  // Frames that reach back over a gap in the audio are lost.
  const int64_t whole = (analyser->stretch.first + hop - 1) / hop;
  const int64_t first = whole < due ? due : whole < end ? whole : end;
  analyser->readings.dropped += first - due;
  if (first == end) {
    return;
  }
  const uint32_t count = wants_every_frame(plan) ? (uint32_t)(end - first) : 1;
  share->first_frame = (end - count) * hop;
  share->frame_count = count;

  Job audio;
  upload(analyser, share->first_frame, (count - 1) * hop + plan->settings.fft_size, batch, &audio);
  share->spectra = add_jobs(batch, plan->spectrum, &audio, hop, 0, plan->has_spectrum ? count : 0);
  share->autocorrelations = add_jobs(batch, plan->autocorrelation, &audio, hop, 0,
                                     plan->settings.send_autocorrelation ? count : 0);
  share->meters = add_jobs(batch, plan->meters, &audio, hop, count - 1,
                           !is_silent(batch, &audio, (count - 1) * hop, plan->meters.shape));
}

static void gather_lag_curve(const Analyser* analyser, Batch* batch, Share* share) {
  const Plan* const plan = &analyser->plan;
  if (share->end / plan->lag_curve_span != analyser->cursor / plan->lag_curve_span) {
    Job audio;
    const uint32_t size = plan->lag_curve.shape.size;
    upload(analyser, share->end - size, size, batch, &audio);
    share->lag_curve = add_jobs(batch, plan->lag_curve, &audio, 0, 0, 1);
  }
}

/// For the analyses that see each sample once: bit depth and pitch.
static void gather_stream(Analyser* analyser, GatherSpace* space, Batch* batch, Share* share) {
  const Settings* const settings = &analyser->plan.settings;
  const uint32_t history = pitch_input_history(&analyser->pitch_input);
  const uint32_t fresh = (uint32_t)(share->end - analyser->cursor);
  const int64_t first = analyser->cursor - history;
  float* const left = space->channels[0];
  float* const right = space->channels[1];
  const uint32_t read = read_channels(analyser, first, history + fresh, left, right);

  // The meter counts time in the samples of all ports, so a lone channel stands for both.
  for (uint32_t c = 0; c < analyser->link.audio.channel_count; ++c) {
    bit_meter_feed(analyser->bit_meter, &space->channels[c % read][history], fresh);
  }
  if (settings->track_pitch) {
    mix_channels(settings->source, left, right, history + fresh);
    share->step_count =
        pitch_input_feed(&analyser->pitch_input, (const float*[]){left, right}, first, share->end,
                         &settings->pitch_limits, batch, share->steps);
  }
}

static uint32_t step_length(const Analyser* analyser) {
  const Settings* const settings = &analyser->plan.settings;
  const uint32_t planned = plan_step_limit(settings, analyser->link.sample_rate);
  const uint32_t pitched = pitch_input_max_feed(&analyser->pitch_input);
  const uint32_t limit = settings->track_pitch && pitched < planned ? pitched : planned;
  const int64_t waiting = analyser->stretch.end - analyser->cursor;
  return waiting < limit ? (uint32_t)waiting : limit;
}

static BatchLoad most_load(const Analyser* analyser, uint32_t length) {
  const Plan* const plan = &analyser->plan;
  const uint32_t frames = length / plan->settings.hop_samples + 1;
  BatchLoad load = {.samples = MAX_CHANNELS *
                               (length + plan->settings.fft_size + plan->lag_curve.shape.size)};
  batch_load_add(&load, plan->meters.shape, 1);
  batch_load_add(&load, plan->lag_curve.shape, 1);
  batch_load_add(&load, plan->spectrum.shape, plan->has_spectrum ? frames : 0);
  batch_load_add(&load, plan->autocorrelation.shape,
                 plan->settings.send_autocorrelation ? frames : 0);
  pitch_input_add_load(&analyser->pitch_input, plan->settings.track_pitch ? length : 0, &load);
  return load;
}

bool analyser_gather(Analyser* analyser, GatherSpace* space, Batch* batch, Share* share) {
  const uint32_t length = step_length(analyser);
  const BatchLoad load = most_load(analyser, length);
  if (!batch_has_room(batch, &load)) {
    return false;
  }
  *share = (Share){.end = analyser->cursor + length};
  gather_frames(analyser, batch, share);
  if (analyser->plan.settings.send_display) {
    gather_lag_curve(analyser, batch, share);
  }
  gather_stream(analyser, space, batch, share);
  analyser->cursor = share->end;
  audio_ring_release(&analyser->link.audio, &analyser->stretch, share->end - MAX_FFT_SIZE);
  return true;
}
