/* What goes wrong in Paddle though every value is right. A fault is named by terms, so that one
 * which the earlier program has too is not held against the later. */
#ifndef PIR_COMPARE_PROOF_FAULTS_H
#define PIR_COMPARE_PROOF_FAULTS_H

#include "compare/proof/terms.h"
#include "pirkit/proof.h"

struct pir_run;

typedef struct pir_fault {
    pir_cause cause;
    const pir_op *op;
    const pir_term *term;
    const pir_value *shared; /* if not NULL, it counts only if an op may overwrite its alias set */
    const pir_op *folded;    /* if not NULL, it counts only if that op reads sure constants alone */
} pir_fault;

/* An op whose backward pass may read a variable. */
typedef struct pir_saver {
    const pir_term *term;
    const struct pir_saver *next;
} pir_saver;

typedef struct pir_value_faults {
    /* Of a variable. */
    const pir_op *output_op;   /* its first output op */
    const pir_op *freed_by;    /* a loop that has it for an operand */
    bool is_surely_freed;      /* and whose body does not read it */
    const pir_op *overwriter;  /* the last reader of one of its names, which may work in place */
    const pir_term *overwrite; /* the term of that op */
    uint32_t inplace_read;     /* the time of its last reader so far that has an in-place form */
    const pir_saver *savers;   /* since its last write */
    /* At the root of an alias set. */
    bool may_be_overwritten;
    bool keeps_write; /* Paddle Inference does not drop every write to it */
    /* Of a value. */
    const pir_op *later_name_from; /* a write to it, whose result may be overwritten */
    bool is_borrowed;              /* Paddle's passes may put it on a shared buffer */
    bool is_surely_borrowed;
    uint32_t sweep;              /* the last of deep_writes.c that came to it */
    bool is_reached;             /* by the backward pass */
    const pir_op *region_reader; /* its first reader inside a region */
    /* Of a value, as Paddle Inference sees it. */
    const pir_term *spelling;
    bool is_constant;        /* it may be folded */
    bool is_surely_constant; /* known at the end of the run */
    bool has_equivalent;     /* an earlier op that it would be merged with */
    bool has_twin;           /* such an op, or a later one */
    bool is_spared;          /* it is exempt from that merging */
    bool is_needed;
} pir_value_faults;

typedef struct pir_faults {
    PIR_VECTOR(pir_fault) found;
    pir_value_faults *values;
    int64_t highest_column;
    uint32_t num_sweeps;
} pir_faults;

bool pir_faults_start(struct pir_run *run);
void pir_faults_free(pir_faults *faults);

/* The run calls these: before an op's writes are made, with a term that tells it from others; after
 * the last round of an op that repeats; and at its end. */
void pir_note_op(struct pir_run *run, const pir_op *op, const pir_term *term);
void pir_note_loop(struct pir_run *run, const pir_op *op, const pir_term *whole);
void pir_note_end(struct pir_run *run);
/* Each round of a loop gives its values new variables. */
void pir_note_definition(struct pir_run *run, const pir_value *value);

/* The first fault of the later run that the earlier does not have; or NULL. */
const pir_fault *pir_new_fault(const struct pir_run *later);

/* For the files that find them */

/* `b` may be NULL. */
void pir_add_fault(struct pir_run *run, pir_fault fault, const pir_term *a, const pir_term *b);
/* A fault that is the worse the more ops read `value`. */
void pir_add_fault_per_read(struct pir_run *run, pir_fault fault, const pir_term *term,
                            const pir_value *value);
/* The name of an input, a parameter or an output. */
const pir_term *pir_name_term(struct pir_run *run, const pir_op *op);
pir_value_faults *pir_variable_faults(const struct pir_run *run, const pir_value *value);

void pir_note_failures(struct pir_run *run, const pir_op *op, const pir_term *term);
void pir_note_misfit_loops(struct pir_run *run);
void pir_note_risk(struct pir_run *run, const pir_op *op, const pir_term *term);
void pir_note_freeing(struct pir_run *run, const pir_op *loop, const pir_term *whole);
void pir_note_backward(struct pir_run *run, const pir_op *op, const pir_term *term);
void pir_note_missing_backward(struct pir_run *run);
/* Whether a yield gives an outer variable, or one that it has given already. */
bool pir_yields_shared(const struct pir_run *run, const pir_op *op, size_t index);
/* Whether the read by `op` keeps inplace_pass off a shared buffer. */
bool pir_holds_off_overwrite(const struct pir_run *run, const pir_op *op, const pir_value *value);
void pir_note_overwrites(struct pir_run *run, const pir_op *op, const pir_term *term);
void pir_note_deep_write(struct pir_run *run, const pir_op *op, const pir_value *value,
                         const pir_term *term);
/* `value` is read after the run, on behalf of `op`. */
void pir_note_last_read(struct pir_run *run, const pir_op *op, const pir_value *value,
                        const pir_term *term);
bool pir_is_needed(const struct pir_run *run, const pir_op *op);
void pir_find_needed(struct pir_run *run, const pir_block *block);
void pir_find_sure_constants(struct pir_run *run);
bool pir_reads_sure_constants(const struct pir_run *run, const pir_op *op);
void pir_note_predictor(struct pir_run *run, const pir_op *op, const pir_term *term);

#endif
