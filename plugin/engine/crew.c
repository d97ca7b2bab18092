#include "plugin/engine/crew.h"

#include <sched.h>

/// Well under the backlog that live analysis may build up.
#define SPELL_SECONDS 0.1
/// One more hand is taken on when all are busier than this, and one let go when the rest could do
/// its work at less than the second. The host needs the cores too, so no thread gets a whole one.
#define BUSY_SHARE 0.5
#define EASY_SHARE 0.3
/// A hand holds a seat for one turn, and waits for nothing.
#define END_SECONDS 10.0

void crew_init(Crew* crew) {
  *crew = (Crew){0};
  pthread_mutex_init(&crew->lock, NULL);
  pthread_cond_init(&crew->called, NULL);
  pthread_cond_init(&crew->finished, NULL);
}

void crew_destroy(Crew* crew) {
  pthread_mutex_lock(&crew->lock);
  crew->is_dismissed = true;
  pthread_cond_broadcast(&crew->called);
  pthread_mutex_unlock(&crew->lock);
  for (unsigned i = 0; i < crew->hand_count; ++i) {
    thread_finish(&crew->hands[i].thread, END_SECONDS);
  }
  pthread_cond_destroy(&crew->finished);
  pthread_cond_destroy(&crew->called);
  pthread_mutex_destroy(&crew->lock);
}

static void hand_main(void* owner) {
  Hand* const hand = owner;
  Crew* const crew = hand->crew;
  pthread_mutex_lock(&crew->lock);
  while (!crew->is_dismissed) {
    if (!crew->openings) {
      pthread_cond_wait(&crew->called, &crew->lock);
      continue;
    }
    --crew->openings;
    ++crew->working;
    pthread_mutex_unlock(&crew->lock);
    crew->task(crew->pile);
    pthread_mutex_lock(&crew->lock);
    hand->cpu_seconds = clock_thread_seconds();
    --crew->working;
    pthread_cond_signal(&crew->finished);
  }
  pthread_mutex_unlock(&crew->lock);
}

static void keep_hand(void* owner) {
  (void)owner; // It is a part of the crew
}

static bool has_spare_core(const Crew* crew) {
  cpu_set_t cores;
  return !sched_getaffinity(0, sizeof cores, &cores) &&
         crew->hand_count + 1 < (unsigned)CPU_COUNT(&cores);
}

static void hire(Crew* crew) {
  static const ThreadRole role = {"hopscope-cpu", hand_main, keep_hand};
  if (crew->hands_wanted == crew->hand_count && crew->hand_count < MAX_HANDS &&
      has_spare_core(crew)) {
    Hand* const hand = &crew->hands[crew->hand_count];
    *hand = (Hand){.crew = crew};
    crew->hand_count += thread_start(&hand->thread, &role, hand);
  }
  crew->hands_wanted += crew->hands_wanted < crew->hand_count;
}

/// Processor time is the measure, so that a machine that is busy with other things adds no hands.
static void weigh_load(Crew* crew, unsigned most, double now_seconds) {
  double cpu_seconds = clock_thread_seconds();
  for (unsigned i = 0; i < crew->hand_count; ++i) {
    cpu_seconds += crew->hands[i].cpu_seconds;
  }
  const double cores =
      (cpu_seconds - crew->spell_cpu_seconds) / (now_seconds - crew->spell_start_seconds);
  if (cores > BUSY_SHARE * (crew->hands_wanted + 1) && crew->hands_wanted < most) {
    hire(crew);
  } else if (cores < EASY_SHARE * crew->hands_wanted) {
    --crew->hands_wanted;
  }
  crew->spell_start_seconds = now_seconds;
  crew->spell_cpu_seconds = cpu_seconds;
}

void crew_call(Crew* crew, CrewTask task, void* pile, unsigned most, double now_seconds) {
  pthread_mutex_lock(&crew->lock);
  if (most && now_seconds > crew->spell_start_seconds + SPELL_SECONDS) {
    weigh_load(crew, most, now_seconds);
  }
  crew->task = task;
  crew->pile = pile;
  crew->openings = crew->hands_wanted < most ? crew->hands_wanted : most;
  for (unsigned i = 0; i < crew->openings; ++i) {
    pthread_cond_signal(&crew->called);
  }
  pthread_mutex_unlock(&crew->lock);
}

void crew_finish(Crew* crew) {
  pthread_mutex_lock(&crew->lock);
  crew->openings = 0;
  while (crew->working) {
    pthread_cond_wait(&crew->finished, &crew->lock);
  }
  pthread_mutex_unlock(&crew->lock);
}
