// Watches what the plugin takes from the system, and refuses it on demand. All is [thread-safe].
#pragma once

#include <stdbool.h>

void resources_stand_in(void);

typedef enum {
  SHORTAGE_NONE,
  SHORTAGE_ONCE,      ///< One of the plugin's own allocations or thread starts fails
  SHORTAGE_LASTING,   ///< It and all later ones
  SHORTAGE_FFT_FIRST, ///< Each of FFTW's allocations fails at the first attempt
  SHORTAGE_FFT,       ///< All of FFTW's fail
} Shortage;

/// The first two kinds begin after `spared` requests.
void resources_run_short(Shortage next, unsigned spared);

/// Since that call.
unsigned resources_refused(void);

/// Threads that have not ended, and mappings that have not been given back.
int resources_held(void);

/// How often the plugin has allocated, freed, locked or woken another thread on this thread.
unsigned resources_used_here(void);
