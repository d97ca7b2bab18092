// The report picture of a whole file, gathered in constant memory as the file streams by.
#pragma once

#include "plugin/protocol/column.h"
#include "plugin/protocol/view_settings.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { PICTURE_MIN_WIDTH = 400, PICTURE_MIN_HEIGHT = 240, PICTURE_MAX_SIDE = 8192 };

typedef struct {
  unsigned width;
  unsigned height;
  ViewMode mode;     ///< Magnitude, sharp or phase; frames must hold the planes that it needs
  const char* title; ///< Any bytes, such as a file name; copied
  double sample_rate;
  uint32_t fft_size;
  uint32_t hop_samples;
  float tuning_hz;
  double expected_seconds; ///< A hint that saves time; it may be 0 or wrong
} PictureOptions;

typedef struct Picture Picture;

/// NULL if out of memory.
Picture* picture_new(const PictureOptions* options);
void picture_free(Picture* picture);

/// Frames and pitch estimates each come in order; `position` is as in their messages.
void picture_add_frame(Picture* picture, int64_t position, const SpectrumFrame* frame);
void picture_add_pitch(Picture* picture, int64_t position, float pitch_hz, float clarity);

/// Draws a file of `total_samples`. False, with errno set, if drawing or writing failed.
bool picture_write_png(Picture* picture, int64_t total_samples, FILE* stream);
