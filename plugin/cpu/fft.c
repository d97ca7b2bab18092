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

static void take_lock(void) {
  pthread_mutex_lock(&planner_lock);
}

void fft_lock_planner(void) {
  take_lock();
#ifndef HOPSCOPE_PRIVATE_FFTW
  fftwf_make_planner_thread_safe(); // Other plugins share this copy
#endif
}

void fft_unlock_planner(void) {
  pthread_mutex_unlock(&planner_lock);
}

/// fork() runs the handlers that came first last, and this lock is taken inside all our others.
__attribute__((constructor(101))) static void guard_against_fork(void) {
  pthread_atfork(take_lock, fft_unlock_planner, fft_unlock_planner);
}

void fft_plans_destroy(FftPlans* plans) {
  for (int i = 0; i <= FFT_SIZE_COUNT; ++i) {
    fftwf_destroy_plan(plans->of_size[i]);
  }
}

static fftwf_plan make_plan(Bins* twiddles, uint32_t size) {
  for (uint32_t k = 0; k < size / 4; ++k) {
    // -i/2 · exp(-2πik / size)
    twiddles->re[size / 4 + k] = (float)(-0.5 * sin(2 * M_PI * k / size));
    twiddles->im[size / 4 + k] = (float)(-0.5 * cos(2 * M_PI * k / size));
  }
  // An estimate touches neither array. It only notes that they are aligned and not the same.
  return fftwf_plan_dft_1d((int)size / 2, (fftwf_complex*)twiddles->re,
                           (fftwf_complex*)twiddles->im, FFTW_FORWARD, FFTW_ESTIMATE);
}

void fft_plans_add(FftPlans* plans, uint32_t sizes) {
  for (uint32_t size = MIN_FFT_SIZE; size <= FFT_MAX_SIZE; size *= 2) {
    fftwf_plan* const plan = &plans->of_size[fft_size_index(size)];
    if (sizes & size && !*plan) {
      *plan = make_plan(&plans->twiddles, size);
    }
  }
}

/// Turns the FFT of real samples packed in pairs into their own spectrum.
VECTORISED static void untangle(const Fft* fft, size_t points, Bins* bins) {
  float* const re = bins->re;
  float* const im = bins->im;
#pragma omp simd
  for (size_t k = 0; k < points; ++k) {
    re[k] = fft->packed[2 * k];
    im[k] = fft->packed[2 * k + 1];
  }
  re[points] = re[0];
  im[points] = im[0];
  const float* const turn_re = &fft->plans->twiddles.re[points / 2];
  const float* const turn_im = &fft->plans->twiddles.im[points / 2];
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
void fft_forward(Fft* fft, uint32_t size, float* samples, Bins* bins) {
  fftwf_execute_dft(fft->plans->of_size[fft_size_index(size)], (fftwf_complex*)samples,
                    (fftwf_complex*)fft->packed);
  untangle(fft, size / 2, bins);
}
