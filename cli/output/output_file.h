// A file that appears whole or not at all. Standard output, a pipe or a device is written in place.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct OutputFile OutputFile;

/// "-" is standard output. With `must_seek`, what is written in place waits in a scratch file.
/// Reports why not and returns NULL if it cannot be written.
OutputFile* output_file_open(const char* path, bool must_seek);

FILE* output_file_stream(const OutputFile* file);

/// Reports errno and returns false unless `written` is true and no write has failed.
bool output_file_check(const OutputFile* file, bool written);

/// Closes the stream and puts the file in its place, or reports why not.
bool output_file_commit(OutputFile* file);

/// Removes the file unless it was committed.
void output_file_free(OutputFile* file);
