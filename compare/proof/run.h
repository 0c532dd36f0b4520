/* Symbolic execution: runs a program on terms in place of tensors.
 *
 * Each variable has a cell that holds its term, which a write replaces. An alias set that is both
 * shared and written has aliased writes: its one cell holds the chain of all writes to it so far.
 * A value in it reads as the term that defined it until that chain grows; afterwards, as the chain
 * and the value's buffer, which between them determine the contents. One more cell has the chain of
 * every other effect. */
#ifndef PIR_COMPARE_PROOF_RUN_H
#define PIR_COMPARE_PROOF_RUN_H

#include "compare/proof/aliases.h"
#include "compare/proof/faults.h"
#include "compare/proof/pairing.h"
#include "compare/proof/rules.h"
#include "compare/rounding.h"

/* What the runs of two programs are to show. */
typedef struct pir_task {
    const pir_raised *programs;
    const pir_pairing *pairing;
    pir_theory *theory;
    bool is_inexact; /* that they are equal over the real numbers */
    bool resumes;    /* where else they part: a later value that differs takes the earlier's term */
} pir_task;

/* How something that a loop carries changes from round to round. */
typedef struct pir_drift {
    uint32_t dims; /* as from pir_differing_dims */
    bool gains_gradient;
} pir_drift;

typedef struct pir_run_value {
    const pir_term *contents; /* when it was defined */
    const pir_term *buffer;   /* if it has aliased writes */
    const pir_term *writes_at_definition;
    const pir_term *computed; /* by its op, before the op's writes are made */
    const pir_term *fetched;  /* of the result of a `fetch`: what that saw */
    const pir_term *doubted;  /* its own, if it took its counterpart's */
    pir_drift drift;          /* of a loop's argument */
    uint32_t num_buffers;     /* at the root of an alias set */
} pir_run_value;

typedef struct pir_run_op {
    const char *identity;    /* that it was simplified by, or NULL */
    const pir_term *kernel;  /* NULL unless a program has kernels */
    const pir_term *rounded; /* its term, if its normal form holds only over the real numbers */
} pir_run_op;

typedef struct pir_cell {
    const pir_term *term;
    pir_drift drift;
    uint32_t mark; /* of the last list of cells that has it */
} pir_cell;

typedef struct pir_cell_change {
    pir_cell *cell;
    const pir_term *before;
} pir_cell_change;

typedef struct pir_run {
    pir_terms *terms;
    const pir_module *module;
    const struct pir_run *other; /* of the program that it is compared with */
    const pir_rounding *rounding;
    const pir_task *task;
    pir_drafts *drafts;
    pir_aliases aliases;
    pir_faults faults;
    pir_run_value *values;
    pir_cell *cells; /* by the index of a variable or an alias set; the last has the effects */
    pir_run_op *ops;
    PIR_VECTOR(const char *) attr_texts; /* by dictionary index */
    PIR_VECTOR(pir_cell_change) changes; /* a stack: what the ops being run may change */
    const pir_term *start;
    const pir_term *path;
    uint32_t depth;
    uint32_t num_marks;
    uint32_t num_observers; /* ops so far that may tell -0.0 from 0.0 */
    bool has_gradients;
    bool is_lowered; /* one of the two, so Paddle's passes have had their turn */
} pir_run;

/* Runs both programs, the earlier first. `common` has what the runs share: the terms, rounding,
 * task and drafts. Free both runs even after a failure. */
bool pir_run_programs(pir_run runs[2], pir_run common);
void pir_run_free(pir_run *run);

/* What `value`, which may be NULL, holds now. */
const pir_term *pir_run_read(pir_run *run, const pir_value *value);

static inline pir_cell *pir_run_effects(const pir_run *run)
{
    return &run->cells[run->module->value_limit];
}

/* For the rest of the prover */

static inline pir_raised_op pir_run_origin(const pir_run *run, const pir_op *op)
{
    return pir_raised_op_of(&run->task->programs[run->terms->side], op);
}

/* Paddle records the types of some fused ops wrongly, and their kernels do not mind. */
static inline bool pir_has_stale_types(const pir_run *run, const pir_op *op)
{
    return run->ops[op->index].rounded && !op->info->sig->infer;
}

static inline bool pir_has_aliased_writes(const pir_run *run, const pir_value *value)
{
    const pir_alias *set = pir_alias_set_info(&run->aliases, value);
    return set->is_shared && set->has_writes;
}

static inline pir_cell *pir_cell_of(const pir_run *run, const pir_value *value)
{
    return &run->cells[(pir_has_aliased_writes(run, value) ? pir_alias_root(&run->aliases, value)
                                                           : pir_variable(&run->aliases, value))
                           ->index];
}

static inline const pir_term *pir_cell_term(const pir_run *run, const pir_cell *cell)
{
    return cell->term ? cell->term : run->start;
}

/* Which buffer a value with aliased writes has; for any other, the start. */
static inline const pir_term *pir_buffer_term(const pir_run *run, const pir_value *value)
{
    return value && run->values[value->index].buffer ? run->values[value->index].buffer
                                                     : run->start;
}

/* Whether the op takes a place in the chain of effects. */
bool pir_run_has_effect(const pir_op *op);
/* Records that `op` leaves something in `target` that `term` determines. */
void pir_run_write(pir_run *run, const pir_op *op, const pir_term *term, const pir_value *target);
/* `buffer` may be NULL for a new one. */
void pir_run_define(pir_run *run, const pir_value *value, const pir_term *contents,
                    const pir_term *buffer);
void pir_run_block(pir_run *run, const pir_block *block);
void pir_run_regions(pir_run *run, const pir_op *op);

/* given.c */

/* Defines the inputs, the parameters and the program's arguments. */
void pir_run_givens(pir_run *run);

/* calls.c */

pir_term_head pir_run_head(pir_run *run, const pir_op *op);
const char *pir_run_type_key(pir_run *run, const pir_type *type);
/* The term of an op without regions, on what its operands hold now. */
const pir_term *pir_run_call(pir_run *run, const pir_op *op);
/* What has cleared signs in the operands whose signs it passes on; or NULL. */
const pir_term *pir_run_passed_signs(pir_run *run, const pir_op *op, const pir_term *call);
/* Its result `index`, as it stands and in normal form. */
pir_term *pir_raw_result(pir_run *run, const pir_op *op, const pir_term *call, size_t index);
const pir_term *pir_run_result(pir_run *run, const pir_op *op, const pir_term *call, size_t index);

#endif
