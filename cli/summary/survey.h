// Fills in the parts of a summary that come from the samples themselves, as they are read.
#pragma once

#include "cli/input/block_reader.h"
#include "cli/summary/summary.h"

typedef struct Survey Survey;

/// `summary` must have its format and channels.
Survey* survey_new(Summary* summary, bool measures_loudness, uint32_t block_samples);

/// A BlockWatcher, whose context is the survey.
void survey_add(const Block* block, const float* interleaved, void* context);

/// Completes the summary, and frees the survey, which may be NULL.
void survey_finish(Survey* survey);
