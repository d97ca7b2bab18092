#include "tests/ui/feed.h"

#include "tests/support/signals.h"
#include "tests/support/testing.h"

#include <stdlib.h>

Feed* feed_new(Plugin kind, double sample_rate) {
  Feed* const feed = calloc(1, sizeof *feed);
  assert_non_null(feed);
  feed->host = host_new(BUILD_DIR "/lv2/hopscope.lv2", NULL, NULL);
  assert_non_null(feed->host);
  feed->plugin = hosted_new(feed->host, &(HostedOptions){PLUGINS[kind].channel_count, sample_rate,
                                                         .notify_bytes = 1 << 18,
                                                         .sends_midi = kind == PLUGIN_NOTES});
  assert_non_null(feed->plugin);
  feed->kind = kind;
  feed->sample_rate = sample_rate;
  hosted_set(feed->plugin, PORT_FREEWHEEL, 1);
  hosted_set(feed->plugin, PORT_BACKEND, BACKEND_CPU);
  return feed;
}

void feed_free(Feed* feed) {
  hosted_free(feed->plugin);
  host_free(feed->host);
  free(feed);
}

void feed_write(LV2UI_Controller controller, uint32_t index, uint32_t size, uint32_t format,
                const void* buffer) {
  Feed* const feed = controller;
  const Port port = port_at(feed->kind, index);
  if (format == 0) {
    assert_int_equal(PORTS[port].kind, PORT_KIND_CONTROL_IN);
    assert_int_equal(size, sizeof(float));
    hosted_set(feed->plugin, port, *(const float*)buffer);
    ++feed->port_writes;
  } else {
    assert_int_equal(port, PORT_CONTROL);
    assert_int_equal(format, host_uris(feed->host)->atom_eventTransfer);
    assert_true(size >= sizeof(LV2_Atom) + ((const LV2_Atom*)buffer)->size);
    hosted_send(feed->plugin, buffer); // A full buffer loses it, as in any host
  }
}

static float* synthesise(Feed* feed, Tone tone, uint32_t count) {
  float* const samples = signal_new(count);
  signal_add_noise(samples, count, tone.noise_rms, (uint64_t)feed->position);
  for (uint32_t i = 0; i < count; ++i) {
    const double seconds = (double)(feed->position + i) / feed->sample_rate;
    const double cents = tone.vibrato_cents * sin(2 * M_PI * tone.vibrato_hz * seconds);
    for (unsigned h = 1; h <= tone.overtones + 1; ++h) {
      samples[i] += (float)(tone.amplitude / h * cos(2 * M_PI * h * feed->turns));
    }
    feed->turns = fmod(feed->turns + tone.hz * exp2(cents / 1200) / feed->sample_rate, 1);
  }
  return samples;
}

unsigned feed_run_samples(Feed* feed, const float* left, const float* right, uint32_t count,
                          PortEvent deliver, void* window) {
  float* const out = signal_new(2 * (size_t)count + 1);
  hosted_run(feed->plugin, &(HostedBlock){{left, right}, {out, out + count}, count});
  free(out);
  feed->position += count;

  unsigned messages = 0;
  for (MessageReader message; hosted_next_message(feed->plugin, &message); ++messages) {
    deliver(window, PORT_NOTIFY, message.size + sizeof(LV2_Atom_Object),
            message.uris->atom_eventTransfer, message.properties - sizeof(LV2_Atom_Object));
  }
  for (Port port = 0; port < PORT_COUNT; ++port) {
    const PortKind kind = PORTS[port].kind;
    if (plugin_has_port(feed->kind, port) &&
        (kind == PORT_KIND_CONTROL_IN || kind == PORT_KIND_CONTROL_OUT)) {
      deliver(window, port_index(feed->kind, port), sizeof(float), 0,
              &(float){hosted_get(feed->plugin, port)});
    }
  }
  return messages;
}

unsigned feed_run(Feed* feed, Tone tone, double seconds, PortEvent deliver, void* window) {
  const uint32_t count = (uint32_t)lround(seconds * feed->sample_rate);
  float* const samples = synthesise(feed, tone, count);
  const unsigned messages = feed_run_samples(feed, samples, samples, count, deliver, window);
  free(samples);
  return messages;
}
