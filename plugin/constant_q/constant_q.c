#include "plugin/constant_q/constant_q.h"

#include "plugin/dsp/powers.h"
#include "plugin/dsp/samples.h"

#include <string.h>

/// Gives 512 jobs at the usual ticks.
enum { FEED_IN_CYCLES = 128 };

void constant_q_configure(ConstantQ* stream, uint32_t resolution, double sample_rate,
                          uint32_t channel_count) {
  stream->octaves = octaves_make(resolution, sample_rate);
  stream->resolution = resolution;
  stream->channel_count = channel_count;
  stream->upper_kernel_size = kernel_build(&stream->octaves.upper_kernel, stream->upper_kernel);
  stream->lowest_kernel_size = kernel_build(&stream->octaves.lowest_kernel, stream->lowest_kernel);
}

void constant_q_restart(ConstantQ* stream, int64_t position) {
  const Octaves* const all = &stream->octaves;
  stream->start = stream->gathered = stream->delivered = position;
  memset(stream->power, 0, sizeof stream->power);
  memset(stream->frames_summed, 0, sizeof stream->frames_summed);
  for (uint32_t c = 0; c < stream->channel_count; ++c) {
    ladder_reset(&stream->ladders[c], all->octaves[all->count - 1].rung + 1, position);
  }
}

uint32_t constant_q_max_feed(uint32_t resolution) {
  const uint32_t count = FEED_IN_CYCLES * resolution;
  return count < LADDER_MAX_FEED ? count : LADDER_MAX_FEED;
}

static Job job_of(const Octave* octave, bool stereo) {
  const uint32_t length = octave->span >> octave->rung;
  const uint32_t size = length > CONSTANT_Q_LEAST_SIZE ? length : CONSTANT_Q_LEAST_SIZE;
  return (Job){
      .shape = {JOB_CONSTANT_Q, size, stereo},
      .constant_q = {.length = length, .point_count = kernel_padded_points(octave->point_count)}};
}

void constant_q_add_shapes(const Octaves* octaves, bool stereo, ShapeSet* shapes) {
  for (uint32_t i = 0; i < octaves->count; ++i) {
    shape_set_add(shapes, job_of(&octaves->octaves[i], stereo).shape);
  }
}

void constant_q_add_load(const ConstantQ* stream, uint32_t count, Pace pace, BatchLoad* load) {
  load->samples += stream->upper_kernel_size + stream->lowest_kernel_size;
  for (uint32_t i = 0; i < stream->octaves.count; ++i) {
    const Octave* const octave = &stream->octaves.octaves[i];
    const Job job = job_of(octave, stream->channel_count > 1);
    const uint32_t frames = count / octave_step(octave, pace) + 1;
    load->samples += stream->channel_count * ((count + octave->span) >> octave->rung) + 1;
    load->jobs += frames;
    load->results += frames * aligned_floats(job_own_result_count(&job));
  }
}

static uint32_t upload(Batch* batch, const float* samples, uint32_t count) {
  const uint32_t start = batch_reserve_samples(batch, count);
  memcpy(&batch->samples[start], samples, count * sizeof(float));
  return start;
}

/// Copies to the batch the frame that ends at `first_end` and `reach` more samples, and points
/// `job` at them. False, with nothing copied, if they are all silence.
static bool upload_frames(const ConstantQ* stream, const Octave* octave, int64_t first_end,
                          uint32_t reach, Batch* batch, Job* job) {
  const int64_t first = (first_end >> octave->rung) - job->constant_q.length;
  const uint32_t count = job->constant_q.length + (reach >> octave->rung);
  const float* const left = ladder_read(&stream->ladders[0], octave->rung, first);
  const float* const right =
      job->shape.stereo ? ladder_read(&stream->ladders[1], octave->rung, first) : left;
  if (samples_are_zero(left, count) && samples_are_zero(right, count)) {
    return false;
  }
  job->input = upload(batch, left, count);
  job->right = job->shape.stereo ? upload(batch, right, count) : job->input;
  return true;
}

void constant_q_gather(ConstantQ* stream, const float* const channels[MAX_CHANNELS], uint32_t count,
                       Pace pace, Batch* batch, ConstantQShare* share) {
  for (uint32_t c = 0; c < stream->channel_count; ++c) {
    ladder_feed(&stream->ladders[c], channels[c], count);
  }
  *share = (ConstantQShare){.end = stream->gathered + count, .pace = pace};
  uint32_t upper_kernel = UINT32_MAX; // Not in the batch yet
  for (uint32_t i = 0; i < stream->octaves.count; ++i) {
    const Octave* const octave = &stream->octaves.octaves[i];
    const uint32_t step = octave_step(octave, pace);
    const int64_t next = (stream->gathered / step + 1) * step;
    const uint32_t frames = (uint32_t)(share->end / step - stream->gathered / step);
    Job job = job_of(octave, stream->channel_count > 1);
    share->octaves[i].next = next;
    if (!frames || !upload_frames(stream, octave, next, (frames - 1) * step, batch, &job)) {
      continue;
    }
    if (i + 1 == stream->octaves.count) {
      job.constant_q.kernel = upload(batch, stream->lowest_kernel, stream->lowest_kernel_size);
    } else {
      if (upper_kernel == UINT32_MAX) {
        upper_kernel = upload(batch, stream->upper_kernel, stream->upper_kernel_size);
      }
      job.constant_q.kernel = upper_kernel;
    }
    share->octaves[i].result = batch->load.results;
    for (uint32_t frame = 0; frame < frames; ++frame) {
      batch_add_job(batch, job);
      job.input += step >> octave->rung;
      job.right += step >> octave->rung;
    }
    share->octaves[i].stride = (batch->load.results - share->octaves[i].result) / frames;
  }
  stream->gathered = share->end;
}

/// Takes a frame into the running mean of those since the last tick. NULL is silence.
static void add_frame(ConstantQ* stream, uint32_t index, const float* results) {
  static const float silence[PLANE_COUNT * CONSTANT_Q_MAX_POINTS];
  const Octave* const octave = &stream->octaves.octaves[index];
  const float weight = 1 / (float)++stream->frames_summed[index];
  const size_t padded = kernel_padded_points(octave->point_count);
  for (uint32_t plane = 0; plane < constant_q_plane_count(stream); ++plane) {
    powers_blend(&stream->power[plane][octave->first_point],
                 &(results ? results : silence)[plane * padded], weight, octave->point_count);
  }
}

/// The first position at which an octave's frames hold no unknown audio.
static int64_t full_from(const ConstantQ* stream, const Octave* octave) {
  return stream->start ? stream->start + octave->span + (LADDER_REACH << octave->rung) : 0;
}

int64_t constant_q_full_from(const ConstantQ* stream) {
  const Octave* const lowest = &stream->octaves.octaves[stream->octaves.count - 1];
  return stream->start ? full_from(stream, lowest) + octave_step(lowest, (Pace){.tick = 1}) : 0;
}

static void read_octave(ConstantQ* stream, uint32_t index, ConstantQShare* share, int64_t end,
                        const float* results) {
  const Octave* const octave = &stream->octaves.octaves[index];
  OctaveShare* const frames = &share->octaves[index];
  for (; frames->next <= end; frames->next += octave_step(octave, share->pace)) {
    const bool is_known = frames->stride && frames->next >= full_from(stream, octave);
    add_frame(stream, index, is_known ? &results[frames->result] : NULL);
    frames->result += frames->stride;
  }
}

bool constant_q_next(ConstantQ* stream, ConstantQShare* share, const float* results) {
  const int64_t due = (stream->delivered / share->pace.tick + 1) * share->pace.tick;
  const bool is_due = due <= share->end;
  stream->delivered = is_due ? due : share->end;
  for (uint32_t i = 0; i < stream->octaves.count; ++i) {
    read_octave(stream, i, share, stream->delivered, results);
    stream->frames_summed[i] = is_due ? 0 : stream->frames_summed[i];
  }
  return is_due;
}
