#include "cli/input/channels.h"

#include "cli/input/speakers.h"
#include "cli/report.h"

#include <string.h>

/// From 1; 0 if there is none. A mono file's sound is on the left and the right too.
static unsigned number_of(const AudioFormat* format, Speaker speaker) {
  const uint8_t* const found = memchr(format->speakers, (int)speaker, format->channels);
  if (found) {
    return (unsigned)(found - format->speakers) + 1;
  }
  return format->channels == 1 && speaker != SPEAKER_LFE;
}

bool channels_choose(const Options* options, const AudioFormat* format, const char* name,
                     Channels* channels) {
  const ChannelWish* const wish = &options->channel;
  const unsigned in_file = format->channels;
  const unsigned number = wish->speaker ? number_of(format, wish->speaker) : wish->number;
  *channels = (Channels){.count = 1};
  if (in_file == 0) {
    return true;
  }
  if (wish->speaker && !number) {
    return report(name, "--channel: none of its %u is known to be the %s", in_file,
                  speaker_name(wish->speaker));
  }
  if (number > in_file) {
    return report(name, "--channel %u: it has only %u", number, in_file);
  }
  if ((wish->is_all || options->measures_loudness) && in_file > MAX_MEASURED_CHANNELS) {
    return report(name, "%s takes at most %d channels, and it has %u",
                  wish->is_all ? "--channel all" : "--loudness", MAX_MEASURED_CHANNELS, in_file);
  }
  if (number) {
    channels->first = number - 1;
    return true;
  }
  channels->count = wish->is_all || in_file < 2 ? in_file : 2;
  channels->source = channels->count == 2 ? (Source)options->controls[PORT_SOURCE] : SOURCE_BOTH;
  if (in_file > channels->count && options->summary == SUMMARY_NONE) {
    report(name, "analysing channels 1 and 2 of %u; --channel picks others", in_file);
  }
  return true;
}
