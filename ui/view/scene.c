#include "ui/view/scene.h"

#include "plugin/protocol/notes.h"

static const double BURST_SECONDS = 0.05;   // Hosts deliver at 25 Hz or more
static const double CATCH_UP_SECONDS = 0.5; // Slow enough to hide bursts; past it, the view jumps
static const double LOWEST_LOG_HZ = 10;
static const double LEAST_FREQUENCY_RATIO = 1.05;
static const double LEAST_FREQUENCY_SPAN_HZ = 10;
static const float LEAST_RANGE_DB = 10;
static const double UNKNOWN_NYQUIST_HZ = 24000;

// The piano roll stays still until the note is this share of its height from the middle, and then
// brings it back to the second share, so that it moves once for a phrase and not for each note.
static const double ROLL_EDGE = 0.38;
static const double ROLL_REST = 0.22;
static const double ROLL_EASE_SECONDS = 0.12;

static void scroll(Scene* scene, double elapsed_seconds) {
  const Model* const model = scene->model;
  const ColumnSeries* const columns = &model->history.columns;
  if (columns->count == 0) {
    return;
  }
  // Pitch runs ahead of long frames, and the piano roll need not wait for them.
  const Column* const newest = &columns->items[columns->count - 1];
  const double end =
      model_view_mode(model) == VIEW_MODE_PITCH ? model->timeline.newest_seconds : newest->seconds;
  const double goal = end - BURST_SECONDS - newest->span_seconds / 2;
  const double behind = goal - scene->shown_seconds;
  if (model->frozen || fabs(behind) > CATCH_UP_SECONDS + newest->span_seconds) {
    scene->shown_seconds = model->frozen ? end : goal;
  } else {
    const double speed = clamped(1 + behind / CATCH_UP_SECONDS, 0.5, 2);
    scene->shown_seconds = fmin(scene->shown_seconds + speed * elapsed_seconds, end);
  }
}

static void follow_singer(Scene* scene, double elapsed_seconds) {
  const Model* const model = scene->model;
  const TunerReading tuner = model_tuner(model);
  if (tuner.state == TUNER_SOUNDING && tuner.settled && !model->frozen) {
    const double height = model->view[VIEW_ROLL_SEMITONES];
    const double offset = tuner.note + tuner.cents / 100 - scene->roll_goal;
    if (fabs(offset) > ROLL_EDGE * height) {
      const bool far_away = fabs(offset) > height;
      scene->roll_goal += far_away ? offset : offset - copysign(ROLL_REST * height, offset);
    }
  }
  const double goal = scene->roll_goal > 0 ? scene->roll_goal : 60;
  const double left = (goal - scene->roll_note) * exp(-elapsed_seconds / ROLL_EASE_SECONDS);
  const bool easing = model_view_mode(model) == VIEW_MODE_PITCH && scene->roll_note > 0;
  scene->roll_note = easing && fabs(left) > 0.03 ? goal - left : goal;
}

void scene_advance(Scene* scene, double elapsed_seconds) {
  const Model* const model = scene->model;
  const double farthest = HISTORY_SECONDS - model->view[VIEW_SECONDS];
  scene->back_seconds = model->frozen ? clamped(scene->back_seconds, 0, farthest) : 0;
  scroll(scene, elapsed_seconds);
  follow_singer(scene, elapsed_seconds);
}

Axis scene_frequency_limits(const Scene* scene) {
  const Model* const model = scene->model;
  const bool logarithmic = model->view[VIEW_LOG_FREQUENCY] != 0;
  const double rate = model->timeline.sample_rate;
  return (Axis){logarithmic ? LOWEST_LOG_HZ : 0, rate > 0 ? rate / 2 : UNKNOWN_NYQUIST_HZ,
                scene->layout.plot.height, true, logarithmic};
}

Axis scene_frequency_axis(const Scene* scene) {
  const Model* const model = scene->model;
  Axis axis = scene_frequency_limits(scene);
  if (model_view_mode(model) == VIEW_MODE_PITCH) {
    const double half = model->view[VIEW_ROLL_SEMITONES] / 2;
    const double tuning_hz = model->ports[PORT_TUNING];
    return (Axis){hz_of_note(scene->roll_note - half, tuning_hz),
                  hz_of_note(scene->roll_note + half, tuning_hz), axis.length_px, true, true};
  }
  // The two ends are saved apart, and perhaps at another sample rate, so they may not fit.
  const double low = fmax(model->view[VIEW_LOW_HZ], axis.low);
  const double high = fmin(model->view[VIEW_HIGH_HZ], axis.high);
  if (high >= low * LEAST_FREQUENCY_RATIO && high >= low + LEAST_FREQUENCY_SPAN_HZ) {
    axis.low = low;
    axis.high = high;
  }
  return axis;
}

Axis scene_age_axis(const Scene* scene) {
  return (Axis){.low = -scene->back_seconds - scene->model->view[VIEW_SECONDS],
                .high = -scene->back_seconds,
                .length_px = scene->layout.plot.width};
}

LevelScale scene_levels(const Scene* scene) {
  const float* const view = scene->model->view;
  return (LevelScale){fminf(view[VIEW_FLOOR_DB], view[VIEW_CEILING_DB] - LEAST_RANGE_DB),
                      view[VIEW_CEILING_DB], view[VIEW_TILT_DB_PER_OCTAVE]};
}

Plot scene_plot(const Scene* scene) {
  const Model* const model = scene->model;
  const int width = scene->layout.plot.width;
  const double pixel_seconds = (double)model->view[VIEW_SECONDS] / width;
  const double end_px = round((scene->shown_seconds - scene->back_seconds) / pixel_seconds);
  return (Plot){.time = {.low = (end_px - width) * pixel_seconds,
                         .high = end_px * pixel_seconds,
                         .length_px = width},
                .frequency = scene_frequency_axis(scene),
                .levels = scene_levels(scene),
                .mode = model_view_mode(model),
                .tuning_hz = model->ports[PORT_TUNING],
                .scale = scene->layout.scale,
                .columns = model->history.columns,
                .pitches = model->history.pitches};
}
