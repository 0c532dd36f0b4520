/* The built-in ops, by code. ops.tsv is their table. */
#ifndef PIR_DIALECTS_OPS_H
#define PIR_DIALECTS_OPS_H

#include "ir/module.h"

/* "pd_op.relu_" is PIR_PD_RELU_, "builtin.combine" PIR_BUILTIN_COMBINE, "cf.yield" PIR_CF_YIELD. */
typedef enum pir_op_code {
    PIR_OTHER_OP = PIR_NO_CODE,
#include "op_codes.inc"
    PIR_NUM_OP_CODES
} pir_op_code;

extern const pir_op_def pir_op_rows[PIR_NUM_OP_CODES];

/* Whether `op`, which may be NULL, is that op, fits its row, and may be rewritten. */
static inline bool pir_op_is(const pir_op *op, pir_op_code code)
{
    return op && op->info->code == code;
}

/* The op that `op` behaves as, even if it is lowered or distributed. */
static inline pir_op_code pir_op_acts_as(const pir_op *op)
{
    return op->info->sig->code;
}

/* The key of the attribute that names an input, an output or a parameter; NULL for other ops. */
const char *pir_op_binding_key(const pir_op *op);
/* That attribute; NULL if there is none. */
const pir_attr *pir_op_binding(const pir_op *op);

/* Whether the table has the op with an underscore, into which inplace_pass may turn it. */
bool pir_has_inplace_form(const pir_op *op);
/* The result that the op's row writes over operand `index`, or NULL. */
const pir_value *pir_result_written_over(const pir_op *op, size_t index);

/* Paddle keeps the result of an in-place op, and an element of a vector, in the variable of an
 * earlier value. Returns that value, or NULL. */
const pir_value *pir_earlier_in_variable(const pir_value *value);
/* The first value of that variable. */
const pir_value *pir_variable_of(const pir_value *value);
/* Whether that is an input or a parameter other than `value`, which an output would rename. */
bool pir_is_alias_of_given(const pir_value *value);

/* The column of a `fetch`; INT64_MAX for an output without one. */
int64_t pir_op_column(const pir_op *op);
/* Orders outputs as Paddle returns them: by column, and then as they were made. */
int pir_compare_outputs(const pir_op *a, const pir_op *b);

/* The ops that keep every element in its place, as a rule's `root`. */
#define PIR_RESHAPES "pd_op.reshape pd_op.flatten pd_op.squeeze pd_op.unsqueeze"

/* The end that Paddle gives a slice that runs to the end of its axis. */
#define PIR_TO_THE_END INT32_MAX

enum {
    PIR_MOST_INTS = 2 * PIR_MAX_RANK,
};

/* A short list, such as a shape, axes or paddings. */
typedef struct pir_ints {
    size_t count;
    int64_t items[PIR_MOST_INTS];
} pir_ints;

static inline bool pir_op_ints(const pir_op *op, const char *name, pir_ints *ints)
{
    return pir_attr_as_ints(pir_op_attr(op, name), ints->items, PIR_MOST_INTS, &ints->count);
}

/* Whether the attribute `name` is the string `text`. */
static inline bool pir_op_says(const pir_op *op, const char *name, const char *text)
{
    return pir_span_is(pir_attr_span(pir_op_attr(op, name)), text);
}

/* Whether the op's data_format puts the channels last. */
static inline bool pir_has_channels_last(const pir_op *op)
{
    pir_span format = pir_attr_span(pir_op_attr(op, "data_format"));
    return format.len > 2 && format.data[format.len - 1] == 'C';
}

/* Counts a negative axis from the end. Returns -1 if it is out of range. */
static inline int64_t pir_wrap_axis(int64_t axis, size_t rank)
{
    axis += axis < 0 ? (int64_t)rank : 0;
    return axis >= 0 && axis < (int64_t)rank ? axis : -1;
}

bool pir_verify_control_flow(const pir_op *op);

#endif
