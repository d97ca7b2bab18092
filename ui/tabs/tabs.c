#include "ui/tabs/tabs.h"

#include <assert.h>

static_assert((int)TAB_COUNT == (int)VIEW_TAB_COUNT, "The view must be able to save each tab");
static_assert(TAB_TUNER + 1 == TUNER_VIEW_TAB, "The inline display follows the Tuner tab");

extern const Tab SPECTROGRAM_TAB, SPECTRUM_TAB, NOTES_TAB, TUNER_TAB, METERS_TAB;

const Tab* const TABS[TAB_COUNT] = {
    [TAB_SPECTROGRAM] = &SPECTROGRAM_TAB,
    [TAB_SPECTRUM] = &SPECTRUM_TAB,
    [TAB_NOTES] = &NOTES_TAB,
    [TAB_TUNER] = &TUNER_TAB,
    [TAB_METERS] = &METERS_TAB,
};

TabId tab_shown(const Model* model) {
  if (model->view[VIEW_TAB] > 0) {
    return (TabId)(model->view[VIEW_TAB] - 1);
  }
  // A project from before there were tabs has only its view.
  return model_view_mode(model) == VIEW_MODE_PITCH ? TAB_NOTES : TAB_SPECTROGRAM;
}

void tab_show(Model* model, TabId tab) {
  model_set_view(model, VIEW_TAB, (float)tab + 1);
}
