/* The inside of a source. */
#ifndef PIR_PARSER_SOURCE_H
#define PIR_PARSER_SOURCE_H

#include "ir/module.h"
#include "pirkit/parse.h"

struct pir_source {
    pir_context *ctx;
    pir_quotable quotable;
    pir_holding holding; /* the text, if the source owns it */
    size_t released;
    bool is_excerpt;
};

/* As pir_source_open, which lets a file be mapped. */
pir_source *pir_source_load(pir_context *ctx, const char *path, bool may_map);

/* Says that reading has moved to `upto`, so that what was read before need not stay in memory. It
 * remains readable. */
void pir_source_release(pir_source *source, const char *upto);

#endif
