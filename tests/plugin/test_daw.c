// What DAWs do to a plugin: bypass it, copy it for each channel, and restore it while it runs.
#include "plugin/protocol/display.h"
#include "plugin/protocol/messages.h"
#include "plugin/protocol/name_parameter.h"
#include "tests/plugin/window_side.h"
#include "tests/support/draft.h"
#include "tests/support/saved_state.h"

#include <pthread.h>
#include <stdatomic.h>

enum { HALF_SECOND = 24000 };

static Message last_message(const Rig* rig, LV2_URID type) {
  Message message;
  assert_true(message_decode(rig_last(rig, type), &message));
  return message;
}

static void play_tone(Rig* rig, double hz) {
  rig_forget(rig);
  rig_play(rig, rig_sine(HALF_SECOND, hz / RIG_RATE, 0.5), NULL, HALF_SECOND);
}

TEST(bypassed_it_rests_answers_the_window_and_counts_on) {
  Rig* const rig = rig_new((RigOptions){0});
  window_ask(rig, rig->uris->hs_Subscribe, 1);
  play_tone(rig, 220);
  rig_set(rig, PORT_ENABLED, 0);
  play_tone(rig, 330);
  assert_true(last_message(rig, rig->uris->hs_Transport).transport.flags & TRANSPORT_BYPASSED);
  assert_int_equal(rig->pitch_count + rig_count(rig, rig->uris->hs_Column), 0);
  assert_true(rig_get(rig, PORT_PITCH) == 0 && rig_get(rig, PORT_NOTE) == -1);
  assert_true(rig_get(rig, PORT_LEVEL) == SILENCE_DB && rig_get(rig, PORT_BITS) == 0);
  rig_set(rig, PORT_ENABLED, 1);
  play_tone(rig, 440);
  assert_int_equal(rig->pitches[0].position, 2 * HALF_SECOND);
  assert_near(rig_get(rig, PORT_PITCH), 440, 0.1);
  assert_near(rig_get(rig, PORT_DROPPED), 0, 0);
}

TEST(a_window_gets_the_song_time) {
  Rig* const rig = rig_new((RigOptions){0});
  Draft time;
  draft_begin(&time, host_urid_map(rig_host()), rig->uris->time_Position);
  draft_int(&time, rig->uris->time_frame, -100);
  draft_float(&time, rig->uris->time_speed, 1);
  assert_true(hosted_send(rig->hosted, &time.atom));
  play_tone(rig, 220);
  window_ask(rig, rig->uris->hs_Subscribe, 1);
  play_tone(rig, 220);
  const TransportMessage song = last_message(rig, rig->uris->hs_Transport).transport;
  assert_true(song.position > HALF_SECOND && song.frame == song.position - 100);
}

static int32_t copy_flags(const Rig* rig) {
  return last_message(rig, rig->uris->hs_Transport).transport.flags &
         (TRANSPORT_FIRST_COPY | TRANSPORT_LATER_COPY);
}

TEST(copies_that_are_all_told_know_their_order) {
  Rig* const rigs[] = {rig_new((RigOptions){0}), rig_new((RigOptions){0}),
                       rig_new((RigOptions){0})};
  for (int turn = 0; turn < 6; ++turn) {
    window_ask(rigs[turn % 3], rigs[0]->uris->hs_Subscribe, turn % 3 == 2 ? 8 : 7);
    rig_play(rigs[turn % 3], rig_silence(1), NULL, 1);
  }
  assert_int_equal(copy_flags(rigs[0]), TRANSPORT_FIRST_COPY);
  assert_int_equal(copy_flags(rigs[1]), TRANSPORT_LATER_COPY);
  assert_int_equal(copy_flags(rigs[2]), 0);
}

TEST(the_last_copy_answers_what_only_the_first_is_told) {
  Rig* const first = rig_new((RigOptions){0});
  Rig* const last = rig_new((RigOptions){0});
  Rig* const stranger = rig_new((RigOptions){0});
  const Uris* const uris = first->uris;
  static float fft_size = 1024;
  static struct {
    LV2_Atom_Sequence sequence;
    int64_t time;
    uint64_t atom[16];
  } control;
  for (int i = 0; i < 2; ++i) {
    LilvInstance* const instance = hosted_instance((i ? last : first)->hosted);
    lilv_instance_connect_port(instance, PORT_FFT_SIZE, &fft_size);
    lilv_instance_connect_port(instance, PORT_CONTROL, &control);
  }
  const Message subscribe = {MESSAGE_SUBSCRIBE, .subscription = {9, .feeds = FEED_COLUMNS}};
  message_encode(uris, &subscribe, (LV2_Atom*)control.atom);
  control.sequence.atom = (LV2_Atom){16 + message_size(&subscribe), uris->atom_Sequence};
  rig_run(first, rig_silence(1), NULL, 1);
  control.sequence.atom.size = 8;
  play_tone(last, 220);
  play_tone(stranger, 220);
  assert_true(rig_count(last, uris->hs_Column) && !stranger->message_count);
  assert_int_equal(copy_flags(last), TRANSPORT_LATER_COPY);
}

typedef struct {
  LilvInstance* instance;
  atomic_bool is_done;
} Restorer;

static void* save_and_restore(void* context) {
  Restorer* const restorer = context;
  const LV2_State_Interface* const state =
      lilv_instance_get_extension_data(restorer->instance, LV2_STATE__interface);
  LV2_Handle handle = lilv_instance_get_handle(restorer->instance);
  SavedState saved = {0};
  state->save(handle, saved_state_store, &saved, 0, NULL);
  for (int round = 0; round < 2000; ++round) {
    state->restore(handle, saved_state_retrieve, &saved, 0, NULL);
    state->save(handle, saved_state_store, &(SavedState){0}, 0, NULL);
  }
  restorer->is_done = true;
  return NULL;
}

/// The thread sanitiser is the judge of this one.
TEST(state_may_be_saved_and_restored_during_run) {
  Rig* const rig = rig_new((RigOptions){.live = true});
  const float* const silence = rig_silence(1);
  const NameAtom name = name_parameter_encode(rig->uris, "Bass");
  Restorer restorer = {.instance = hosted_instance(rig->hosted)};
  pthread_t thread;
  pthread_create(&thread, NULL, save_and_restore, &restorer);
  for (bool is_last = false; !is_last;) {
    is_last = restorer.is_done;
    rig_forget(rig);
    window_ask(rig, rig->uris->hs_Subscribe, 1);
    window_set(rig, "urn:hopscope:viewFloor", -77);
    assert_true(hosted_send(rig->hosted, &name.atom));
    rig_run(rig, silence, NULL, 1);
  }
  pthread_join(thread, NULL);
  assert_near(window_setting(rig, "urn:hopscope:viewFloor"), -77, 0);
  assert_string_equal(last_message(rig, rig->uris->hs_Identity).identity.name, "Bass");
  assert_string_equal(name_parameter_decode(rig_last(rig, rig->uris->patch_Set)), "Bass");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_CPU(bypassed_it_rests_answers_the_window_and_counts_on),
      ON_CPU(a_window_gets_the_song_time),
      ON_CPU(copies_that_are_all_told_know_their_order),
      ON_CPU(the_last_copy_answers_what_only_the_first_is_told),
      ON_CPU(state_may_be_saved_and_restored_during_run),
  };
  return cmocka_run_group_tests(tests, rig_open, rig_close);
}
