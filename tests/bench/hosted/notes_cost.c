// What the notes of one voice add to the pitch tracker's CPU time.
#include "cli/hosted.h"
#include "tests/bench/hosted/player.h"
#include "tests/bench/measure.h"
#include "tests/support/signals.h"

#include <math.h>
#include <stdlib.h>

/// Four plucks a second, since each attack costs more than a held note.
enum { PLUCK = PLAYER_RATE / 4, PLUCKS = 8, ROUNDS = 301 };

typedef struct {
  Hosted* plugin;
  float* plucks;
  bool has_pitch, has_notes;
} Setup;

static double time_render(void* context) {
  const Setup* const setup = context;
  hosted_set(setup->plugin, PORT_TRACK_PITCH, setup->has_pitch);
  hosted_set(setup->plugin, PORT_SEND_NOTES, setup->has_notes);
  const double start = process_seconds();
  for (float* pluck = setup->plucks; pluck < &setup->plucks[PLUCKS * PLUCK]; pluck += PLUCK) {
    hosted_run(setup->plugin, &(HostedBlock){{pluck}, {pluck}, PLUCK});
  }
  return (process_seconds() - start) * PLAYER_RATE / (PLUCKS * PLUCK);
}

int main(void) {
  pin_to_cores(1);
  float* const plucks = signal_new(PLUCKS * PLUCK);
  for (int i = 0; i < PLUCKS; ++i) {
    signal_add_harmonics(&plucks[i * PLUCK], PLUCK, 110 * exp2(i * 7 % 24 / 12.0) / PLAYER_RATE,
                         0.2, 1, 8);
  }
  for (int i = 0; i < PLUCKS * PLUCK; ++i) {
    plucks[i] *= expf(-1.5F * (float)(i % PLUCK) / PLUCK);
  }
  Host* const host = player_host_new();
  Hosted* const plugin = hosted_new(host, &(HostedOptions){1, PLAYER_RATE, .notify_bytes = 65536});
  hosted_set(plugin, PORT_BACKEND, BACKEND_CPU);
  hosted_set(plugin, PORT_FREEWHEEL, 1);
  Side sides[] = {side_of(time_render, &(Setup){plugin, plucks, false, false}),
                  side_of(time_render, &(Setup){plugin, plucks, true, false}),
                  side_of(time_render, &(Setup){plugin, plucks, true, true})};
  interleave(sides, 3, ROUNDS);
  print_table_head("one voice, for 1 s of audio");
  print_ratio("what `send_notes` adds", sides[2].median - sides[1].median, "the pitch tracker",
              sides[1].median - sides[0].median, (Target){0.2, 0});
  hosted_free(plugin);
  host_free(host);
  free(plucks);
  return exit_status();
}
