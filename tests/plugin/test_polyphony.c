// Several voices and their chords, through the built plugin. The signals are made here, and are
// none that the network was trained on.
#include "plugin/protocol/messages.h"
#include "tests/plugin/rig.h"
#include "tests/support/random.h"

#include <stdio.h>
#include <string.h>

enum { MOST = 128, LOW_RATE = 16000 };

/// Keys end at the first 0.
typedef struct {
  double start;
  double seconds;
  double keys[6];
} Strike;

typedef struct {
  size_t note_count;
  NoteMessage notes[MOST]; ///< As they ended, in the order that they began
  size_t chord_count;
  int64_t chord_positions[MOST];
  char chords[MOST * 8]; ///< With a space after each
} Heard;

static Rig* listener(RigOptions options) {
  Rig* const rig = rig_new(options);
  rig_set(rig, PORT_TRACK_PITCH, 0);
  rig_set(rig, PORT_POLYPHONY, 1);
  rig_set(rig, PORT_SEND_NOTES, 1);
  return rig;
}

/// A string that is plucked a sixth of the way along.
static void pluck(float* samples, double rate, Strike strike, double amplitude) {
  const size_t count = (size_t)(strike.seconds * rate);
  float* const first = &samples[(size_t)(strike.start * rate)];
  for (const double* key = strike.keys; key < &strike.keys[6] && *key > 0; ++key) {
    const double turn = 2 * M_PI * 440 * exp2((*key - 69) / 12) / rate;
    for (int h = 1; h <= 10 && h * turn < 0.9 * M_PI; ++h) {
      const double kept = exp(-(1.5 + 0.3 * h) / rate);
      const double factor = 2 * kept * cos(h * turn);
      double before = 0;
      double now = amplitude * sin(h * M_PI / 6.3) / pow(h, 1.4) * sin(h * turn);
      for (size_t i = 0; i < count; ++i) {
        const double left = (double)(count - i) / (0.01 * rate);
        first[i] += (float)(left < 1 ? left * now : now);
        const double next = factor * now - kept * kept * before;
        before = now;
        now = next;
      }
    }
  }
}

static float* played(const Strike* strikes, size_t count, double rate, size_t length) {
  float* const samples = rig_silence(length);
  for (size_t i = 0; i < count; ++i) {
    pluck(samples, rate, strikes[i], 0.1);
  }
  return samples;
}

static void add_note(Heard* heard, const NoteMessage* note) {
  size_t i = 0;
  while (i < heard->note_count && heard->notes[i].id != note->id) {
    ++i;
  }
  assert_in_range(note->velocity, 1, 127);
  if (note->end == MESSAGE_ABSENT) {
    assert_true(i == heard->note_count++ && i < MOST);
  } else {
    assert_true(i < heard->note_count && heard->notes[i].end == MESSAGE_ABSENT);
    assert_true(note->position == heard->notes[i].position && note->end > note->position);
    assert_near(roundf(note->note), roundf(heard->notes[i].note), 0);
  }
  heard->notes[i] = *note;
}

static void add_chord(Heard* heard, const ChordMessage* chord) {
  assert_true(!heard->chord_count ||
              chord->position >= heard->chord_positions[heard->chord_count - 1]);
  heard->chord_positions[heard->chord_count++] = chord->position;
  const size_t used = strlen(heard->chords);
  snprintf(&heard->chords[used], sizeof heard->chords - used, "%s ", chord->name);
}

/// Also asserts that the messages are well formed and in order.
static Heard heard_by(const Rig* rig) {
  Heard heard = {0};
  for (size_t i = 0; i < rig->message_count; ++i) {
    Message message;
    assert_true(message_decode(&rig->messages[i], &message));
    if (message.type == MESSAGE_NOTE) {
      add_note(&heard, &message.note);
    } else if (message.type == MESSAGE_CHORD) {
      add_chord(&heard, &message.chord);
    }
  }
  return heard;
}

static Heard hear(Rig* rig, const float* left, const float* right, size_t length) {
  rig_play(rig, left, right, length);
  return heard_by(rig);
}

static const NoteMessage* find_note(const Heard* heard, double key, double position, double rate) {
  for (const NoteMessage* note = heard->notes; note < &heard->notes[heard->note_count]; ++note) {
    if (fabs(note->note - key) < 0.2 && fabs((double)note->position - position) < 0.03 * rate) {
      return note;
    }
  }
  fail_msg("There is no note %.2f at %.2f s", key, position / rate);
  return heard->notes;
}

/// Asserts that every note was heard, and returns how many others were.
static size_t false_notes(const Heard* heard, const Strike* strikes, size_t count, double rate) {
  size_t total = 0;
  for (const Strike* strike = strikes; strike < &strikes[count]; ++strike) {
    for (size_t i = 0; i < 6 && strike->keys[i] > 0; ++i, ++total) {
      const NoteMessage* const note = find_note(heard, strike->keys[i], strike->start * rate, rate);
      assert_near((double)note->end / rate, strike->start + strike->seconds, 0.06);
    }
  }
  return heard->note_count - total;
}

static void assert_notes(const Heard* heard, const Strike* strikes, size_t count, double rate) {
  assert_int_equal(false_notes(heard, strikes, count, rate), 0);
}

static const Strike CADENCE[] = {{0.1, 0.6, {50, 57, 65}}, {0.7, 0.6, {48, 58, 64, 67}}};
#define CADENCE_SECONDS 1.6

static Heard hear_cadence(Rig* rig, double rate) {
  const size_t length = (size_t)(CADENCE_SECONDS * rate);
  return hear(rig, played(CADENCE, COUNT_OF(CADENCE), rate, length), NULL, length);
}

TEST(chords_give_their_notes_and_names) {
  const Heard heard = hear_cadence(listener((RigOptions){0}), RIG_RATE);
  assert_notes(&heard, CADENCE, COUNT_OF(CADENCE), RIG_RATE);
  assert_string_equal(heard.chords, "D:min C:7 ");
  assert_near((double)heard.chord_positions[0] / RIG_RATE, 0.1, 0.05);
  assert_near((double)heard.chord_positions[1] / RIG_RATE, 0.7, 0.1);
}

TEST(other_rates_give_those_notes) {
  static const double rates[] = {8000, 11025, 44100, 768000};
  for (size_t i = 0; i < COUNT_OF(rates); ++i) {
    const Heard heard = hear_cadence(listener((RigOptions){.sample_rate = rates[i]}), rates[i]);
    assert_notes(&heard, CADENCE, COUNT_OF(CADENCE), rates[i]);
  }
}

/// Only the first 1.5 kHz are left to tell a harmonic from a note.
TEST(the_lowest_rate_gives_them_with_at_most_one_false_note) {
  const Heard heard = hear_cadence(listener((RigOptions){.sample_rate = 4000}), 4000);
  assert_in_range(false_notes(&heard, CADENCE, COUNT_OF(CADENCE), 4000), 0, 1);
}

TEST(block_sizes_change_nothing) {
  const Heard expected = hear_cadence(listener((RigOptions){.sample_rate = 22050}), 22050);
  static const uint32_t lengths[] = {37, 441, 35000};
  for (size_t i = 0; i < COUNT_OF(lengths); ++i) {
    Rig* const rig = listener((RigOptions){.sample_rate = 22050});
    rig->block_length = lengths[i];
    const Heard got = hear_cadence(rig, 22050);
    assert_int_equal(got.note_count, expected.note_count);
    for (size_t n = 0; n < got.note_count; ++n) {
      assert_int_equal(got.notes[n].position, expected.notes[n].position);
      assert_int_equal(got.notes[n].end, expected.notes[n].end);
      assert_near(got.notes[n].note, expected.notes[n].note, 0);
    }
    assert_memory_equal(got.chord_positions, expected.chord_positions, sizeof got.chord_positions);
  }
}

TEST(notes_are_known_within_150_ms_wherever_they_fall_between_frames) {
  for (int ms = 0; ms < 20; ms += 4) {
    const Strike strike = {0.1 + ms / 1000.0, 0.3, {43, 59, 74}};
    const size_t length = (size_t)((strike.start + 0.15) * LOW_RATE);
    Rig* const rig = listener((RigOptions){.sample_rate = LOW_RATE});
    const Heard heard = hear(rig, played(&strike, 1, LOW_RATE, LOW_RATE), NULL, length);
    assert_int_equal(heard.note_count, 3);
  }
}

TEST(a_repeated_note_is_several_while_the_one_under_it_holds) {
  static const Strike strikes[] = {
      {0.1, 1, {48}}, {0.3, 0.25, {66}}, {0.55, 0.25, {66}}, {0.8, 0.25, {66}}};
  Rig* const rig = listener((RigOptions){.sample_rate = LOW_RATE});
  const Heard heard = hear(rig, played(strikes, 4, LOW_RATE, 24000), NULL, 24000);
  assert_notes(&heard, strikes, 4, LOW_RATE);
}

TEST(velocity_follows_each_notes_level_and_the_gate_ends_it) {
  float* const samples = rig_silence(2 * LOW_RATE);
  pluck(samples, LOW_RATE, (Strike){0.1, 0.3, {55}}, 0.4);
  pluck(samples, LOW_RATE, (Strike){0.1, 0.3, {64}}, 0.1);
  pluck(samples, LOW_RATE, (Strike){1, 0.3, {60}}, 0.003);
  Rig* const rig = listener((RigOptions){.sample_rate = LOW_RATE});
  rig_set(rig, PORT_GATE, -45);
  const Heard heard = hear(rig, samples, NULL, 2 * LOW_RATE);
  assert_int_equal(heard.note_count, 2);
  // Synths play velocity v at 40·log10(v/127) dB.
  assert_near((double)find_note(&heard, 55, 1600, LOW_RATE)->velocity /
                  find_note(&heard, 64, 1600, LOW_RATE)->velocity,
              2, 0.3);
}

TEST(notes_follow_the_tuning_and_keep_to_the_range) {
  const double flat = 12 * log2(400.0 / 440);
  const Strike strike = {0.1, 0.4, {45 + flat, 60 + flat, 64.2 + flat}};
  Rig* const rig = listener((RigOptions){.sample_rate = LOW_RATE});
  rig_set(rig, PORT_TUNING, 400);
  rig_set(rig, PORT_PITCH_MIN, 150);
  const Heard heard = hear(rig, played(&strike, 1, LOW_RATE, LOW_RATE), NULL, LOW_RATE);
  assert_notes(&heard, &(Strike){0.1, 0.4, {60, 64.2}}, 1, LOW_RATE);
}

TEST(both_channels_are_heard_and_nothing_cancels) {
  float* const left = played(&(Strike){0.1, 0.4, {52, 62}}, 1, LOW_RATE, LOW_RATE);
  float* const right = played(&(Strike){0.1, 0.4, {68}}, 1, LOW_RATE, LOW_RATE);
  pluck(right, LOW_RATE, (Strike){0.1, 0.4, {52}}, -0.1);
  Rig* const rig = listener((RigOptions){.stereo = true, .sample_rate = LOW_RATE});
  const Heard heard = hear(rig, left, right, LOW_RATE);
  assert_notes(&heard, &(Strike){0.1, 0.4, {52, 62, 68}}, 1, LOW_RATE);
}

static void assert_nothing_is_heard(const float* samples, size_t length) {
  const Heard heard = hear(listener((RigOptions){.sample_rate = LOW_RATE}), samples, NULL, length);
  assert_int_equal(heard.note_count, 0);
  assert_string_equal(heard.chords, "");
}

TEST(silence_noise_hum_and_drums_give_nothing) {
  enum { LENGTH = 2 * LOW_RATE, BEAT = LOW_RATE / 4 };
  const float* const white = rig_noise(LENGTH, 0.2, 1);
  float* const rumble = rig_silence(LENGTH);
  float* const hum = rig_silence(LENGTH);
  float* const drums = rig_silence(LENGTH);
  for (size_t i = 1; i < LENGTH; ++i) {
    rumble[i] = 0.99F * (rumble[i - 1] + 0.1F * white[i]) + 0.002F;
    hum[i] = 0.005F * (float)(fmod((double)i * 60 / LOW_RATE, 1) - 0.5);
    const double t = (double)(i % BEAT) / LOW_RATE;
    const double kick = sin(2 * M_PI * (55 * t + 3 * (1 - exp(-t / 0.03)))) * exp(-t / 0.07);
    const double snare = (2 * white[i] + 0.4 * sin(2 * M_PI * 185 * t)) * exp(-t / 0.04);
    drums[i] = 0.6F * (float)(i / BEAT % 2 ? snare : kick);
  }
  const float* const signals[] = {rig_silence(LENGTH), white, rumble, hum, drums};
  for (size_t i = 0; i < COUNT_OF(signals); ++i) {
    assert_nothing_is_heard(signals[i], LENGTH);
  }
}

TEST(notes_and_chord_end_when_it_is_switched_off_or_bypassed) {
  static const Port switches[] = {PORT_POLYPHONY, PORT_ENABLED};
  const float* const samples = played(&(Strike){0, 1, {53, 57, 60}}, 1, LOW_RATE, LOW_RATE);
  for (size_t i = 0; i < COUNT_OF(switches); ++i) {
    Rig* const rig = listener((RigOptions){.sample_rate = LOW_RATE});
    rig_play(rig, samples, NULL, LOW_RATE / 2);
    rig_set(rig, switches[i], 0);
    const Heard heard = hear(rig, &samples[LOW_RATE / 2], NULL, LOW_RATE / 2);
    assert_notes(&heard, &(Strike){0, 0.5, {53, 57, 60}}, 1, LOW_RATE);
    assert_string_equal(heard.chords, "F:maj N ");
  }
}

TEST(nine_in_ten_notes_of_random_chords_are_found_and_all_end) {
  enum { CHORDS = 16, LENGTH = (CHORDS + 1) * LOW_RATE * 2 / 5 };
  Random random = {7};
  Strike strikes[CHORDS];
  for (int i = 0; i < CHORDS; ++i) {
    strikes[i] = (Strike){0.4 * i, 0.35, {40 + random_below(&random, 24)}};
    for (int voice = 1; voice < 4; ++voice) {
      strikes[i].keys[voice] = strikes[i].keys[voice - 1] + 3 + random_below(&random, 6);
    }
  }
  Rig* const rig = listener((RigOptions){.sample_rate = LOW_RATE});
  const Heard heard = hear(rig, played(strikes, CHORDS, LOW_RATE, LENGTH), NULL, LENGTH);
  double right = 0;
  for (const NoteMessage* note = heard.notes; note < &heard.notes[heard.note_count]; ++note) {
    assert_true(note->end != MESSAGE_ABSENT);
    const double seconds = (double)note->position / LOW_RATE;
    const Strike* const strike = &strikes[lround(seconds / 0.4) % CHORDS];
    for (int voice = 0; voice < 4; ++voice) {
      right += fabs(note->note - strike->keys[voice]) < 0.5 && fabs(seconds - strike->start) < 0.05;
    }
  }
  assert_at_most(0.9 * fmax(4 * CHORDS, (double)heard.note_count), right);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_BOTH_BACKENDS(chords_give_their_notes_and_names),
      ON_CPU(other_rates_give_those_notes),
      ON_CPU(the_lowest_rate_gives_them_with_at_most_one_false_note),
      ON_CPU(block_sizes_change_nothing),
      ON_CPU(notes_are_known_within_150_ms_wherever_they_fall_between_frames),
      ON_CPU(a_repeated_note_is_several_while_the_one_under_it_holds),
      ON_CPU(velocity_follows_each_notes_level_and_the_gate_ends_it),
      ON_CPU(notes_follow_the_tuning_and_keep_to_the_range),
      ON_CPU(both_channels_are_heard_and_nothing_cancels),
      ON_CPU(silence_noise_hum_and_drums_give_nothing),
      ON_CPU(notes_and_chord_end_when_it_is_switched_off_or_bypassed),
      ON_CPU(nine_in_ten_notes_of_random_chords_are_found_and_all_end),
  };
  return cmocka_run_group_tests(tests, rig_open, rig_close);
}
