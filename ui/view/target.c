#include "ui/view/target.h"

static Target control_target(const Layout* layout, const Model* model, int x, int y) {
  const int arrow_width = scaled(layout->scale, CONTROL_ARROW_WIDTH);
  for (int row = 0; row < CONTROL_ROWS; ++row) {
    for (int column = 0; column < CONTROL_COLUMNS; ++column) {
      const Rect box = layout->controls[row][column];
      const Control* const control = control_at(model, row, column);
      if (control && rect_holds(box, x, y)) {
        const int arrow = (x >= rect_right(box) - arrow_width) - (x < box.x + arrow_width);
        return (Target){.kind = TARGET_CONTROL, .control = control, .arrow = arrow};
      }
    }
  }
  return (Target){.kind = TARGET_NOTHING};
}

Target target_at(const Layout* layout, const Model* model, int x, int y) {
  const struct {
    Rect area;
    TargetKind kind;
  } parts[] = {{layout->plot, TARGET_PLOT},          {layout->tuner, TARGET_TUNER},
               {layout->hz_ruler, TARGET_FREQUENCY}, {layout->keyboard, TARGET_FREQUENCY},
               {layout->time_ruler, TARGET_TIME},    {layout->spectrum, TARGET_SPECTRUM},
               {layout->colour_bar, TARGET_LEVELS}};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; ++i) {
    if (rect_holds(parts[i].area, x, y)) {
      return (Target){.kind = parts[i].kind};
    }
  }
  for (int button = 0; button < BUTTON_COUNT; ++button) {
    if (rect_holds(layout->buttons[button], x, y)) {
      return (Target){.kind = TARGET_BUTTON, .button = button};
    }
  }
  return control_target(layout, model, x, y);
}
