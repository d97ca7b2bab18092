// The MP3 decoder inside libsndfile writes remarks to standard error. This catches them.
#pragma once

#include <stdbool.h>

typedef struct {
  int standard_error;
  int catcher;
} MpegRemarks;

/// Other threads that write to standard error wait until mpeg_remarks_end().
MpegRemarks mpeg_remarks_begin(void);

/// True if the decoder had to skip bytes that were no frame.
bool mpeg_remarks_end(MpegRemarks remarks);
