// Borrows the keyboard from the host while a text field is open, in the user's own layout.
#pragma once

#include "ui/widgets/popup.h"
#include "ui/x11/connection.h"

typedef struct Typing Typing;

/// NULL if the server has no layout to give. `connection` must outlive it.
Typing* typing_begin(const Connection* connection, xcb_window_t window);

/// Gives the focus back to where it was, if the window still has it.
void typing_end(Typing* typing);

/// Takes the focus, as after a click.
void typing_focus(const Typing* typing);

/// False for a key that means nothing yet, such as Shift or an accent.
bool typing_read(Typing* typing, const xcb_key_press_event_t* event, Key* key);
