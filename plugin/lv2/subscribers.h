// The windows that are open on an instance, and their messages on `control`.
// Everything here is [audio-thread].
#pragma once

#include "plugin/lv2/view_state.h"

#include <lv2/atom/atom.h>

enum { MAX_SUBSCRIBERS = 8 };

/// All zeros is none.
typedef struct {
  uint32_t count;
  struct {
    int32_t client;
    int64_t samples_left;
  } leases[MAX_SUBSCRIBERS];
} Subscribers;

/// What the messages of one run call for.
typedef struct {
  bool subscribed;
  bool changed_view;
} Requests;

/// `control` may be NULL, or hold anything within the size that it states.
Requests subscribers_receive(Subscribers* subscribers, ViewState* view, const Uris* uris,
                             const LV2_Atom_Sequence* control, double sample_rate);

/// Ends the subscriptions that run out within this much audio.
void subscribers_age(Subscribers* subscribers, uint32_t samples);
