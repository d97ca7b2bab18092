// What a choice of settings asks of the back ends. Nothing is computed that no one will read.
#pragma once

#include "plugin/link/link.h"

/// The most new samples that one instance puts in one batch.
enum { PLAN_MAX_STEP = 32768 };

typedef struct {
  Settings settings;
  uint32_t channel_count; ///< 2 if the channels are analysed apart, else 1
  Job meters;             ///< For the newest frame only
  Job spectrum;           ///< For every frame, if `has_spectrum`
  Job autocorrelation;    ///< For every frame, if it is sent
  Job lag_curve;          ///< Now and then, for a window
  bool has_spectrum;
  uint32_t column_span;    ///< Samples that one display column stands for
  uint32_t lag_curve_span; ///< Samples between lag curves
  ShapeSet shapes;         ///< Of all the jobs, pitch included
} Plan;

/// Both are [thread-safe].
Plan plan_make(const Settings* settings, double sample_rate);

/// The most samples to analyse in one go. Their messages fit an empty queue, and their work is
/// short enough that other instances do not wait long.
uint32_t plan_step_limit(const Settings* settings, double sample_rate);
