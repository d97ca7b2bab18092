// One team of 16 invocations finds the peaks of one stretch's normalised autocorrelation, and
// writes a Periods. After the FFTs, one invocation has 11 neighbouring lags.
// plugin/cpu/periods.c has the same steps.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "job.glsl"

#include "fft.glsl"

const uint LAGS_EACH = 11;
const uint REACH = 3;
const uint MAX_PERIODS = 47;
const float LOWEST_PEAK = 0.2;

// Where things lie in the team's part of `traded` once the FFTs are done. The x of a point holds
// the raw autocorrelation, and its y the normalised one.
const uint ENERGY_TOTALS = 192, PEAK_COUNTS = 208;

Job job;
uint sample_count;

float sample_at(uint start, uint i) {
  return mix(0, read_sample(start + min(i, sample_count - 1)), i < sample_count);
}

// Leaves the raw autocorrelation, summed over the channels, in `traded`.
void correlate() {
  const uint CHANNELS = STEREO ? 2 : 1;
  float power[17];
  [[unroll]] for (uint i = 0; i < 17; ++i) {
    power[i] = 0;
  }
  // The last turn transforms the power spectrum, which is real and even.
  [[dont_unroll]] for (uint turn = 0; turn <= CHANNELS; ++turn) {
    forget_member(turn);
    if (turn < CHANNELS) {
      const uint start = turn == 0 ? job.left : job.right;
      [[unroll]] for (uint i = 0; i < 16; ++i) {
        const uint n = 2 * (member + TEAM * i);
        v[i] = vec2(sample_at(start, n), sample_at(start, n + 1));
      }
    } else {
      [[unroll]] for (uint i = 0; i < 17; ++i) {
        const uint bin = untangled_bin(i);
        if (i < 16 || member == 0) {
          traded[team_base + bin % POINTS][bin / POINTS] = power[i];
        }
      }
      barrier();
      [[unroll]] for (uint i = 0; i < 16; ++i) {
        const uint n = 2 * (member + TEAM * i);
        const uint even = i < 8 ? n : SIZE - n, odd = i < 8 ? n + 1 : SIZE - n - 1;
        v[i] = vec2(traded[team_base + even % POINTS][even / POINTS], traded[team_base + odd].x);
      }
      barrier();
    }
    fft();
    untangle();
    barrier();
    [[unroll]] for (uint i = 0; i < 17; ++i) {
      power[i] += dot(value_at(i), value_at(i));
    }
  }
  [[unroll]] for (uint i = 0; i < 17; ++i) {
    if ((i < 8 || i > 12) && (i < 16 || member == 0)) { // The others lie past the last lag
      traded[team_base + untangled_bin(i)].x = value_at(i).x / SIZE;
    }
  }
}

// The sum of what the members before this one pass in.
float sum_before(uint place, float own) {
  traded[team_base + place + member].y = own;
  barrier();
  float sum = 0;
  [[unroll]] for (uint other = 0; other + 1 < TEAM; ++other) {
    sum += other < member ? traded[team_base + place + other].y : 0;
  }
  return sum;
}

// Divides each lag by the mean energy of the two stretches that it compares.
float normalise() {
  float outside[LAGS_EACH];
  float total = 0;
  [[unroll]] for (uint i = 0; i < LAGS_EACH; ++i) {
    const uint head = member * LAGS_EACH + i, tail = sample_count - 1 - head;
    const vec2 left = vec2(sample_at(job.left, head), sample_at(job.left, tail));
    const vec2 right =
        STEREO ? vec2(sample_at(job.right, head), sample_at(job.right, tail)) : vec2(0);
    outside[i] = total;
    total += 0.5 * (dot(left, left) + dot(right, right));
  }
  const float before = sum_before(ENERGY_TOTALS, total);
  const float energy = traded[team_base].x;
  [[unroll]] for (uint i = 0; i < LAGS_EACH; ++i) {
    const uint at = team_base + member * LAGS_EACH + i;
    traded[at].y = traded[at].x / max(energy - before - outside[i], 0.1 * energy + 1e-30);
  }
  barrier();
  return energy;
}

// The offset and height of the top of the polynomial through seven points.
vec2 place_peak(vec3 before, float top, vec3 after) {
  const vec3 odd = after - before, even = after + before - 2 * top;
  const float c1 = dot(odd, vec3(45, -9, 1) / 60), c2 = dot(even, vec3(270, -27, 2) / 360);
  const float c3 = dot(odd, vec3(-13, 8, -1) / 48), c4 = dot(even, vec3(-39, 12, -1) / 144);
  const float c5 = dot(odd, vec3(5, -4, 1) / 240), c6 = dot(even, vec3(15, -6, 1) / 720);
  float x = 0;
  [[unroll]] for (uint step = 0; step < 3; ++step) {
    const float slope = c1 + x * (2 * c2 + x * (3 * c3 + x * (4 * c4 + x * (5 * c5 + x * 6 * c6))));
    const float bend = 2 * c2 + x * (6 * c3 + x * (12 * c4 + x * (20 * c5 + x * 30 * c6)));
    x = clamp(x - slope / min(bend, -1e-9), -0.6, 0.6);
  }
  return vec2(x, top + x * (c1 + x * (c2 + x * (c3 + x * (c4 + x * (c5 + x * c6))))));
}

void main() {
  job = join_team();
  sample_count = job.parameters[0];
  const uint least_lag = job.parameters[1], last_lag = job.parameters[2];
  correlate();
  const float energy = normalise();

  const uint first_lag = member * LAGS_EACH;
  float y[LAGS_EACH + 2 * REACH];
  [[unroll]] for (uint i = 0; i < y.length(); ++i) {
    y[i] = traded[team_base + max(first_lag + i, REACH) - REACH].y;
  }
  bool is_peak[LAGS_EACH];
  float own_count = 0;
  [[unroll]] for (uint i = 0; i < LAGS_EACH; ++i) {
    const float top = y[i + REACH];
    is_peak[i] = first_lag + i >= least_lag && first_lag + i <= last_lag && top > LOWEST_PEAK &&
                 top > y[i + REACH - 1] && top >= y[i + REACH + 1];
    own_count += is_peak[i] ? 1 : 0;
  }

  uint count = uint(sum_before(PEAK_COUNTS, own_count));
  [[unroll]] for (uint i = 0; i < LAGS_EACH; ++i) {
    if (has_job && is_peak[i] && count < MAX_PERIODS) {
      const vec2 peak =
          place_peak(vec3(y[i + 2], y[i + 1], y[i]), y[i + 3], vec3(y[i + 4], y[i + 5], y[i + 6]));
      results[job.result + 2 + 2 * count] = float(first_lag + i) + peak.x;
      results[job.result + 3 + 2 * count] = peak.y;
      ++count;
    }
  }
  if (has_job && member == TEAM - 1) {
    results[job.result] = energy;
    results[job.result + 1] = float(min(count, MAX_PERIODS));
  }
}
