/* Matches a pattern against a subject: a program for the rewriter, and terms for the prover. */
#ifndef PIR_DIALECTS_PATTERNS_MATCH_H
#define PIR_DIALECTS_PATTERNS_MATCH_H

#include "dialects/patterns/pattern.h"
#include "pirkit/abstract.h"
#include "pirkit/builder.h"

/* One op of the subject. Values, and `handle`, are whatever the subject takes them for. */
typedef struct pir_node {
    const pir_op *op;
    const void *handle;
} pir_node;

typedef struct pir_subject pir_subject;

struct pir_subject {
    /* Way `nth` in which the value is the result `*position` of an op; op NULL if there is none. */
    pir_node (*definition)(pir_subject *s, const void *value, size_t nth, size_t *position);
    /* Op `nth` that reads the value; likewise. */
    pir_node (*user)(pir_subject *s, const void *value, size_t nth);
    const void *(*operand)(pir_subject *s, pir_node node, size_t index); /* NULL if absent */
    const void *(*result)(pir_subject *s, pir_node node, size_t index);

    const pir_abstract *(*abstract)(pir_subject *s, const void *value);
    pir_dtype (*dtype)(pir_subject *s, const void *value); /* PIR_UNDEFINED if unknown */
    const pir_type *(*recorded_type)(pir_subject *s, const void *value); /* may be NULL */
    bool (*splat)(pir_subject *s, const void *value, double *number);
    bool (*ints)(pir_subject *s, const void *value, pir_ints *ints);
    bool (*has_one_use)(pir_subject *s, const void *value);
};

/* What a $variable stands for: an attribute, or else the constant in an operand. */
typedef struct pir_binding {
    const pir_attr *attr;
    const void *operand;
    bool is_list;
} pir_binding;

typedef enum pir_miss_kind {
    PIR_OTHER_DEFINITION,
    PIR_NO_SUCH_USER,
    PIR_OTHER_OPERANDS,
    PIR_FEWER_RESULTS,
    PIR_OTHER_VALUE,
    PIR_OTHER_ATTRIBUTE,
    PIR_OTHER_TYPE,
    PIR_FALSE_CONDITION,
} pir_miss_kind;

/* Where the attempt that came furthest failed. */
typedef struct pir_miss {
    pir_miss_kind kind;
    size_t progress;
    size_t index;        /* of the op on the left, or of the condition */
    const char *name;    /* of the value, the operand or the attribute */
    const pir_op *found; /* may be NULL */
    const void *value;   /* that has another type */
} pir_miss;

enum {
    PIR_MAX_MATCH_ITEMS = 4 * PIR_MAX_INTS,
};

/* It is large, so set the first three fields and leave the rest to pir_match_at. */
typedef struct pir_match {
    const pir_pattern *pattern;
    pir_subject *subject;
    double tolerance; /* of ~= */

    pir_miss miss;
    size_t steps;
    size_t to_skip;
    size_t num_items;
    pir_node nodes[PIR_MAX_PATTERN_OPS];
    const void *values[PIR_MAX_PATTERN_VALUES];
    pir_binding variables[PIR_MAX_PATTERN_VARIABLES];
    uint8_t value_depths[PIR_MAX_PATTERN_VALUES]; /* at which each was bound */
    uint8_t variable_depths[PIR_MAX_PATTERN_VARIABLES];
    pir_sym items[PIR_MAX_MATCH_ITEMS]; /* of the lists in the expression at hand */
} pir_match;

/* Finds way `nth` in which the pattern matches, conditions and all, with `node` as its op `root`.
 */
bool pir_match_at(pir_match *m, size_t root, pir_node node, size_t nth);

/* evaluate.c. What is not known does not hold, and has no attribute. */

bool pir_holds(pir_match *m, const pir_expr *test);
/* Whether `found` equals the literal or the bound variable `wanted`. */
bool pir_binding_equals(pir_match *m, pir_binding found, const pir_expr *wanted);
/* With `as_list`, a lone integer makes a list, and without it a list of one makes a number. */
const pir_attr *pir_evaluate_attr(pir_match *m, pir_context *ctx, const pir_expr *expr,
                                  bool as_list);

/* instantiate.c */

/* Builds the right side. `values` has those of the left side that it reads, and gets the others.
 * `old_types` has the type of each value that is replaced, which with `keeps_types` its heir must
 * take. If the ops do not fit, writes why and returns false; the builder has failed only if memory
 * ran out. */
bool pir_instantiate(pir_match *m, pir_builder *b, pir_value **values,
                     const pir_type *const *old_types, bool keeps_types, pir_buffer *why);

#endif
