// Pairs of left and right samples, for a window's goniometer.
#include "plugin/dsp/samples.h"
#include "plugin/stages/stage.h"

#include <math.h>

enum { PICTURES_A_SECOND = 30 };

static void gather(void* state, StageContext* context, const Turn* turn) {
  (void)state;
  const Plan* const plan = &context->plan;
  const uint32_t span = (uint32_t)(plan->sample_rate / PICTURES_A_SECOND);
  if (turn->end / span == turn->start / span) {
    return;
  }
  float* const left = turn->scratch->channels[0];
  float* const right = turn->scratch->channels[1];
  stage_read_input(context, 0, turn->end - span, span, left);
  stage_read_input(context, plan->input_count - 1, turn->end - span, span, right);
  const float peak = fmaxf(samples_peak(left, span), samples_peak(right, span));
  const float scale = peak > 1e-10F ? INT8_MAX / peak : 0;

  const uint32_t count = span < DISPLAY_MAX_SCOPE_POINTS ? span : DISPLAY_MAX_SCOPE_POINTS;
  ScopePoint points[DISPLAY_MAX_SCOPE_POINTS];
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t at = i * span / count;
    points[i] = (ScopePoint){(int8_t)lrintf(left[at] * scale), (int8_t)lrintf(right[at] * scale)};
  }
  const DisplayMessage scope = {turn->end, (float)plan->sample_rate, (int32_t)span,
                                .bytes = {points, count * (uint32_t)sizeof *points}};
  stage_send(context, &(Message){MESSAGE_SCOPE, .display = scope});
}

const Stage SCOPE_STAGE = {.gather = gather};
