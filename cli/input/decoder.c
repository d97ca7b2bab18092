#include "cli/input/decoder.h"

#include "cli/input/ffmpeg.h"
#include "cli/input/sound_file.h"
#include "cli/options.h"
#include "cli/report.h"
#include "cli/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct Decoder {
  const char* name;
  ByteSource* source; ///< The file, or ffmpeg's output
  SoundFile file;
  Ffmpeg ffmpeg;
  AudioFormat format;
  int64_t samples_read;
  char complaint[256]; ///< The decoder's first
};

static void describe_sound_file(Decoder* decoder) {
  const SoundFile* const file = &decoder->file;
  AudioFormat* const format = &decoder->format;
  // libsndfile's names read like "WAV (Microsoft)".
  const char* const container = sound_file_container_name(file);
  const char* const remark = strstr(container, " (");
  snprintf(format->container, sizeof format->container, "%.*s",
           (int)(remark ? (size_t)(remark - container) : strlen(container)), container);
  snprintf(format->encoding, sizeof format->encoding, "%s", sound_file_encoding_name(file));
  format->stored_bits = sound_file_stored_bits(file);
  format->stated_seconds = (double)file->info.frames / file->info.samplerate;
}

static bool open_with_ffmpeg(Decoder* decoder, const char* path) {
  char* const refusal = formatted("%s", sf_strerror(NULL));
  const FfmpegInput input = {path, decoder->source->descriptor};
  const int output = ffmpeg_start(&decoder->ffmpeg, input);
  if (output < 0 && errno == ENOENT) {
    report(decoder->name, "libsndfile cannot read it (%s); installing ffmpeg adds more formats",
           refusal);
  } else if (output < 0) {
    report(decoder->name, "cannot run ffmpeg: %s", strerror(errno));
  }
  free(refusal);
  if (output < 0) {
    return false;
  }
  ffmpeg_describe(input, &decoder->format);
  byte_source_free(decoder->source);
  decoder->source = byte_source_new(output);
  if (sound_file_open(&decoder->file, decoder->source, NULL)) {
    return true;
  }
  byte_source_free(decoder->source);
  decoder->source = NULL;
  ffmpeg_finish(&decoder->ffmpeg, decoder->complaint, sizeof decoder->complaint);
  return report(decoder->name, "not audio that libsndfile or ffmpeg can read: %s",
                decoder->complaint);
}

static bool open_source(Decoder* decoder, const char* path) {
  ByteSource* const source = decoder->source;
  if (source->error) {
    return report(decoder->name, "%s", strerror(source->error));
  }
  if (source->head_size == 0) {
    return true;
  }
  if (source->is_pipe || is_standard_stream(path)) {
    path = NULL;
  }
  if (source->is_pipe &&
      !(sound_file_can_stream(source) && sound_file_open(&decoder->file, source, NULL)) &&
      !byte_source_make_seekable(source)) {
    return report(decoder->name, "this format must be a file, and copying it to %s failed: %s",
                  scratch_folder(), strerror(errno));
  }
  if (!decoder->file.handle && !sound_file_open(&decoder->file, source, path)) {
    return open_with_ffmpeg(decoder, path);
  }
  describe_sound_file(decoder);
  return true;
}

Decoder* decoder_open(const char* path) {
  const char* const name = input_name(path);
  const int descriptor = is_standard_stream(path) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                  : open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    report_errno(name);
    return NULL;
  }
  Decoder* const decoder = or_exit(calloc(1, sizeof *decoder));
  decoder->name = name;
  decoder->format = (AudioFormat){.container = "unknown", .encoding = "unknown"};
  decoder->source = byte_source_new(descriptor);
  if (!open_source(decoder, path)) {
    decoder_free(decoder);
    return NULL;
  }
  decoder->format.sample_rate = (unsigned)decoder->file.info.samplerate;
  decoder->format.channels = (unsigned)decoder->file.info.channels;
  return decoder;
}

void decoder_free(Decoder* decoder) {
  sound_file_close(&decoder->file);
  byte_source_free(decoder->source);
  if (decoder->ffmpeg.process) {
    ffmpeg_finish(&decoder->ffmpeg, decoder->complaint, sizeof decoder->complaint);
  }
  free(decoder);
}

const AudioFormat* decoder_format(const Decoder* decoder) {
  return &decoder->format;
}

size_t decoder_read(Decoder* decoder, float* samples, size_t length) {
  if (!decoder->file.handle) {
    return 0;
  }
  const size_t got = sound_file_read(&decoder->file, samples, length);
  decoder->samples_read += (int64_t)got;
  if (sf_error(decoder->file.handle) && !decoder->complaint[0]) {
    snprintf(decoder->complaint, sizeof decoder->complaint, "%s",
             sf_strerror(decoder->file.handle));
  }
  return got;
}

bool decoder_finish(Decoder* decoder) {
  if (decoder->source->error) {
    return report(decoder->name, "%s", strerror(decoder->source->error));
  }
  if (!decoder->file.handle) {
    report(decoder->name, "warning: it is empty");
    return true;
  }
  if (decoder->ffmpeg.process &&
      !ffmpeg_finish(&decoder->ffmpeg, decoder->complaint, sizeof decoder->complaint)) {
    return report(decoder->name, "ffmpeg failed to decode it: %s", decoder->complaint);
  }
  const double seconds = (double)decoder->samples_read / decoder->format.sample_rate;
  if (decoder->file.is_cut_off || decoder->samples_read < decoder->file.info.frames) {
    report(decoder->name, "warning: it is cut off or damaged; analysed the %.2f s that are there",
           seconds);
  } else if (decoder->complaint[0]) {
    report(decoder->name, "warning: it is cut off or damaged (%s); analysed %.2f s",
           decoder->complaint, seconds);
  }
  return true;
}
