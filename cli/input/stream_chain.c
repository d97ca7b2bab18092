#include "cli/input/stream_chain.h"

#include "cli/input/resume.h"
#include "cli/report.h"
#include "cli/scratch.h"
#include "cli/signals.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SKIP_SAMPLES = 4096 };

void stream_chain_close(StreamChain* chain) {
  sound_file_close(&chain->file);
  converter_free(chain->converter);
  chain->converter = NULL;
}

static double seconds_now(const StreamChain* chain) {
  return (double)chain->position / chain->format->sample_rate;
}

/// Before the first sample of a stream is read or passed.
static void warn_of_hole(StreamChain* chain) {
  if (chain->file.has_hole) {
    warnings_add(chain->warnings, "it is damaged at %.2f s; later times are early by what is lost",
                 seconds_now(chain) + chain->file.hole_seconds);
    chain->file.has_hole = false;
  }
}

/// `rate` is that of the stream that ended.
static void warn_of(const StreamChain* chain, const Sequel* sequel, double rate) {
  Warnings* const warnings = chain->warnings;
  const double now = seconds_now(chain);
  if (sequel->kind == SEQUEL_PAST_HEADER) {
    warnings_add(warnings, "its header states only %.2f s; the audio after that was read too", now);
  } else if (sequel->gap_samples) {
    warnings_add(warnings, "it is damaged at %.2f s; %.2f s are lost there, and count as silence",
                 now, (double)sequel->gap_samples / rate);
  } else if (sequel->kind == SEQUEL_PAST_DAMAGE) {
    warnings_add(warnings, "it is damaged at %.2f s; the audio after that was read too", now);
  } else if (sequel->kind == SEQUEL_NONE && signals_were_interrupted()) {
    return; // That explains an early end
  } else if (sequel->missing_samples) {
    warnings_add(warnings, "it is cut off or damaged: it ends at %.2f s, and %.3f s are missing",
                 now, (double)sequel->missing_samples / rate);
  } else if (sequel->is_cut_off) {
    warnings_add(warnings, "it is cut off at %.2f s", now);
  }
  if (sequel->unread_bytes < 0) {
    warnings_add(warnings, "what follows %.2f s is unread, since it could not be copied to %s", now,
                 scratch_folder());
  } else if (sequel->unread_bytes) {
    warnings_add(warnings, "%" PRId64 " bytes after %.2f s are unread: no decoder takes them",
                 sequel->unread_bytes, now);
  }
}

/// False if the stream cannot be given the first one's format.
static bool match_format(StreamChain* chain) {
  const SF_INFO* const info = &chain->file.info;
  const AudioFormat* const format = chain->format;
  if (info->samplerate != chain->previous.samplerate) {
    warnings_add(chain->warnings,
                 "the sample rate changes to %d Hz at %.2f s; all is analysed at %u Hz",
                 info->samplerate, seconds_now(chain), format->sample_rate);
  }
  if (info->channels != chain->previous.channels) {
    warnings_add(chain->warnings, "the channels change from %d to %d at %.2f s",
                 chain->previous.channels, info->channels, seconds_now(chain));
  }
  if ((unsigned)info->samplerate == format->sample_rate &&
      (unsigned)info->channels == format->channels) {
    return true;
  }
  chain->converter = converter_new(info, format);
  if (!chain->converter) {
    warnings_add(chain->warnings, "the rest is unread: its rate lies too far from the first");
  }
  return chain->converter;
}

static void go_on(StreamChain* chain) {
  converter_free(chain->converter);
  chain->converter = NULL;
  chain->previous = chain->file.info;
  const Sequel sequel = resume(&chain->file);
  warn_of(chain, &sequel, chain->previous.samplerate);
  chain->gap_samples = sequel.gap_samples * chain->format->sample_rate / chain->previous.samplerate;
  if (sequel.kind == SEQUEL_NONE || !match_format(chain)) {
    stream_chain_close(chain);
  }
}

static size_t read_stream(StreamChain* chain, float* samples, size_t length) {
  warn_of_hole(chain);
  if (chain->gap_samples) {
    length = (int64_t)length < chain->gap_samples ? length : (size_t)chain->gap_samples;
    memset(samples, 0, length * chain->format->channels * sizeof *samples);
    chain->gap_samples -= (int64_t)length;
    return length;
  }
  const size_t got = chain->converter
                         ? converter_read(chain->converter, &chain->file, samples, length)
                         : sound_file_read(&chain->file, samples, length);
  if (chain->file.has_skipped) {
    warnings_add(chain->warnings, "it is damaged near %.1f s; the audio after that was read too",
                 seconds_now(chain));
    chain->file.has_skipped = false;
  }
  return got;
}

size_t stream_chain_read(StreamChain* chain, float* samples, size_t length) {
  size_t got = 0;
  while (chain->file.handle && (got = read_stream(chain, samples, length)) == 0) {
    go_on(chain);
  }
  chain->position += (int64_t)got;
  return got;
}

void stream_chain_skip_to(StreamChain* chain, int64_t position) {
  float* const unwanted = or_exit(calloc(chain->format->channels, SKIP_SAMPLES * sizeof(float)));
  while (chain->file.handle && chain->position < position) {
    warn_of_hole(chain);
    if (!chain->converter) {
      chain->position += sound_file_skip(&chain->file, position - chain->position);
    }
    const int64_t left = position - chain->position;
    if (left > 0 && chain->file.handle) {
      const size_t got =
          read_stream(chain, unwanted, left < SKIP_SAMPLES ? (size_t)left : SKIP_SAMPLES);
      chain->position += (int64_t)got;
      if (!got) {
        go_on(chain);
      }
    }
  }
  free(unwanted);
}
