#include "tests/ui/band.h"

#include "plugin/protocol/notes.h"

static const double BEAT_SECONDS = 0.5;
static const double BAR_SECONDS = 2;

/// Rises and falls within 10 ms at the ends of each period.
static double gate(double seconds, double period_seconds) {
  const double within = fmod(seconds, period_seconds);
  return fmin(1, fmin(within, period_seconds - within) / 0.01);
}

static double advance(Player* player, double hz) {
  player->turns = fmod(player->turns + hz / BAND_RATE, 1);
  return 2 * M_PI * player->turns;
}

/// Harmonics, each `ratio` times as strong as the one below.
static double buzz(double phase, double ratio) {
  return sin(phase) / (1 - 2 * ratio * cos(phase) + ratio * ratio);
}

static double kick(Player* player, double seconds) {
  const double age = fmod(seconds, BEAT_SECONDS);
  const double phase = advance(player, 56 + 60 * exp(-age / 0.015));
  return 0.2 * gate(seconds, BEAT_SECONDS) * exp(-age / 0.09) * sin(phase);
}

static double bass(Player* player, double seconds) {
  static const double NOTES[] = {34, 34, 34, 37};
  const double phase = advance(player, hz_of_note(NOTES[(int)(seconds / 2) % 4], 440));
  return 0.3 * gate(seconds, BAR_SECONDS) * buzz(phase, 0.35);
}

static double snare(Player* player, double seconds) {
  const double age = fmod(seconds + BEAT_SECONDS, 2 * BEAT_SECONDS);
  player->low_passed += 0.2 * (random_normal(&player->random) - player->low_passed);
  return 0.25 * exp(-age / 0.06) * (player->low_passed + 0.6 * sin(2 * M_PI * 190 * age));
}

static double hat(Player* player, double seconds) {
  const double noise = random_normal(&player->random);
  player->low_passed += 0.7 * (noise - player->low_passed);
  return 0.15 * exp(-fmod(seconds, BEAT_SECONDS / 2) / 0.02) * (noise - player->low_passed);
}

static double keys(Player* player, double seconds) {
  static const double CHORDS[][3] = {{58, 61, 65}, {58, 63, 66}, {58, 61, 65}, {61, 65, 68}};
  (void)player;
  double sum = 0;
  for (int i = 0; i < 3; ++i) {
    sum += buzz(2 * M_PI * hz_of_note(CHORDS[(int)(seconds / 2) % 4][i], 440) * seconds, 0.5);
  }
  return 0.05 * gate(seconds, BAR_SECONDS) * exp(-fmod(seconds, BAR_SECONDS) / 1.5) * sum;
}

static double voice(Player* player, double seconds) {
  static const double NOTES[] = {70, 73, 75, 77};
  const double note =
      NOTES[(int)(seconds / BEAT_SECONDS) % 4] + 0.4 * sin(2 * M_PI * 5.5 * seconds);
  const double phase = advance(player, hz_of_note(note, 440));
  return (int)(seconds / BAR_SECONDS) % 2 ? 0.07 * gate(seconds, BEAT_SECONDS) * buzz(phase, 0.65)
                                          : 0;
}

void player_add(Player* player, float* samples, size_t count, double gain) {
  static double (*const PLAY[BAND_SIZE])(Player*, double) = {kick, bass, snare, hat, keys, voice};
  for (size_t i = 0; i < count; ++i) {
    samples[i] +=
        (float)(gain * PLAY[player->instrument](player, (double)player->position++ / BAND_RATE));
  }
}
