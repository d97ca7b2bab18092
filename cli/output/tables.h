// The two formats that are written as results arrive. A failed write shows in ferror().
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

void csv_write_header(FILE* stream);
void csv_write_row(FILE* stream, double seconds, float pitch_hz, float clarity, float tuning_hz);

/// Writes the header at the start of the stream: once to make room, and again when the number of
/// frames is known. Rows of `bins` floats follow it. False if the stream cannot seek.
bool npy_write_header(FILE* stream, int64_t frames, uint32_t bins);
