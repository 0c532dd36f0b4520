/* What the files of the evaluator share. */
#ifndef PIR_DIALECTS_EVALUATE_EVALUATION_H
#define PIR_DIALECTS_EVALUATE_EVALUATION_H

#include "dialects/evaluate/evaluate.h"
#include "dialects/infer/rule.h"

typedef struct pir_evaluation {
    pir_infer *in;
    pir_abstract out;
    size_t count;         /* of its elements */
    void *bytes;          /* NULL while only one element is computed, for all */
    double element;       /* that one */
    bool has_known_sizes; /* of its operands */
    bool failed;
} pir_evaluation;

/* Some of a tensor's elements, laid out on axes of its own. */
typedef struct pir_view {
    size_t rank;
    int64_t dims[2 * PIR_MAX_RANK];
    int64_t strides[2 * PIR_MAX_RANK];
    int64_t first;
} pir_view;

/* All of a tensor whose sizes are known. */
pir_view pir_view_of(const pir_abstract *x);
/* The same, broadcast to the sizes of `like`. */
pir_view pir_broadcast_view(const pir_abstract *x, const pir_abstract *like);
size_t pir_view_count(const pir_view *view);
/* Where element `index` of the view lies in its tensor. */
size_t pir_view_at(const pir_view *view, size_t index);

/* Starts on a tensor like `like`; false if it is too large. With `is_splat` it needs no memory. */
bool pir_start_tensor(pir_evaluation *e, const pir_abstract *like, bool is_splat);
const pir_abstract *pir_finish_tensor(pir_evaluation *e);
/* Takes `cost` from the budget. */
bool pir_spend(pir_evaluation *e, size_t cost);

double pir_read_element(pir_evaluation *e, const pir_abstract *x, size_t index);
/* Converts `number` as a cast does. */
void pir_write_element(pir_evaluation *e, size_t index, double number);

/* Each returns NULL for an op that it does not know. */
const pir_abstract *pir_evaluate_arithmetic(pir_evaluation *e);
const pir_abstract *pir_evaluate_move(pir_evaluation *e);

#endif
