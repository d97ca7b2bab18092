// The URIs by which hosts know the bundle's parts.
#pragma once

#define HOPSCOPE_PREFIX "urn:hopscope:"
#define HOPSCOPE_MONO_URI HOPSCOPE_PREFIX "mono"
#define HOPSCOPE_STEREO_URI HOPSCOPE_PREFIX "stereo"
#define HOPSCOPE_NOTES_URI HOPSCOPE_PREFIX "notes"
#define HOPSCOPE_UI_URI HOPSCOPE_PREFIX "ui"

/// Near the start of each picture and MIDI file that we write, so that we can tell them from
/// others.
#define MAKER_NAME "Hopscope"
