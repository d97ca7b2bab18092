// The built library in a real X server, driven as a host and a mouse drive it.
#include "tests/support/testing.h"
#include "tests/ui/desktop.h"
#include "tests/ui/pixels.h"
#include "tests/ui/rig.h"
#include "ui/tabs/tuner/face.h"

#include <X11/Xatom.h>
#include <X11/Xutil.h>

#include <glob.h>
#include <locale.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const Tone NOTE = {.hz = 440, .amplitude = 0.3, .overtones = 5};

// Each test has a server, a plugin and a host's window of its own.
static pid_t server;
static Display* display;
static Window parent;
static Feed* feed;
static int x_errors;

static int count_error(Display* source, XErrorEvent* error) {
  (void)source, (void)error;
  return ++x_errors;
}

static void start(const char* size_and_depth, bool shared_memory) {
  server = desktop_start(size_and_depth, shared_memory);
  display = XOpenDisplay(NULL);
  assert_non_null(display);
  x_errors = 0;
  XSetErrorHandler(count_error);
  parent = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 2400, 1500, 0, 0, 0);
  XMapWindow(display, parent);
  XSync(display, False);
  feed = feed_new(PLUGIN_MONO, 48000);
}

static void finish(void) {
  feed_free(feed);
  XCloseDisplay(display);
  desktop_stop(server);
  assert_int_equal(x_errors, 0);
  assert_ptr_equal(XSetErrorHandler(NULL), count_error);
}

static void start_usual(void) {
  start("2400x1500x24", true);
}

/// Waits out the shortest frame, so that the call is sure to handle events and draw.
static int idle(const LoadedUi* ui) {
  XSync(display, False);
  usleep(13000);
  return ui->idle->idle(ui->handle);
}

static unsigned run(const LoadedUi* ui, double seconds) {
  return feed_run(feed, NOTE, seconds, ui->descriptor->port_event, ui->handle);
}

static void play(const LoadedUi* ui) {
  for (int block = 0; block < 8; ++block) {
    assert_int_equal(idle(ui), 0);
    run(ui, 0.15);
  }
}

static XWindowAttributes attributes_of(const LoadedUi* ui) {
  XWindowAttributes attributes;
  assert_true(XGetWindowAttributes(display, ui->window, &attributes));
  return attributes;
}

typedef struct {
  double scale;
  Rect whole, plot, tuner, fft_size, notes_tab;
} Parts;

/// Where a dashboard of the window's size has them.
static Parts parts_of(const LoadedUi* ui, double scale) {
  const XWindowAttributes size = attributes_of(ui);
  Rig* const rig = rig_new(1, 48000);
  rig_reopen(rig, scale);
  rig_resize(rig, size.width, size.height);
  const Parts parts = {rig->layout->scale,
                       rig->layout->whole,
                       rig_spot(rig, SPOT_PLOT, 0),
                       rig_spot(rig, SPOT_TUNER, 0),
                       rig_control(rig, SETS_PORT, PORT_FFT_SIZE),
                       rig_frame_spot(rig, SPOT_TAB, TAB_NOTES)};
  rig_free(rig);
  return parts;
}

static uint32_t byte_of(unsigned long pixel, unsigned long mask) {
  return (uint32_t)((pixel & mask) * 255 / mask);
}

/// What the server shows. The second idle() returns only when it has shown the first's frame.
static cairo_surface_t* screenshot(const LoadedUi* ui) {
  idle(ui);
  idle(ui);
  const XWindowAttributes size = attributes_of(ui);
  XImage* const shown = XGetImage(display, ui->window, 0, 0, (unsigned)size.width,
                                  (unsigned)size.height, AllPlanes, ZPixmap);
  cairo_surface_t* const image =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, size.width, size.height);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const unsigned long pixel = XGetPixel(shown, x, y);
      image_row(image, y)[x] = byte_of(pixel, shown->red_mask) << 16 |
                               byte_of(pixel, shown->green_mask) << 8 |
                               byte_of(pixel, shown->blue_mask);
    }
  }
  XDestroyImage(shown);
  return image;
}

static void assert_shows_the_note(const LoadedUi* ui, double scale) {
  const Parts layout = parts_of(ui, scale);
  for (int block = 0; block < 3; ++block) {
    idle(ui);
    run(ui, 0.15);
  }
  cairo_surface_t* const image = screenshot(ui);
  const Patch trace = find_colour(image, layout.plot, COLOUR_PITCH, 40);
  assert_true(trace.count > 10);
  assert_near(trace.y, layout.plot.height * log(20000 / 440.0) / log(20000 / 25.0), 1);
  assert_true(find_colour(image, layout.tuner, COLOUR_IN_TUNE, 10).count >
              500 * layout.scale * layout.scale);
  cairo_surface_destroy(image);
}

static void xdotool_click(const LoadedUi* ui, double x, double y, const char* button,
                          const char* times) {
  char numbers[3][24];
  snprintf(numbers[0], sizeof numbers[0], "%lu", ui->window);
  snprintf(numbers[1], sizeof numbers[1], "%d", (int)x);
  snprintf(numbers[2], sizeof numbers[2], "%d", (int)y);
  run_program((const char*[]){"xdotool", "mousemove", "--window", numbers[0], numbers[1],
                              numbers[2], "click", "--repeat", times, "--delay", "1", button,
                              NULL});
  idle(ui);
}

TEST(without_a_display_it_refuses_cleanly) {
  unsetenv("DISPLAY");
  Feed* const plugin = feed_new(PLUGIN_MONO, 48000);
  assert_null(ui_open(plugin, 0, 0).handle);
  feed_free(plugin);
}

TEST(it_opens_before_any_audio_and_then_shows_it_at_any_size) {
  start_usual();
  const LoadedUi ui = ui_open(feed, parent, 0);
  const Parts layout = parts_of(&ui, 1);
  cairo_surface_t* const empty = screenshot(&ui);
  assert_int_equal(layout.whole.width, DEFAULT_WIDTH);
  assert_int_equal(pixel_at(empty, 1, 1), COLOUR_PANEL);
  assert_true(find_colour(empty, layout.plot, COLOUR_TEXT_FAINT, 20).count > 30); // The hint
  cairo_surface_destroy(empty);

  play(&ui);
  const unsigned sizes[][2] = {{1500, 901}, {1, 1}, {500, 400}, {MIN_WIDTH, MIN_HEIGHT}};
  for (size_t i = 0; i < COUNT_OF(sizes); ++i) {
    XResizeWindow(display, ui.window, sizes[i][0], sizes[i][1]);
    assert_int_equal(idle(&ui), 0);
    if (sizes[i][0] >= MIN_WIDTH) {
      assert_shows_the_note(&ui, 1);
    }
  }
  ui_close(&ui);
  finish();
}

TEST(in_qtractor_it_opens_at_its_minimum_grows_and_follows_its_parent) {
  start_usual();
  XSetClassHint(display, parent, &(XClassHint){"qtractor", "Qtractor"});
  XSync(display, False);
  const LoadedUi ui = ui_open(feed, parent, 0);
  assert_int_equal(attributes_of(&ui).width, MIN_WIDTH);
  play(&ui);
  assert_int_equal(attributes_of(&ui).width, DEFAULT_WIDTH);
  XResizeWindow(display, parent, 700, 500);
  play(&ui);
  assert_int_equal(attributes_of(&ui).height, 500);
  ui_close(&ui);
  finish();
}

TEST(the_mouse_works_the_controls) {
  start_usual();
  const LoadedUi ui = ui_open(feed, parent, 0);
  const Parts layout = parts_of(&ui, 1);
  const Rect fft = layout.fft_size;
  play(&ui);
  xdotool_click(&ui, rect_right(fft) - 8, rect_middle_y(fft), "1", "1");
  assert_near(hosted_get(feed->plugin, PORT_FFT_SIZE), 8192, 0);
  xdotool_click(&ui, rect_middle_x(fft), rect_middle_y(fft), "5", "3");
  assert_near(hosted_get(feed->plugin, PORT_FFT_SIZE), 1024, 0);
  xdotool_click(&ui, rect_middle_x(fft), rect_middle_y(fft), "1", "2");
  assert_near(hosted_get(feed->plugin, PORT_FFT_SIZE), 4096, 0);

  const Rect tab = layout.notes_tab;
  xdotool_click(&ui, rect_middle_x(tab), rect_middle_y(tab), "1", "1");
  cairo_surface_t* const image = screenshot(&ui);
  assert_int_equal(pixel_at(image, (int)rect_middle_x(tab), tab.y + 1), COLOUR_SELECTED);
  cairo_surface_destroy(image);
  ui_close(&ui);
  finish();
}

static int keys_to_host(void) {
  int count = 0;
  XSync(display, False);
  for (XEvent event; XCheckMaskEvent(display, KeyPressMask, &event);) {
    ++count;
  }
  return count;
}

static void count_attachment(void* count, uint32_t port, uint32_t size, uint32_t format,
                             const void* buffer) {
  MessageReader reader;
  Message message;
  *(int*)count += port == PORT_NOTIFY && format &&
                  message_open(&reader, host_uris(feed->host), buffer, size) &&
                  message_decode(&reader, &message) && message.type == MESSAGE_ATTACHMENT;
}

TEST(keys_are_the_hosts_except_in_a_text_field) {
  start_usual();
  XSelectInput(display, parent, KeyPressMask);
  XSetInputFocus(display, parent, RevertToParent, CurrentTime);
  const LoadedUi ui = ui_open(feed, parent, 0);
  Rig* const rig = rig_new(1, 48000);
  rig_show_tab(rig, TAB_TUNER);
  const Rect boxes[] = {rig_frame_spot(rig, SPOT_TAB, TAB_TUNER),
                        rig_spot(rig, SPOT_OWN_STRINGS, 0)};
  rig_free(rig);
  idle(&ui);
  for (size_t i = 0; i < COUNT_OF(boxes); ++i) {
    xdotool_click(&ui, rect_middle_x(boxes[i]), rect_middle_y(boxes[i]), "1", "1");
    idle(&ui);
    run_program((const char*[]){"xdotool", "key", "x", NULL});
    assert_int_equal(keys_to_host(), i == 0);
  }
  // The plugin gets strings only if every key came through, the shifted ones too.
  run_program((const char*[]){"xdotool", "key", "BackSpace", "F", "numbersign", "2", "space", "A",
                              "2", "Return", NULL});
  idle(&ui);
  idle(&ui);
  int attachments = 0;
  feed_run(feed, NOTE, 0.1, count_attachment, &attachments);
  assert_true(attachments > 0);
  assert_int_equal(keys_to_host(), 0);
  run_program((const char*[]){"xdotool", "key", "x", NULL});
  assert_int_equal(keys_to_host(), 1);
  ui_close(&ui);
  finish();
}

TEST(its_scale_is_the_hosts_or_else_the_desktops) {
  start_usual();
  const char resources[] = "NotXft.dpi:\t300\nXft.dpi:\t144.0\n";
  XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8,
                  PropModeReplace, (const unsigned char*)resources, sizeof resources - 1);
  XSync(display, False);
  const float offered_and_used[][2] = {{2, 2}, {0, 1.5F}, {NAN, 1.5F}};
  for (size_t i = 0; i < COUNT_OF(offered_and_used); ++i) {
    const LoadedUi ui = ui_open(feed, parent, offered_and_used[i][0]);
    const double scale = offered_and_used[i][1];
    XSizeHints hints;
    assert_true(XGetNormalHints(display, ui.window, &hints));
    assert_near(hints.min_width, MIN_WIDTH * scale, 0);
    assert_near(attributes_of(&ui).width, DEFAULT_WIDTH * scale, 0);
    play(&ui);
    assert_shows_the_note(&ui, scale);
    ui_close(&ui);
  }
  finish();
}

TEST(without_a_parent_it_shows_hides_and_closes_as_its_own_window) {
  start_usual();
  const LoadedUi ui = ui_open(feed, 0, 0);
  assert_int_equal(attributes_of(&ui).map_state, IsUnmapped);
  assert_int_equal(ui.show->show(ui.handle), 0);
  play(&ui);
  assert_shows_the_note(&ui, 1);

  assert_int_equal(ui.show->hide(ui.handle), 0);
  assert_int_equal(attributes_of(&ui).map_state, IsUnmapped);
  assert_int_equal(idle(&ui), 0);
  run(&ui, 0.1);
  assert_int_equal(run(&ui, 0.1), 0);

  ui.show->show(ui.handle);
  XEvent request = {.xclient = {.type = ClientMessage,
                                .window = ui.window,
                                .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                                .format = 32,
                                .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
  XSendEvent(display, ui.window, False, NoEventMask, &request);
  assert_int_equal(idle(&ui), 1);
  ui.show->show(ui.handle);
  assert_int_equal(idle(&ui), 0);
  ui_close(&ui);
  finish();
}

TEST(a_parent_destroyed_first_raises_no_error) {
  start_usual();
  const LoadedUi noticed = ui_open(feed, parent, 0);
  play(&noticed);
  const LoadedUi unnoticed = ui_open(feed, parent, 0); // Closed without another idle()
  XDestroyWindow(display, parent);
  assert_int_equal(idle(&noticed), 1);
  noticed.show->hide(noticed.handle);
  ui_close(&noticed);
  ui_close(&unnoticed);
  finish();
}

static void assert_closes_and_the_sound_goes_on(const LoadedUi* ui) {
  usleep(13000);
  assert_int_equal(ui->idle->idle(ui->handle), 1);
  ui->show->show(ui->handle);
  usleep(13000);
  assert_int_equal(ui->idle->idle(ui->handle), 1);
  ui->show->hide(ui->handle);
  run(ui, 0.3);
  assert_near(hosted_get(feed->plugin, PORT_PITCH), NOTE.hz, 0.5);
  ui_close(ui);
}

TEST(a_killed_window_closes_and_leaves_the_host_running) {
  start_usual();
  const LoadedUi ui = ui_open(feed, parent, 0);
  play(&ui);
  XKillClient(display, ui.window); // As xkill does
  XSync(display, False);
  assert_closes_and_the_sound_goes_on(&ui);
  const LoadedUi next = ui_open(feed, parent, 0);
  play(&next);
  assert_shows_the_note(&next, 1);
  ui_close(&next);
  finish();
}

TEST(a_lost_server_closes_the_window_and_leaves_the_host_running) {
  for (int shared_memory = 0; shared_memory < 2; ++shared_memory) {
    server = desktop_start("1280x800x24", shared_memory);
    feed = feed_new(PLUGIN_MONO, 48000);
    const LoadedUi ui = ui_open(feed, 0, 0);
    ui.show->show(ui.handle);
    assert_int_equal(ui.idle->idle(ui.handle), 0);
    desktop_stop(server);
    assert_closes_and_the_sound_goes_on(&ui);
    feed_free(feed);
  }
}

TEST(two_windows_share_a_plugin_and_one_outlives_the_other) {
  start_usual();
  const LoadedUi first = ui_open(feed, parent, 0);
  const LoadedUi second = ui_open(feed, parent, 0);
  XMoveWindow(display, second.window, 1200, 0);
  play(&first);
  play(&second);
  assert_shows_the_note(&first, 1);
  assert_shows_the_note(&second, 1);
  ui_close(&first);
  run(&second, 0.1);
  assert_true(run(&second, 0.1) > 0);
  ui_close(&second);
  finish();
}

static size_t count_open_files(void) {
  glob_t found;
  assert_int_equal(glob("/proc/self/fd/*", 0, NULL, &found), 0);
  const size_t count = found.gl_pathc;
  globfree(&found);
  return count;
}

static int count_shared_segments(void) {
  FILE* const maps = fopen("/proc/self/maps", "r");
  int count = 0;
  for (char line[512]; fgets(line, sizeof line, maps);) {
    count += strstr(line, "/SYSV") != NULL;
  }
  fclose(maps);
  return count;
}

static double heap_bytes(void) {
  const struct mallinfo2 heap = mallinfo2();
  return (double)(heap.uordblks + heap.hblkhd);
}

TEST(it_opens_100_times_and_leaks_nothing) {
  start_usual();
  size_t files = 0;
  double heap = 0;
  for (int round = 0; round < 100; ++round) {
    const LoadedUi ui = ui_open(feed, parent, 0);
    assert_int_equal(ui.idle->idle(ui.handle), 0);
    assert_int_equal(count_shared_segments(), 1);
    run(&ui, round < 10 ? 0.05 : 0); // Sound would rightly stay, for the next window
    ui_close(&ui);
    if (round == 10) { // Fonts and the plugin's tables are loaded by now
      files = count_open_files();
      heap = heap_bytes();
    }
  }
  assert_int_equal(count_open_files(), files);
  assert_int_equal(count_shared_segments(), 0);
  assert_at_most(heap_bytes() - heap, 40000);
  finish();
}

TEST(it_works_on_a_16_bit_screen_without_shared_memory) {
  start("1280x800x16", false);
  const LoadedUi ui = ui_open(feed, parent, 0);
  play(&ui);
  assert_int_equal(count_shared_segments(), 0);
  assert_shows_the_note(&ui, 1);
  ui_close(&ui);
  finish();
}

static cairo_surface_t* controls_with_decimals(void) {
  const LoadedUi ui = ui_open(feed, parent, 0);
  ui.descriptor->port_event(ui.handle, PORT_TUNING, sizeof(float), 0, &(float){440.5F});
  const Rect tab = parts_of(&ui, 1).notes_tab;
  idle(&ui);
  xdotool_click(&ui, rect_middle_x(tab), rect_middle_y(tab), "1", "1");
  cairo_surface_t* const image = screenshot(&ui);
  ui_close(&ui);
  return image;
}

TEST(a_decimal_comma_locale_changes_no_pixel) {
  start_usual();
  cairo_surface_t* const plain = controls_with_decimals();
  const char* const compiled = BUILD_DIR "/tests/ui/de_DE";
  run_program((const char*[]){"localedef", "-i", "de_DE", "-f", "ISO-8859-1", compiled, NULL});
  setenv("LOCPATH", BUILD_DIR "/tests/ui", 1);
  assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
  assert_string_equal(localeconv()->decimal_point, ",");
  cairo_surface_t* const german = controls_with_decimals();
  setlocale(LC_NUMERIC, "C");
  assert_int_equal(count_differences(plain, german, (Rect){0, 0, DEFAULT_WIDTH, DEFAULT_HEIGHT}),
                   0);
  cairo_surface_destroy(plain);
  cairo_surface_destroy(german);
  finish();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(without_a_display_it_refuses_cleanly),
      cmocka_unit_test(it_opens_before_any_audio_and_then_shows_it_at_any_size),
      cmocka_unit_test(in_qtractor_it_opens_at_its_minimum_grows_and_follows_its_parent),
      cmocka_unit_test(the_mouse_works_the_controls),
      cmocka_unit_test(keys_are_the_hosts_except_in_a_text_field),
      cmocka_unit_test(its_scale_is_the_hosts_or_else_the_desktops),
      cmocka_unit_test(without_a_parent_it_shows_hides_and_closes_as_its_own_window),
      cmocka_unit_test(a_parent_destroyed_first_raises_no_error),
      cmocka_unit_test(a_killed_window_closes_and_leaves_the_host_running),
      cmocka_unit_test(a_lost_server_closes_the_window_and_leaves_the_host_running),
      cmocka_unit_test(two_windows_share_a_plugin_and_one_outlives_the_other),
      cmocka_unit_test(it_opens_100_times_and_leaks_nothing),
      cmocka_unit_test(it_works_on_a_16_bit_screen_without_shared_memory),
      cmocka_unit_test(a_decimal_comma_locale_changes_no_pixel),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
