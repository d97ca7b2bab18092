// Every URI of the public protocol, for the plugin, the window and the command.
#pragma once

#include <lv2/urid/urid.h>

#define HOPSCOPE_PREFIX "urn:hopscope:"
#define HOPSCOPE_MONO_URI HOPSCOPE_PREFIX "mono"
#define HOPSCOPE_STEREO_URI HOPSCOPE_PREFIX "stereo"
#define HOPSCOPE_UI_URI HOPSCOPE_PREFIX "ui"

// Message types and keys: X(name) stands for hs:name. docs/ports.md says what each means.
#define HOPSCOPE_TERMS(X)                                                                          \
  X(Spectrum)                                                                                      \
  X(Autocorrelation)                                                                               \
  X(Pitch)                                                                                         \
  X(Status)                                                                                        \
  X(Subscribe)                                                                                     \
  X(Unsubscribe)                                                                                   \
  X(Column)                                                                                        \
  X(LagCurve)                                                                                      \
  X(View)                                                                                          \
  X(position)                                                                                      \
  X(sampleRate)                                                                                    \
  X(fftSize)                                                                                       \
  X(first)                                                                                         \
  X(magnitude)                                                                                     \
  X(phase)                                                                                         \
  X(binFrequency)                                                                                  \
  X(binTime)                                                                                       \
  X(value)                                                                                         \
  X(frequency)                                                                                     \
  X(clarity)                                                                                       \
  X(device)                                                                                        \
  X(reason)                                                                                        \
  X(client)                                                                                        \
  X(span)                                                                                          \
  X(cells)                                                                                         \
  X(stateVersion)

typedef struct {
#define DECLARE(name) LV2_URID hs_##name;
  HOPSCOPE_TERMS(DECLARE)
#undef DECLARE
  LV2_URID atom_Chunk;
  LV2_URID atom_Float;
  LV2_URID atom_Int;
  LV2_URID atom_Long;
  LV2_URID atom_Object;
  LV2_URID atom_Sequence;
  LV2_URID atom_String;
  LV2_URID atom_Vector;
  LV2_URID atom_eventTransfer;
  LV2_URID state_StateChanged;
} Uris;

/// [main-thread]
void uris_map(Uris* uris, const LV2_URID_Map* map);
