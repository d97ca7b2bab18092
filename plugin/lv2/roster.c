#include "plugin/lv2/roster.h"

#include <stdatomic.h>
#include <sys/random.h>

/// Instances past this many share the last number.
enum { MAX_NUMBER = 4096 };

/// The id that holds each number, or 0.
static _Atomic int32_t ids[MAX_NUMBER + 1];

static bool is_in_use(int32_t id) {
  int32_t number = 1;
  while (number <= MAX_NUMBER && ids[number] != id) {
    ++number;
  }
  return number <= MAX_NUMBER;
}

static bool claim(Enrolment wanted) {
  return atomic_compare_exchange_strong(&ids[wanted.number], &(int32_t){0}, wanted.id);
}

Enrolment roster_enrol(void) {
  uint32_t bits = 0;
  (void)!getrandom(&bits, sizeof bits, GRND_NONBLOCK); // With none, ids count up from 1
  Enrolment own = {(int32_t)(bits >> 2) + 1, 1};
  while (is_in_use(own.id)) {
    ++own.id;
  }
  while (!claim(own) && own.number < MAX_NUMBER) {
    ++own.number;
  }
  return own;
}

bool roster_restore(Enrolment* own, Enrolment saved) {
  if (saved.id <= 0 || (saved.id != own->id && is_in_use(saved.id))) {
    return false;
  }
  if (saved.number > 0 && saved.number <= MAX_NUMBER && claim(saved)) {
    roster_leave(*own);
    *own = saved;
  } else {
    atomic_compare_exchange_strong(&ids[own->number], &(int32_t){own->id}, saved.id);
    own->id = saved.id;
  }
  return true;
}

void roster_leave(Enrolment own) {
  atomic_compare_exchange_strong(&ids[own.number], &own.id, 0);
}
