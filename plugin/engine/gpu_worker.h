// The thread that makes every Vulkan call, so that a driver which hangs stops nothing else.
#pragma once

#include "plugin/link/link.h"
#include "plugin/vulkan/backend.h"

/// The longest that starting and compiling may take, and the longest for one batch.
#define GPU_START_SECONDS 30.0
#define GPU_BATCH_SECONDS 3.0
/// Long enough to finish compiling a shader: a host that exits during that may crash.
#define GPU_END_SECONDS 10.0

typedef struct {
  bool is_preparing;
  bool is_software; ///< The chosen device is no GPU
  bool is_open;
  ShapeSet shapes; ///< Compiled and tested
  char device[STATUS_TEXT_SIZE];
  char failure[STATUS_TEXT_SIZE]; ///< Once it is set, the worker does no more
} GpuState;

typedef struct GpuWorker GpuWorker;

// Everything here is [engine-thread].

/// NULL if there is no memory or no thread for it.
GpuWorker* gpu_worker_start(void);

/// Makes it give up the device and end. Its results may no longer be read.
void gpu_worker_dismiss(GpuWorker* worker);

/// Dismisses and joins it. One that is stuck in a driver is left to free itself.
void gpu_worker_free(GpuWorker* worker);

void gpu_worker_read_state(GpuWorker* worker, GpuState* state);

/// Has it find a device, open it unless it is unwanted software, and get ready for `shapes`.
/// No batch may be in flight, or be submitted while it is preparing.
void gpu_worker_prepare(GpuWorker* worker, const ShapeSet* shapes, bool accept_software);

/// The batch of a lane. After a submit it may only be read, until a wait has succeeded.
Batch* gpu_worker_batch(GpuWorker* worker, unsigned lane);
void gpu_worker_submit(GpuWorker* worker, unsigned lane);

/// The lane's results, or NULL if the state now has a failure.
const float* gpu_worker_wait(GpuWorker* worker, unsigned lane);
