// One team of invocations computes the constant-Q points of one frame: its FFT, which stays in
// shared memory, and then a sparse kernel. One invocation computes four neighbouring points at a
// time, since reading the bins costs most. plugin/jobs/constant_q.h gives the layouts.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "job.glsl"

#include "fft.glsl"

const uint LANES = 8;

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

// The real parts of four points, and their imaginary parts.
mat2x4 read_weights(uint pair) {
  return mat2x4(read_samples(pair), read_samples(pair + 1), read_samples(pair + LANES / 2),
                read_samples(pair + LANES / 2 + 1));
}

mat2x4 weighted(vec2 bin, mat2x4 weights) {
  return mat2x4(bin.x * weights[0] - bin.y * weights[1], bin.x * weights[1] + bin.y * weights[0]);
}

void store_powers(uint plane, uint first, mat2x4 sums) {
  const vec4 powers = sums[0] * sums[0] + sums[1] * sums[1];
  [[unroll]] for (uint i = 0; i < 4; ++i) {
    results[job.result + plane * point_count + first + i] = powers[i];
  }
}

void compute_points(uint first) {
  const uint block = kernel / 2 + first / LANES * 2;
  const uvec2 bins = uvec2(read_samples(block));
  const uint stride = SIZE / frame_length; // Padding with zeros put other bins between
  uint tap = (kernel + uint(read_samples(block + 1).x) + first % LANES) / 2;
  mat2x4 sums = mat2x4(0), left_sums = mat2x4(0);
  [[dont_unroll]] for (uint k = bins.x * stride; k < (bins.x + bins.y) * stride; k += stride) {
    const mat2x4 weights = read_weights(tap);
    const uint place = team_base + min(k, SIZE - k) % POINTS;
    const vec2 mirror = vec2(1, mix(1.0, -1.0, k > POINTS));
    sums += weighted(traded[place] * mirror, weights);
    if (STEREO) {
      left_sums += weighted(left_bins[place] * mirror, weights);
    }
    tap += LANES;
  }
  const float scale = 1.0 / frame_length;
  store_powers(STEREO ? 1 : 0, first, scale * sums);
  if (STEREO) {
    store_powers(0, first, scale * left_sums);
    store_powers(2, first, 0.5 * scale * (left_sums + sums));
    store_powers(3, first, 0.5 * scale * (left_sums - sums));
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
  [[dont_unroll]] for (uint first = 4 * member; has_job && first < point_count; first += 4 * TEAM) {
    compute_points(first);
  }
}
