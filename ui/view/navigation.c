#include "ui/view/navigation.h"

// Zooming in stops here, a little short of what the scene would refuse to show.
static const double CLOSEST_RATIO = 1.06;
static const double CLOSEST_SPAN_HZ = 12;

static const double LOWEST_ROLL_NOTE = 12;
static const double HIGHEST_ROLL_NOTE = 120;

static void reset(Scene* scene, ViewSetting setting) {
  model_set_view(scene->model, setting, VIEW_SETTINGS[setting].range.fallback);
}

static bool shows_roll(const Scene* scene) {
  return model_view_mode(scene->model) == VIEW_MODE_PITCH;
}

static void move_roll(Scene* scene, double semitones) {
  scene->roll_note = clamped(scene->roll_note + semitones, LOWEST_ROLL_NOTE, HIGHEST_ROLL_NOTE);
  scene->roll_goal = scene->roll_note;
}

/// Shows what now lies between two rows, moved as little as will keep it within the limits.
static void show_rows(Scene* scene, double top, double bottom) {
  const Axis axis = scene_frequency_axis(scene);
  const Axis limits = scene_frequency_limits(scene);
  const double highest = axis_pixel(&axis, limits.high);
  const double lowest = axis_pixel(&axis, limits.low);
  const double height = fmin(bottom - top, lowest - highest);
  top = clamped(top, highest, lowest - height);
  const double low_hz = axis_value(&axis, top + height);
  const double high_hz = axis_value(&axis, top);
  if (high_hz >= low_hz * CLOSEST_RATIO && high_hz >= low_hz + CLOSEST_SPAN_HZ) {
    model_set_view(scene->model, VIEW_LOW_HZ, (float)low_hz);
    model_set_view(scene->model, VIEW_HIGH_HZ, (float)high_hz);
  }
}

void navigate_zoom_frequency(Scene* scene, double factor, int y) {
  const int height = scene->layout.plot.height;
  const double pivot = y + 0.5;
  if (shows_roll(scene)) {
    const float* const semitones = &scene->model->view[VIEW_ROLL_SEMITONES];
    const double before = *semitones;
    model_set_view(scene->model, VIEW_ROLL_SEMITONES, (float)(before * factor));
    move_roll(scene, (before - *semitones) * (0.5 - pivot / height));
  } else {
    show_rows(scene, pivot - pivot * factor, pivot + (height - pivot) * factor);
  }
}

void navigate_pan_frequency(Scene* scene, int down_px) {
  const int height = scene->layout.plot.height;
  if (down_px == 0) {
    return;
  }
  if (shows_roll(scene)) {
    move_roll(scene, scene->model->view[VIEW_ROLL_SEMITONES] * (double)down_px / height);
  } else {
    show_rows(scene, -down_px, height - down_px);
  }
}

void navigate_reset_frequency(Scene* scene) {
  if (shows_roll(scene)) {
    reset(scene, VIEW_ROLL_SEMITONES);
  } else {
    reset(scene, VIEW_LOW_HZ);
    reset(scene, VIEW_HIGH_HZ);
  }
}

void navigate_zoom_time(Scene* scene, double factor, int x) {
  const float* const seconds = &scene->model->view[VIEW_SECONDS];
  const double before = *seconds;
  model_set_view(scene->model, VIEW_SECONDS, (float)(before * factor));
  scene->back_seconds += (before - *seconds) * (1 - (x + 0.5) / scene->layout.plot.width);
}

void navigate_pan_time(Scene* scene, int right_px) {
  scene->back_seconds +=
      scene->model->view[VIEW_SECONDS] * (double)right_px / scene->layout.plot.width;
}

void navigate_reset_time(Scene* scene) {
  reset(scene, VIEW_SECONDS);
  scene->back_seconds = 0;
}

void navigate_zoom_levels(Scene* scene, double factor) {
  const LevelScale levels = scene_levels(scene);
  const double range_db = (levels.ceiling_db - levels.floor_db) * factor;
  model_set_view(scene->model, VIEW_FLOOR_DB, (float)round(levels.ceiling_db - range_db));
}

void navigate_pan_levels(Scene* scene, int right_px) {
  const LevelScale levels = scene_levels(scene);
  const Range* const floors = &VIEW_SETTINGS[VIEW_FLOOR_DB].range;
  const Range* const ceilings = &VIEW_SETTINGS[VIEW_CEILING_DB].range;
  const double wanted_db =
      (levels.floor_db - levels.ceiling_db) * (double)right_px / scene->layout.colour_bar.width;
  const float shift_db = (float)clamped(
      wanted_db, fmaxf(floors->minimum - levels.floor_db, ceilings->minimum - levels.ceiling_db),
      fminf(floors->maximum - levels.floor_db, ceilings->maximum - levels.ceiling_db));
  model_set_view(scene->model, VIEW_FLOOR_DB, levels.floor_db + shift_db);
  model_set_view(scene->model, VIEW_CEILING_DB, levels.ceiling_db + shift_db);
}

void navigate_reset_levels(Scene* scene) {
  reset(scene, VIEW_FLOOR_DB);
  reset(scene, VIEW_CEILING_DB);
}
