/* Random programs in the form of a rule's left side. They come close to its conditions, on both
 * sides of each, so the rule need not fire on them. */
#ifndef TESTS_PADDLE_LEFT_SIDE_H
#define TESTS_PADDLE_LEFT_SIDE_H

#include "dialects/patterns/pattern.h"

/* Borrows the module for the call only. */
typedef bool accept_fn(const pir_module *module, void *user);

/* Draws an element type and a shape, and offers programs on them until one is accepted. Returns
 * false if it gives up. `state` is that of the random numbers. */
bool draw_left_side(const pir_pattern *p, uint64_t *state, accept_fn *accept, void *user);

#endif
