// One workgroup takes one frame's views in scratch through the layers, to a PolyFrame. One
// invocation computes every channel of one row.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "job.glsl"

#include "polyphony.glsl"

const uint NARROW = 16, WIDE = 32;
const float FLOOR = 1e-7, LEAST_POWER = 1e-14;

// The fields of a PolyFrame
const uint TRAITS = 0, ROW_POWER = WIDE * KEYS, STRONGEST_POWER = ROW_POWER + ROWS;

// The layers' offsets, one after the other
const int OFFSETS[] = {-1, 0,  1, -24, -19, -12, -5,  0,  7,  12, 19, 24, 28, 31, 34,
                       36, 38, 0, -28, -24, -19, -12, -7, -2, -1, 0,  1,  2,  12, 19};

// Layers read one side and write the other, channel after channel. It is the 16 kB that every
// device has.
const uint SIDE_A = 0, SIDE_B = WIDE * KEYS, POOLED = SIDE_B + NARROW * KEYS;
shared float planes[SIDE_B + NARROW * ROWS];

struct Planes {
  uint start;
  uint channels;
  uint rows;
};

Job job;
uint row;
uint first_weight; // Of the layer at hand
uint first_tap;
vec2 sums[NARROW / 2];

float point_power(uint channel) {
  return read_scratch(job.scratch + channel / ROW_POINTS * VIEW_POINTS + row * ROW_POINTS +
                      channel % ROW_POINTS);
}

float strongest_power() {
  float strongest = 0;
  [[dont_unroll]] for (uint channel = 0; channel < NARROW - 1; ++channel) {
    strongest = max(strongest, point_power(channel));
  }
  planes[SIDE_B + row] = strongest;
  barrier();
  [[dont_unroll]] for (uint other = 0; other < ROWS; ++other) {
    strongest = max(strongest, planes[SIDE_B + other]);
  }
  return strongest;
}

void fill_input() {
  const float strongest = strongest_power();
  [[dont_unroll]] for (uint channel = 0; channel < NARROW - 1; ++channel) {
    const float share = point_power(channel) / (strongest + LEAST_POWER);
    planes[SIDE_A + channel * ROWS + row] = 0.150515 * log2(share + FLOOR) + 2; // dB / 20 + 2
  }
  planes[SIDE_A + (NARROW - 1) * ROWS + row] = row / 24.0 - 2;
  results[job.result + ROW_POWER + row] = max(point_power(1), max(point_power(0), point_power(2)));
  if (row == 0) {
    results[job.result + STRONGEST_POWER] = strongest;
  }
  barrier();
}

void pool(Planes source) {
  if (row < source.channels) {
    float highest = 0;
    [[dont_unroll]] for (uint other = 0; other < source.rows; ++other) {
      highest = max(highest, planes[source.start + row * source.rows + other]);
    }
    planes[POOLED + row] = highest;
  }
  barrier();
}

void accumulate(float value, uint weight) {
  [[unroll]] for (uint i = 0; i < NARROW / 2; ++i) {
    sums[i] += value * read_table(weight / 2 + i);
  }
}

// Sums NARROW outputs, from the one whose bias is at `weight`.
void sum_block(Planes source, uint outputs, uint taps, bool is_last, uint weight) {
  [[unroll]] for (uint i = 0; i < NARROW / 2; ++i) {
    sums[i] = read_table(weight / 2 + i);
  }
  [[dont_unroll]] for (uint tap = 0; tap < taps; ++tap) {
    const uint other = row + OFFSETS[first_tap + tap]; // Below row 0 it wraps to far above
    const float exists = other < source.rows ? 1 : 0;
    const uint start = source.start + min(other, source.rows - 1);
    [[dont_unroll]] for (uint channel = 0; channel < source.channels; ++channel) {
      accumulate(exists * planes[start + channel * source.rows], weight += outputs);
    }
  }
  [[dont_unroll]] for (uint channel = 0; is_last && channel < source.channels; ++channel) {
    accumulate(planes[POOLED + channel], weight += outputs);
  }
}

// The last layer also reads the pooled channels, and writes to the results.
void run_layer(Planes source, Planes target, uint taps, bool is_last) {
  [[dont_unroll]] for (uint first = 0; first < target.channels; first += NARROW) {
    if (row < target.rows) {
      sum_block(source, target.channels, taps, is_last, first_weight + first);
      [[unroll]] for (uint i = 0; i < NARROW; ++i) {
        const uint at = target.start + (first + i) * target.rows + row;
        if (is_last) {
          results[job.result + at] = max(sums[i / 2][i % 2], 0);
        } else {
          planes[at] = max(sums[i / 2][i % 2], 0);
        }
      }
    }
  }
  first_weight += (1 + taps * source.channels) * target.channels;
  first_tap += taps;
  barrier();
}

void main() {
  job = jobs[first_job + gl_WorkGroupID.x];
  row = gl_LocalInvocationID.x;
  first_weight = job.table + WEIGHTS;
  first_tap = 0;
  fill_input();
  const Planes levels = {SIDE_A, NARROW, ROWS}, peaks = {SIDE_B, NARROW, ROWS};
  const Planes harmonics = {SIDE_A, WIDE, KEYS}, summary = {SIDE_B, NARROW, KEYS};
  run_layer(levels, peaks, 3, false);
  run_layer(peaks, harmonics, 14, false);
  run_layer(harmonics, summary, 1, false);
  pool(summary);
  run_layer(summary, Planes(TRAITS, WIDE, KEYS), 12, true);
}
