#include "tests/plugin/spectra.h"

#include "tests/support/frame_checks.h"

void assert_frames_are_right(const Rig* rig, const float* left, const float* right,
                             int64_t first_position) {
  const RigFrames lists[] = {rig->spectra, rig->autocorrelations};
  for (size_t list = 0; list < COUNT_OF(lists); ++list) {
    for (size_t i = 0; i < lists[list].count; ++i) {
      const JoinedFrame* const frame = &lists[list].items[i];
      const int64_t at = frame->position - first_position;
      const float* const other = right ? &right[at] : NULL;
      assert_true(at >= 0);
      if (frame->lags) {
        assert_autocorrelation(frame->lags, &left[at], other, frame->spectrum.fft_size, i);
      } else {
        assert_spectrum(&frame->spectrum, &left[at], other, (TaperShape)rig_get(rig, PORT_TAPER),
                        i);
      }
    }
  }
}

void assert_no_frame_is_missing(const RigFrames* frames, size_t sample_count, uint32_t fft_size,
                                uint32_t hop_samples) {
  assert_int_equal(frames->count, (sample_count - fft_size) / hop_samples + 1);
  for (size_t i = 0; i < frames->count; ++i) {
    assert_int_equal(frames->items[i].position, i * hop_samples);
    assert_int_equal(frames->items[i].spectrum.fft_size, fft_size);
  }
}
