#include "ui/x11/typing.h"

#include <xkbcommon/xkbcommon-compose.h>
#include <xkbcommon/xkbcommon-x11.h>

#include <stdlib.h>

enum { MODIFIER_BITS = 0xFF, GROUP_SHIFT = 13, GROUP_BITS = 3 }; // Of a key event's state

struct Typing {
  xcb_connection_t* xcb;
  xcb_window_t window;
  xcb_window_t focus_before;
  struct xkb_state* state;
  struct xkb_compose_state* compose; ///< NULL if the locale has no accents to compose
};

static xcb_window_t focused_window(xcb_connection_t* xcb) {
  xcb_get_input_focus_reply_t* const reply =
      xcb_get_input_focus_reply(xcb, xcb_get_input_focus(xcb), NULL);
  const xcb_window_t window = reply ? reply->focus : XCB_NONE;
  free(reply);
  return window;
}

static struct xkb_state* load_layout(struct xkb_context* context, xcb_connection_t* xcb) {
  if (!xkb_x11_setup_xkb_extension(xcb, XKB_X11_MIN_MAJOR_XKB_VERSION,
                                   XKB_X11_MIN_MINOR_XKB_VERSION, 0, NULL, NULL, NULL, NULL)) {
    return NULL;
  }
  const int32_t device = xkb_x11_get_core_keyboard_device_id(xcb);
  struct xkb_keymap* const keymap =
      device < 0 ? NULL : xkb_x11_keymap_new_from_device(context, xcb, device, 0);
  struct xkb_state* const state = keymap ? xkb_state_new(keymap) : NULL;
  xkb_keymap_unref(keymap);
  return state;
}

/// By the environment, since the host need not have set the process's locale.
static struct xkb_compose_state* load_accents(struct xkb_context* context) {
  static const char* const VARIABLES[] = {"LANG", "LC_CTYPE", "LC_ALL"};
  const char* locale = "C";
  for (size_t i = 0; i < sizeof VARIABLES / sizeof *VARIABLES; ++i) {
    const char* const value = getenv(VARIABLES[i]);
    locale = value && *value ? value : locale;
  }
  struct xkb_compose_table* const table = xkb_compose_table_new_from_locale(context, locale, 0);
  struct xkb_compose_state* const state = table ? xkb_compose_state_new(table, 0) : NULL;
  xkb_compose_table_unref(table);
  return state;
}

Typing* typing_begin(const Connection* connection, xcb_window_t window) {
  Typing* const typing = malloc(sizeof *typing);
  struct xkb_context* const context = xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES);
  if (context) {
    xkb_context_set_log_level(context,
                              XKB_LOG_LEVEL_CRITICAL); // It would print past the host's log
  }
  struct xkb_state* const state = typing && context ? load_layout(context, connection->xcb) : NULL;
  if (state) {
    *typing = (Typing){connection->xcb, window, focused_window(connection->xcb), state,
                       load_accents(context)};
    typing_focus(typing);
  } else {
    free(typing);
  }
  xkb_context_unref(context);
  return state ? typing : NULL;
}

void typing_end(Typing* typing) {
  if (!typing) {
    return;
  }
  if (focused_window(typing->xcb) == typing->window) {
    xcb_set_input_focus(typing->xcb, XCB_INPUT_FOCUS_PARENT, typing->focus_before,
                        XCB_CURRENT_TIME);
  }
  xkb_compose_state_unref(typing->compose);
  xkb_state_unref(typing->state);
  free(typing);
}

void typing_focus(const Typing* typing) {
  xcb_set_input_focus(typing->xcb, XCB_INPUT_FOCUS_PARENT, typing->window, XCB_CURRENT_TIME);
}

static void read_text(Typing* typing, xkb_keycode_t code, xkb_keysym_t symbol, Key* key) {
  enum xkb_compose_status status = XKB_COMPOSE_NOTHING;
  if (typing->compose) {
    xkb_compose_state_feed(typing->compose, symbol);
    status = xkb_compose_state_get_status(typing->compose);
  }
  if (status == XKB_COMPOSE_NOTHING) {
    xkb_state_key_get_utf8(typing->state, code, key->text, sizeof key->text);
  } else if (status == XKB_COMPOSE_COMPOSED) {
    xkb_compose_state_get_utf8(typing->compose, key->text, sizeof key->text);
    xkb_compose_state_reset(typing->compose);
  }
}

bool typing_read(Typing* typing, const xcb_key_press_event_t* event, Key* key) {
  xkb_state_update_mask(typing->state, event->state & MODIFIER_BITS, 0, 0, 0, 0,
                        event->state >> GROUP_SHIFT & GROUP_BITS);
  const xkb_keysym_t symbol = xkb_state_key_get_one_sym(typing->state, event->detail);
  *key = (Key){.kind = symbol == XKB_KEY_Return || symbol == XKB_KEY_KP_Enter ? KEY_RETURN
                       : symbol == XKB_KEY_Escape                             ? KEY_ESCAPE
                       : symbol == XKB_KEY_BackSpace                          ? KEY_BACKSPACE
                                                                              : KEY_TEXT};
  if (key->kind != KEY_TEXT) {
    return true;
  }
  read_text(typing, event->detail, symbol, key);
  const unsigned char first = (unsigned char)key->text[0];
  return first >= ' ' && first != 0x7F;
}
