// Writes PNG files through libpng, several times faster than cairo's settings for it allow.
#pragma once

#include <cairo.h>

#include <stdbool.h>
#include <stdio.h>

/// `image` is CAIRO_FORMAT_RGB24. False, with errno set, on failure.
bool png_file_write(cairo_surface_t* image, FILE* stream);
