// The true bit depth of the inputs that `source` uses, never mixed.
#include "plugin/dsp/bit_meter.h"
#include "plugin/stages/stage.h"

typedef struct {
  BitMeter* meter;
} Bits;

static bool open_meter(void* state, const StageContext* context) {
  Bits* const bits = state;
  bits->meter = bit_meter_new(context->plan.sample_rate * context->plan.input_count);
  return bits->meter;
}

static void close_meter(void* state) {
  bit_meter_free(((Bits*)state)->meter);
}

static void reset(void* state, StageContext* context, ResetReason reason) {
  if (reason == RESET_ACTIVATED || reason == RESET_UNWANTED) {
    bit_meter_reset(((Bits*)state)->meter);
    context->readings.bits = 0;
  }
}

static void gather(void* state, StageContext* context, const Turn* turn) {
  BitMeter* const meter = ((Bits*)state)->meter;
  const Source source = context->plan.settings.source;
  const uint32_t count = (uint32_t)(turn->end - turn->start);
  float* const samples = turn->scratch->channels[0];
  // The meter counts time in the samples of all inputs, so a lone one stands for both.
  for (uint32_t c = 0; c < context->plan.input_count; ++c) {
    const uint32_t input = source == SOURCE_LEFT ? 0 : source == SOURCE_RIGHT ? 1 : c;
    stage_read_input(context, input, turn->start, count, samples);
    bit_meter_feed(meter, samples, count);
  }
  context->readings.bits = bit_meter_bits(meter);
}

const Stage BITS_STAGE = {.state_size = sizeof(Bits),
                          .open = open_meter,
                          .close = close_meter,
                          .reset = reset,
                          .gather = gather};
