#include "ui/view/chrome.h"

#include "ui/draw/rulers.h"
#include "ui/draw/text.h"

enum { CORNER_RADIUS = 5 };

/// Three bars in the colour map, like a voice's harmonics.
static void draw_brand(const Painter* painter, Rect header) {
  const int left = header.x + px(painter, MARGIN + 2);
  for (int bar = 0; bar < 3; ++bar) {
    const int y = (int)rect_middle_y(header) + px(painter, 3) - bar * px(painter, 5);
    paint_rounded(painter, (Rect){left, y, px(painter, 14 - 3 * bar), px(painter, 3)}, 1.5,
                  colour_map(VIEW_MODE_MAGNITUDE, 0)[215 - 45 * bar]);
  }
  text_draw(painter, (TextStyle){TEXT_NORMAL, COLOUR_TEXT, ALIGN_LEFT, true},
            left + px(painter, 20), rect_middle_y(header), "Hopscope");
}

static bool button_is_on(const Model* model, int button) {
  return button == BUTTON_FREEZE     ? model->frozen
         : button == BUTTON_SETTINGS ? model->view[VIEW_ALL_CONTROLS] != 0
                                     : button == (int)model_view_mode(model);
}

static void draw_buttons(const Painter* painter, const Scene* scene, Target hovered) {
  static const char* const NAMES[BUTTON_COUNT] = {"Magnitude",       "Sharp",  "Phase",   "Pitch",
                                                  "Autocorrelation", "Freeze", "Settings"};
  const Rect* const buttons = scene->layout.buttons;
  Rect views = buttons[0];
  views.width = rect_right(buttons[BUTTON_FREEZE - 1]) - views.x;
  paint_rounded(painter, views, CORNER_RADIUS, COLOUR_RAISED);
  for (int button = 0; button < BUTTON_COUNT; ++button) {
    const bool on = button_is_on(scene->model, button);
    const bool lit = hovered.kind == TARGET_BUTTON && hovered.button == button;
    const bool alert = on && button == BUTTON_FREEZE;
    const Colour face = on ? COLOUR_SELECTED : lit ? COLOUR_HOVER : COLOUR_RAISED;
    const Colour ink = on || lit ? COLOUR_TEXT : COLOUR_TEXT_DIM;
    paint_rounded(painter, buttons[button], CORNER_RADIUS, alert ? COLOUR_WARNING : face);
    text_draw_in(painter, (TextStyle){TEXT_NORMAL, alert ? COLOUR_WELL : ink, ALIGN_CENTRE, false},
                 buttons[button], NAMES[button]);
  }
}

static void draw_arrow(const Painter* painter, Rect box, int direction, Colour colour) {
  const double size = 3 * painter->scale;
  const double x = direction < 0 ? box.x + 3 * size : rect_right(box) - 3 * size;
  const double y = rect_middle_y(box);
  cairo_move_to(painter->cr, x - direction * size / 2, y - size);
  cairo_line_to(painter->cr, x + direction * size / 2, y);
  cairo_line_to(painter->cr, x - direction * size / 2, y + size);
  cairo_set_line_width(painter->cr, 1.3 * painter->scale);
  paint_set_colour(painter, colour);
  cairo_stroke(painter->cr);
}

static void draw_control(const Painter* painter, Rect box, const Control* control,
                         const Model* model, Target hovered) {
  const bool lit = hovered.control == control;
  const Range* const range = control_range(control);
  const float value = control_value(control, model);
  paint_rounded(painter, box, CORNER_RADIUS, lit ? COLOUR_HOVER : COLOUR_RAISED);
  for (int arrow = -1; arrow <= 1; arrow += 2) {
    const bool at_end = value == (arrow < 0 ? range->minimum : range->maximum);
    const Colour colour = lit && hovered.arrow == arrow ? COLOUR_PITCH : COLOUR_TEXT_DIM;
    draw_arrow(painter, box, arrow, at_end ? COLOUR_SELECTED : colour);
  }
  Rect inside = rect_inset(box, px(painter, 13), px(painter, 3));
  text_draw_in(painter, (TextStyle){TEXT_SMALL - 1, COLOUR_TEXT_DIM, ALIGN_CENTRE, false},
               cut_top(&inside, px(painter, 12)), control->caption);
  TextStyle style = {TEXT_NORMAL, COLOUR_TEXT, ALIGN_CENTRE, false};
  const Label label = control_label(control, model);
  while (style.size > TEXT_SMALL - 2 && text_width(painter, style, label.text) > inside.width) {
    --style.size;
  }
  text_draw_in(painter, style, inside, label.text);
}

static void draw_rulers(const Painter* painter, const Scene* scene) {
  const Layout* const layout = &scene->layout;
  const Axis frequency = scene_frequency_axis(scene);
  const Axis age = scene_age_axis(scene);
  const LevelScale levels = scene_levels(scene);
  ruler_draw_frequency(painter, layout->hz_ruler, &frequency);
  text_draw(painter, (TextStyle){TEXT_SMALL, COLOUR_TEXT_FAINT, ALIGN_RIGHT, false},
            rect_right(layout->hz_ruler) - px(painter, 7), layout->time_ruler.y + px(painter, 11),
            "Hz");
  ruler_draw_time(painter, layout->time_ruler, &age);
  ruler_draw_colour_bar(painter, layout->colour_bar, &levels, model_view_mode(scene->model));
}

void chrome_draw(const Painter* painter, const Scene* scene, Target hovered) {
  const Layout* const layout = &scene->layout;
  paint_rect(painter, layout->whole, COLOUR_PANEL);
  draw_brand(painter, layout->header);
  draw_buttons(painter, scene, hovered);
  draw_rulers(painter, scene);
  for (int row = 0; row < CONTROL_ROWS; ++row) {
    for (int column = 0; column < CONTROL_COLUMNS; ++column) {
      const Control* const control = control_at(scene->model, row, column);
      if (control && layout->controls[row][column].width > 0) {
        draw_control(painter, layout->controls[row][column], control, scene->model, hovered);
      }
    }
  }
}
