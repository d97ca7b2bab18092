// A whole file's constant-Q columns in constant memory, merged in pairs as an Overview's are.
//
// Live, a low note shows later than a high one, since its taper is longer. Here each point is put
// back at the middle of its taper, so that notes which were played together line up.
#pragma once

#include "cli/output/subject.h"
#include "plugin/protocol/messages.h"
#include "ui/draw/series.h"

typedef struct ConstantQOverview ConstantQOverview;

/// Keeps at least one column for each pixel of the width. `subject` must outlive it.
ConstantQOverview* constant_q_overview_new(const Subject* subject, unsigned width_px);
void constant_q_overview_free(ConstantQOverview* overview);

void constant_q_overview_add(ConstantQOverview* overview, const ConstantQMessage* message);

/// In seconds from the plugin's position 0, and valid until the next change.
ColumnSeries constant_q_overview_columns(ConstantQOverview* overview);
