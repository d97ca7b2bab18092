// Seeded random numbers, the same on every machine.
#pragma once

#include <stdint.h>

typedef struct {
  uint64_t state; ///< Any seed
} Random;

uint32_t random_bits(Random* random);

/// In [0, limit).
uint32_t random_below(Random* random, uint32_t limit);

/// In [low, high).
double random_between(Random* random, double low, double high);

/// Normal, with mean 0 and deviation 1.
double random_normal(Random* random);
