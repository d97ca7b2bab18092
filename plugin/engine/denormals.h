// Decaying filters end in denormals, which many processors are very slow at.
#pragma once

#include <stdint.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

/// The calling thread's floating-point control word.
typedef uint64_t FloatMode;

static inline void float_mode_set(FloatMode mode) {
#if defined(__SSE__)
  _mm_setcsr((unsigned)mode);
#elif defined(__aarch64__)
  __asm__ volatile("msr fpcr, %0" : : "r"(mode));
#else
  (void)mode;
#endif
}

/// Makes them count as zero in this thread, with rounding to nearest and no traps, whatever a host
/// has chosen. Returns the mode from before.
static inline FloatMode denormals_flush(void) {
  FloatMode before = 0;
#if defined(__SSE__)
  before = _mm_getcsr();
  float_mode_set(0x9FC0); // Flush to zero, denormals are zero, and every exception masked
#elif defined(__aarch64__)
  __asm__ volatile("mrs %0, fpcr" : "=r"(before));
  float_mode_set(1U << 24);
#endif
  return before;
}
