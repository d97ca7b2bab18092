#include "plugin/cpu/fft.h"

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
    fftwf_destroy_plan(plans->forward[i]);
    fftwf_destroy_plan(plans->inverse[i]);
  }
  pthread_mutex_unlock(&planner_lock);
}

void fft_forward(FftPlans* plans, uint32_t size, float* samples, float* bins) {
  fftwf_plan* const plan = &plans->forward[__builtin_ctz(size / MIN_FFT_SIZE)];
  if (!*plan) {
    lock_planner();
    *plan = fftwf_plan_dft_r2c_1d((int)size, samples, (fftwf_complex*)bins, FFTW_ESTIMATE);
    pthread_mutex_unlock(&planner_lock);
  }
  fftwf_execute_dft_r2c(*plan, samples, (fftwf_complex*)bins);
}

void fft_inverse(FftPlans* plans, uint32_t size, float* bins, float* samples) {
  fftwf_plan* const plan = &plans->inverse[__builtin_ctz(size / MIN_FFT_SIZE)];
  if (!*plan) {
    lock_planner();
    *plan = fftwf_plan_dft_c2r_1d((int)size, (fftwf_complex*)bins, samples, FFTW_ESTIMATE);
    pthread_mutex_unlock(&planner_lock);
  }
  fftwf_execute_dft_c2r(*plan, (fftwf_complex*)bins, samples);
}
