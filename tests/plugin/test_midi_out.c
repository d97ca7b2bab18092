// MIDI from the notes plugin, as a synth after it would get it.
#include "tests/plugin/rig.h"
#include "tests/support/melody.h"
#include "tests/support/random.h"
#include "tests/support/synth.h"

#include <lv2/atom/util.h>
#include <lv2/midi/midi.h>
#include <stdalign.h>

enum { NOTIFY_BYTES = 8192, LONGEST_BLOCK = 16384 };

typedef struct {
  Hosted* plugin;
  Synth synth;
  int64_t position;
  int64_t pressed_at; ///< The position of the newest note-on
  alignas(8) uint8_t notify[NOTIFY_BYTES];
} Chain;

static Chain chain;

static void open_chain(void) {
  chain = (Chain){
      .plugin = hosted_new(rig_host(), &(HostedOptions){1, RIG_RATE, 64, .sends_midi = true})};
  lilv_instance_connect_port(hosted_instance(chain.plugin), port_index(PLUGIN_NOTES, PORT_NOTIFY),
                             chain.notify);
  hosted_set(chain.plugin, PORT_BACKEND, BACKEND_CPU);
  hosted_set(chain.plugin, PORT_FREEWHEEL, 1);
}

static void run(const float* samples, uint32_t count, uint32_t room_bytes) {
  static float out[LONGEST_BLOCK];
  LV2_Atom_Sequence* const sequence = (LV2_Atom_Sequence*)chain.notify;
  *sequence = (LV2_Atom_Sequence){.atom = {room_bytes, 0}};
  hosted_run(chain.plugin, &(HostedBlock){{samples}, {out}, count});
  int64_t last_frame = 0;
  LV2_ATOM_SEQUENCE_FOREACH(sequence, event) {
    assert_true(event->time.frames >= last_frame && event->time.frames < (count ? count : 1));
    last_frame = event->time.frames;
    if (event->body.type == host_uris(rig_host())->midi_MidiEvent) {
      const int presses = chain.synth.presses;
      synth_take(&chain.synth, LV2_ATOM_BODY_CONST(&event->body));
      chain.pressed_at =
          chain.synth.presses > presses ? chain.position + last_frame : chain.pressed_at;
    }
  }
  chain.position += count;
}

static void play(const float* samples, size_t count, uint32_t block) {
  for (size_t done = 0; done < count; done += block) {
    run(&samples[done], count - done < block ? (uint32_t)(count - done) : block, NOTIFY_BYTES);
  }
}

TEST(the_synth_follows_a_vibrato_in_each_mode_that_bends) {
  size_t count = 0;
  const float* const samples =
      melody_of(&(MelodyNote){0, 1, 56.9, 0.2, .vibrato = 0.5}, 1, &count, rig_silence);
  for (MidiMode mode = MIDI_MODE_NOTES; mode <= MIDI_MODE_MPE; ++mode) {
    open_chain();
    hosted_set(chain.plugin, PORT_MIDI_MODE, (float)mode);
    play(samples, 24000, 2400);
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (size_t done = 24000; done < 40000; done += 200) {
      play(&samples[done], 200, 200);
      lowest = fmin(lowest, synth_pitch(&chain.synth, 57));
      highest = fmax(highest, synth_pitch(&chain.synth, 57));
    }
    assert_near(lowest, mode == MIDI_MODE_NOTES ? 57 : 56.4, 0.05);
    assert_near(highest, mode == MIDI_MODE_NOTES ? 57 : 57.4, 0.05);
    hosted_free(chain.plugin);
  }
}

TEST(a_render_in_long_blocks_keeps_the_timing) {
  size_t count = 0;
  const float* const samples =
      melody_of(&(MelodyNote){0.1, 0.3, 64, .amplitude = 0.2}, 1, &count, rig_silence);
  int64_t pressed_at[2];
  for (int i = 0; i < 2; ++i) {
    open_chain();
    play(samples, count, i ? LONGEST_BLOCK : 64);
    pressed_at[i] = chain.pressed_at;
    hosted_free(chain.plugin);
  }
  assert_near((double)pressed_at[1], (double)pressed_at[0], 0.003 * RIG_RATE);
}

static void meddle(Random* random) {
  static const Port TOGGLES[] = {PORT_ENABLED,    PORT_TRACK_PITCH,  PORT_FREEWHEEL,
                                 PORT_POLYPHONY,  PORT_FAST_NOTES,   PORT_SEND_NOTES,
                                 PORT_SEND_PITCH, PORT_SEND_SPECTRUM};
  const uint32_t choice = random_below(random, 40);
  if (choice < COUNT_OF(TOGGLES)) {
    const uint32_t odds = choice < 3 ? 4 : 2; // The first three are mostly on
    hosted_set(chain.plugin, TOGGLES[choice], random_below(random, odds) ? 1.0F : 0.0F);
  } else if (choice == 10) {
    hosted_set(chain.plugin, PORT_MIDI_MODE, (float)random_below(random, 3));
  } else if (choice == 11) {
    hosted_set(chain.plugin, PORT_MIDI_CHANNEL, (float)(1 + random_below(random, 16)));
  } else if (choice == 12) {
    hosted_restart(chain.plugin);
  }
}

/// Live blocks come far faster than real time, so analysis drops audio. For long stretches the
/// buffer has room for no event or for one. The synth fails the test if a key goes down or up
/// twice.
TEST(no_note_sticks_whatever_the_host_does) {
  MelodyNote notes[12];
  for (size_t i = 0; i < COUNT_OF(notes); ++i) {
    notes[i] =
        (MelodyNote){0.25 * (double)i, 0.25, 50 + (double)(i * 5 % 12), 0.2, 3, .vibrato = 0.3};
  }
  size_t count = 0;
  const float* const samples = melody_of(notes, COUNT_OF(notes), &count, rig_silence);
  const float* const silence = rig_silence(LONGEST_BLOCK);
  int presses = 0;
  for (uint64_t seed = 1; seed <= 6; ++seed) {
    Random random = {seed};
    open_chain();
    uint32_t room_bytes = NOTIFY_BYTES;
    for (size_t step = 0, at = 0; step < 400; ++step) {
      meddle(&random);
      static const uint32_t ROOMS[] = {8, 40, 200, NOTIFY_BYTES};
      room_bytes =
          random_below(&random, seed % 2 ? 10 : 150) ? room_bytes : ROOMS[random_below(&random, 4)];
      const uint32_t length = random_below(&random, 4096);
      at = at + length > count ? 0 : at;
      run(&samples[at], length, room_bytes);
      at += length;
    }
    hosted_set(chain.plugin, PORT_FREEWHEEL, 1);
    for (int i = 0; i < 4; ++i) {
      run(silence, LONGEST_BLOCK, NOTIFY_BYTES);
    }
    assert_int_equal(chain.synth.sounding, 0);
    presses += chain.synth.presses;
    hosted_free(chain.plugin);
  }
  assert_true(presses > 50);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_CPU(the_synth_follows_a_vibrato_in_each_mode_that_bends),
      ON_CPU(a_render_in_long_blocks_keeps_the_timing),
      ON_CPU(no_note_sticks_whatever_the_host_does),
  };
  return cmocka_run_group_tests(tests, rig_open, rig_close);
}
