/* What pir-opt does with its input. */
#ifndef TOOLS_OPT_JOB_H
#define TOOLS_OPT_JOB_H

#include "opt/watch.h"

/* Makes the edits and runs the passes. */
bool transform(watch *w, pir_module *module);

/* The whole job, for --split-input-file or --verify-diagnostics. */
bool run_as_test(watch *w);

/* advice.c */
void advise(const settings *s, const pir_module *module);

#endif
