/* Takes apart a log in which a launcher has put a label, such as `[1,0]<stderr>:`, before each line
 * of each rank. */
#ifndef PIR_PARSER_LOG_RANKS_H
#define PIR_PARSER_LOG_RANKS_H

#include "parser/log/copy.h"
#include "parser/log/lines.h"

/* The start of a line, without its spaces and its time stamps. */
typedef struct pir_label {
    size_t len;
    char text[120];
} pir_label;

typedef struct pir_rank {
    pir_label label;
    bool was_seen;
} pir_rank;

typedef struct pir_ranks {
    PIR_VECTOR(pir_rank) list;
    PIR_VECTOR(uint16_t) by_line; /* indices into that */
} pir_ranks;

/* Leaves `ranks` empty unless the ops of several take turns. Otherwise the last of them has the
 * lines without a label. Free them after a failure too. */
bool pir_split_ranks(pir_source *source, pir_ranks *ranks);
void pir_ranks_free(pir_ranks *ranks);

#endif
