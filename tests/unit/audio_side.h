// Plays the audio thread's part for an analyser.
#pragma once

#include "plugin/link/link.h"
#include "tests/support/random.h"

/// Freewheeling on the CPU, sending nothing, and otherwise the ports' defaults.
Settings plain_settings(void);

/// Any that the ports can give a stereo instance.
Settings random_settings(Random* random);

void send_settings(Link* link, Settings settings);

/// Up to 65536 samples of loud noise.
void send_noise(Link* link, uint32_t count);

/// Empties the queues. Returns how many messages had this type.
uint32_t take_messages(Link* link, MessageType type);
