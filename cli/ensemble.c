#include "cli/ensemble.h"

#include "cli/hosted.h"
#include "cli/report.h"
#include "plugin/dsp/curve.h"
#include "plugin/dsp/samples.h"

#include <stdlib.h>
#include <string.h>

enum {
  /// A block's frames, one more of the largest, and its pitch estimates, with room to spare.
  NOTIFY_BYTES = 1 << 21,
  MAX_LEVELS = MAX_FFT_SIZE / 2 + 1,
};

/// A channel is turned over while it is this much like the opposite of what it is added to. Unlike
/// channels seldom come near it, so there are no clicks from turning to and fro.
#define OPPOSED_CORRELATION 0.7
/// Samples over which that is judged: several periods of the lowest note.
#define CORRELATION_SAMPLES 16384.0

typedef struct {
  Hosted* plugin;
  FrameJoiner* joiner;
  unsigned channels;
} Player;

/// How a channel goes into the fold.
typedef struct {
  bool is_turned;
  double product, own_energy, fold_energy;
} Polarity;

struct Ensemble {
  unsigned channels;
  Player leader;
  unsigned pair_count; ///< 0 if the leader hears the channels as they are
  Player pairs[MAX_MEASURED_CHANNELS / 2];
  Polarity polarities[MAX_MEASURED_CHANNELS];
  float* fold[MAX_CHANNELS];
  float* levels;
};

static bool player_start(Player* player, const Host* host, unsigned channels, double sample_rate,
                         const float* controls) {
  const HostedOptions wanted = {channels, sample_rate, .notify_bytes = NOTIFY_BYTES};
  *player = (Player){hosted_new(host, &wanted), or_exit(frame_joiner_new()), channels};
  for (Port port = 0; player->plugin && port < PORT_COUNT; ++port) {
    if (PORTS[port].kind == PORT_KIND_CONTROL_IN) {
      hosted_set(player->plugin, port, controls[port]);
    }
  }
  return player->plugin;
}

static void player_stop(Player* player) {
  hosted_free(player->plugin);
  frame_joiner_free(player->joiner);
}

static bool start_pairs(Ensemble* ensemble, const Host* host, double sample_rate,
                        const float* controls) {
  float spectra_only[PORT_COUNT];
  memcpy(spectra_only, controls, sizeof spectra_only);
  spectra_only[PORT_SEND_SPECTRUM] = fminf(controls[PORT_SEND_SPECTRUM], SPECTRUM_MAGNITUDE);
  spectra_only[PORT_TRACK_PITCH] = spectra_only[PORT_POLYPHONY] = 0;
  spectra_only[PORT_SEND_PITCH] = spectra_only[PORT_SEND_NOTES] = 0;
  for (unsigned first = 0; first < ensemble->channels; first += 2) {
    if (!player_start(&ensemble->pairs[ensemble->pair_count++], host,
                      first + 1 < ensemble->channels ? 2 : 1, sample_rate, spectra_only)) {
      return false;
    }
  }
  return true;
}

Ensemble* ensemble_new(const Host* host, unsigned channels, double sample_rate,
                       const float* controls, uint32_t block_samples) {
  Ensemble* const ensemble = or_exit(calloc(1, sizeof *ensemble));
  const bool is_folded = channels > MAX_CHANNELS;
  ensemble->channels = channels;
  if (is_folded) {
    ensemble->fold[0] = or_exit(calloc(MAX_CHANNELS, block_samples * sizeof(float)));
    ensemble->fold[1] = ensemble->fold[0] + block_samples;
    ensemble->levels = or_exit(calloc(MAX_LEVELS, sizeof(float)));
  }
  if (!player_start(&ensemble->leader, host, is_folded ? MAX_CHANNELS : channels, sample_rate,
                    controls) ||
      (is_folded && !start_pairs(ensemble, host, sample_rate, controls))) {
    ensemble_free(ensemble);
    return NULL;
  }
  return ensemble;
}

void ensemble_free(Ensemble* ensemble) {
  for (unsigned pair = 0; pair < ensemble->pair_count; ++pair) {
    player_stop(&ensemble->pairs[pair]);
  }
  player_stop(&ensemble->leader);
  free(ensemble->fold[0]);
  free(ensemble->levels);
  free(ensemble);
}

static void judge_polarity(Polarity* polarity, const float* own, const float* fold, size_t length) {
  const double kept = exp(-(double)length / CORRELATION_SAMPLES);
  polarity->product = kept * polarity->product + samples_dot(own, fold, length);
  polarity->own_energy = kept * polarity->own_energy + samples_energy(own, length);
  polarity->fold_energy = kept * polarity->fold_energy + samples_energy(fold, length);
  if (fabs(polarity->product) >
      OPPOSED_CORRELATION * sqrt(polarity->own_energy * polarity->fold_energy)) {
    polarity->is_turned = polarity->product < 0;
  }
}

/// Unlike channels keep their mean power, and opposite ones do not cancel.
static void fold_channels(Ensemble* ensemble, const Block* block) {
  const float gain = sqrtf(MAX_CHANNELS / (float)ensemble->channels);
  for (unsigned channel = 0; channel < ensemble->channels; ++channel) {
    float* const fold = ensemble->fold[channel % MAX_CHANNELS];
    const float* const own = block->planes[channel];
    Polarity* const polarity = &ensemble->polarities[channel];
    if (channel < MAX_CHANNELS) {
      memset(fold, 0, block->length * sizeof *fold);
    }
    judge_polarity(polarity, own, fold, block->length);
    for (size_t i = 0; i < block->length; ++i) {
      fold[i] += (polarity->is_turned ? -gain : gain) * own[i];
    }
  }
}

static void player_run(Player* player, float* const planes[], uint32_t length) {
  float* const second = planes[player->channels - 1];
  hosted_run(player->plugin, &(HostedBlock){{planes[0], second}, {planes[0], second}, length});
}

void ensemble_run(Ensemble* ensemble, const Block* block) {
  if (ensemble->pair_count) {
    fold_channels(ensemble, block);
  }
  player_run(&ensemble->leader, ensemble->pair_count ? ensemble->fold : block->planes,
             block->length);
  for (unsigned pair = 0; pair < ensemble->pair_count; ++pair) {
    player_run(&ensemble->pairs[pair], block->planes + 2 * pair, block->length);
  }
}

static bool player_next(Player* player, Finding* finding) {
  MessageReader reader;
  while (hosted_next_message(player->plugin, &reader)) {
    if (message_decode(&reader, &finding->message) &&
        (finding->message.type != MESSAGE_SPECTRUM ||
         frame_joiner_add(player->joiner, &reader, &finding->frame))) {
      return true;
    }
  }
  return false;
}

/// NULL if it has none.
static const float** levels_of(Finding* finding) {
  return finding->message.type == MESSAGE_SPECTRUM ? &finding->frame.spectrum.magnitude_db
         : finding->message.type == MESSAGE_CONSTANT_Q
             ? &finding->message.constant_q.magnitude_db.values
             : NULL;
}

/// All the instances have the same settings, so their spectra come in the same order.
static void average_levels(Ensemble* ensemble, Finding* finding) {
  const size_t count = finding->message.type == MESSAGE_SPECTRUM
                           ? finding->frame.length
                           : finding->message.constant_q.magnitude_db.count;
  memset(ensemble->levels, 0, count * sizeof(float));
  for (Player* pair = ensemble->pairs; pair < ensemble->pairs + ensemble->pair_count; ++pair) {
    const float share = (float)pair->channels / (float)ensemble->channels;
    Finding own;
    bool is_found = false;
    while (!is_found && player_next(pair, &own)) {
      is_found = own.message.type == finding->message.type;
    }
    for (size_t i = 0; is_found && i < count; ++i) {
      ensemble->levels[i] += share * power_of_db((*levels_of(&own))[i]);
    }
  }
  for (size_t i = 0; i < count; ++i) {
    ensemble->levels[i] = fmaxf(db_of_power(ensemble->levels[i]), SILENCE_DB);
  }
  *levels_of(finding) = ensemble->levels;
}

bool ensemble_next(Ensemble* ensemble, Finding* finding) {
  const bool is_found = player_next(&ensemble->leader, finding);
  if (is_found && ensemble->pair_count && levels_of(finding)) {
    average_levels(ensemble, finding);
  }
  return is_found;
}

float ensemble_read(const Ensemble* ensemble, Port port) {
  const bool is_of_pairs = ensemble->pair_count && port == PORT_BITS;
  float value = is_of_pairs ? 0 : hosted_get(ensemble->leader.plugin, port);
  for (unsigned pair = 0; pair < ensemble->pair_count && (is_of_pairs || port == PORT_DROPPED);
       ++pair) {
    value = fmaxf(value, hosted_get(ensemble->pairs[pair].plugin, port));
  }
  return value;
}
