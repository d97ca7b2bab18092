#include "plugin/engine/engine.h"

#include "plugin/engine/scheduler.h"
#include "plugin/engine/thread.h"

#include <stdio.h>
#include <stdlib.h>

/// A timer, not run(), wakes the engine. This is short beside a hop, and long enough that the
/// hops of many instances share a batch.
#define TICK_SECONDS 0.004
#define IDLE_TICK_SECONDS 0.05
#define IDLE_AFTER_SECONDS 1.0
/// Past every wait that the engine makes itself.
#define CATCH_UP_SECONDS (GPU_START_SECONDS + 3 * GPU_BATCH_SECONDS)
/// Likewise when it stops. Only an FFT that is waiting for memory takes longer.
#define STOP_SECONDS (GPU_END_SECONDS + 3 * GPU_BATCH_SECONDS)

typedef struct {
  Thread thread;
  Scheduler scheduler;   ///< The thread's alone
  unsigned client_count; ///< Under `lifetime_lock`

  pthread_mutex_t lock; ///< For the rest
  pthread_cond_t woken;
  pthread_cond_t round_ended;
  Seat* joining;
  bool is_woken;
  bool must_stop;
} Engine;

struct EngineClient {
  Seat seat; ///< First, so that a seat leads to its client
  Engine* engine;
  EngineLog log;
  void* log_context;
  // Under the engine's lock
  int64_t analysed; ///< An index in the audio ring
  bool has_left;    ///< The engine frees it, so that leaving never waits for a round
};

static pthread_mutex_t lifetime_lock = PTHREAD_MUTEX_INITIALIZER;
static Engine* running_engine;

static void free_client(EngineClient* client) {
  analyser_destroy(&client->seat.analyser);
  free(client);
}

static void update_seats(Engine* engine) {
  while (engine->joining) {
    Seat* const seat = engine->joining;
    engine->joining = seat->next;
    seat->next = engine->scheduler.seats;
    engine->scheduler.seats = seat;
  }
  for (Seat** link = &engine->scheduler.seats; *link;) {
    EngineClient* const client = (EngineClient*)*link;
    if (client->has_left) {
      *link = client->seat.next;
      free_client(client);
    } else {
      link = &client->seat.next;
    }
  }
}

static void report_round(Engine* engine) {
  Router* const router = &engine->scheduler.router;
  for (Seat* seat = engine->scheduler.seats; seat; seat = seat->next) {
    EngineClient* const client = (EngineClient*)seat;
    client->analysed = seat->analyser.cursor + seat->analyser.stretch.offset;
    if (router->has_failure_to_log && !client->has_left) {
      char line[STATUS_TEXT_SIZE + 32];
      snprintf(line, sizeof line, "using the CPU, as %s", router->state.failure);
      client->log(client->log_context, line);
      router->has_failure_to_log = false;
    }
  }
  pthread_cond_broadcast(&engine->round_ended);
}

static void engine_main(void* owner) {
  Engine* const engine = owner;
  double last_work = clock_seconds();
  pthread_mutex_lock(&engine->lock);
  while (!engine->must_stop) {
    update_seats(engine);
    engine->is_woken = false;
    pthread_mutex_unlock(&engine->lock);
    const double start = clock_seconds();
    const RoundOutcome outcome = scheduler_run_round(&engine->scheduler);
    pthread_mutex_lock(&engine->lock);
    report_round(engine);

    last_work = outcome == ROUND_IDLE ? last_work : start;
    const double tick = start > last_work + IDLE_AFTER_SECONDS ? IDLE_TICK_SECONDS : TICK_SECONDS;
    if (outcome != ROUND_BEHIND && !engine->is_woken) {
      condition_wait_until(&engine->woken, &engine->lock, start + tick);
    }
  }
  update_seats(engine);
  pthread_mutex_unlock(&engine->lock);
  scheduler_destroy(&engine->scheduler); // Here, since it may wait
}

static void free_engine(void* owner) {
  Engine* const engine = owner;
  scheduler_destroy(&engine->scheduler);
  pthread_cond_destroy(&engine->round_ended);
  pthread_cond_destroy(&engine->woken);
  pthread_mutex_destroy(&engine->lock);
  free(engine);
}

static Engine* start_engine(void) {
  Engine* const engine = calloc(1, sizeof *engine);
  if (!engine) {
    return NULL;
  }
  pthread_mutex_init(&engine->lock, NULL);
  condition_init(&engine->woken);
  condition_init(&engine->round_ended);
  if (!scheduler_init(&engine->scheduler)) {
    free_engine(engine);
    return NULL;
  }
  static const ThreadRole role = {"hopscope", engine_main, free_engine};
  return thread_start(&engine->thread, &role, engine) ? engine : NULL;
}

/// With the engine's lock held.
static void wake(Engine* engine) {
  engine->is_woken = true;
  pthread_cond_signal(&engine->woken);
}

static bool take_seat(EngineClient* client) {
  pthread_mutex_lock(&lifetime_lock);
  Engine* const engine = running_engine = running_engine ? running_engine : start_engine();
  if (engine) {
    client->engine = engine;
    ++engine->client_count;
    pthread_mutex_lock(&engine->lock);
    client->seat.next = engine->joining;
    engine->joining = &client->seat;
    pthread_mutex_unlock(&engine->lock);
  }
  pthread_mutex_unlock(&lifetime_lock);
  return engine;
}

EngineClient* engine_join(double sample_rate, uint32_t channel_count, EngineLog log,
                          void* log_context) {
  EngineClient* const client = calloc(1, sizeof *client);
  if (!client) {
    return NULL;
  }
  client->log = log;
  client->log_context = log_context;
  if (!analyser_init(&client->seat.analyser, sample_rate, channel_count) || !take_seat(client)) {
    free_client(client);
    return NULL;
  }
  return client;
}

void engine_leave(EngineClient* client) {
  Engine* const engine = client->engine;
  pthread_mutex_lock(&lifetime_lock);
  const bool is_last = --engine->client_count == 0;
  pthread_mutex_lock(&engine->lock);
  client->has_left = true;
  engine->must_stop = is_last;
  wake(engine);
  pthread_mutex_unlock(&engine->lock);
  if (is_last) {
    thread_finish(&engine->thread, STOP_SECONDS);
    running_engine = NULL;
  }
  pthread_mutex_unlock(&lifetime_lock);
}

Link* engine_link(EngineClient* client) {
  return &client->seat.analyser.link;
}

void engine_catch_up(EngineClient* client) {
  Engine* const engine = client->engine;
  const Stretch* const written = &engine_link(client)->audio.writing;
  const double deadline = clock_seconds() + CATCH_UP_SECONDS;
  pthread_mutex_lock(&engine->lock);
  wake(engine);
  while (client->analysed < written->end + written->offset &&
         condition_wait_until(&engine->round_ended, &engine->lock, deadline)) {
  }
  pthread_mutex_unlock(&engine->lock);
}
