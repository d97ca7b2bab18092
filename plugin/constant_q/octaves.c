#include "plugin/constant_q/octaves.h"

enum {
  /// A quarter of the shortest taper. Closer than a third, every sample weighs the same in a mean.
  LEAST_FRAMES_IN_SPAN = 8,
  /// With the ladder's delay, the newest frame is then never older than an eighth of any taper.
  MOST_FRAMES_IN_SPAN = 32,
  /// In a shorter frame, the ladder's delay would be too large a share.
  LEAST_HALVED_LENGTH = 512,
};

static Octave octave_of_span(uint32_t span, uint32_t resolution, int first_point, int end_point) {
  // An octave then ends at a quarter of its rung's rate, or lower.
  const uint32_t length =
      8 * resolution > LEAST_HALVED_LENGTH ? 8 * resolution : LEAST_HALVED_LENGTH;
  const uint32_t rung = span > length ? (uint32_t)__builtin_ctz(span / length) : 0;
  return (Octave){(uint32_t)first_point, (uint32_t)(end_point - first_point), span, rung};
}

static KernelPlan kernel_plan(LogAxis axis, const Octave* octave, uint32_t resolution,
                              double sample_rate) {
  const double seconds = octave->span / sample_rate;
  return (KernelPlan){.first_bin = log_axis_hz(axis, octave->first_point) * seconds,
                      .longest = fmin(1, CONSTANT_Q_LONGEST_SECONDS / seconds),
                      .cycles = resolution,
                      .per_octave = axis.per_octave,
                      .point_count = octave->point_count};
}

Octaves octaves_make(uint32_t resolution, double sample_rate) {
  Octaves all = {.axis = log_axis_of_resolution(resolution, sample_rate)};
  // The shortest span serves from a quarter of the rate up.
  int first = (int)ceil(log_axis_point(all.axis, sample_rate / 4));
  int end = all.axis.count;
  for (uint32_t span = 4 * resolution; end > 0; span *= 2, first -= all.axis.per_octave) {
    if (first < 0 || span >= CONSTANT_Q_LONGEST_SECONDS * sample_rate) {
      first = 0;
    }
    if (first < end) {
      all.octaves[all.count++] = octave_of_span(span, resolution, first, end);
      end = first;
    }
  }
  all.upper_kernel = kernel_plan(all.axis, &all.octaves[1], resolution, sample_rate);
  all.lowest_kernel = kernel_plan(all.axis, &all.octaves[all.count - 1], resolution, sample_rate);
  return all;
}

uint32_t octave_step(const Octave* octave, Pace pace) {
  const uint32_t longest = octave->span / LEAST_FRAMES_IN_SPAN * (pace.is_rough ? 2 : 1);
  const uint32_t shortest = octave->span / MOST_FRAMES_IN_SPAN;
  return pace.tick > longest ? longest : pace.tick < shortest ? shortest : pace.tick;
}
