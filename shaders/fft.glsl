// A Stockham FFT of POINTS complex points, 128 to 4096, by a team of POINTS / 16 invocations.
//
// Before, v[i] of the team's member m is point m + TEAM * i; after, it is point_at(i). Two or three
// passes of radix 16 or less work in registers, and trade points through shared memory in between.
// A workgroup holds several teams when they are small.
//
// Choices in unrolled code use mix() rather than ?: or &&, which make branches. SwiftShader keeps
// branches on specialisation constants, and takes minutes and gigabytes over a few thousand.

const uint TEAM = POINTS / 16;
const uint TEAMS = gl_WorkGroupSize.x / TEAM;
const uint LAST_RADIX = POINTS > 256 ? POINTS / 256 : POINTS / 16;
// With several butterflies in the last pass, a member can take each with its mirror image. That
// saves untangle() a trade.
const bool IS_PAIRED = LAST_RADIX < 16;

shared vec2 traded[TEAMS * POINTS];

uint member;
uint team_base; // The team's part of `traded`
bool has_job;   // The last workgroup may have teams to spare; they must still reach the barriers
vec2 v[16];
vec2 middle_bin; // See untangle()

Job join_team() {
  const uint team = TEAMS > 1 ? gl_LocalInvocationID.x / TEAM : 0;
  const uint index = gl_WorkGroupID.x * TEAMS + team;
  member = gl_LocalInvocationID.x % TEAM;
  team_base = team * POINTS;
  has_job = TEAMS == 1 || index < job_count;
  return jobs[first_job + min(index, job_count - 1)];
}

// Call at the top of a loop around fft(). Compilers would otherwise work out every address and
// twiddle before the loop, and keep them all in registers. They cannot know that `turn` is small.
void forget_member(uint turn) {
  member = (gl_LocalInvocationID.x + turn / 256) % TEAM;
}

bool is_mirrored(uint radix, uint i) {
  return (i & 8 / radix) != 0;
}

uint opposite_member() {
  return (TEAM - member) % TEAM;
}

uint point_at(uint i) {
  return mix(member, opposite_member(), is_mirrored(LAST_RADIX, i)) + TEAM * i;
}

// exp(-2 pi i k / size). From a table, since some drivers' sines are good to 2e-4 only.
vec2 twiddle(uint size, uint k) {
  return read_table(size + k);
}

// exp(-2 pi i k / 32), for k up to 8
const float COS_32[9] = {1.0,           0.98078528040, 0.92387953251,
                         0.83146961230, 0.70710678119, 0.55557023302,
                         0.38268343237, 0.19509032202, 0.0};

vec2 times(vec2 a, vec2 b) {
  return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

vec2 times_minus_i(vec2 a) {
  return vec2(a.y, -a.x);
}

vec2 conjugate(vec2 a) {
  return vec2(a.x, -a.y);
}

// a * exp(-2 pi i k / 32), for a k below 32 that is known when compiling
vec2 turned(vec2 a, uint k) {
  const vec2 part = mix(times(a, vec2(COS_32[k % 8], -COS_32[8 - k % 8])), a, bvec2(k % 8 == 0));
  const vec2 quarter = mix(part, times_minus_i(part), bvec2(k & 8));
  return mix(quarter, -quarter, bvec2(k & 16));
}

void dft2(inout vec2 a, inout vec2 b) {
  const vec2 difference = a - b;
  a += b;
  b = difference;
}

void dft4(inout vec2 a, inout vec2 b, inout vec2 c, inout vec2 d) {
  const vec2 even_sum = a + c, even_difference = a - c;
  const vec2 odd_sum = b + d, odd_difference = times_minus_i(b - d);
  a = even_sum + odd_sum;
  b = even_difference + odd_difference;
  c = even_sum - odd_sum;
  d = even_difference - odd_difference;
}

// 16 / radix transforms, interleaved in v.
void butterflies(uint radix) {
  if (radix == 2) {
    [[unroll]] for (uint i = 0; i < 8; ++i) {
      dft2(v[i], v[i + 8]);
    }
    return;
  }
  [[unroll]] for (uint i = 0; i < 4; ++i) {
    dft4(v[i], v[i + 4], v[i + 8], v[i + 12]);
  }
  if (radix == 4) {
    return;
  }
  vec2 u[16] = v;
  [[unroll]] for (uint k = 0; k < 4; ++k) {
    if (radix == 8) {
      [[unroll]] for (uint i = 0; i < 2; ++i) {
        v[2 * k + i] = u[4 * k + i];
        v[2 * k + i + 8] = turned(u[4 * k + i + 2], 4 * k);
        dft2(v[2 * k + i], v[2 * k + i + 8]);
      }
    } else {
      [[unroll]] for (uint i = 0; i < 4; ++i) {
        v[k + 4 * i] = turned(u[4 * k + i], 2 * i * k);
      }
      dft4(v[k], v[k + 4], v[k + 8], v[k + 12]);
    }
  }
}

// Two table entries give all the powers, to -139 dB.
void apply_twiddles(uint radix, uint size, uint k, bool to_mirrored) {
  const uint count = 16 / radix;
  vec2 powers[13];
  powers[0] = vec2(1, 0);
  powers[1] = twiddle(size, k);
  powers[2] = times(powers[1], powers[1]);
  powers[3] = times(powers[2], powers[1]);
  powers[4] = radix > 4 ? twiddle(size / 4, k) : vec2(0);
  powers[8] = times(powers[4], powers[4]);
  powers[12] = times(powers[8], powers[4]);
  [[unroll]] for (uint i = 1; i < 16; ++i) {
    const uint q = i / count;
    if (all(bvec2(q > 0, is_mirrored(radix, i) == to_mirrored))) {
      v[i] = times(turned(v[i], 2 * q * (i % count)), times(powers[q & 12], powers[q & 3]));
    }
  }
}

// Spreads a stride of 16 over the banks of shared memory.
uint slot(uint point) {
  return team_base + (point ^ (point / 16 % 16));
}

// Puts v[i] at point first + stride * i, and takes up the points for the next pass.
void trade(uint first, uint stride, bool is_last) {
  [[unroll]] for (uint i = 0; i < 16; ++i) {
    traded[slot(first + stride * i)] = v[i];
  }
  barrier();
  [[unroll]] for (uint i = 0; i < 16; ++i) {
    v[i] = traded[slot(mix(member + TEAM * i, point_at(i), is_last))];
  }
}

// Afterwards a member may write to its own points of `traded` at once, and to others' only after
// a barrier.
void fft() {
  butterflies(16);
  trade(16 * member, 1, POINTS <= 256);
  if (POINTS > 256) {
    apply_twiddles(16, 256, member % 16, false);
    butterflies(16);
    barrier();
    trade(member / 16 * 256 + member % 16, 16, true);
  }
  apply_twiddles(LAST_RADIX, POINTS, member, false);
  if (IS_PAIRED) {
    apply_twiddles(LAST_RADIX, POINTS, opposite_member(), true);
  }
  butterflies(LAST_RADIX);
}

// For i below 8, point POINTS - point_at(i).
vec2[8] mirror_images() {
  if (!IS_PAIRED) {
    [[unroll]] for (uint i = 8; i < 16; ++i) {
      traded[slot(point_at(i))] = v[i];
    }
    barrier();
  }
  vec2 images[8];
  [[unroll]] for (uint i = 0; i < 8; ++i) {
    const vec2 image = IS_PAIRED ? v[15 - i] : traded[slot((POINTS - point_at(i)) % POINTS)];
    images[i] = mix(image, v[(16 - i) % 16], bvec2(member == 0));
  }
  return images;
}

// Turns the FFT of real samples packed in pairs into their own spectrum. With k = point_at(i) and
// i below 8, v[i] becomes bin k and v[i + 8] bin POINTS - k. Member 0 also gets bin POINTS / 2.
void untangle() {
  const vec2 images[8] = mirror_images();
  middle_bin = conjugate(v[8]);
  const vec2 own_turn = 0.5 * times_minus_i(twiddle(2 * POINTS, member));
  const vec2 opposite_turn = 0.5 * times_minus_i(twiddle(2 * POINTS, opposite_member()));
  [[unroll]] for (uint i = 0; i < 8; ++i) {
    const vec2 mirror = conjugate(images[i]);
    const vec2 turn = turned(mix(own_turn, opposite_turn, bvec2(is_mirrored(LAST_RADIX, i))), i);
    const vec2 even = 0.5 * (v[i] + mirror), odd = times(v[i] - mirror, turn);
    v[i] = even + odd;
    v[i + 8] = conjugate(even - odd);
  }
}

// What untangle() left, as 17 values. Only member 0 has the last.
vec2 value_at(uint i) {
  return i < 16 ? v[i % 16] : middle_bin;
}

uint untangled_bin(uint i) {
  return i < 8 ? point_at(i) : i < 16 ? POINTS - point_at(i - 8) : POINTS / 2;
}
