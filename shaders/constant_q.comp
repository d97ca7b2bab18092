// One team of invocations computes the constant-Q points of one frame: its FFT, which stays in
// shared memory, and then a sparse kernel. One invocation computes two neighbouring points at a
// time, so each bin that it reads serves twice. plugin/jobs/constant_q.h gives the layouts.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "job.glsl"

#include "fft.glsl"

const uint LANES = 8;
const uint PAIRS = LANES / 2; // In the real or the imaginary part of a tap

// The left channel's bins wait here, since registers could not hold them through a second FFT.
shared vec2 left_bins[STEREO ? TEAMS * POINTS : 1];

Job job;
uint kernel, frame_length, point_count; // Its ConstantQParameters

void load(uint first_sample) {
  [[unroll]] for (uint i = 0; i < 16; ++i) {
    const uint pair = member + TEAM * i;
    const vec2 both = read_samples(first_sample / 2 + min(pair, frame_length / 2 - 1));
    v[i] = mix(vec2(0), both, bvec2(2 * pair < frame_length));
  }
}

// No kernel reads bin 0, so bin POINTS takes its place.
void store_bins(bool is_left) {
  v[0] = mix(v[0], v[8], bvec2(member == 0));
  [[unroll]] for (uint i = 0; i < 16; ++i) {
    const bool is_middle = all(bvec2(i == 8, member == 0));
    const uint place = team_base + mix(untangled_bin(i), POINTS / 2, is_middle);
    const vec2 bin = mix(v[i], middle_bin, bvec2(is_middle));
    if (is_left) {
      left_bins[place] = bin;
    } else {
      traded[place] = bin;
    }
  }
}

// Sums are the real parts of two points, then their imaginary parts.
vec4 weighted(vec2 bin, vec2 re, vec2 im) {
  return vec4(bin.x * re - bin.y * im, bin.x * im + bin.y * re);
}

void store_power(uint plane, uint point, vec4 sum) {
  const vec2 power = sum.xy * sum.xy + sum.zw * sum.zw;
  results[job.result + plane * point_count + point] = power.x;
  results[job.result + plane * point_count + point + 1] = power.y;
}

void compute_pair(uint pair) {
  const uint block = kernel / 2 + pair / PAIRS * 2;
  const uvec2 bins = uvec2(read_samples(block));
  const uint stride = SIZE / frame_length; // Padding with zeros put other bins between
  uint tap = (kernel + uint(read_samples(block + 1).x)) / 2 + pair % PAIRS;
  vec4 sum = vec4(0), left_sum = vec4(0);
  [[dont_unroll]] for (uint k = bins.x * stride; k < (bins.x + bins.y) * stride; k += stride) {
    const vec2 re = read_samples(tap), im = read_samples(tap + PAIRS);
    const uint place = team_base + min(k, SIZE - k) % POINTS;
    const vec2 mirror = vec2(1, mix(1.0, -1.0, k > POINTS));
    sum += weighted(traded[place] * mirror, re, im);
    if (STEREO) {
      left_sum += weighted(left_bins[place] * mirror, re, im);
    }
    tap += 2 * PAIRS;
  }
  const float scale = 1.0 / frame_length;
  store_power(STEREO ? 1 : 0, 2 * pair, scale * sum);
  if (STEREO) {
    store_power(0, 2 * pair, scale * left_sum);
    store_power(2, 2 * pair, 0.5 * scale * (left_sum + sum));
    store_power(3, 2 * pair, 0.5 * scale * (left_sum - sum));
  }
}

void main() {
  job = join_team();
  kernel = job.parameters[0];
  frame_length = job.parameters[1];
  point_count = job.parameters[2];
  [[dont_unroll]] for (uint channel = 0; channel < (STEREO ? 2 : 1); ++channel) {
    forget_member(channel);
    load(channel == 0 ? job.left : job.right);
    fft();
    untangle();
    barrier();
    store_bins(STEREO && channel == 0);
  }
  barrier();
  [[dont_unroll]] for (uint pair = member; has_job && 2 * pair < point_count; pair += TEAM) {
    compute_pair(pair);
  }
}
