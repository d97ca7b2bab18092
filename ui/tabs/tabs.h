// The table of tabs, and which of them the view shows.
#pragma once

#include "ui/tabs/tab.h"

/// In the order of the header. VIEW_TAB saves one more than this, so a new tab goes last.
typedef enum { TAB_SPECTROGRAM, TAB_SPECTRUM, TAB_NOTES, TAB_TUNER, TAB_METERS, TAB_COUNT } TabId;

extern const Tab* const TABS[TAB_COUNT];

TabId tab_shown(const Model* model);
void tab_show(Model* model, TabId tab);
