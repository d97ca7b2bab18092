#include "cli/input/mpeg_remarks.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

MpegRemarks mpeg_remarks_begin(void) {
  flockfile(stderr);
  const MpegRemarks remarks = {fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0),
                               memfd_create("remarks", MFD_CLOEXEC)};
  if (remarks.standard_error >= 0 && remarks.catcher >= 0) {
    dup2(remarks.catcher, STDERR_FILENO);
  }
  return remarks;
}

bool mpeg_remarks_end(MpegRemarks remarks) {
  char text[4096] = "";
  fflush(stderr);
  if (remarks.standard_error >= 0) {
    dup2(remarks.standard_error, STDERR_FILENO);
    close(remarks.standard_error);
  }
  funlockfile(stderr);
  if (remarks.catcher < 0) {
    return false;
  }
  const bool has_text = pread(remarks.catcher, text, sizeof text - 1, 0) > 0;
  close(remarks.catcher);
  return has_text && strstr(text, "Illegal Audio-MPEG-Header");
}
