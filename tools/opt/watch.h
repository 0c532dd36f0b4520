/* Watches passes run: dumps, the reproducer, timing and statistics. */
#ifndef TOOLS_OPT_WATCH_H
#define TOOLS_OPT_WATCH_H

#include "opt/settings.h"

typedef struct phase {
    const char *name;
    double seconds;
    size_t runs;
} phase;

typedef struct watch {
    const settings *settings;
    pir_context *ctx;
    pir_pass_manager *pm;
    unsigned num_dumps;
    char *snapshot; /* the program before the running pass, for the reproducer */
    size_t snapshot_len;
    phase *phases;
    size_t num_phases;
} watch;

/* Refuses, with an error, to let `output` replace the input or its weights. */
bool spares_input(const watch *w, const char *output);

/* Checks the names of passes to dump, and adds the hooks. */
bool start_watch(watch *w);

double cpu_seconds(void);
void add_time(watch *w, const char *name, double seconds);

/* Prints the figures that were asked for, and frees the watch's memory. */
void end_watch(watch *w);

#endif
