// Runs tasks side by side, and hands their results back in order.
//
// A worker is a process. libsndfile keeps its errors in globals and its MP3 decoder writes to
// standard error, so threads would have to take turns; and a file that crashes a decoder then costs
// that file alone. The caller must hold no instance of the plugin.
#pragma once

#include "cli/task.h"

/// Takes over the result's texts.
typedef void (*ResultTaker)(TaskResult result, void* context);

typedef struct Workers Workers;

/// Each is started when it is first needed.
Workers* workers_new(unsigned count, const TaskContext* tasks, ResultTaker take, void* context);

/// Waits until a worker is free.
void workers_submit(Workers* workers, const Task* task);

/// Waits for the last results first.
void workers_free(Workers* workers);
