// Messages made by hand: malformed ones, and streams that the plugin seldom sends.
#include "tests/support/random.h"
#include "tests/support/testing.h"
#include "tests/ui/spectrogram_parts.h"

#include <lv2/atom/forge.h>

#include <stdlib.h>
#include <string.h>

/// Every message has all the keys, and its type decides which are read.
typedef struct {
  const char* type;
  int64_t position;
  float sample_rate;
  int32_t fft_size, span;
  uint32_t chunk_bytes;
  float frequency, clarity;
} Fields;

static const Fields COLUMN = {HOPSCOPE_PREFIX "Column", 1000, 48000, 256, 512, 129 * 4, 0, 0};
static const Fields PITCH = {HOPSCOPE_PREFIX "Pitch", 1000, .frequency = 440, .clarity = 1};
static const Fields LAGS = {HOPSCOPE_PREFIX "LagCurve", 1000, 48000, .span = 1, .chunk_bytes = 64};
static const Fields STATUS = {.type = HOPSCOPE_PREFIX "Status"};
static const Fields VIEW = {.type = HOPSCOPE_PREFIX "View"};

static uint64_t words[4096];

static void forge_chunk(LV2_Atom_Forge* forge, LV2_URID key, uint32_t size) {
  static uint8_t bytes[COLUMN_MAX_CELLS * 4];
  memset(bytes, 120, size);
  lv2_atom_forge_key(forge, key);
  lv2_atom_forge_atom(forge, size, forge->Chunk);
  lv2_atom_forge_write(forge, bytes, size);
}

/// Writes the message to `words` and returns its size.
static uint32_t compose(const Rig* rig, Fields fields) {
  LV2_URID_Map* const map = host_urid_map(rig->feed->host);
  const Uris* const uris = host_uris(rig->feed->host);
  const LV2_URID type = map->map(map->handle, fields.type);
  LV2_Atom_Forge forge;
  LV2_Atom_Forge_Frame frame;
  lv2_atom_forge_init(&forge, map);
  lv2_atom_forge_set_buffer(&forge, (uint8_t*)words, sizeof words);
  lv2_atom_forge_object(&forge, &frame, 0, type);
#define ADD(kind, key, ...)                                                                        \
  (lv2_atom_forge_key(&forge, key), lv2_atom_forge_##kind(&forge, __VA_ARGS__))
  ADD(long, uris->hs_position, fields.position);
  ADD(float, uris->hs_sampleRate, fields.sample_rate);
  ADD(int, uris->hs_fftSize, fields.fft_size);
  ADD(int, uris->hs_span, fields.span);
  ADD(float, uris->hs_frequency, fields.frequency);
  ADD(float, uris->hs_clarity, fields.clarity);
  ADD(string, uris->hs_device, "GPU \xFF", 5);
  ADD(string, uris->hs_reason, "", 0);
  ADD(float, map->map(map->handle, VIEW_SETTINGS[VIEW_MODE].uri), 1);
#undef ADD
  forge_chunk(&forge, type == uris->hs_Column ? uris->hs_cells : uris->hs_value,
              fields.chunk_bytes);
  return forge.offset;
}

/// From a block of just that size, so that a sanitiser sees any read past it.
static void deliver(Rig* rig, uint32_t size) {
  void* const exact = malloc(size ? size : 1);
  memcpy(exact, words, size);
  dashboard_port_event(rig->dashboard, PORT_NOTIFY, size,
                       host_uris(rig->feed->host)->atom_eventTransfer, exact);
  free(exact);
}

/// Whether the window took it in.
static bool accepts(Rig* rig, Fields fields) {
  rig->model->sound_changed = false;
  deliver(rig, compose(rig, fields));
  return rig->model->sound_changed;
}

#define assert_refused(base, change)                                                               \
  do {                                                                                             \
    Fields fields = base;                                                                          \
    fields.change;                                                                                 \
    assert_false(accepts(rig, fields));                                                            \
  } while (0)

TEST(a_message_with_one_bad_value_is_ignored) {
  Rig* const rig = rig_new(1, 48000);
  assert_true(accepts(rig, COLUMN) && accepts(rig, PITCH) && accepts(rig, LAGS));
  assert_refused(COLUMN, position = -1);
  assert_refused(COLUMN, position = INT64_MAX);
  assert_refused(COLUMN, sample_rate = NAN);
  assert_refused(COLUMN, sample_rate = 0);
  assert_refused(COLUMN, fft_size = 257);
  assert_refused(COLUMN, fft_size = -256);
  assert_refused(COLUMN, fft_size = 512);
  assert_refused(COLUMN, span = 0);
  assert_refused(COLUMN, span = INT32_MAX);
  assert_refused(COLUMN, chunk_bytes = 128 * 4);
  assert_refused(COLUMN, type = HOPSCOPE_PREFIX "Spectrum");
  assert_refused(PITCH, frequency = -1);
  assert_refused(PITCH, frequency = INFINITY);
  assert_refused(PITCH, frequency = 1e-30F);
  assert_refused(PITCH, clarity = NAN);
  assert_refused(PITCH, clarity = 2);
  assert_refused(LAGS, span = -1);
  Fields lags = LAGS;
  for (lags.chunk_bytes = 1; lags.chunk_bytes <= DISPLAY_MAX_LAGS + 1;
       lags.chunk_bytes += DISPLAY_MAX_LAGS) {
    accepts(rig, lags);
    assert_int_equal(spectrogram_of(rig)->lags.count, LAGS.chunk_bytes);
  }
  rig_free(rig);
}

TEST(a_message_cut_short_or_sent_the_wrong_way_is_ignored) {
  Rig* const rig = rig_new(1, 48000);
  const LV2_URID transfer = host_uris(rig->feed->host)->atom_eventTransfer;
  const uint32_t size = compose(rig, COLUMN);
  for (uint32_t cut = 0; cut < size; ++cut) {
    deliver(rig, cut);
  }
  dashboard_port_event(rig->dashboard, PORT_CONTROL, size, transfer, words);
  dashboard_port_event(rig->dashboard, PORT_NOTIFY, size, 0, words);
  dashboard_port_event(rig->dashboard, PORT_NOTIFY, size, transfer, NULL);
  dashboard_port_event(rig->dashboard, port_index(PLUGIN_MONO, PORT_COUNT), sizeof(float), 0,
                       words);
  dashboard_port_event(rig->dashboard, PORT_TUNING, 1, 0, words);
  dashboard_port_event(rig->dashboard, PORT_TUNING, sizeof(float), 0, &(float){NAN});
  dashboard_port_event(rig->dashboard, PORT_LEVEL, sizeof(float), 0, &(float){INFINITY});
  assert_false(rig_update(rig));
  rig_free(rig);
}

TEST(a_device_name_is_made_safe_to_draw) {
  Rig* const rig = rig_new(1, 48000);
  deliver(rig, compose(rig, STATUS));
  assert_string_equal(rig->model->device, "GPU �");
  rig_free(rig);
}

static void assert_in_order(const History* history) {
  for (size_t i = 1; i < history->columns.count; ++i) {
    assert_true(history->columns.items[i - 1].seconds < history->columns.items[i].seconds);
  }
  for (size_t i = 1; i < history->pitches.count; ++i) {
    assert_true(history->pitches.items[i - 1].seconds < history->pitches.items[i].seconds);
  }
}

TEST(damaged_messages_never_stop_the_drawing) {
  Rig* const rig = rig_new(1, 48000);
  rig_resize(rig, MIN_WIDTH, MIN_HEIGHT);
  const Fields kinds[] = {COLUMN, PITCH, LAGS, STATUS, VIEW};
  Random random = {8};
  for (int i = 0; i < 20000; ++i) {
    Fields fields = kinds[random_below(&random, COUNT_OF(kinds))];
    fields.position = 100 * i;
    const uint32_t size = compose(rig, fields);
    for (uint32_t damage = random_below(&random, 4); damage > 0; --damage) {
      ((uint8_t*)words)[random_below(&random, size)] = (uint8_t)random_bits(&random);
    }
    deliver(rig, size);
    if (i % 50 == 49) {
      model_set_view(rig->model, VIEW_MODE, (float)(i / 50 % 5));
      assert_true(rig_update(rig));
      assert_true(chart_of(rig)->scroller.image || tab_shown(rig->model) != TAB_SPECTROGRAM);
      assert_in_order(&rig->model->history);
    }
  }
  rig_free(rig);
}

TEST(the_history_holds_a_minute_and_no_more_than_its_bounds) {
  const int32_t streams[][2] = {{4096, 512}, {256, 1}, {32768, 32}}; // The last two break the rules
  for (size_t i = 0; i < COUNT_OF(streams); ++i) {
    Rig* const rig = rig_new(1, 48000);
    const History* const history = &rig->model->history;
    Fields column = COLUMN;
    Fields pitch = PITCH;
    column.fft_size = streams[i][0];
    column.span = streams[i][1];
    column.chunk_bytes = 4 * column_cell_count((uint32_t)column.fft_size);
    for (int message = 0; message < 27000; ++message) {
      pitch.position = column.position += column.span;
      assert_true(accepts(rig, column) && accepts(rig, pitch));
    }
    assert_in_range(history->cell_bytes, 1, HISTORY_MAX_CELL_BYTES);
    assert_in_range(history->columns.count, 1, HISTORY_MAX_COLUMNS);
    assert_int_equal(history->pitches.count, HISTORY_MAX_PITCHES);
    assert_int_equal(history->cell_bytes, history->columns.count * column.chunk_bytes);
    assert_in_order(history);
    if (i == 0) {
      assert_near((double)history->columns.count * 512 / 48000.0, 61.5, 1.5);
    }
    rig_free(rig);
  }
}

static double place(Timeline* timeline, Stream stream, int64_t position, double sample_rate) {
  timeline_follow(timeline, stream, position, sample_rate);
  timeline_resume(timeline, position);
  assert_true(timeline_holds(timeline, position));
  return timeline_seconds(timeline, position);
}

TEST(columns_and_pitch_stay_aligned_across_restarts) {
  Timeline timeline = {0};
  const double start = place(&timeline, STREAM_COLUMNS, 48000, 48000);
  assert_near(place(&timeline, STREAM_PITCH, 72000, 48000) - start, 0.5, 1e-9);
  // Longer frames have earlier middles, which is no restart.
  assert_near(place(&timeline, STREAM_COLUMNS, 36000, 48000) - start, -0.25, 1e-9);

  const double restarted = place(&timeline, STREAM_PITCH, 0, 48000);
  assert_near(restarted - start, 0.5 + PAUSE_GAP_SECONDS, 1e-9);
  assert_near(place(&timeline, STREAM_COLUMNS, 24000, 48000) - restarted, 0.5, 1e-9);

  const double resampled = place(&timeline, STREAM_COLUMNS, 96000, 96000);
  assert_near(resampled - restarted, 0.5 + PAUSE_GAP_SECONDS, 1e-9);
  assert_near(place(&timeline, STREAM_PITCH, 144000, 96000) - resampled, 0.5, 1e-9);
  assert_at_most(place(&timeline, STREAM_PITCH, INT64_C(1) << 47, 96000) - resampled, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_message_with_one_bad_value_is_ignored),
      cmocka_unit_test(a_message_cut_short_or_sent_the_wrong_way_is_ignored),
      cmocka_unit_test(a_device_name_is_made_safe_to_draw),
      cmocka_unit_test(damaged_messages_never_stop_the_drawing),
      cmocka_unit_test(the_history_holds_a_minute_and_no_more_than_its_bounds),
      cmocka_unit_test(columns_and_pitch_stay_aligned_across_restarts),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
