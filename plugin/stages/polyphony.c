// Notes from several voices at once, and the chords that they make.
#include "plugin/stages/stage.h"
#include "plugin/voices/listener.h"

typedef struct {
  VoicesInput input;
  VoicesListener listener;
} Polyphony;

static VoicesSettings settings_of(const StageContext* context) {
  const Settings* const settings = &context->plan.settings;
  const PitchLimits* const limits = &settings->pitch_limits;
  return (VoicesSettings){settings->tuning_hz, limits->gate_db, limits->min_hz, limits->max_hz};
}

static void send(void* context, const Message* message, int64_t known_at) {
  stage_send_known_at(context, message, known_at);
}

static void need(const Plan* plan, Needs* needs) {
  shape_set_add(needs->shapes, voices_job_shape(plan->channel_count));
  needs->longest_turn = voices_longest_feed(plan->sample_rate);
}

static bool open_input(void* state, const StageContext* context) {
  voices_input_init(&((Polyphony*)state)->input, context->plan.sample_rate);
  return true;
}

static void reset(void* state, StageContext* context, ResetReason reason) {
  Polyphony* const polyphony = state;
  const Plan* const plan = &context->plan;
  if (reason == RESET_SETTINGS && polyphony->input.channel_count == plan->channel_count) {
    return;
  }
  if (reason == RESET_ACTIVATED) {
    polyphony->listener = (VoicesListener){0};
  }
  voices_input_reset(&polyphony->input, context->cursor, plan->channel_count);
  voices_listener_reset(&polyphony->listener, plan->sample_rate, context->cursor,
                        (MessageSink){send, context});
}

static void add_load(const void* state, const Plan* plan, uint32_t length, BatchLoad* load) {
  (void)plan;
  voices_input_add_load(&((const Polyphony*)state)->input, length, load);
}

static void gather(void* state, StageContext* context, const Turn* turn) {
  VoicesInput* const input = &((Polyphony*)state)->input;
  const VoicesSettings settings = settings_of(context);
  const int64_t first = turn->start - voices_input_history(input);
  float* const left = turn->scratch->channels[0];
  float* const right = turn->scratch->channels[1];
  stage_read_source(context, first, (uint32_t)(turn->end - first), left, right);
  *(VoicesFrames*)turn->share = voices_input_feed(input, (const float*[]){left, right}, first,
                                                  turn->end, &settings, turn->batch);
}

static void deliver(void* state, StageContext* context, const Turn* turn) {
  const VoicesSettings settings = settings_of(context);
  voices_listener_hear(&((Polyphony*)state)->listener, turn->share, turn->results, &settings,
                       (MessageSink){send, context});
}

const Stage POLYPHONY_STAGE = {.state_size = sizeof(Polyphony),
                               .share_size = sizeof(VoicesFrames),
                               .need = need,
                               .open = open_input,
                               .reset = reset,
                               .add_load = add_load,
                               .gather = gather,
                               .deliver = deliver};
