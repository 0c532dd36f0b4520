/* What an inference rule works with. A rule never checks for failure: after one, these give
 * harmless values, and its results are discarded. */
#ifndef PIR_DIALECTS_INFER_RULE_H
#define PIR_DIALECTS_INFER_RULE_H

#include "dialects/infer/infer.h"

typedef struct pir_infer_rule {
    const char *name; /* as in the op table */
    void (*infer)(pir_infer *in);
} pir_infer_rule;

/* Each list ends in a rule without a name. */
extern const pir_infer_rule pir_elementwise_rules[];
extern const pir_infer_rule pir_reduction_rules[];
extern const pir_infer_rule pir_creation_rules[];
extern const pir_infer_rule pir_layout_rules[];
extern const pir_infer_rule pir_joining_rules[];
extern const pir_infer_rule pir_indexing_rules[];
extern const pir_infer_rule pir_window_rules[];
extern const pir_infer_rule pir_layer_rules[];
extern const pir_infer_rule pir_signal_rules[];
extern const pir_infer_rule pir_fused_rules[];
extern const pir_infer_rule pir_detection_rules[];
extern const pir_infer_rule pir_quantised_rules[];

/* A built-in rule. NULL if there is none, or if `name` is NULL. */
const pir_infer_rule *pir_infer_rule_named(const char *name);

/* registered.c: whether `name` is a built-in rule or one that `ctx` was given, and the rule for
 * every row that names one of the latter. */
bool pir_has_infer_rule(const pir_context *ctx, const char *name);
void pir_infer_by_registered_rule(pir_infer *in);

/* window.c: the rule `conv`. */
void pir_infer_conv(pir_infer *in);

/* contents.c: adds what is known of the first result's elements. */
void pir_infer_contents(pir_infer *in);

void pir_give_up(pir_infer *in);
void pir_misfit(pir_infer *in, const char *format, ...) PIR_PRINTF(2, 3);

/* Operands */

bool pir_has_operand(const pir_infer *in, size_t index);
const pir_abstract *pir_tensor(pir_infer *in, size_t index);
/* A vector of at least one tensor. */
const pir_abstract *pir_tensors(pir_infer *in, size_t index);
/* The dimensions of a tensor operand whose rank must lie from `least` to `most`. */
pir_dims pir_ranked(pir_infer *in, size_t index, size_t least, size_t most);

/* Settings, by name. Each may be an attribute, or an operand that Paddle passes in its place. An
 * attribute that is left out counts as its default. */

/* A flag that the op does not have, even by default, is false. */
bool pir_flag_named(const pir_infer *in, const char *name);
pir_dtype pir_dtype_named(const pir_infer *in, const char *name, pir_dtype otherwise);
pir_dims pir_list_named(pir_infer *in, const char *name);
pir_sym pir_sym_named(pir_infer *in, const char *name);
/* These give up unless every number is known. */
pir_dims pir_ints_named(pir_infer *in, const char *name);
int64_t pir_int_named(pir_infer *in, const char *name);
/* Also a misfit unless it lies from 1 to INT32_MAX. */
int64_t pir_count_named(pir_infer *in, const char *name);

/* Dimensions */

/* Counts a negative axis from the end. A tensor of rank 0 takes the axes of rank 1. */
size_t pir_axis(pir_infer *in, int64_t axis, size_t rank);
/* The same for a kernel that takes no negative axis. */
size_t pir_front_axis(pir_infer *in, int64_t axis, size_t rank);
/* The size of two dimensions that must be equal. */
pir_sym pir_match(pir_infer *in, pir_sym a, pir_sym b);
/* The size of `whole` over `parts`, which must divide it. */
pir_sym pir_share(pir_infer *in, pir_sym whole, pir_sym parts);
/* `size`, where the kernel gives another one if `count` is 0. */
pir_sym pir_if_filled(pir_infer *in, pir_sym size, pir_sym count);
pir_sym pir_numel_of(pir_infer *in, size_t operand);
void pir_broadcast_with(pir_infer *in, pir_dims *dims, const pir_dims *other);
void pir_dims_insert(pir_dims *dims, size_t index, pir_sym dim);
/* Removes each dimension whose bit is set in `axes`. */
void pir_dims_remove(pir_dims *dims, uint64_t axes);

typedef struct pir_range {
    int64_t first;
    int64_t count;
} pir_range;

/* The elements that start:end:step picks of `size`; `step` is not 0. */
pir_range pir_pick_range(int64_t size, int64_t start, int64_t end, int64_t step);

/* Results */

const pir_abstract *pir_make(pir_infer *in, pir_dtype dtype, const pir_dims *dims);
void pir_give_abstract(pir_infer *in, size_t result, const pir_abstract *abstract);
void pir_give(pir_infer *in, size_t result, pir_dtype dtype, const pir_dims *dims);
/* Gives the first result, with the dtype of the first operand. */
void pir_give_dims(pir_infer *in, const pir_dims *dims);
/* Gives a vector as the first result, and returns its elements to fill in; or NULL. */
const pir_abstract **pir_give_vector(pir_infer *in, int64_t count);

#endif
