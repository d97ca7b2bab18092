#include "cli/summary/origin.h"

#include "cli/report.h"

#include <math.h>
#include <stdlib.h>

// The spectrum is read at points 0.4% apart, so distances in points are ratios of frequency.
#define POINT_RATIO 1.004
/// Under this, a spectrum is made of partials, whose last one would pass for an edge.
#define LOWEST_HZ 3000.0

enum {
  MAX_POINTS = 1280,
  LEAST_HALF_WIDTH_BINS = 2,
  /// The level before an edge is read from 8% to 2% under it.
  SHELF_FAR_POINTS = 20,
  SHELF_NEAR_POINTS = 5,
  /// A codec's filter falls from the knee to the depth within 1.6%.
  CODEC_FALL_POINTS = 4,
  /// A resampler's takes up to 6%. An equaliser at 96 dB an octave takes 9%.
  RESAMPLER_FALL_POINTS = 15,
  /// The floor after an edge is read over this distance.
  FLOOR_POINTS = 60,
  /// A taper blurs an edge over so many bins.
  BLUR_BINS = 4,
};

// Under the level before an edge, in dB.
#define KNEE_DB 4.0
#define DEPTH_DB 14.0
#define CEILING_DB 10.0 ///< Nothing above an edge comes back over this, as it does after a notch

/// Content ends where it is this near to the floor after an edge.
#define FOOT_DB 6.0
/// Between the quartiles of the bins before an edge. More is a row of partials.
#define ROUGHNESS_DB 12.0
/// An edge that only some frames show must leave this step in the rest, or they have other sound.
#define STEP_DB 3.0

/// Codecs cut between these. Under the first, it is as likely an effect or a telephone.
#define CODEC_LOWEST_HZ 10000.0
#define CODEC_HIGHEST_HZ 20600.0
/// Shares of half a sample rate: a converter's filter lies above the first, and a resampler's knee
/// between the other two.
#define FULL_SHARE 0.9
#define KNEE_LOWEST_SHARE 0.8
#define KNEE_HIGHEST_SHARE 1.02

static const double USUAL_RATES[] = {8000,  11025, 12000, 16000, 22050,  24000, 32000,
                                     44100, 48000, 88200, 96000, 176400, 192000};

typedef struct {
  const MeanSpectrum* spectrum;
  int count;
  double level_db[MAX_POINTS];
} Outline;

/// All zeros if there is none.
typedef struct {
  int knee; ///< The last point before it
  int fall_points;
  double foot_hz;
} Edge;

static double hz_of(double point) {
  return LOWEST_HZ * pow(POINT_RATIO, point);
}

static int compare_doubles(const void* one, const void* other) {
  return (*(const double*)one > *(const double*)other) -
         (*(const double*)one < *(const double*)other);
}

/// Of `values[first]` to `values[last]`.
static double quantile(const double* values, long first, long last, double fraction) {
  const size_t count = (size_t)(last - first + 1);
  double* const sorted = or_exit(malloc(count * sizeof *sorted));
  for (size_t i = 0; i < count; ++i) {
    sorted[i] = values[(size_t)first + i];
  }
  qsort(sorted, count, sizeof *sorted, compare_doubles);
  const double value = sorted[(size_t)(fraction * (double)(count - 1) + 0.5)];
  free(sorted);
  return value;
}

/// Of the bins from one point to another.
static double bins_quantile_db(const MeanSpectrum* spectrum, double low_point, double high_point,
                               double fraction) {
  const double low = hz_of(low_point) / spectrum->bin_hz;
  const double high = hz_of(high_point) / spectrum->bin_hz;
  const double half_width = fmax((high - low) / 2, LEAST_HALF_WIDTH_BINS);
  const double top = (double)spectrum->bin_count - 2; // The last bin is not doubled
  const long first = lround(fmin(fmax((low + high) / 2 - half_width, 0), top));
  const long last = lround(fmin((low + high) / 2 + half_width, top));
  return 10 * log10(quantile(spectrum->power, first, last, fraction));
}

/// Medians pass over single partials, and keep an edge sharp.
static void trace_outline(Outline* outline, const MeanSpectrum* spectrum) {
  const double top_hz = (double)(spectrum->bin_count - 1) * spectrum->bin_hz;
  outline->spectrum = spectrum;
  for (outline->count = 0; outline->count < MAX_POINTS && hz_of(outline->count) < top_hz;
       ++outline->count) {
    outline->level_db[outline->count] =
        bins_quantile_db(spectrum, outline->count - 1, outline->count + 1, 0.5);
  }
}

static bool is_rough(const Outline* outline, int knee) {
  const int first = knee - SHELF_FAR_POINTS;
  const int last = knee - SHELF_NEAR_POINTS;
  return bins_quantile_db(outline->spectrum, first, last, 0.75) >
         bins_quantile_db(outline->spectrum, first, last, 0.25) + ROUGHNESS_DB;
}

static double foot_hz(const Outline* outline, int fallen) {
  const int last =
      fallen + FLOOR_POINTS < outline->count ? fallen + FLOOR_POINTS : outline->count - 1;
  const double floor_db = quantile(outline->level_db, fallen, last, 0.5);
  int foot = fallen;
  for (; outline->level_db[foot] > floor_db + FOOT_DB; ++foot) {
  }
  return hz_of(foot - 0.5);
}

static Edge edge_after(const Outline* outline, int knee) {
  const double* const level_db = outline->level_db;
  const int last = outline->count - 1;
  const int reach = knee + RESAMPLER_FALL_POINTS < last ? knee + RESAMPLER_FALL_POINTS : last;
  if (level_db[reach] > level_db[knee] - KNEE_DB) {
    return (Edge){0};
  }
  const double shelf_db =
      quantile(level_db, knee - SHELF_FAR_POINTS, knee - SHELF_NEAR_POINTS, 0.5);
  int fallen = knee + 1;
  for (; fallen <= reach && level_db[fallen] > shelf_db - DEPTH_DB; ++fallen) {
  }
  if (level_db[knee] < shelf_db - KNEE_DB || fallen > reach ||
      quantile(level_db, fallen, last, 1) > shelf_db - CEILING_DB || is_rough(outline, knee)) {
    return (Edge){0};
  }
  return (Edge){knee, fallen - knee, foot_hz(outline, fallen)};
}

static Edge highest_edge(const Outline* outline) {
  Edge edge = {0};
  for (int knee = outline->count - 2; knee >= SHELF_FAR_POINTS && !edge.knee; --knee) {
    edge = edge_after(outline, knee);
  }
  return edge;
}

static bool shows_step(const MeanSpectrum* spectrum, Edge edge) {
  const int fallen = edge.knee + edge.fall_points;
  return bins_quantile_db(spectrum, edge.knee - SHELF_NEAR_POINTS, edge.knee, 0.5) >
         bins_quantile_db(spectrum, fallen, fallen + SHELF_NEAR_POINTS, 0.5) + STEP_DB;
}

/// The usual rate under `sample_rate` whose band ends at the edge; 0 if there is none.
static double former_rate(Edge edge, double sample_rate) {
  for (size_t i = 0; i < sizeof USUAL_RATES / sizeof *USUAL_RATES; ++i) {
    const double share = hz_of(edge.knee) / (USUAL_RATES[i] / 2);
    if (USUAL_RATES[i] < sample_rate && share >= KNEE_LOWEST_SHARE && share <= KNEE_HIGHEST_SHARE) {
      return USUAL_RATES[i];
    }
  }
  return 0;
}

static Reach judge_edge(Edge edge, const MeanSpectrum* spectrum, double content_hz) {
  const double top_hz = (double)(spectrum->bin_count - 1) * spectrum->bin_hz;
  const double knee_hz = hz_of(edge.knee);
  const double fallen_hz = hz_of(edge.knee + edge.fall_points);
  const bool is_resolved =
      knee_hz + BLUR_BINS * spectrum->bin_hz < hz_of(edge.knee + CODEC_FALL_POINTS + 1);
  const bool is_cliff = edge.fall_points <= CODEC_FALL_POINTS;
  Reach reach = {fmin(content_hz, edge.foot_hz), ORIGIN_UNKNOWN, former_rate(edge, 2 * top_hz)};
  if (is_cliff && knee_hz >= CODEC_LOWEST_HZ && knee_hz <= CODEC_HIGHEST_HZ &&
      knee_hz < 0.94 * top_hz) {
    reach.origin = ORIGIN_LOSSY;
  } else if (fallen_hz >= FULL_SHARE * top_hz) {
    // A filter this near the top may be this rate's own, or that of a rate just under it.
    reach.origin =
        reach.former_rate > 0 && fallen_hz < 0.97 * top_hz ? ORIGIN_UNKNOWN : ORIGIN_FULL;
  } else if (reach.former_rate > 0 &&
             (is_resolved || knee_hz < CODEC_LOWEST_HZ || knee_hz > CODEC_HIGHEST_HZ)) {
    reach.origin = ORIGIN_UPSAMPLED;
  }
  return reach;
}

Reach origin_judge(const MeanSpectrum* spectra, size_t count, double content_hz) {
  const double top_hz = (double)(spectra->bin_count - 1) * spectra->bin_hz;
  Edge highest = {0};
  bool is_in_doubt = false;
  for (size_t i = 0; i < count; ++i) {
    Outline outline;
    trace_outline(&outline, &spectra[i]);
    const Edge edge = highest_edge(&outline);
    if (edge.knee > highest.knee + (highest.knee ? RESAMPLER_FALL_POINTS : 0)) {
      const bool is_in_all = i == 0 || shows_step(&spectra[0], edge);
      highest = is_in_all ? edge : highest;
      is_in_doubt |= !is_in_all && hz_of(edge.knee) < FULL_SHARE * top_hz;
    }
  }
  if (highest.knee && content_hz > hz_of(highest.knee - SHELF_FAR_POINTS)) {
    return judge_edge(highest, spectra, content_hz);
  }
  const bool is_full = content_hz >= FULL_SHARE * top_hz && !is_in_doubt;
  return (Reach){content_hz, is_full ? ORIGIN_FULL : ORIGIN_UNKNOWN, 0};
}
