// Every URI of the public protocol, for the plugin, the window and the command.
#pragma once

#include "plugin/protocol/prefix.h"
#include "plugin/protocol/view_settings.h"

#include <lv2/atom/forge.h>
#include <lv2/urid/urid.h>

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
  X(ConstantQ)                                                                                     \
  X(Track)                                                                                         \
  X(Note)                                                                                          \
  X(Chord)                                                                                         \
  X(Glide)                                                                                         \
  X(Transport)                                                                                     \
  X(Identity)                                                                                      \
  X(Attachment)                                                                                    \
  X(Levels)                                                                                        \
  X(Scope)                                                                                         \
  X(ConstantQColumn)                                                                               \
  X(Curves)                                                                                        \
  X(Mix)                                                                                           \
  X(Strings)                                                                                       \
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
  X(lowest)                                                                                        \
  X(perOctave)                                                                                     \
  X(id)                                                                                            \
  X(name)                                                                                          \
  X(masking)                                                                                       \
  X(note)                                                                                          \
  X(velocity)                                                                                      \
  X(end)                                                                                           \
  X(feeds)                                                                                         \
  X(tracks)                                                                                        \
  X(strings)                                                                                       \
  X(title)                                                                                         \
  X(flags)                                                                                         \
  X(frame)                                                                                         \
  X(speed)                                                                                         \
  X(jumps)                                                                                         \
  X(bar)                                                                                           \
  X(barBeat)                                                                                       \
  X(beatsPerBar)                                                                                   \
  X(beatsPerMinute)                                                                                \
  X(slot)                                                                                          \
  X(peak)                                                                                          \
  X(skipped)                                                                                       \
  X(serial)                                                                                        \
  X(number)                                                                                        \
  X(beatUnit)                                                                                      \
  X(momentary)                                                                                     \
  X(shortTerm)                                                                                     \
  X(integrated)                                                                                    \
  X(range)                                                                                         \
  X(truePeak)                                                                                      \
  X(seconds)                                                                                       \
  X(stateVersion)

// Those of LV2 itself: X(field, URI).
#define STANDARD_TERMS(X)                                                                          \
  X(atom_Chunk, LV2_ATOM__Chunk)                                                                   \
  X(atom_Float, LV2_ATOM__Float)                                                                   \
  X(atom_Int, LV2_ATOM__Int)                                                                       \
  X(atom_Long, LV2_ATOM__Long)                                                                     \
  X(atom_Object, LV2_ATOM__Object)                                                                 \
  X(atom_Sequence, LV2_ATOM__Sequence)                                                             \
  X(atom_String, LV2_ATOM__String)                                                                 \
  X(atom_Vector, LV2_ATOM__Vector)                                                                 \
  X(atom_eventTransfer, LV2_ATOM__eventTransfer)                                                   \
  X(midi_MidiEvent, LV2_MIDI__MidiEvent)                                                           \
  X(patch_Get, LV2_PATCH__Get)                                                                     \
  X(patch_Set, LV2_PATCH__Set)                                                                     \
  X(patch_property, LV2_PATCH__property)                                                           \
  X(patch_value, LV2_PATCH__value)                                                                 \
  X(state_StateChanged, LV2_STATE__StateChanged)                                                   \
  X(time_Position, LV2_TIME__Position)                                                             \
  X(time_frame, LV2_TIME__frame)                                                                   \
  X(time_speed, LV2_TIME__speed)                                                                   \
  X(time_bar, LV2_TIME__bar)                                                                       \
  X(time_beat, LV2_TIME__beat)                                                                     \
  X(time_barBeat, LV2_TIME__barBeat)                                                               \
  X(time_beatsPerBar, LV2_TIME__beatsPerBar)                                                       \
  X(time_beatsPerMinute, LV2_TIME__beatsPerMinute)                                                 \
  X(time_beatUnit, LV2_TIME__beatUnit)

typedef struct {
#define DECLARE(name) LV2_URID hs_##name;
  HOPSCOPE_TERMS(DECLARE)
#undef DECLARE
#define DECLARE(field, uri) LV2_URID field;
  STANDARD_TERMS(DECLARE)
#undef DECLARE
  LV2_URID view_keys[VIEW_SETTING_COUNT];
  LV2_Atom_Forge forge; ///< With no buffer; a writer takes a copy
} Uris;

/// [main-thread]
void uris_map(Uris* uris, LV2_URID_Map* map);
