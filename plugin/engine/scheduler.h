// One round of analysis for all instances. Everything here is [engine-thread].
#pragma once

#include "plugin/cpu/backend.h"
#include "plugin/engine/analyser.h"
#include "plugin/engine/router.h"

/// An instance's place in the rounds.
typedef struct Seat {
  struct Seat* next;
  Route route;
  const char* reason; ///< For the CPU
  bool in_lane[VULKAN_LANE_COUNT];
  Share shares[VULKAN_LANE_COUNT];
  Analyser analyser;
} Seat;

typedef struct {
  Seat* seats; ///< Who is first in line. Seats may come and go between rounds
  Router router;
  CpuBackend* cpu;
  Batch* cpu_batch;
  GatherSpace* space;
} Scheduler;

typedef enum {
  ROUND_IDLE,   ///< No instance had new audio
  ROUND_DONE,   ///< Nothing more can be done for now
  ROUND_BEHIND, ///< Another round should follow at once
} RoundOutcome;

/// `scheduler` starts as all zeros, and is destroyed whether or not this succeeds, which
/// makes it all zeros again.
bool scheduler_init(Scheduler* scheduler);
void scheduler_destroy(Scheduler* scheduler);

/// Gives each instance a bounded turn, so that none can starve the others.
RoundOutcome scheduler_run_round(Scheduler* scheduler);
