// Writes PNG files several times faster than cairo's own writer, for a slightly larger file.
#pragma once

#include <cairo.h>

#include <stdbool.h>
#include <stdio.h>

/// `image` is CAIRO_FORMAT_RGB24. False, with errno set, on failure.
bool png_write(cairo_surface_t* image, FILE* stream);
