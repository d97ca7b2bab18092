#include "tests/support/random.h"

#include <math.h>

uint32_t random_bits(Random* random) {
  // SplitMix64
  uint64_t mixed = random->state += 0x9E3779B97F4A7C15U;
  mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
  mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
  return (uint32_t)(mixed >> 32);
}

uint32_t random_below(Random* random, uint32_t limit) {
  return (uint32_t)(((uint64_t)random_bits(random) * limit) >> 32);
}

double random_between(Random* random, double low, double high) {
  return low + (high - low) * ldexp(random_bits(random), -32);
}

double random_normal(Random* random) {
  const double radius = sqrt(-2 * log(1 - random_between(random, 0, 1)));
  return radius * cos(random_between(random, 0, 2 * M_PI));
}
