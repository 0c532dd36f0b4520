/* Which ops of a graph lie near some values. */
#ifndef PIR_PRINTER_NEIGHBOURHOOD_H
#define PIR_PRINTER_NEIGHBOURHOOD_H

#include "dialects/ops.h"
#include "pirkit/model.h"

/* Whether `op`, which may be NULL, is a constant or a parameter that is used. */
bool pir_is_drawn_inside_users(const pir_op *op);

/* By op index, for the caller to free(): 1 for the ops that give or read the values, and so on up
 * to one past the radius; 0 for any other. */
uint32_t *pir_find_distances(const pir_module *module, const pir_graph_options *options);

#endif
