#include "plugin/jobs/tables.h"

#include "plugin/jobs/job_type.h"

/// The first kind that has the same table in the same size.
static JobShape owner_of_table(JobShape shape) {
  JobShape owner = {0, shape.size, false};
  while (job_type(owner.kind)->table != job_type(shape.kind)->table || !job_shape_is_valid(owner)) {
    ++owner.kind;
  }
  return owner;
}

TableLayout table_layout(void) {
  TableLayout layout = {0};
  for (uint32_t index = 0; index < JOB_SHAPE_COUNT; ++index) {
    const JobShape shape = job_shape_at(index);
    const JobTable* const table = job_type(shape.kind)->table;
    if (!table || shape.stereo || !job_shape_is_valid(shape)) {
      continue;
    }
    const JobShape owner = owner_of_table(shape);
    uint32_t* const start = &layout.start[shape.kind][fft_size_index(shape.size)];
    if (owner.kind == shape.kind) {
      *start = layout.count;
      layout.count += aligned_floats(table->count(shape.size));
    } else {
      *start = table_start(&layout, owner);
    }
  }
  return layout;
}

void tables_fill_for(const TableLayout* layout, JobShape shape, ShapeSet* filled, float* tables) {
  const JobTable* const table = job_type(shape.kind)->table;
  if (table && job_shape_is_valid(shape) && !shape_set_has(filled, owner_of_table(shape))) {
    table->fill(shape.size, &tables[table_start(layout, shape)]);
    shape_set_add(filled, owner_of_table(shape));
  }
}
