/* Helps to pick one dump of a log. */
#ifndef PIR_PARSER_LOG_PICKING_H
#define PIR_PARSER_LOG_PICKING_H

#include "pirkit/parse.h"

/* Adds a note for each dump to the error that was just reported. */
void pir_log_list_dumps(const pir_log *log);

#endif
