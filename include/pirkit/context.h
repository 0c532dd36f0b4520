/* The context, which owns types and attributes and receives diagnostics. */
#ifndef PIRKIT_CONTEXT_H
#define PIRKIT_CONTEXT_H

#include "pirkit/base.h"

PIR_BEGIN_DECLS

/* Returns a context that knows Paddle's ops, or NULL if memory ran out. A context and all that
 * was made in it belong to one thread at a time. Contexts share nothing. */
pir_context *pir_context_create(void);

/* Frees the context with its types and attributes. Destroy its modules first. Accepts NULL. */
void pir_context_destroy(pir_context *ctx);

/* Lines and byte columns count from 1. An unknown file is NULL, an unknown line or column 0. */
typedef struct pir_location {
    const char *file;
    uint32_t line;
    uint32_t column;
} pir_location;

typedef enum pir_severity {
    PIR_ERROR,
    PIR_WARNING,
    PIR_NOTE, /* adds to the diagnostic before it */
    PIR_REMARK,
} pir_severity;

typedef struct pir_diagnostic {
    pir_severity severity;
    pir_location location;
    const char *message;
    const char *excerpt; /* the source line and a line with a caret, or NULL */
} pir_diagnostic;

typedef void pir_diag_handler(const pir_diagnostic *diagnostic, void *user);

/* Sends ctx's diagnostics to `handler`, which borrows each one for the call only. Without a
 * handler they are dropped. */
void pir_context_set_diag_handler(pir_context *ctx, pir_diag_handler *handler, void *user);

/* A ready handler that writes `FILE:LINE:COLUMN: error: message` to the FILE * in `stream`. */
void pir_print_diagnostic(const pir_diagnostic *diagnostic, void *stream);

const char *pir_severity_name(pir_severity severity);

void pir_report(pir_context *ctx, pir_severity severity, pir_location location, const char *format,
                ...) PIR_PRINTF(4, 5);

/* One row of the op table, in the notation of docs/ops.md. NULL is an empty cell. */
typedef struct pir_op_def {
    const char *name;       /* "my.clamp" */
    const char *operands;   /* "x:tensor low:tensor?" */
    const char *attributes; /* "limit:f32 axes:i64[]" */
    const char *results;    /* "out:tensor" */
    const char *writes;     /* "out<-x": the result is written over the operand */
    const char *views;      /* "out<-x": the two share a buffer */
    const char *effect;     /* "pure"; empty means "unknown" */
    const char *zero_sign;  /* "passes observes", a word an operand; empty means "observes" */
    const char *traits;     /* "commutative" */
    const char *infer;      /* "same": the rule for the result types; empty if there is none */
} pir_op_def;

/* Adds a row to ctx's table, or overrides a built-in one, before the first op of that name is read
 * or built. `def` is copied. */
bool pir_context_register_op(pir_context *ctx, const pir_op_def *def);

/* Declares that the op `name`, which has no row or an unknown effect, does not write its
 * operands. Call it before the first op of that name is read or built. */
bool pir_context_assume_read_only(pir_context *ctx, const char *name);

/* Returns `candidate` if it is a likelier meaning of the mistyped `word` than `best`, else `best`.
 * Fold it over the valid words, starting from NULL; NULL remains if none is close. */
const char *pir_closer_word(const char *word, const char *best, const char *candidate);

PIR_END_DECLS

#endif
