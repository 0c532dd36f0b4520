/* Which values of a program name one variable, and which may share a buffer: an alias set. The
 * rewriter has its own account of this in analysis/aliasing.h. The prover keeps to this one, so
 * that a fault in either shows. */
#ifndef PIR_COMPARE_PROOF_ALIASES_H
#define PIR_COMPARE_PROOF_ALIASES_H

#include "dialects/ops.h"
#include "dialects/regions.h"

typedef struct pir_alias {
    const pir_value *variable; /* the first value that names its variable */
    const pir_value *parent;   /* in its alias set; NULL at the root */
    const pir_op *last_reader; /* of more than its sizes, if there is one */
    uint32_t num_reads;
    uint32_t num_reads_by_any_name;  /* of a variable */
    bool is_read_inside;             /* by an op in an inner region */
    bool is_read_inside_by_any_name; /* of a variable */
    bool has_two_names;              /* of a variable: a vector gave it another */
    bool is_handed_on;               /* to the result of a region, or to a loop */
    bool is_written;                 /* of a variable */
    bool is_shared;  /* at a root: two variables of the set may be live on one buffer */
    bool has_writes; /* at a root */
} pir_alias;

typedef struct pir_aliases {
    pir_alias *values;
    uint32_t *times; /* by op index, in the order of printing */
    pir_map given;   /* the first value of each input and parameter, by name */
    uint32_t num_ops;
    bool has_outputs;
} pir_aliases;

bool pir_aliases_find(pir_aliases *aliases, const pir_module *module);
void pir_aliases_free(pir_aliases *aliases);

static inline const pir_value *pir_variable(const pir_aliases *aliases, const pir_value *value)
{
    return aliases->values[value->index].variable;
}

const pir_value *pir_alias_root(const pir_aliases *aliases, const pir_value *value);

static inline const pir_alias *pir_alias_set_info(const pir_aliases *aliases,
                                                  const pir_value *value)
{
    return &aliases->values[pir_alias_root(aliases, value)->index];
}

/* An input, a parameter or an argument of the program. */
bool pir_is_given(const pir_value *value);
/* The `combine` of tensors that made `value`, or NULL. Its result is only a list of their names. */
const pir_op *pir_list_behind(const pir_value *value);

/* What an op reads through an operand: a list's elements, the operand itself, or nothing. */
typedef struct pir_elements {
    const pir_op *list;
    const pir_value *value;
    size_t count;
} pir_elements;

pir_elements pir_elements_of(const pir_value *value);

static inline const pir_value *pir_element(pir_elements elements, size_t index)
{
    return elements.list ? pir_operand(elements.list, index) : elements.value;
}

/* An output that takes its operand as it is at that point. `op` may be NULL. */
static inline bool pir_is_fetch(const pir_op *op)
{
    return pir_op_is_a(op, PIR_SNAPSHOT) && pir_op_has(op, PIR_OUTPUT);
}

/* Like pir_op_writes_operand, without the freeing of a loop's operands. */
bool pir_overwrites(const pir_op *op, size_t operand);
/* Whether an op inside `loop` reads `value`. */
bool pir_body_reads(const pir_op *loop, const pir_value *value);

#endif
