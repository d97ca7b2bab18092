#include "tests/bench/hosted/player.h"

#include "tests/bench/measure.h"
#include "tests/support/signals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PORTS = 256, NOTIFY_BYTES = 1 << 19, LOOP = 4 * PLAYER_RATE };

struct Player {
  const Host* host;
  const LilvPlugin* plugin;
  LilvInstance* instance;
  uint32_t position;
  bool is_muted;
  float controls[MAX_PORTS];
  LV2_Atom_Sequence control;
  LV2_Atom_Sequence* notify;
  float in[PLAYER_MAX_BLOCK];
  float out[PLAYER_MAX_BLOCK];
};

static float tone[LOOP + PLAYER_MAX_BLOCK];

Host* player_host_new(void) {
  Host* const host = host_new(BUILD_DIR "/lv2/hopscope.lv2", NULL, NULL);
  if (!host) {
    give_up("the bundle is not built");
  }
  signal_add_harmonics(tone, LOOP + PLAYER_MAX_BLOCK, 220.0 / PLAYER_RATE, 0.3, 1, 11);
  signal_add_noise(tone, LOOP + PLAYER_MAX_BLOCK, 0.003, 1);
  return host;
}

static bool port_is(const Player* player, uint32_t index, const char* class_uri) {
  LilvNode* const class = lilv_new_uri(host_world(player->host), class_uri);
  const bool is =
      lilv_port_is_a(player->plugin, lilv_plugin_get_port_by_index(player->plugin, index), class);
  lilv_node_free(class);
  return is;
}

static void* buffer_for(Player* player, uint32_t port) {
  const bool is_input = port_is(player, port, LV2_CORE__InputPort);
  if (port_is(player, port, LV2_CORE__AudioPort)) {
    return is_input ? player->in : player->out;
  }
  if (port_is(player, port, LV2_ATOM__AtomPort)) {
    return is_input ? &player->control : player->notify;
  }
  player->controls[port] = isnan(player->controls[port]) ? 0 : player->controls[port];
  return &player->controls[port];
}

Player* player_new(const Host* host, const char* uri) {
  Player* const player = calloc(1, sizeof *player);
  LilvNode* const name = lilv_new_uri(host_world(host), uri);
  player->host = host;
  player->plugin = lilv_plugins_get_by_uri(lilv_world_get_all_plugins(host_world(host)), name);
  lilv_node_free(name);
  if (player->plugin && lilv_plugin_get_num_ports(player->plugin) <= MAX_PORTS) {
    player->instance = lilv_plugin_instantiate(player->plugin, PLAYER_RATE, host_features(host));
  }
  if (!player->instance) {
    give_up("%s is not installed, or would not start", uri);
  }
  player->control.atom = (LV2_Atom){sizeof player->control.body, host_uris(host)->atom_Sequence};
  player->notify = calloc(1, NOTIFY_BYTES);
  lilv_plugin_get_port_ranges_float(player->plugin, NULL, NULL, player->controls);
  for (uint32_t port = 0; port < lilv_plugin_get_num_ports(player->plugin); ++port) {
    lilv_instance_connect_port(player->instance, port, buffer_for(player, port));
  }
  lilv_instance_activate(player->instance);
  return player;
}

void player_free(Player* player) {
  lilv_instance_deactivate(player->instance);
  lilv_instance_free(player->instance);
  free(player->notify);
  free(player);
}

static uint32_t index_of(const Player* player, const char* symbol) {
  LilvNode* const name = lilv_new_string(host_world(player->host), symbol);
  const LilvPort* const port = lilv_plugin_get_port_by_symbol(player->plugin, name);
  lilv_node_free(name);
  return lilv_port_get_index(player->plugin, port);
}

void player_set(Player* player, const char* symbol, float value) {
  player->controls[index_of(player, symbol)] = value;
}

float player_get(const Player* player, const char* symbol) {
  return player->controls[index_of(player, symbol)];
}

void player_mute(Player* player, bool is_muted) {
  player->is_muted = is_muted;
}

double player_run(Player* player, uint32_t length) {
  if (player->is_muted) {
    memset(player->in, 0, length * sizeof(float));
  } else {
    memcpy(player->in, &tone[player->position], length * sizeof(float));
  }
  player->position = (player->position + length) % LOOP;
  player->notify->atom =
      (LV2_Atom){NOTIFY_BYTES - sizeof(LV2_Atom), host_uris(player->host)->atom_Chunk};
  wall_seconds(); // Brings the clock into the cache after a sleep
  // The CPU-time clock is a system call, which takes longer than some run()s.
  const double start = wall_seconds();
  lilv_instance_run(player->instance, length);
  return wall_seconds() - start;
}

const LV2_Atom_Sequence* player_messages(const Player* player) {
  return player->notify;
}

double players_play_live(Player* const* players, size_t count, uint32_t block, double seconds) {
  const double start = wall_seconds();
  const long blocks = lround(seconds * PLAYER_RATE / block);
  double in_run = 0;
  for (long done = 1; done <= blocks; ++done) {
    for (size_t i = 0; i < count; ++i) {
      in_run += player_run(players[i], block);
    }
    sleep_until(start + (double)done * block / PLAYER_RATE);
  }
  return in_run / (double)blocks / (double)count;
}

void player_start_backend(Player* player, BackendChoice backend) {
  player_set(player, "backend", (float)backend);
  const double deadline = wall_seconds() + 30;
  do {
    if (wall_seconds() > deadline) {
      give_up("back end %d did not start", backend);
    }
    players_play_live(&player, 1, 256, 0.2);
  } while (player_get(player, "active_backend") != (float)backend);
}
