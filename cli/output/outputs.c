#include "cli/output/outputs.h"

#include "cli/output/output_file.h"
#include "cli/output/tables.h"
#include "cli/picture.h"
#include "cli/report.h"

#include <stdlib.h>

struct Outputs {
  OutputFile* files[OUTPUT_KIND_COUNT];
  Picture* picture;
  double sample_rate;
  float tuning_hz;
  uint32_t bin_count;
  int64_t frame_count;
};

static bool write_npy_header(const Outputs* outputs) {
  const OutputFile* const npy = outputs->files[OUTPUT_NPY];
  return !npy || output_file_check(npy, npy_write_header(output_file_stream(npy),
                                                         outputs->frame_count, outputs->bin_count));
}

Outputs* outputs_open(const Options* options, char* const paths[OUTPUT_KIND_COUNT],
                      const OutputSubject* subject) {
  const uint32_t fft_size = (uint32_t)options->controls[PORT_FFT_SIZE];
  Outputs* const outputs = or_exit(calloc(1, sizeof *outputs));
  outputs->sample_rate = subject->sample_rate;
  outputs->tuning_hz = options->controls[PORT_TUNING];
  outputs->bin_count = fft_size / 2 + 1;
  bool opened = true;
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT && opened; ++kind) {
    outputs->files[kind] = paths[kind] ? output_file_open(paths[kind], kind == OUTPUT_NPY) : NULL;
    opened = outputs->files[kind] || !paths[kind];
  }
  if (!opened || !write_npy_header(outputs)) {
    outputs_free(outputs);
    return NULL;
  }
  if (outputs->files[OUTPUT_CSV]) {
    csv_write_header(output_file_stream(outputs->files[OUTPUT_CSV]));
  }
  if (outputs->files[OUTPUT_PNG]) {
    outputs->picture = or_exit(picture_new(&(PictureOptions){
        .width = options->width,
        .height = options->height,
        .mode = options->view,
        .title = subject->title,
        .sample_rate = subject->sample_rate,
        .fft_size = fft_size,
        .hop_samples = subject->hop_samples,
        .tuning_hz = outputs->tuning_hz,
        .expected_seconds = subject->stated_seconds,
    }));
  }
  return outputs;
}

void outputs_free(Outputs* outputs) {
  if (!outputs) {
    return;
  }
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; ++kind) {
    output_file_free(outputs->files[kind]);
  }
  if (outputs->picture) {
    picture_free(outputs->picture);
  }
  free(outputs);
}

bool outputs_add_frame(Outputs* outputs, const JoinedFrame* frame) {
  const OutputFile* const npy = outputs->files[OUTPUT_NPY];
  ++outputs->frame_count;
  if (outputs->picture) {
    picture_add_frame(outputs->picture, frame->position, &frame->spectrum);
  }
  return !npy ||
         output_file_check(npy, fwrite(frame->spectrum.magnitude_db, sizeof(float), frame->length,
                                       output_file_stream(npy)) == frame->length);
}

bool outputs_add_pitch(Outputs* outputs, int64_t position, float pitch_hz, float clarity) {
  const OutputFile* const csv = outputs->files[OUTPUT_CSV];
  if (outputs->picture) {
    picture_add_pitch(outputs->picture, position, pitch_hz, clarity);
  }
  if (!csv) {
    return true;
  }
  csv_write_row(output_file_stream(csv), (double)position / outputs->sample_rate, pitch_hz, clarity,
                outputs->tuning_hz);
  return output_file_check(csv, true);
}

bool outputs_commit(Outputs* outputs, int64_t total_samples) {
  const OutputFile* const png = outputs->files[OUTPUT_PNG];
  bool done = write_npy_header(outputs) &&
              (!png || output_file_check(png, picture_write_png(outputs->picture, total_samples,
                                                                output_file_stream(png))));
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT && done; ++kind) {
    done = !outputs->files[kind] || output_file_commit(outputs->files[kind]);
  }
  return done;
}
