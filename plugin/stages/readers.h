// Everyone who can read an instance's results: what each wants, and how often.
#pragma once

#include "plugin/stages/plan.h"

/// The union of what those who are present want, without the stages that those stages read.
typedef struct {
  StageSet stages;
  MessageSet messages;
  double period_seconds;
} Wants;

/// [thread-safe], and real-time safe.
Wants readers_want(const Demand* demand, uint32_t input_count);
