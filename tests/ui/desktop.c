#include "tests/ui/desktop.h"

#include "tests/support/testing.h"

#include <lv2/options/options.h>

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t start_program(const char* const* words, int output) {
  const pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(output, STDOUT_FILENO);
    execvp(words[0], (char* const*)words);
    _exit(127);
  }
  assert_true(child > 0);
  return child;
}

void run_program(const char* const* words) {
  int status = -1;
  waitpid(start_program(words, STDOUT_FILENO), &status, 0);
  assert_int_equal(status, 0);
}

pid_t desktop_start(const char* size_and_depth, bool shared_memory) {
  int ends[2];
  assert_int_equal(pipe(ends), 0);
  const pid_t server = start_program(
      (const char*[]){"Xvfb", "-displayfd", "1", "-screen", "0", size_and_depth, "-nolisten", "tcp",
                      "-noreset", shared_memory ? "+extension" : "-extension", "MIT-SHM", NULL},
      ends[1]);
  close(ends[1]);
  FILE* const answer = fdopen(ends[0], "r");
  char display[16] = ":";
  assert_non_null(fgets(display + 1, sizeof display - 1, answer));
  fclose(answer);
  display[strcspn(display, "\n")] = '\0';
  setenv("DISPLAY", display, 1);
  return server;
}

void desktop_stop(pid_t server) {
  kill(server, SIGTERM);
  waitpid(server, NULL, 0);
  unsetenv("DISPLAY");
}

static const LV2UI_Descriptor* load_descriptor(void) {
  void* const library = dlopen(BUILD_DIR "/lv2/hopscope.lv2/hopscope_ui.so", RTLD_NOW);
  assert_non_null(library);
  const LV2UI_DescriptorFunction entry = dlsym(library, "lv2ui_descriptor");
  assert_non_null(entry);
  assert_null(entry(1));
  assert_string_equal(entry(0)->URI, "urn:hopscope:ui");
  return entry(0);
}

LoadedUi ui_open(Feed* feed, unsigned long parent, float scale) {
  LV2_URID_Map* const map = host_urid_map(feed->host);
  LV2_Options_Option options[] = {{LV2_OPTIONS_INSTANCE, 0,
                                   map->map(map->handle, LV2_UI__scaleFactor), sizeof scale,
                                   host_uris(feed->host)->atom_Float, &scale},
                                  {0}};
  const LV2_Feature map_feature = {LV2_URID__map, map};
  const LV2_Feature parent_feature = {LV2_UI__parent, (void*)parent}; // NOLINT: LV2's way
  const LV2_Feature options_feature = {LV2_OPTIONS__options, options};
  const LV2_Feature* features[4] = {&map_feature};
  size_t count = 1;
  if (parent) {
    features[count++] = &parent_feature;
  }
  if (scale != 0) {
    features[count] = &options_feature;
  }

  LoadedUi ui = {.descriptor = load_descriptor()};
  LV2UI_Widget widget = NULL;
  ui.handle = ui.descriptor->instantiate(ui.descriptor, PLUGINS[feed->kind].uri, BUILD_DIR,
                                         feed_write, feed, &widget, features);
  ui.window = (unsigned long)widget;
  ui.idle = ui.descriptor->extension_data(LV2_UI__idleInterface);
  ui.show = ui.descriptor->extension_data(LV2_UI__showInterface);
  return ui;
}

void ui_close(const LoadedUi* ui) {
  ui->descriptor->cleanup(ui->handle);
}
