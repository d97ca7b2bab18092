#include "cli/batch.h"
#include "cli/options.h"
#include "cli/report.h"
#include "plugin/vulkan/device_list.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { EXIT_USAGE = 2, STREAM_BUFFER_BYTES = 1 << 16 };

static const char HELP[] =
    "Usage: hopscope [OPTION]... FILE...\n"
    "Print the pitch, peak, true bit depth and bandwidth of audio files, and draw\n"
    "their spectrograms. FILE may be - for standard input.\n"
    "\n"
    "Outputs (F may be -, or a folder; it is a folder when there are several FILEs):\n"
    "  --png F          a picture of the spectrogram with the pitch over it\n"
    "  --csv F          the pitch track: time,f0,note,cents,clarity\n"
    "  --npy F          the spectrogram as float32 dBFS, frames by bins\n"
    "  --json           the summary as one line of JSON for each FILE\n"
    "  --size WxH       of the picture [1600x900]\n"
    "  --view NAME      of the picture: magnitude, sharp or phase [magnitude]\n"
    "\n"
    "Spectrum:\n"
    "  --fft-size N     256, 512 ... 32768 [4096]\n"
    "  --hop N          32, 64 ... 8192, held from 1/64 of the FFT size to all [512]\n"
    "  --window NAME    hann, periodic-hann, hamming, blackman-harris, flat-top or\n"
    "                   rectangular [hann]\n"
    "  --source NAME    of two channels: both, left, right, mid or side [both]\n"
    "  --channel N      only this channel, counted from 1 [the first two]\n"
    "\n"
    "Pitch:\n"
    "  --pitch-min HZ   20 to 5000 [25]\n"
    "  --pitch-max HZ   20 to 5000 [4500]\n"
    "  --gate DB        no pitch below this level, -120 to 0 [-70]\n"
    "  --tuning HZ      of A4, 380 to 480 [440]\n"
    "  --no-pitch       do not track pitch, which is faster\n"
    "\n"
    "  --backend NAME   auto (a hardware GPU, else the CPU), vulkan or cpu [auto]\n"
    "  --list-devices   list the Vulkan devices, which HOPSCOPE_DEVICE picks from\n"
    "  -h, --help       print this\n"
    "  --version        print the version\n"
    "\n"
    "Exit status: 0 done, 1 a file could not be read or written, 2 wrong usage.\n";

static void list_devices(void) {
  static const char* const kinds[] = {
      [VULKAN_DEVICE_SOFTWARE] = "software",
      [VULKAN_DEVICE_OTHER] = "other",
      [VULKAN_DEVICE_INTEGRATED] = "integrated GPU",
      [VULKAN_DEVICE_DISCRETE] = "discrete GPU",
  };
  VulkanDeviceList list;
  vulkan_list_devices(&list);
  for (size_t i = 0; i < list.count; ++i) {
    printf("%zu: %s [%s%s]\n", i, list.devices[i].name, kinds[list.devices[i].kind],
           i == list.chosen && !list.problem[0] ? ", chosen" : "");
  }
  if (list.problem[0]) {
    printf("No Vulkan device is used: %s\n", list.problem);
  }
}

static void prepare_standard_streams(void) {
  // A file would take the place of a closed stream, and get its text. This one refuses writes.
  int descriptor = 0;
  do {
    descriptor = open("/dev/null", O_RDONLY);
  } while (descriptor >= 0 && descriptor <= STDERR_FILENO);
  close(descriptor);

  // A summary or a message is then one write, and stays whole among commands that run side by side.
  static char buffers[2][STREAM_BUFFER_BYTES];
  setvbuf(stdout, buffers[0], _IOFBF, STREAM_BUFFER_BYTES);
  setvbuf(stderr, buffers[1], _IOLBF, STREAM_BUFFER_BYTES);
}

int main(int argument_count, char* arguments[]) {
  prepare_standard_streams();
  Options options;
  if (!options_parse(&options, argument_count, arguments)) {
    return EXIT_USAGE;
  }
  switch (options.action) {
  case ACTION_ANALYSE:
    return batch_run(&options) ? EXIT_SUCCESS : EXIT_FAILURE;
  case ACTION_HELP:
    fputs(HELP, stdout);
    break;
  case ACTION_VERSION:
    puts("hopscope " HOPSCOPE_VERSION);
    break;
  case ACTION_LIST_DEVICES:
    list_devices();
    break;
  }
  return flush_standard_output() ? EXIT_SUCCESS : EXIT_FAILURE;
}
