#include "cli/output/output_file.h"

#include "cli/options.h"
#include "cli/report.h"
#include "cli/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINK_DEPTH = 40 };

struct OutputFile {
  const char* name;
  FILE* stream;
  char* draft; ///< Renamed to `target` at the end; NULL when writing in place
  char* target;
  int destination; ///< What a scratch `stream` is copied to at the end, or -1
};

/// The drafts that exist, for a signal handler to remove.
static _Atomic(const char*) drafts[OUTPUT_KIND_COUNT];

static void replace_draft(const char* old_path, const char* new_path) {
  for (int i = 0; i < OUTPUT_KIND_COUNT; ++i) {
    if (drafts[i] == old_path) {
      drafts[i] = new_path;
      return;
    }
  }
}

static void remove_drafts(void) {
  for (int i = 0; i < OUTPUT_KIND_COUNT; ++i) {
    const char* const path = drafts[i];
    if (path) {
      unlink(path);
    }
  }
}

static void end_by_signal(int number) {
  remove_drafts();
  raise(number);
}

void output_files_guard(void) {
  static const int endings[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
  const struct sigaction action = {.sa_handler = end_by_signal, .sa_flags = (int)SA_RESETHAND};
  for (size_t i = 0; i < sizeof endings / sizeof *endings; ++i) {
    struct sigaction inherited;
    if (sigaction(endings[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
      sigaction(endings[i], &action, NULL);
    }
  }
  signal(SIGXFSZ, SIG_IGN); // A limit on file size is then a failed write like any other
  atexit(remove_drafts);
}

/// `name` in the folder that `path` is in.
static char* beside(const char* path, const char* name) {
  const char* const slash = name[0] == '/' ? NULL : strrchr(path, '/');
  return formatted("%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, name);
}

/// So that a link stays a link, even one whose target does not exist yet.
static char* follow_links(const char* path) {
  char* followed = formatted("%s", path);
  char link[PATH_MAX];
  for (int depth = 0; depth < MAX_LINK_DEPTH; ++depth) {
    const ssize_t length = readlink(followed, link, sizeof link - 1);
    if (length < 0) {
      break;
    }
    link[length] = '\0';
    char* const next = beside(followed, link);
    free(followed);
    followed = next;
  }
  return followed;
}

static int open_draft(OutputFile* file, const char* path, mode_t mode) {
  file->target = follow_links(path);
  char* const draft = beside(file->target, ".hopscope-XXXXXX");
  const int descriptor = mkostemp(draft, O_CLOEXEC);
  if (descriptor < 0) {
    free(draft);
    return -1;
  }
  file->draft = draft;
  replace_draft(NULL, draft);
  fchmod(descriptor, mode);
  return descriptor;
}

static bool is_standard_output(const struct stat* status) {
  struct stat output;
  return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == status->st_dev &&
         output.st_ino == status->st_ino;
}

static int open_descriptor(OutputFile* file, const char* path) {
  struct stat status;
  const bool exists = stat(path, &status) == 0;
  if (is_standard_stream(path) || (exists && is_standard_output(&status))) {
    return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  }
  if (exists && !S_ISREG(status.st_mode)) {
    return open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
  }
  if (exists) {
    return access(path, W_OK) == 0 ? open_draft(file, path, status.st_mode & 0777) : -1;
  }
  const mode_t mask = umask(0);
  umask(mask);
  return errno == ENOENT ? open_draft(file, path, 0666 & ~mask) : -1;
}

OutputFile* output_file_open(const char* path, bool must_seek) {
  OutputFile* const file = or_exit(calloc(1, sizeof *file));
  file->name = is_standard_stream(path) ? "standard output" : path;
  file->destination = -1;
  int descriptor = open_descriptor(file, path);
  if (descriptor >= 0 && must_seek && !file->draft) {
    file->destination = descriptor;
    descriptor = scratch_open();
  }
  file->stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
  if (!file->stream) {
    report_errno(file->destination < 0 ? file->name : scratch_folder());
    output_file_free(file);
    return NULL;
  }
  return file;
}

FILE* output_file_stream(const OutputFile* file) {
  return file->stream;
}

bool output_file_check(const OutputFile* file, bool written) {
  return (written && !ferror(file->stream)) || report_errno(file->name);
}

bool output_file_commit(OutputFile* file) {
  const int descriptor = fileno(file->stream);
  const bool written = fflush(file->stream) == 0 &&
                       (file->destination < 0 || (lseek(descriptor, 0, SEEK_SET) == 0 &&
                                                  copy_all(descriptor, file->destination)));
  if (!output_file_check(file, written)) {
    return false;
  }
  const bool closed = fclose(file->stream) == 0;
  file->stream = NULL;
  if (!closed || (file->draft && rename(file->draft, file->target) != 0)) {
    return report_errno(file->name);
  }
  replace_draft(file->draft, NULL);
  free(file->draft);
  file->draft = NULL;
  return true;
}

void output_file_free(OutputFile* file) {
  if (!file) {
    return;
  }
  if (file->stream) {
    fclose(file->stream);
  }
  if (file->destination >= 0) {
    close(file->destination);
  }
  if (file->draft) {
    unlink(file->draft);
    replace_draft(file->draft, NULL);
  }
  free(file->draft);
  free(file->target);
  free(file);
}
