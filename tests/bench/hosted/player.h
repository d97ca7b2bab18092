// Plays a tone through any mono LV2 plugin, so that ours and its peers get the same host.
#pragma once

#include "cli/host.h"
#include "plugin/protocol/ports.h"

#include <lv2/atom/atom.h>

#include <stdint.h>

enum { PLAYER_RATE = 48000, PLAYER_MAX_BLOCK = 16384 };

typedef struct Player Player;

/// Knows the built bundle. Call it once.
Host* player_host_new(void);

/// Active, with every control at its default.
Player* player_new(const Host* host, const char* uri);
void player_free(Player* player);

void player_set(Player* player, const char* symbol, float value);
float player_get(const Player* player, const char* symbol);
void player_mute(Player* player, bool is_muted);

/// Returns the time spent in run().
double player_run(Player* player, uint32_t length);

/// What the last run left on the plugin's atom output.
const LV2_Atom_Sequence* player_messages(const Player* player);

/// Runs them all in real time, as a host's audio thread would. Returns the mean time in one run().
double players_play_live(Player* const* players, size_t count, uint32_t block, double seconds);

/// Sets Hopscope's back end, and plays live until that one has answered.
void player_start_backend(Player* player, BackendChoice backend);
