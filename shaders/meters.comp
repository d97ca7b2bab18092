// One workgroup reduces one frame, and its power spectrum in scratch, to a MeterSums. One
// invocation sums every GROUP-th bin and pair of samples, and then one field of the result.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "job.glsl"

#include "frame.glsl"

const uint GROUP = gl_WorkGroupSize.x;
const uint BAND_COUNT = 10;
const float LOWEST_BAND_EDGE_HZ = 22.097087;

// The fields of a MeterSums
const uint SIGNAL = 0, ERROR = 1, PEAK_BIN = 2, PEAK_POWER = 3, BANDS = 6;
const uint FIELDS = BANDS + BAND_COUNT;

shared float partial[FIELDS][GROUP];

Job job;
uint me;

void sum_samples() {
  const float steps_in_one = float(1u << (quant_bits(job) - 1));
  float signal = 0, error = 0;
  for (uint i = me; i < SIZE / 2; i += GROUP) {
    const vec4 value =
        vec4(read_samples(job.left / 2 + i), STEREO ? read_samples(job.right / 2 + i) : vec2(0));
    const vec4 miss = roundEven(value * steps_in_one) - value * steps_in_one;
    signal += dot(value, value);
    error += dot(miss, miss);
  }
  const float share = STEREO ? 0.5 : 1;
  partial[SIGNAL][me] = share * signal;
  partial[ERROR][me] = share * error / (steps_in_one * steps_in_one);
}

void sum_bands() {
  float edge_bins = LOWEST_BAND_EDGE_HZ / bin_hz(job);
  for (uint band = 0; band < BAND_COUNT; ++band) {
    const uint first = uint(ceil(edge_bins));
    edge_bins *= 2;
    const uint end = uint(min(ceil(edge_bins), SIZE / 2));
    float sum = 0;
    for (uint bin = first + me; bin < end; bin += GROUP) {
      sum += read_scratch(job.scratch + bin);
    }
    partial[BANDS + band][me] = sum;
  }
}

void find_peak() {
  float highest = 0;
  uint highest_bin = 0;
  for (uint bin = 1 + me; bin < SIZE / 2; bin += GROUP) {
    const uint at = job.scratch + bin;
    const float power = read_scratch(at);
    if (power > highest && power > read_scratch(at - 1) && power >= read_scratch(at + 1)) {
      highest = power;
      highest_bin = bin;
    }
  }
  partial[PEAK_BIN][me] = float(highest_bin);
  partial[PEAK_POWER][me] = highest;
}

float reduce(uint field) {
  float sum = 0, highest = 0, highest_bin = 0;
  for (uint i = 0; i < GROUP; ++i) {
    const float power = partial[PEAK_POWER][i], bin = partial[PEAK_BIN][i];
    if (power > highest || (power == highest && bin < highest_bin)) {
      highest = power;
      highest_bin = bin;
    }
    sum += partial[field][i];
  }
  if (field < PEAK_BIN || field >= BANDS) {
    return sum;
  }
  if (field == PEAK_BIN || highest == 0) {
    return highest_bin;
  }
  return read_scratch(job.scratch + uint(highest_bin) - 1 + field - PEAK_POWER);
}

void main() {
  job = jobs[first_job + gl_WorkGroupID.x];
  me = gl_LocalInvocationID.x;
  sum_samples();
  sum_bands();
  find_peak();
  barrier();
  if (me < FIELDS) {
    results[job.result + me] = reduce(me);
  }
}
