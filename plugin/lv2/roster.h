// Gives each instance in the process an id and a number that no other has. All is [thread-safe].
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  int32_t id;     ///< Above 0, and random, so that those of different projects seldom meet
  int32_t number; ///< From 1, for its default name
} Enrolment;

/// A new id, with the lowest number that is free.
Enrolment roster_enrol(void);

/// Takes over what a saved project holds, as far as it is free. False if the id is in use, as when
/// a track is duplicated; then nothing changes.
bool roster_restore(Enrolment* own, Enrolment saved);

void roster_leave(Enrolment own);
