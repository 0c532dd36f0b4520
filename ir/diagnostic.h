/* Reporting errors from inside the library. */
#ifndef PIR_IR_DIAGNOSTIC_H
#define PIR_IR_DIAGNOSTIC_H

#include "pirkit/context.h"

#include <stdarg.h>

enum {
    PIR_MAX_MESSAGE = 1000, /* longer ones are cut, so that reporting never allocates */
};

#define PIR_NOWHERE ((pir_location){0})

void pir_vreport(pir_context *ctx, pir_severity severity, pir_location location, const char *format,
                 va_list args) PIR_PRINTF(4, 0);

/* Reports an error, and is false. */
#define PIR_FAIL(ctx, location, ...) (pir_report(ctx, PIR_ERROR, location, __VA_ARGS__), false)

/* For a try whose errors are not the user's: sends diagnostics to `handler`, which may be NULL. */
typedef struct pir_diversion {
    pir_context *ctx;
    pir_diag_handler *handler;
    void *user;
    uint32_t times_out_of_memory;
} pir_diversion;

pir_diversion pir_divert_diagnostics(pir_context *ctx, pir_diag_handler *handler, void *user);
/* If memory ran out meanwhile, reports that and returns false. */
bool pir_end_diversion(const pir_diversion *diversion);
/* A handler that puts the first error's message in a pir_buffer. */
void pir_keep_first_error(const pir_diagnostic *diagnostic, void *buffer);

/* "s" unless `count` is 1. */
static inline const char *pir_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif
