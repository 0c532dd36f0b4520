/* Reading programs: text, logs and JSON models. Every module that these return is verified. The
 * caller owns it and destroys it before its context. */
#ifndef PIRKIT_PARSE_H
#define PIRKIT_PARSE_H

#include "pirkit/ir.h"

PIR_BEGIN_DECLS

/* Parses `len` bytes of `text`, which need no final NUL and are not kept: a program, a log that
 * holds one program, or a JSON model. */
pir_module *pir_module_parse(pir_context *ctx, const char *text, size_t len);

/* Each parses all of `text`, as dumps spell it: "tensor<-1x3xf32>", or "[1,2]". An error has the
 * column in `text`. A bare number is a PIR_ATTR_NUMBER, which takes its kind from the row of the op
 * that it is given to; "(Int32)1" or "(Double)1" states one. */
const pir_type *pir_type_parse(pir_context *ctx, const char *text);
const pir_attr *pir_attr_parse(pir_context *ctx, const char *text);

/* Input with the name that diagnostics give it. */
typedef struct pir_source pir_source;

/* Opens a file, which must not be overwritten until the caller destroys the source; "-" is standard
 * input. */
pir_source *pir_source_open(pir_context *ctx, const char *path);
/* Borrows `text` until the source is destroyed. Its first line is line `first_line` of `name`. */
pir_source *pir_source_create(pir_context *ctx, const char *name, const char *text, size_t len,
                              uint32_t first_line);
/* Accepts NULL. Modules parsed from the source stay valid. */
void pir_source_destroy(pir_source *source);

/* Has all that reads the source take its programs for excerpts: values that they do not define
 * become inputs, open regions are closed, and `...` is skipped. A JSON model is read as ever. */
void pir_source_set_excerpt(pir_source *source, bool is_excerpt);

const char *pir_source_name(const pir_source *source);
const char *pir_source_text(const pir_source *source, size_t *len);
/* Whether it holds JSON, as against text or a log. */
bool pir_source_is_model(const pir_source *source);

enum {
    PIR_ONLY_DUMP = 0, /* a log of several programs is an error that lists them */
    PIR_LAST_DUMP = -1,
};

/* Parses the program in `source`. In a log, `dump` picks one, counted from 1. */
pir_module *pir_source_parse(pir_source *source, int dump);
/* The same for the dump of a log that pir_log_find_dump finds under `name`. */
pir_module *pir_source_parse_named(pir_source *source, const char *name);

typedef enum pir_dump_moment {
    PIR_DUMP_OTHER,
    PIR_DUMP_BEFORE,
    PIR_DUMP_AFTER,
} pir_dump_moment;

/* One program in a log. Its strings last as long as the context. */
typedef struct pir_dump {
    const char *title; /* the banner, or the line that introduces it; may be empty */
    const char *pass;  /* from "IRPrinting on SCOPE before PASS pass"; NULL under another title */
    const char *scope;
    pir_dump_moment moment;
    uint32_t line;
    bool complete;    /* false if its closing brace is missing */
    const char *rank; /* the label on its lines, in a log that mixes several; otherwise NULL */
} pir_dump;

typedef struct pir_log pir_log;

/* Finds the programs in `source` without parsing them, and warns of ops that are in none. A
 * file that is compressed or encoded is an error. The caller destroys the log before the source. */
pir_log *pir_log_read(pir_source *source);
/* Accepts NULL. */
void pir_log_destroy(pir_log *log);

size_t pir_log_num_dumps(const pir_log *log);
/* `index` counts from 0. NULL if there is no such dump. */
const pir_dump *pir_log_dump(const pir_log *log, size_t index);
/* Sets `index` to the dump that `name` picks: "before:PASS" or "after:PASS", where a final "_pass"
 * may be left out. If there are several, ":2" or ":last" must follow. Otherwise reports an error,
 * and lists the choices. */
bool pir_log_find_dump(const pir_log *log, const char *name, size_t *index);
pir_module *pir_log_parse(const pir_log *log, size_t index);
/* Whether two dumps are the same text, and so the same program. */
bool pir_log_same_dumps(const pir_log *log, size_t first, size_t second);
/* If a step ends in dump `index`, returns the one of its two dumps whose title names it; otherwise
 * NULL. In a log without passes, neighbours are a step. Only dumps of one program are paired. */
const pir_dump *pir_log_step_to(const pir_log *log, size_t index);
/* The dump that this step starts from; `index` itself if no step or gap ends there. */
size_t pir_log_step_from(const pir_log *log, size_t index);
/* Whether dump `index` is a pass's first, and the pass before it on that program has a last, to
 * which `earlier` is then set. What differs is the work of no pass that the log shows. */
bool pir_log_gap_before(const pir_log *log, size_t index, size_t *earlier);
/* The pass that the log ends in, with no whole dump after it; or NULL. */
const char *pir_log_unfinished_pass(const pir_log *log);
/* The banner that ends the log with no program under it, as after a crash; or NULL. */
const pir_dump *pir_log_last_banner(const pir_log *log);

PIR_END_DECLS

#endif
