/* Runs the user's test on candidates, each in a process group and a folder of its own. */
#ifndef TOOLS_REDUCE_TRIES_H
#define TOOLS_REDUCE_TRIES_H

#include "common/cli.h"

#define TOOL_NAME "pir-reduce"

typedef struct tester {
    pir_context *ctx;
    const char *command;
    const char *file_name; /* of every candidate */
    pir_save_options save;
    char *folder;
    pir_interrupts held;
    size_t num_started;
    bool is_interrupted;
} tester;

typedef struct trial {
    pir_module *candidate;
    char *folder;
    pir_process process; /* above 0 once it is started */
    double start;
    double seconds; /* once it has ended */
    int status;     /* likewise, as a shell gives it */
} trial;

typedef enum outcome {
    HAS_FAULT,
    LACKS_FAULT,
    TIMED_OUT,
    INTERRUPTED,
} outcome;

/* From here on, interrupts wait for await_trial. End the tester even after a failure. */
bool start_tester(tester *t);
void end_tester(tester *t);

/* The trial takes the candidate. End it even after a failure. */
bool start_trial(tester *t, trial *started, pir_module *candidate);
/* `limit` is in seconds from its start. */
outcome await_trial(tester *t, trial *running, double limit);
/* Copies what the test has written. */
void show_output(const trial *ended, FILE *stream);
/* Kills all that the test has started, and removes its files. */
void end_trial(trial *started);

#endif
