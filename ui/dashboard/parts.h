// What the dashboard's own files share.
#pragma once

#include "ui/dashboard/dashboard.h"

static inline TabContext dashboard_tab_context(Dashboard* dashboard, TabId tab) {
  return (TabContext){dashboard->contents.states[tab], dashboard->contents.model,
                      &dashboard->popup};
}

/// Leaves the tab that is shown, if the view now names another.
void dashboard_follow_tab(Dashboard* dashboard);

/// The spot that is held or else under the pointer, and its layer.
Spot dashboard_pointed_spot(const Dashboard* dashboard, Layer* layer);
