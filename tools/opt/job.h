/* What pir-opt does with its input. */
#ifndef TOOLS_OPT_JOB_H
#define TOOLS_OPT_JOB_H

#include "opt/watch.h"

/* Makes the edits and runs the passes. */
bool transform(watch *w, pir_module *module);

/* The whole job, for --split-input-file or --verify-diagnostics. */
bool run_as_test(watch *w);

/* update_checks.c */

/* Rewrites the CHECK lines of the test at `path`, and returns the exit status. Each command that it
 * follows goes to `run`, in a child process. */
int update_checks(const char *path, int (*run)(const settings *s));
/* Makes a RUN line's command print its checks and write no file, or says why it cannot. */
bool turn_to_checks(settings *s);

/* advice.c */
void advise(const settings *s, const pir_module *module);
/* If the inputs have fixed sizes and an output has not, names the first ops that lose one. */
bool tell_lost_sizes(const pir_module *module);

#endif
