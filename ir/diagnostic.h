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

/* "s" unless `count` is 1. */
static inline const char *pir_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif
