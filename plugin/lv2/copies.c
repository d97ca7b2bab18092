#include "plugin/lv2/copies.h"

#include "plugin/protocol/display.h"

#include <stdatomic.h>
#include <string.h>

enum { RELAY_BYTES = 65536, CLIENT_PLACES = 64 };

/// Copies run one straight after the other, so one place serves the process.
static struct {
  _Atomic uint32_t count;
  atomic_flag latch; ///< For the rest
  SharedPorts ports;
  union {
    LV2_Atom_Sequence sequence;
    uint64_t room[RELAY_BYTES / sizeof(uint64_t)];
  };
} relay = {.latch = ATOMIC_FLAG_INIT};

/// A client in the high half, and the serial of the last instance to hear it in the low.
static _Atomic uint64_t last_heard[CLIENT_PLACES];

void copies_init(Copies* copies) {
  static _Atomic uint32_t serials;
  *copies = (Copies){.serial = ++serials, .relays_seen = relay.count};
}

void copies_hear_client(Copies* copies, int32_t client) {
  const uint64_t name = (uint32_t)client;
  const uint64_t before =
      atomic_exchange(&last_heard[name % CLIENT_PLACES], name << 32 | copies->serial);
  const uint32_t other = before >> 32 == name ? (uint32_t)before : 0;
  // The first copy hears of the last, and each later one of the one before it.
  if (other) {
    copies->flags = other == copies->serial  ? 0
                    : other > copies->serial ? TRANSPORT_FIRST_COPY
                                             : TRANSPORT_LATER_COPY;
  }
}

void copies_relay(Copies* copies, SharedPorts ports, const LV2_Atom_Sequence* messages) {
  const size_t size = sizeof messages->atom + messages->atom.size;
  if (size <= RELAY_BYTES && !atomic_flag_test_and_set(&relay.latch)) {
    relay.ports = ports;
    memcpy(relay.room, messages, size);
    copies->relays_seen = ++relay.count;
    copies_put_back_relay();
  }
}

const LV2_Atom_Sequence* copies_take_relay(Copies* copies, SharedPorts ports) {
  if (relay.count == copies->relays_seen || atomic_flag_test_and_set(&relay.latch)) {
    return NULL;
  }
  copies->relays_seen = relay.count;
  if (relay.ports.control == ports.control && relay.ports.input == ports.input) {
    return &relay.sequence;
  }
  copies_put_back_relay();
  return NULL;
}

void copies_put_back_relay(void) {
  atomic_flag_clear(&relay.latch);
}
