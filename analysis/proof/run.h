/* Runs a program on terms in place of tensors.
 *
 * Each class of values that may share a buffer has a chain of the writes to it so far. A value
 * reads as the term that defined it while that chain is as it was then; afterwards, as the chain
 * and the value's buffer, which between them determine the contents. One more chain has every
 * other effect. */
#ifndef PIR_ANALYSIS_PROOF_RUN_H
#define PIR_ANALYSIS_PROOF_RUN_H

#include "analysis/buffers.h"
#include "analysis/proof/terms.h"

typedef struct pir_run_value {
    const pir_term *contents;
    const pir_term *buffer;
    const pir_term *chain_then;
    const pir_term *fetched; /* of the result of a `fetch`: what that saw */
} pir_run_value;

typedef struct pir_run_class {
    const pir_term *chain;
    uint32_t num_buffers;
    uint32_t mark; /* of the last list of classes that has it */
    bool is_written;
} pir_run_class;

typedef struct pir_chain_change {
    uint32_t class_index;
    const pir_term *chain;
} pir_chain_change;

typedef struct pir_run {
    pir_terms *terms;
    const pir_module *module;
    const pir_module *other; /* the program that it is compared with */
    pir_buffers buffers;
    pir_run_value *values;
    pir_run_class *classes;  /* by the index of a class's root; the last has the effects */
    const char **attr_texts; /* by dictionary index */
    PIR_VECTOR(pir_chain_change) changes; /* a stack: what the ops being run may change */
    pir_map exact_texts; /* for a model beside a text: the attributes that the text has */
    const pir_term *start;
    const pir_term *path;
    PIR_VECTOR(const pir_op *) new_risks; /* see risks.c */
    uint32_t depth;
    uint32_t num_marks;
} pir_run;

bool pir_run_program(pir_run *run, pir_terms *terms, const pir_module *module,
                     const pir_module *other);
void pir_run_free(pir_run *run);

/* What `value`, which may be NULL, holds now. */
const pir_term *pir_run_read(pir_run *run, const pir_value *value);

static inline pir_run_class *pir_run_effects(const pir_run *run)
{
    return &run->classes[run->module->value_limit];
}

/* For run_regions.c */

static inline pir_run_class *pir_run_class_of(const pir_run *run, const pir_value *value)
{
    return &run->classes[pir_buffer_of(&run->buffers, value) - run->buffers.values.items];
}

/* Whether the op takes a place in the chain of effects. */
bool pir_run_has_effect(const pir_op *op);
/* Like pir_op_writes_operand, without the freeing of a loop's operands. */
bool pir_run_writes(const pir_op *op, size_t operand);
const pir_term *pir_run_chain(const pir_run *run, const pir_run_class *class);
void pir_run_write(pir_run *run, const pir_op *op, const pir_term *term, const pir_value *target);
/* `buffer` may be NULL for a new one. */
void pir_run_define(pir_run *run, const pir_value *value, const pir_term *contents,
                    const pir_term *buffer);
/* Pushes the value's contents, and its buffer if that matters. */
void pir_run_push(pir_run *run, const pir_value *value);
pir_term_head pir_run_head(pir_run *run, const pir_op *op);
void pir_run_block(pir_run *run, const pir_block *block);
void pir_run_regions(pir_run *run, const pir_op *op);

/* risks.c */

void pir_run_note_risk(pir_run *run, const pir_op *op, const pir_term *term);
/* Runs a block that runs only under `condition`. */
void pir_run_within(pir_run *run, const pir_block *block, const pir_term *condition, size_t branch);

#endif
