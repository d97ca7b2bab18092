#include "cli/input/ffmpeg.h"

#include "cli/report.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROTOCOLS "file,subfile"
/// Thirty years, which ffmpeg can still count in microseconds.
#define LONGEST_SECONDS 1e9

/// Of 100. At this or less, ffmpeg itself calls its guess of a format doubtful.
enum { DOUBTFUL_SCORE = 25 };

/// With the prefix, no name is taken for an option, a protocol or a URL.
static char* url_of(FfmpegInput input) {
  const char* const path = input.path ? input.path : "/dev/stdin";
  return input.end ? formatted("subfile,,start,%" PRId64 ",end,%" PRId64 ",,:file:%s", input.start,
                               input.end, path)
                   : formatted("file:%s", path);
}

/// Returns a pipe from the program's standard output, or -1 with errno set.
static int spawn(Ffmpeg* child, const char* const arguments[], int input) {
  int output[2];
  child->messages = memfd_create("messages", MFD_CLOEXEC);
  if (child->messages < 0 || pipe2(output, O_CLOEXEC) != 0) {
    return -1;
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, child->messages, STDERR_FILENO);
  // In a group of its own it gets no Ctrl-C, which is ours to act on. It ends when its pipe closes.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&child->process, arguments[0], &actions, &attributes,
                                 (char* const*)arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(output[1]);
  if (error) {
    close(output[0]);
    close(child->messages);
    child->process = 0;
    errno = error;
    return -1;
  }
  return output[0];
}

int ffmpeg_start(Ffmpeg* ffmpeg, FfmpegInput input, double start_seconds, double seconds) {
  char* const url = url_of(input);
  char* const start = formatted("%.6f", start_seconds);
  char* const length = formatted("%.6f", fmin(seconds, LONGEST_SECONDS));
  // A seek to 0 would lose samples, so a neutral option takes its place. Without -drc_scale, AC-3
  // is compressed as for a television.
  // clang-format off
  const char* const arguments[] = {
      "ffmpeg", "-nostdin", "-v", "error", "-protocol_whitelist", PROTOCOLS, "-drc_scale", "0",
      start_seconds > 0 ? "-ss" : "-itsoffset", start, "-i", url, "-t", length,
      "-map", "0:a:0", "-map_metadata", "-1", "-c:a", "pcm_f32le", "-f", "wav", "pipe:1", NULL};
  // clang-format on
  const int output = spawn(ffmpeg, arguments, input.descriptor);
  free(length);
  free(start);
  free(url);
  return output;
}

/// The first line of `messages`, less the part or the file that ffmpeg puts before it.
static const char* first_complaint(char* messages) {
  if (strstr(messages, "matches no streams")) {
    return "it holds no audio";
  }
  if ((strncmp(messages, "file:", 5) == 0 || strncmp(messages, "subfile,", 8) == 0) &&
      strstr(messages, ": ")) {
    messages = strstr(messages, ": ") + 2;
  } else if (messages[0] == '[' && strstr(messages, "] ")) {
    messages = strstr(messages, "] ") + 2;
  }
  messages[strcspn(messages, "\n")] = '\0';
  return messages;
}

bool ffmpeg_finish(Ffmpeg* ffmpeg, char* complaint, size_t size) {
  int status = 0;
  waitpid(ffmpeg->process, &status, 0);
  ffmpeg->process = 0;
  char messages[8192];
  const ssize_t length = pread(ffmpeg->messages, messages, sizeof messages - 1, 0);
  close(ffmpeg->messages);
  messages[length > 0 ? length : 0] = '\0';
  snprintf(complaint, size, "%s",
           WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : first_complaint(messages));
  return status == 0;
}

static void take_stream_entry(AudioFormat* format, Probe* probe, const char* key,
                              const char* value) {
  if (strcmp(key, "codec_name") == 0) {
    snprintf(format->encoding, sizeof format->encoding, "%s", value);
  } else if (strcmp(key, "start_time") == 0) {
    probe->lead_seconds = strtod(value, NULL);
  } else if (strcmp(key, "bits_per_raw_sample") == 0 || strncmp(format->encoding, "pcm_", 4) == 0) {
    const unsigned bits = (unsigned)strtoul(value, NULL, 10);
    format->stored_bits = bits ? bits : format->stored_bits;
  }
}

static void take_format_entry(AudioFormat* format, Probe* probe, const char* key,
                              const char* value) {
  if (strcmp(key, "probe_score") == 0) {
    probe->is_sure = strtol(value, NULL, 10) > DOUBTFUL_SCORE;
  } else if (strcmp(key, "format_long_name") == 0) {
    snprintf(format->container, sizeof format->container, "%s", value);
  } else if (strcmp(key, "start_time") == 0) {
    probe->lead_seconds = fmax(probe->lead_seconds - strtod(value, NULL), 0);
  } else if (strcmp(key, "duration") == 0) {
    format->stated_seconds = strtod(value, NULL);
  }
}

Probe ffmpeg_describe(FfmpegInput input, AudioFormat* format) {
  static const char entries[] = "stream=codec_name,bits_per_sample,bits_per_raw_sample,start_time:"
                                "format=format_long_name,start_time,duration,probe_score";
  Probe probe = {0};
  char* const url = url_of(input);
  // clang-format off
  const char* const arguments[] = {
      "ffprobe", "-v", "quiet", "-protocol_whitelist", PROTOCOLS, "-select_streams", "a",
      "-show_entries", entries, "-of", "default", url, NULL};
  // clang-format on
  Ffmpeg ffprobe;
  const int output = spawn(&ffprobe, arguments, input.descriptor);
  free(url);
  if (output < 0) {
    return probe;
  }
  FILE* const stream = or_exit(fdopen(output, "r"));
  char line[256];
  bool is_in_program = false; // Which lists its streams again
  bool is_in_format = false;
  while (fgets(line, sizeof line, stream)) {
    line[strcspn(line, "\n")] = '\0';
    char* value = line;
    const char* const key = strsep(&value, "=");
    if (strstr(key, "PROGRAM]")) {
      is_in_program = !is_in_program;
    } else if (!value && !is_in_program) {
      probe.track_count += strcmp(key, "[STREAM]") == 0;
      is_in_format = strcmp(key, "[FORMAT]") == 0;
    } else if (value && is_in_format) {
      take_format_entry(format, &probe, key, value);
    } else if (value && probe.track_count == 1) {
      take_stream_entry(format, &probe, key, value);
    }
  }
  fclose(stream);
  ffmpeg_finish(&ffprobe, line, sizeof line);
  return probe;
}
