// Many instances in real time on two cores, and how soon a frame comes back.
#include "plugin/protocol/message_reader.h"
#include "tests/bench/hosted/player.h"
#include "tests/bench/measure.h"

#include <lv2/atom/util.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 256, MOST_INSTANCES = 1000, ROUNDS = 3, SHORT_BLOCK = 64, TIMED_BLOCKS = 4000 };

typedef struct {
  Player** players;
  size_t count;
  bool is_muted;
} Crowd;

static double status_number(const char* key) {
  FILE* const status = fopen("/proc/self/status", "r");
  char line[256] = "";
  while (fgets(line, sizeof line, status) && strncmp(line, key, strlen(key)) != 0) {
  }
  fclose(status);
  return strtod(&line[strlen(key)], NULL);
}

static void add_players(const Host* host, Player** players, size_t from, size_t to) {
  for (size_t i = from; i < to; ++i) {
    players[i] = player_new(host, HOPSCOPE_MONO_URI);
    player_set(players[i], "backend", BACKEND_CPU);
  }
}

static void set_messages(Player** players, size_t count, bool are_on) {
  for (size_t i = 0; i < count; ++i) {
    player_set(players[i], "send_spectrum", are_on);
    player_set(players[i], "send_pitch", are_on);
  }
}

/// CPU time in a second, the host's own loop included.
static double time_crowd(void* context) {
  const Crowd* const crowd = context;
  for (size_t i = 0; i < crowd->count; ++i) {
    player_mute(crowd->players[i], crowd->is_muted);
  }
  players_play_live(crowd->players, crowd->count, BLOCK, 0.3);
  const double start = process_seconds();
  players_play_live(crowd->players, crowd->count, BLOCK, 1);
  return process_seconds() - start;
}

static double time_stopped(void* context) {
  (void)context;
  sleep_until(wall_seconds() + 1.2); // The engine slows its timer after a second
  const double start = process_seconds();
  sleep_until(wall_seconds() + 1);
  return process_seconds() - start;
}

static double play_for_losses(Player** players, size_t count, bool with_messages) {
  set_messages(players, count, with_messages);
  time_crowd(&(Crowd){players, count, false});
  players_play_live(players, count, BLOCK, 10);
  double dropped = 0;
  for (size_t i = 0; i < count; ++i) {
    dropped += player_get(players[i], "dropped");
  }
  set_messages(players, count, false);
  return dropped;
}

static void print_crowds(const Host* host) {
  Player* players[MOST_INSTANCES];
  add_players(host, players, 0, 64);
  print_losses("frames dropped by 64 instances that send spectra and pitch",
               play_for_losses(players, 64, true));
  print_figure("their host's memory", status_number("VmRSS:") / 1000, " MB", (Target){200, 0});
  print_figure("its threads", status_number("Threads:"), "", (Target){16, 0});

  Side sides[] = {side_of(time_crowd, &(Crowd){players, 1, false}),
                  side_of(time_crowd, &(Crowd){players, 8, false}),
                  side_of(time_crowd, &(Crowd){players, 64, false}),
                  side_of(time_crowd, &(Crowd){players, 64, true}), side_of(time_stopped, NULL)};
  interleave(sides, 5, ROUNDS);
  const Target in_proportion = {1.25, 0};
  print_ratio("CPU time in 1 s at the defaults, for each of 8", sides[1].median / 8, "one alone",
              sides[0].median, in_proportion);
  print_ratio("for each of 64", sides[2].median / 64, "each of 8", sides[1].median / 8,
              in_proportion);
  print_ratio("for each of 64 with silent input", sides[3].median / 64, "sounding",
              sides[2].median / 64, (Target){0});
  print_ratio("for each of 64 that the host has stopped", sides[4].median / 64, "sounding",
              sides[2].median / 64, (Target){0});

  add_players(host, players, 64, 700);
  print_losses("frames dropped by 700 instances at the defaults",
               play_for_losses(players, 700, false));
  add_players(host, players, 700, MOST_INSTANCES);
  print_figure("and by 1000", play_for_losses(players, MOST_INSTANCES, false), "", (Target){0});
  for (size_t i = 0; i < MOST_INSTANCES; ++i) {
    player_free(players[i]);
  }
}

/// From the run() that is given a frame's last sample to the one that sends its spectrum.
static void print_latency(const Host* host, BackendChoice backend, const char* row) {
  static double given_at[TIMED_BLOCKS];
  static double latencies[TIMED_BLOCKS];
  Player* players[2];
  add_players(host, players, 0, 2);
  set_messages(players, 2, true);
  player_start_backend(players[0], backend); // For the second, which starts at position 0
  player_set(players[1], "backend", (float)backend);
  const Uris* const uris = host_uris(host);
  const int64_t fft_size = (int64_t)player_get(players[1], "fft_size");
  const double start = wall_seconds();
  size_t count = 0;
  for (int block = 0; block < TIMED_BLOCKS; ++block) {
    sleep_until(start + (double)block * SHORT_BLOCK / PLAYER_RATE);
    given_at[block] = wall_seconds();
    player_run(players[1], SHORT_BLOCK);
    LV2_ATOM_SEQUENCE_FOREACH(player_messages(players[1]), event) {
      MessageReader message;
      int64_t position = 0;
      if (message_open(&message, uris, &event->body, lv2_atom_total_size(&event->body)) &&
          message.type == uris->hs_Spectrum &&
          message_long(&message, uris->hs_position, &position)) {
        latencies[count++] = wall_seconds() - given_at[(position + fft_size - 1) / SHORT_BLOCK];
      }
    }
  }
  print_figure(row, 1000 * quantile(latencies, count, 0.99), " ms", (Target){22, 10});
  player_free(players[1]);
  player_free(players[0]);
}

int main(void) {
  pin_to_cores(2);
  Host* const host = player_host_new();
  print_table_head("live on two cores");
  print_crowds(host);
  print_latency(host, BACKEND_CPU, "last sample of a frame to its message, 99th percentile");
  print_latency(host, BACKEND_VULKAN, "the same on Vulkan");
  host_free(host);
  return exit_status();
}
