#include "plugin/cpu/fft.h"

#include "plugin/dsp/vectorise.h"

#include <math.h>
#include <pthread.h>
#include <time.h>

static pthread_mutex_t planner_lock = PTHREAD_MUTEX_INITIALIZER;

#ifdef HOPSCOPE_PRIVATE_FFTW
// FFTW aborts the process when an allocation fails. Only our own threads get here, and they can
// wait for memory without harming the host. The linker's --wrap sets these names.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
void* __real_fftwf_kernel_malloc(size_t size);

void* __wrap_fftwf_kernel_malloc(size_t size) {
  void* memory = NULL;
  while (!(memory = __real_fftwf_kernel_malloc(size))) {
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
  }
  return memory;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#endif

static void lock_planner(void) {
  pthread_mutex_lock(&planner_lock);
#ifndef HOPSCOPE_PRIVATE_FFTW
  fftwf_make_planner_thread_safe(); // Other plugins share this copy
#endif
}

void fft_plans_destroy(FftPlans* plans) {
  lock_planner();
  for (int i = 0; i <= FFT_SIZE_COUNT; ++i) {
    fftwf_destroy_plan(plans->of_size[i]);
  }
  pthread_mutex_unlock(&planner_lock);
}

static fftwf_plan make_plan(FftPlans* plans, uint32_t size, float* samples) {
  for (uint32_t k = 0; k < size / 4; ++k) {
    // -i/2 · exp(-2πik / size)
    plans->twiddles.re[size / 4 + k] = (float)(-0.5 * sin(2 * M_PI * k / size));
    plans->twiddles.im[size / 4 + k] = (float)(-0.5 * cos(2 * M_PI * k / size));
  }
  lock_planner();
  fftwf_plan plan = fftwf_plan_dft_1d((int)size / 2, (fftwf_complex*)samples,
                                      (fftwf_complex*)plans->packed, FFTW_FORWARD, FFTW_ESTIMATE);
  pthread_mutex_unlock(&planner_lock);
  return plan;
}

/// Turns the FFT of real samples packed in pairs into their own spectrum.
VECTORISED static void untangle(const FftPlans* plans, size_t points, Bins* bins) {
  float* const re = bins->re;
  float* const im = bins->im;
#pragma omp simd
  for (size_t k = 0; k < points; ++k) {
    re[k] = plans->packed[2 * k];
    im[k] = plans->packed[2 * k + 1];
  }
  re[points] = re[0];
  im[points] = im[0];
  const float* const turn_re = &plans->twiddles.re[points / 2];
  const float* const turn_im = &plans->twiddles.im[points / 2];
#pragma omp simd
  for (size_t k = 0; k < points / 2; ++k) {
    const size_t mirror = points - k;
    const float even_re = 0.5F * (re[k] + re[mirror]);
    const float even_im = 0.5F * (im[k] - im[mirror]);
    const float apart_re = re[k] - re[mirror];
    const float apart_im = im[k] + im[mirror];
    const float odd_re = apart_re * turn_re[k] - apart_im * turn_im[k];
    const float odd_im = apart_re * turn_im[k] + apart_im * turn_re[k];
    re[k] = even_re + odd_re;
    im[k] = even_im + odd_im;
    re[mirror] = even_re - odd_re;
    im[mirror] = odd_im - even_im;
  }
  im[points / 2] = -im[points / 2];
}

// FFTW's complex transform and untangle() are faster than its real one at the usual sizes.
void fft_forward(FftPlans* plans, uint32_t size, float* samples, Bins* bins) {
  fftwf_plan* const plan = &plans->of_size[__builtin_ctz(size / MIN_FFT_SIZE)];
  *plan = *plan ? *plan : make_plan(plans, size, samples);
  fftwf_execute_dft(*plan, (fftwf_complex*)samples, (fftwf_complex*)plans->packed);
  untangle(plans, size / 2, bins);
}
