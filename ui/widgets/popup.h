// A menu or a text field that floats over a tab until the user is done with it. The outcome comes
// to the tab as a gesture. A click elsewhere closes a menu, and enters what was typed.
#pragma once

#include "ui/draw/labels.h"
#include "ui/widgets/canvas.h"

enum { MENU_MAX_CHOICES = 96, FIELD_MAX_BYTES = 128 };

typedef enum { POPUP_CLOSED, POPUP_MENU, POPUP_FIELD } PopupKind;

/// All zeros is a closed popup.
typedef struct {
  PopupKind kind;
  Spot owner; ///< Its id and item come back with the outcome
  Label choices[MENU_MAX_CHOICES];
  bool ticked[MENU_MAX_CHOICES];
  Colour colours[MENU_MAX_CHOICES]; ///< Set one for a dot before that choice
  size_t count;
  int scrolled;
  char text[FIELD_MAX_BYTES];
  size_t most_bytes;
  bool selected; ///< The text is the one it opened with, and typing replaces it
} Popup;

/// Opens an empty menu beside a spot, usually that of the gesture in hand.
void popup_open_menu(Popup* popup, Spot owner);
void popup_add_choice(Popup* popup, const char* text, bool ticked);

/// Opens a text field over a spot. Only while it is open does the window take the keyboard.
/// `most_bytes` counts the terminator.
void popup_open_field(Popup* popup, Spot owner, const char* text, size_t most_bytes);

// The rest is for the dashboard.

typedef enum { KEY_TEXT, KEY_BACKSPACE, KEY_RETURN, KEY_ESCAPE } KeyKind;

typedef struct {
  KeyKind kind;
  char text[16]; ///< UTF-8
} Key;

void popup_draw(Popup* popup, const Canvas* canvas);

/// Each is true if it closed the popup with an outcome.
bool popup_gesture(Popup* popup, const Gesture* gesture, Gesture* outcome);
bool popup_key(Popup* popup, const Key* key, Gesture* outcome);
