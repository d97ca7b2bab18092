// For scripts/soak: plays a stereo glide for a long time, with a window open and all messages on.
#include "cli/frame_joiner.h"
#include "cli/hosted.h"
#include "tests/support/draft.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { RATE = 48000, BLOCK = 1024, FFT_SIZE = 4096, HOP = 512 };
/// A leak of one byte a frame shows in the allocated total within an hour. Resident memory also
/// holds lavapipe's upload buffers of 1 MB, of which it has touched more at one time than another.
enum { MOST_ALLOCATED_GROWTH_KB = 256, MOST_RESIDENT_GROWTH_KB = 1024, DRIVER_BUFFERS_KB = 3072 };
#define MINUTE (60 * (int64_t)RATE)

typedef struct {
  Host* host;
  Hosted* hosted;
  FrameJoiner* joiner;
  int64_t position;
  double phase;
  int64_t frames[2]; ///< Spectra and autocorrelations that came in order
} Soak;

static long allocated_kb(void) {
  const struct mallinfo2 heap = mallinfo2();
  return (long)((heap.uordblks + heap.hblkhd) / 1024);
}

static long resident_kb(void) {
  malloc_trim(0);
  FILE* const status = fopen("/proc/self/status", "r");
  char line[256] = "";
  while (fgets(line, sizeof line, status) && strncmp(line, "VmRSS:", 6) != 0) {
  }
  fclose(status);
  return strtol(&line[6], NULL, 10);
}

static void play_block(Soak* soak) {
  float audio[MAX_CHANNELS][BLOCK];
  const double seconds = (double)soak->position / RATE;
  const double level = fmod(seconds, 7) < 6 ? 0.5 : 0;
  const double step = 2 * M_PI * 220 * exp2(2 * sin(seconds)) / RATE;
  for (int i = 0; i < BLOCK; ++i) {
    soak->phase = fmod(soak->phase + step, 2 * M_PI);
    audio[0][i] = (float)(level * sin(soak->phase));
    audio[1][i] = (float)(level * sin(2 * soak->phase));
  }
  const Uris* const uris = host_uris(soak->host);
  if (soak->position / BLOCK % 20 == 0) {
    Draft draft;
    draft_begin(&draft, host_urid_map(soak->host), uris->hs_Subscribe);
    draft_int(&draft, uris->hs_client, 1);
    hosted_send(soak->hosted, &draft.atom);
  }
  hosted_run(soak->hosted, &(HostedBlock){{audio[0], audio[1]}, {audio[0], audio[1]}, BLOCK});
  soak->position += BLOCK;
  JoinedFrame frame;
  for (MessageReader message; hosted_next_message(soak->hosted, &message);) {
    if (frame_joiner_add(soak->joiner, &message, &frame)) {
      int64_t* const count = &soak->frames[frame.type == uris->hs_Autocorrelation];
      *count += frame.position == *count * HOP;
    }
  }
}

static void play_until(Soak* soak, int64_t end) {
  struct timespec due;
  clock_gettime(CLOCK_MONOTONIC, &due);
  while (soak->position < end) {
    play_block(soak);
    if (hosted_get(soak->hosted, PORT_FREEWHEEL) == 0) {
      const long ns = due.tv_nsec + 1000000000L * BLOCK / RATE;
      due = (struct timespec){due.tv_sec + ns / 1000000000, ns % 1000000000};
      clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
    }
  }
}

int main(int argc, char** argv) {
  const long minutes = argc == 4 ? strtol(argv[2], NULL, 10) : 0;
  if (minutes < 2) {
    fprintf(stderr, "Usage: soak cpu|vulkan MINUTES render|live, with 2 minutes or more\n");
    return 2;
  }
  const float backend = strcmp(argv[1], "vulkan") ? BACKEND_CPU : BACKEND_VULKAN;
  Soak soak = {.host = host_new(BUILD_DIR "/lv2/hopscope.lv2", NULL, NULL),
               .joiner = frame_joiner_new()};
  soak.hosted = hosted_new(soak.host, &(HostedOptions){2, RATE, .notify_bytes = 1 << 18});
  hosted_set(soak.hosted, PORT_BACKEND, backend);
  hosted_set(soak.hosted, PORT_FREEWHEEL, strcmp(argv[3], "live") == 0 ? 0 : 1);
  hosted_set(soak.hosted, PORT_SEND_SPECTRUM, SPECTRUM_REASSIGNED);
  hosted_set(soak.hosted, PORT_SEND_AUTOCORRELATION, 1);
  hosted_set(soak.hosted, PORT_SEND_CONSTANT_Q, 1);
  hosted_set(soak.hosted, PORT_SEND_NOTES, 1);
  hosted_set(soak.hosted, PORT_LOUDNESS, 1);

  play_until(&soak, MINUTE);
  const long settled_kb = resident_kb();
  const long settled_allocated_kb = allocated_kb();
  play_until(&soak, minutes * MINUTE);
  hosted_set(soak.hosted, PORT_FREEWHEEL, 1); // To wait for the last frames
  play_block(&soak);

  const long growth_kb = resident_kb() - settled_kb;
  const long allocated_growth_kb = allocated_kb() - settled_allocated_kb;
  const bool grew =
      allocated_growth_kb > MOST_ALLOCATED_GROWTH_KB ||
      growth_kb > MOST_RESIDENT_GROWTH_KB + (backend == BACKEND_VULKAN ? DRIVER_BUFFERS_KB : 0);
  const int64_t due = (soak.position - FFT_SIZE) / HOP + 1;
  const int64_t lost = 2 * due - soak.frames[0] - soak.frames[1];
  const float dropped = hosted_get(soak.hosted, PORT_DROPPED);
  const bool stayed = hosted_get(soak.hosted, PORT_ACTIVE_BACKEND) == backend;
  printf("%s%s, %ld minutes: %ld frames, %ld lost, %.0f dropped; %ld kB after a minute, then %+ld "
         "resident and %+ld allocated\n",
         argv[1], stayed ? "" : " (GIVEN UP)", minutes, (long)due, (long)lost, dropped, settled_kb,
         growth_kb, allocated_growth_kb);
  hosted_free(soak.hosted);
  host_free(soak.host);
  frame_joiner_free(soak.joiner);
  return lost || dropped > 0 || !stayed || grew;
}
