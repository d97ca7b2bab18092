#include "cli/input/decoder.h"

#include "cli/input/ffmpeg.h"
#include "cli/input/file_kind.h"
#include "cli/input/ogg_extent.h"
#include "cli/input/resume.h"
#include "cli/input/speakers.h"
#include "cli/input/stream_chain.h"
#include "cli/paths.h"
#include "cli/report.h"
#include "cli/scratch.h"
#include "cli/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// The formats that libsndfile knows by their names alone.
static const char HEADERLESS_EXTENSIONS[] = " au gsm snd vox vox6 vox8 ";

/// ffmpeg cuts by its timestamps, so it is asked for a little more than is wanted.
#define SPARE_SECONDS 0.1

struct Decoder {
  DecoderPlan plan;
  const char* name;
  ByteSource* source; ///< The file, or ffmpeg's output
  bool is_live;
  Ffmpeg ffmpeg;
  StreamChain chain;
  AudioFormat format;
  int64_t first_sample;
  int64_t end_sample;
};

static bool open_raw(Decoder* decoder) {
  static const int encodings[] = {[RAW_S16] = SF_FORMAT_PCM_16,
                                  [RAW_S24] = SF_FORMAT_PCM_24,
                                  [RAW_S32] = SF_FORMAT_PCM_32,
                                  [RAW_F32] = SF_FORMAT_FLOAT};
  const RawFormat* const raw = &decoder->plan.raw;
  const SF_INFO info = {.samplerate = (int)raw->sample_rate,
                        .channels = (int)raw->channels,
                        .format = SF_FORMAT_RAW | SF_ENDIAN_LITTLE | encodings[raw->encoding]};
  return sound_file_open_raw(&decoder->chain.file, decoder->source, 0,
                             byte_source_length(decoder->source), info) ||
         report(decoder->name, "%s", sf_strerror(NULL));
}

static bool report_copy_failure(const Decoder* decoder) {
  return report(decoder->name, "this format must be a file, and copying it to %s failed: %s",
                scratch_folder(), strerror(errno));
}

/// Of what ffmpeg would leave out in silence.
static void warn_of_unread(const Decoder* decoder, FfmpegInput input, const Probe* probe) {
  ByteSource* const source = decoder->source;
  Warnings* const warnings = decoder->plan.warnings;
  const int64_t length = byte_source_length(source);
  const int64_t joined = find_joined_file(source, input.start);
  if (joined) {
    warnings_add(warnings,
                 "%" PRId64
                 " bytes are unread: they are another file, and this format cannot be joined",
                 length - joined);
  }
  if (container_at(source, input.start) == CONTAINER_OGG) {
    const OggExtent extent = find_ogg_extent(source, input.start, length);
    if (!extent.has_ending && !extent.meets_another) {
      warnings_add(warnings, "it is cut off: its last page is missing");
    }
  }
  if (probe->track_count > 1) {
    warnings_add(warnings, "only the first of its %u audio tracks is read", probe->track_count);
  }
}

/// `output` is ffmpeg's pipe.
static bool read_from_ffmpeg(Decoder* decoder, FfmpegInput input, const Probe* probe, int output) {
  AudioFormat* const format = &decoder->format;
  ByteSource* const decoded = byte_source_new(output, false);
  if (!sound_file_can_stream(decoded) || !sound_file_open(&decoder->chain.file, decoded, 0)) {
    char complaint[256];
    byte_source_free(decoded);
    ffmpeg_finish(&decoder->ffmpeg, complaint, sizeof complaint);
    return report(decoder->name, "not audio that libsndfile or ffmpeg can read: %s", complaint);
  }
  warn_of_unread(decoder, input, probe);
  format->sample_rate = (unsigned)decoder->chain.file.info.samplerate;
  format->channels = (unsigned)decoder->chain.file.info.channels;
  const bool is_whole_numbers = format->stored_bits && format->stored_bits <= 24;
  format->full_scale = is_whole_numbers ? 1 - exp2f(1 - (float)format->stored_bits) : 1;
  decoder->chain.position = llround(decoder->plan.start_seconds * format->sample_rate);
  byte_source_free(decoder->source);
  decoder->source = decoded;
  return true;
}

/// ffmpeg takes a tag for damage in formats that it does not belong to.
static FfmpegInput untagged(ByteSource* source, const char* path) {
  const int64_t start = after_tags(source, 0);
  const int64_t end = before_tags(source, start, byte_source_length(source));
  const bool is_tagged = end - start < byte_source_length(source);
  return (FfmpegInput){path, byte_source_file(source), is_tagged ? start : 0, is_tagged ? end : 0};
}

/// `path` is NULL if the file has none. `refusal` is libsndfile's.
static bool open_otherwise(Decoder* decoder, const char* path, const char* refusal) {
  SoundFile* const file = &decoder->chain.file;
  FfmpegInput input = untagged(decoder->source, path);
  if (input.descriptor < 0) {
    return report_copy_failure(decoder);
  }
  const bool may_be_headerless = path && has_extension(path, HEADERLESS_EXTENSIONS);
  if (may_be_headerless && is_text_at(decoder->source, 0)) {
    return report(decoder->name, "not audio: it is text");
  }
  // A name is the last resort, for ffmpeg too.
  input.path = may_be_headerless ? NULL : input.path;
  const Probe probe = ffmpeg_describe(input, &decoder->format);
  if (may_be_headerless && !probe.is_sure && sound_file_open_by_name(file, decoder->source, path)) {
    return true;
  }
  const double start = decoder->plan.start_seconds;
  const int output =
      ffmpeg_start(&decoder->ffmpeg, input, start > 0 ? start + probe.lead_seconds : 0,
                   decoder->plan.end_seconds - start + probe.lead_seconds + SPARE_SECONDS);
  if (output >= 0) {
    return read_from_ffmpeg(decoder, input, &probe, output);
  }
  if (errno != ENOENT) {
    return report(decoder->name, "cannot run ffmpeg: %s", strerror(errno));
  }
  // A stream that was saved from the radio begins in mid-frame.
  return (path && has_extension(path, " mp3 ") && !has_text_at(decoder->source, 4, "ftyp") &&
          resume_at_mpeg_frame(file, decoder->source, after_tags(decoder->source, 0))) ||
         report(decoder->name,
                "libsndfile cannot read it (%s); installing ffmpeg adds more formats", refusal);
}

static bool open_by_content(Decoder* decoder) {
  ByteSource* const source = decoder->source;
  SoundFile* const file = &decoder->chain.file;
  const char* const path = decoder->plan.path;
  const bool has_path = byte_source_is_file(source) && !is_standard_stream(path);
  if (byte_source_is_endless(source) && sound_file_can_stream(source) &&
      sound_file_open(file, source, 0)) {
    return true;
  }
  decoder->is_live = false;
  if (!byte_source_reach_end(source)) {
    return report_copy_failure(decoder);
  }
  if (sound_file_open(file, source, after_tags(source, 0))) {
    return true;
  }
  char* const refusal = formatted("%s", sf_strerror(NULL));
  const bool is_open = open_otherwise(decoder, has_path ? path : NULL, refusal);
  free(refusal);
  return is_open;
}

static bool open_source(Decoder* decoder) {
  const bool is_empty = byte_source_ready(decoder->source, 0) == 0;
  if (byte_source_error(decoder->source)) {
    return report(decoder->name, "%s", strerror(byte_source_error(decoder->source)));
  }
  if (is_empty) {
    warnings_add(decoder->plan.warnings, "it is empty");
    return true;
  }
  if (!(decoder->plan.raw.sample_rate ? open_raw : open_by_content)(decoder)) {
    return false;
  }
  if (!decoder->ffmpeg.process) {
    sound_file_describe(&decoder->chain.file, &decoder->format);
  }
  speakers_find(&decoder->chain.file, decoder->format.speakers);
  return true;
}

static int64_t sample_at(const Decoder* decoder, double seconds) {
  return isinf(seconds) ? INT64_MAX : llround(seconds * decoder->format.sample_rate);
}

Decoder* decoder_open(const DecoderPlan* plan) {
  const int descriptor = is_standard_stream(plan->path) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                        : open(plan->path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) {
    report_errno(input_name(plan->path));
    return NULL;
  }
  Decoder* const decoder = or_exit(calloc(1, sizeof *decoder));
  decoder->plan = *plan;
  decoder->name = input_name(plan->path);
  decoder->format = (AudioFormat){.container = "unknown", .encoding = "unknown", .full_scale = 1};
  decoder->chain = (StreamChain){.format = &decoder->format, .warnings = plan->warnings};
  decoder->source = byte_source_new(descriptor, true);
  decoder->is_live = !byte_source_is_file(decoder->source);
  signals_defer_interrupt(decoder->is_live);
  if (!open_source(decoder)) {
    decoder_free(decoder);
    return NULL;
  }
  decoder->first_sample = sample_at(decoder, plan->start_seconds);
  decoder->end_sample = sample_at(decoder, plan->end_seconds);
  if (decoder->chain.file.handle) {
    stream_chain_skip_to(&decoder->chain, decoder->first_sample);
  }
  return decoder;
}

void decoder_free(Decoder* decoder) {
  char complaint[256];
  stream_chain_close(&decoder->chain);
  byte_source_free(decoder->source);
  if (decoder->ffmpeg.process) {
    ffmpeg_finish(&decoder->ffmpeg, complaint, sizeof complaint);
  }
  free(decoder);
}

bool decoder_finds_no_audio(const char* path) {
  const FfmpegInput input = {path, .descriptor = open(path, O_RDONLY | O_CLOEXEC)};
  if (input.descriptor < 0) {
    return false;
  }
  const Probe probe = ffmpeg_describe(input, &(AudioFormat){0});
  close(input.descriptor);
  // A broken .mp4 may well have been audio, but a picture in the same container was not.
  return !probe.track_count && (probe.is_sure || !has_extension(path, " mp4 webm "));
}

const AudioFormat* decoder_format(const Decoder* decoder) {
  return &decoder->format;
}

int64_t decoder_first_sample(const Decoder* decoder) {
  return decoder->first_sample;
}

bool decoder_is_live(const Decoder* decoder) {
  return decoder->is_live;
}

size_t decoder_read(Decoder* decoder, float* samples, size_t length) {
  const int64_t left = decoder->end_sample - decoder->chain.position;
  length = (int64_t)length < left ? length : left > 0 ? (size_t)left : 0;
  size_t done = 0;
  for (size_t got = 1; got && done < length && !(done && decoder->is_live); done += got) {
    got = stream_chain_read(&decoder->chain, samples + done * decoder->format.channels,
                            length - done);
  }
  return done;
}

static bool finish_ffmpeg(Decoder* decoder, double seconds) {
  char complaint[256];
  stream_chain_skip_to(&decoder->chain, INT64_MAX); // It cannot end until its spare audio is taken
  if (!ffmpeg_finish(&decoder->ffmpeg, complaint, sizeof complaint)) {
    return report(decoder->name, "ffmpeg failed to decode it: %s", complaint);
  }
  if (complaint[0]) {
    warnings_add(decoder->plan.warnings, "it is cut off or damaged (%s); read up to %.2f s",
                 complaint, seconds);
  }
  return true;
}

bool decoder_finish(Decoder* decoder) {
  const StreamChain* const chain = &decoder->chain;
  const double seconds =
      chain->position ? (double)chain->position / decoder->format.sample_rate : 0;
  if (byte_source_error(decoder->source)) {
    return report(decoder->name, "%s", strerror(byte_source_error(decoder->source)));
  }
  const bool has_ended = !chain->file.handle;
  const bool is_empty = chain->position <= decoder->first_sample && has_ended;
  const bool is_done = has_ended || chain->position >= decoder->end_sample;
  if (decoder->ffmpeg.process && is_done && !finish_ffmpeg(decoder, seconds)) {
    return false;
  }
  if (signals_were_interrupted()) {
    warnings_add(decoder->plan.warnings, "interrupted; analysed up to %.2f s", seconds);
  } else if (decoder->first_sample > 0 && is_empty) {
    return report(decoder->name, "--start: it ends before %g s", decoder->plan.start_seconds);
  }
  return true;
}
