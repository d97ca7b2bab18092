// docs/command.md lists the keys. Each keeps its name, type and meaning in every later release.
#include "cli/summary.h"

#include "cli/text.h"
#include "ui/draw/labels.h"

#include <math.h>

static void print_string(FILE* stream, const char* key, const char* text) {
  fprintf(stream, ",\"%s\":", key);
  text_print_json(stream, text);
}

static double rounded(double value, int decimals) {
  return round(value * pow(10, decimals)) / pow(10, decimals) + 0.0; // The sum is never -0
}

static void print_number(FILE* stream, const char* key, double value, int decimals) {
  fprintf(stream, ",\"%s\":%.15g", key, rounded(value, decimals));
}

static void print_format(FILE* stream, const Summary* summary) {
  print_string(stream, "container", summary->format.container);
  print_string(stream, "encoding", summary->format.encoding);
  print_number(stream, "sample_rate", summary->format.sample_rate, 0);
  print_number(stream, "channels", summary->format.channels, 0);
  print_number(stream, "samples", (double)summary->samples, 0);
  print_number(stream, "duration", summary_seconds(summary), 6);
}

static void print_analysis(FILE* stream, const Summary* summary, const Options* options) {
  fprintf(stream, ",\"analysed_channels\":[%u%s]", summary->first_channel + 1,
          summary->channel_count == 2 ? ",2" : "");
  print_string(stream, "source", SOURCE_NAMES[summary->source]);
  print_number(stream, "fft_size", options->controls[PORT_FFT_SIZE], 0);
  print_number(stream, "hop", options->controls[PORT_HOP], 0);
  print_number(stream, "frames", (double)summary->frames, 0);
  print_string(stream, "backend", BACKEND_NAMES[summary->backend]);
  print_string(stream, "device", summary->device);
}

static void print_pitch(FILE* stream, const PitchStats* stats) {
  print_number(stream, "median_pitch", pitch_stats_quantile_hz(stats, 0.5), 3);
  print_number(stream, "low_pitch", pitch_stats_quantile_hz(stats, PITCH_RANGE_TAIL), 3);
  print_number(stream, "high_pitch", pitch_stats_quantile_hz(stats, 1 - PITCH_RANGE_TAIL), 3);
  print_number(stream, "pitched_share", pitch_stats_pitched_share(stats), 4);
  size_t count = 0;
  const HeardNote* const notes = pitch_stats_notes(stats, &count);
  fputs(",\"notes\":[", stream);
  for (size_t i = 0; i < count; ++i) {
    fprintf(stream, "%s{\"note\":%d", i ? "," : "", notes[i].note);
    print_string(stream, "name", label_note(notes[i].note).text);
    print_number(stream, "duration", notes[i].seconds, 3);
    fputc('}', stream);
  }
  fputc(']', stream);
}

static void print_resolution(FILE* stream, const Summary* summary) {
  print_number(stream, "peak", sample_stats_peak_db(&summary->sample_stats), 2);
  print_number(stream, "bits", summary->bits, 2);
  fprintf(stream, ",\"bits_certain\":%s", summary_bits_are_certain(summary) ? "true" : "false");
  print_number(stream, "stored_bits", summary->format.stored_bits, 0);
  print_number(stream, "bandwidth", summary->bandwidth_hz, 0);
  fputs(",\"quant_snr\":{", stream);
  for (size_t i = 0; i < QUANT_DEPTH_COUNT; ++i) {
    fprintf(stream, "%s\"%u\":%g", i ? "," : "", QUANT_DEPTHS[i],
            rounded(sample_stats_snr_db(&summary->sample_stats, i), 2));
  }
  fputc('}', stream);
}

void summary_print_json(FILE* stream, const Summary* summary, const Options* options) {
  fputs("{\"file\":", stream);
  text_print_json(stream, summary->file);
  print_format(stream, summary);
  print_analysis(stream, summary, options);
  print_pitch(stream, summary->pitch_stats);
  print_resolution(stream, summary);
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; ++kind) {
    if (summary->outputs[kind]) {
      print_string(stream, OUTPUT_NAMES[kind], summary->outputs[kind]);
    }
  }
  fputs("}\n", stream);
}
