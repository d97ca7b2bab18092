// The hopscope command against aubio and SoX, by the CPU time of each whole process.
#include "tests/bench/measure.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 5 };

#define COMMAND(...) side_of(time_command, (const char*[]){__VA_ARGS__, NULL})

static double seconds_of(struct timeval time) {
  return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

static double time_command(void* context) {
  char* const* const words = context;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "output", O_WRONLY | O_CREAT | O_TRUNC,
                                   0600);
  pid_t child = 0;
  int status = 0;
  struct rusage usage;
  if (posix_spawnp(&child, words[0], &actions, NULL, words, environ) ||
      wait4(child, &status, 0, &usage) != child || status) {
    give_up("%s failed", words[0]);
  }
  posix_spawn_file_actions_destroy(&actions);
  return seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
}

int main(int argc, char** argv) {
  if (argc != 2 || chdir(argv[1])) {
    give_up("takes a folder that holds 1.wav and 10.wav, of so many minutes at 48 kHz");
  }
  pin_to_cores(1);
  const char* const hopscope = BUILD_DIR "/hopscope";
  Side sides[] = {
      COMMAND(hopscope, "--csv", "out.csv", "10.wav"),
      COMMAND("aubiopitch", "-p", "yinfast", "-B", "4096", "-H", "240", "-i", "10.wav"),
      COMMAND(hopscope, "--png", "out.png", "--no-pitch", "10.wav"),
      COMMAND("sox", "10.wav", "-n", "spectrogram", "-x", "1600", "-y", "1025", "-o", "out.png"),
      COMMAND(hopscope, "--csv", "out.csv", "1.wav"),
  };
  interleave(sides, 5, ROUNDS);
  print_table_head("the command, on 10 minutes");
  print_ratio("`--csv`", sides[0].median, "`aubiopitch -p yinfast -B 4096 -H 240`", sides[1].median,
              (Target){1, 0.4});
  print_ratio("`--png --no-pitch`", sides[2].median, "`sox -n spectrogram -x 1600 -y 1025`",
              sides[3].median, (Target){2, 0.8});
  print_ratio("`--csv`, for each minute", sides[0].median / 10, "a file of 1 minute",
              sides[4].median, (Target){1.25, 0});
  return exit_status();
}
