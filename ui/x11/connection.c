#include "ui/x11/connection.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TEXT_WORDS = 1 << 16 };

static bool find_true_colour(Connection* connection) {
  for (xcb_depth_iterator_t depth = xcb_screen_allowed_depths_iterator(connection->screen);
       depth.rem; xcb_depth_next(&depth)) {
    for (xcb_visualtype_iterator_t visual = xcb_depth_visuals_iterator(depth.data); visual.rem;
         xcb_visualtype_next(&visual)) {
      if (visual.data->visual_id == connection->screen->root_visual) {
        connection->visual = *visual.data;
        return visual.data->_class == XCB_VISUAL_CLASS_TRUE_COLOR;
      }
    }
  }
  return false;
}

bool connection_open(Connection* connection) {
  int number = 0;
  connection->xcb = xcb_connect(NULL, &number);
  if (!xcb_connection_has_error(connection->xcb)) {
    xcb_screen_iterator_t screen = xcb_setup_roots_iterator(xcb_get_setup(connection->xcb));
    for (; number > 0; --number) {
      xcb_screen_next(&screen);
    }
    connection->screen = screen.data;
    if (find_true_colour(connection)) {
      return true;
    }
  }
  xcb_disconnect(connection->xcb);
  return false;
}

bool connection_sync(const Connection* connection) {
  free(xcb_get_input_focus_reply(connection->xcb, xcb_get_input_focus(connection->xcb), NULL));
  return !xcb_connection_has_error(connection->xcb);
}

xcb_atom_t connection_atom(const Connection* connection, const char* name) {
  xcb_intern_atom_reply_t* const reply = xcb_intern_atom_reply(
      connection->xcb, xcb_intern_atom(connection->xcb, 0, (uint16_t)strlen(name), name), NULL);
  const xcb_atom_t atom = reply ? reply->atom : XCB_NONE;
  free(reply);
  return atom;
}

static double scale_in(const char* resources) {
  static const char KEY[] = "Xft.dpi:";
  for (const char* at = resources; at && (at = strstr(at, KEY)); ++at) {
    // Whole dots are close enough, and strtod() would follow the host's locale.
    const long dpi = strtol(at + sizeof KEY - 1, NULL, 10);
    if ((at == resources || at[-1] == '\n') && dpi > 0) {
      return (double)dpi / 96;
    }
  }
  return 1;
}

/// For free(). NULL if the connection is lost.
static xcb_get_property_reply_t* get_text(const Connection* connection, xcb_window_t window,
                                          xcb_atom_t name) {
  return xcb_get_property_reply(
      connection->xcb,
      xcb_get_property(connection->xcb, 0, window, name, XCB_ATOM_STRING, 0, MOST_TEXT_WORDS),
      NULL);
}

double connection_scale(const Connection* connection) {
  xcb_get_property_reply_t* const reply =
      get_text(connection, connection->screen->root, XCB_ATOM_RESOURCE_MANAGER);
  char* const resources =
      reply ? strndup(xcb_get_property_value(reply), (size_t)xcb_get_property_value_length(reply))
            : NULL;
  const double scale = scale_in(resources);
  free(resources);
  free(reply);
  return scale;
}

bool connection_window_is_of(const Connection* connection, xcb_window_t window, const char* name) {
  xcb_get_property_reply_t* const reply = get_text(connection, window, XCB_ATOM_WM_CLASS);
  const bool found =
      reply && memmem(xcb_get_property_value(reply), (size_t)xcb_get_property_value_length(reply),
                      name, strlen(name));
  free(reply);
  return found;
}

static sigset_t broken_pipe(void) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  return signals;
}

sigset_t broken_pipe_hold(void) {
  const sigset_t signals = broken_pipe();
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, &signals, &before);
  return before;
}

void broken_pipe_discard(const sigset_t* before) {
  const sigset_t signals = broken_pipe();
  if (!sigismember(before, SIGPIPE)) {
    sigtimedwait(&signals, NULL, &(struct timespec){0, 0});
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
  }
}
