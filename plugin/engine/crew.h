// More threads for the CPU's work, which exist and wake only while one is not enough.
// Everything here is [engine-thread].
#pragma once

#include "plugin/engine/thread.h"

enum { MAX_HANDS = 7 };

typedef struct Crew Crew;

/// One thread besides the engine's.
typedef struct {
  Thread thread;
  Crew* crew;
  double cpu_seconds; ///< Its thread's, under the crew's lock
} Hand;

/// Returns once nothing is left to take from a pile that all its callers share.
typedef void (*CrewTask)(void* pile);

struct Crew {
  unsigned hand_count;
  unsigned hands_wanted;
  double spell_start_seconds;
  double spell_cpu_seconds; ///< Of all its threads, at that time
  Hand hands[MAX_HANDS];

  pthread_mutex_t lock; ///< For the rest
  pthread_cond_t called;
  pthread_cond_t finished;
  CrewTask task;
  void* pile;
  unsigned openings; ///< Hands that may still take up the task
  unsigned working;
  bool is_dismissed;
};

void crew_init(Crew* crew);
void crew_destroy(Crew* crew);

/// Has as many hands join in `task` as the recent load calls for, but no more than `most`.
void crew_call(Crew* crew, CrewTask task, void* pile, unsigned most, double now_seconds);

/// Once the caller finds the pile empty. Waits for those who have started.
void crew_finish(Crew* crew);
