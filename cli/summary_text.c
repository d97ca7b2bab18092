#include "cli/summary.h"

#include "cli/text.h"
#include "plugin/protocol/notes.h"
#include "ui/draw/labels.h"

enum { NOTES_PER_LINE = 14, FINEST_GRID_BITS = 24 };

static void heading(FILE* stream, const char* name) {
  fprintf(stream, "  %-12s", name);
}

static void print_format(FILE* stream, const Summary* summary) {
  const AudioFormat* const format = &summary->format;
  heading(stream, "Format");
  if (format->channels == 0) {
    fputs("an empty file\n", stream);
    return;
  }
  text_print(stream, format->container);
  fputs(", ", stream);
  text_print(stream, format->encoding);
  fprintf(stream, ", %u Hz, ", format->sample_rate);
  if (format->channels > 2) {
    fprintf(stream, "%u channels", format->channels);
  } else {
    fputs(format->channels == 1 ? "mono" : "stereo", stream);
  }
  const double seconds = summary_seconds(summary);
  fprintf(stream, ", %s\n",
          (seconds < 60 ? label_short(seconds, " s") : label_clock(round(seconds))).text);
}

static void print_channels(FILE* stream, const Summary* summary) {
  const unsigned in_file = summary->format.channels;
  if (in_file <= summary->channel_count && summary->source == SOURCE_BOTH) {
    return;
  }
  heading(stream, "Analysed");
  if (summary->channel_count == 1) {
    fprintf(stream, "channel %u of %u\n", summary->first_channel + 1, in_file);
    return;
  }
  if (summary->source != SOURCE_BOTH) {
    fprintf(stream, "the %s of ", SOURCE_NAMES[summary->source]);
  }
  fprintf(stream, "channels 1 and 2%s\n", in_file > 2 ? "; --channel N picks another" : "");
}

static void print_frequency(FILE* stream, double hz, double tuning_hz) {
  fprintf(stream, "%.1f Hz (%s)", hz, label_note((int)lround(note_of_hz(hz, tuning_hz))).text);
}

static void print_pitch(FILE* stream, const PitchStats* stats, double tuning_hz) {
  heading(stream, "Pitch");
  if (pitch_stats_pitched_share(stats) == 0) {
    fputs("none\n", stream);
    return;
  }
  fputs("median ", stream);
  print_frequency(stream, pitch_stats_quantile_hz(stats, 0.5), tuning_hz);
  fputs(", from ", stream);
  print_frequency(stream, pitch_stats_quantile_hz(stats, PITCH_RANGE_TAIL), tuning_hz);
  fputs(" to ", stream);
  print_frequency(stream, pitch_stats_quantile_hz(stats, 1 - PITCH_RANGE_TAIL), tuning_hz);
  fprintf(stream, ", %.0f%% of the time\n", 100 * pitch_stats_pitched_share(stats));

  size_t count = 0;
  const HeardNote* const notes = pitch_stats_notes(stats, &count);
  for (size_t i = 0; i < count; ++i) {
    if (i % NOTES_PER_LINE == 0) {
      heading(stream, i ? "" : "Notes heard");
    }
    fputs(label_note(notes[i].note).text, stream);
    fputc(i + 1 == count || (i + 1) % NOTES_PER_LINE == 0 ? '\n' : ' ', stream);
  }
}

static void print_bits(FILE* stream, const Summary* summary) {
  const unsigned stored = summary->format.stored_bits;
  const unsigned levels = summary->sample_stats.level_count;
  heading(stream, "Bits");
  if (!summary_bits_are_certain(summary)) {
    fprintf(stream, "cannot tell from only %u sample value%s", levels, levels == 1 ? "" : "s");
  } else if (summary->bits > FINEST_GRID_BITS) {
    fprintf(stream, "more than %d effective", FINEST_GRID_BITS);
  } else {
    fprintf(stream, "%g effective", summary->bits);
  }
  if (stored) {
    fprintf(stream, ", %u stored\n", stored);
  } else {
    fputs(", as decoded\n", stream);
  }
}

static void print_bandwidth(FILE* stream, const Summary* summary) {
  heading(stream, "Bandwidth");
  if (summary->frames == 0) {
    fputs("cannot tell from less than one frame\n", stream);
  } else {
    fprintf(stream, "%.0f Hz of a possible %u\n", summary->bandwidth_hz,
            summary->format.sample_rate / 2);
  }
}

static void print_quantisation(FILE* stream, const SampleStats* stats) {
  heading(stream, "Rounded to");
  for (size_t i = 0; i < QUANT_DEPTH_COUNT; ++i) {
    fprintf(stream, "%*u", i ? 7 : 5, QUANT_DEPTHS[i]);
  }
  fputs(" bits\n", stream);
  heading(stream, "  its SNR is");
  for (size_t i = 0; i < QUANT_DEPTH_COUNT; ++i) {
    if (stats->error_energy[i] == 0) {
      fprintf(stream, "%*s", i ? 7 : 5, "exact");
    } else {
      fprintf(stream, "%*.1f", i ? 7 : 5, sample_stats_snr_db(stats, i));
    }
  }
  fputs(" dB\n", stream);
}

static void print_device(FILE* stream, const Summary* summary) {
  heading(stream, "Device");
  text_print(stream, summary->device);
  if (summary->backend == BACKEND_VULKAN) {
    fputs(", through Vulkan", stream);
  } else if (summary->cpu_reason[0]) {
    fputs(", because ", stream);
    text_print(stream, summary->cpu_reason);
  }
  fputc('\n', stream);
}

void summary_print_text(FILE* stream, const Summary* summary, const Options* options) {
  text_print(stream, input_name(summary->file));
  fputc('\n', stream);
  print_format(stream, summary);
  print_channels(stream, summary);
  if (summary->sample_stats.peak > 0) {
    if (options->controls[PORT_TRACK_PITCH] != 0) {
      print_pitch(stream, summary->pitch_stats, options->controls[PORT_TUNING]);
    }
    heading(stream, "Peak");
    fprintf(stream, "%.1f dBFS\n", sample_stats_peak_db(&summary->sample_stats));
    print_bits(stream, summary);
    print_bandwidth(stream, summary);
    print_quantisation(stream, &summary->sample_stats);
  } else {
    heading(stream, "Peak");
    fputs(summary->samples ? "none: it is digital silence\n" : "none: it has no samples\n", stream);
  }
  print_device(stream, summary);
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; ++kind) {
    if (summary->outputs[kind]) {
      heading(stream, "Wrote");
      text_print(stream, summary->outputs[kind]);
      fputc('\n', stream);
    }
  }
}
