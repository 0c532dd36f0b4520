/* What the op table says of an op. docs/ops.md has the notation, and says what each word means. */
#ifndef PIRKIT_OPS_H
#define PIRKIT_OPS_H

#include "pirkit/ir.h"

PIR_BEGIN_DECLS

/* The row of the op `name`, or NULL. It lasts as long as the context. */
const pir_op_def *pir_context_op_def(const pir_context *ctx, const char *name);
/* The row of the op's name, even if the op does not match it; or NULL. */
const pir_op_def *pir_op_definition(const pir_op *op);

/* The default of an attribute, or of a Scalar or IntArray operand, of the op named `op`. NULL if it
 * has none, or only one that follows from the result's type. The row is then in use, and can no
 * longer be overridden. */
const pir_attr *pir_context_op_default(pir_context *ctx, const char *op, const char *name);
/* The op's attribute, or else the default that a saved model would get; or NULL. */
const pir_attr *pir_op_attr_or_default(const pir_op *op, const char *name);

/* The operand or result that the row calls `name`; NULL if it is absent or there is none. */
pir_value *pir_op_named_operand(const pir_op *op, const char *name);
pir_value *pir_op_named_result(const pir_op *op, const char *name);

typedef enum pir_effect {
    PIR_EFFECT_PURE,
    PIR_EFFECT_INPLACE,
    PIR_EFFECT_READS,
    PIR_EFFECT_UNINITIALISED,
    PIR_EFFECT_CONTROL,
    PIR_EFFECT_RANDOM,
    PIR_EFFECT_STATE,
    PIR_EFFECT_IO,
    PIR_EFFECT_COMMUNICATION,
    PIR_EFFECT_EXTERNAL,
    PIR_EFFECT_UNKNOWN,
} pir_effect;

/* With the op's attributes taken into account: a `dropout` at test is pure. */
pir_effect pir_op_effect(const pir_op *op);
/* Whether the op may write its operand `index`. A loop frees its operands, which counts. */
bool pir_op_writes_operand(const pir_op *op, size_t index);

/* A set of the bits below. */
typedef uint64_t pir_traits;

/* These follow from the effect, the writes and the views. */
#define PIR_PURE (1ULL << 0)       /* equal operands give equal results, and nothing else happens */
#define PIR_REMOVABLE (1ULL << 1)  /* no effect but its writes and those of the ops inside */
#define PIR_RANDOM (1ULL << 2)     /* moves the shared generator on */
#define PIR_STATEFUL (1ULL << 3)   /* changes or reads state that its operands stand for */
#define PIR_WRITES (1ULL << 4)     /* writes the operands that its row names */
#define PIR_WRITES_ALL (1ULL << 5) /* may write every operand */
#define PIR_ALIASES_ALL (1ULL << 6) /* any operands and results may share a buffer */
#define PIR_CONDITIONAL (1ULL << 7) /* whether it is pure depends on its attributes */
/* No rule is tried on it: it has no row, does not match it, or is lowered or distributed. */
#define PIR_OPAQUE (1ULL << 8)

/* These are the words of the row's `traits`, in lower case. */
#define PIR_COMMUTATIVE (1ULL << 9)
#define PIR_COPY (1ULL << 10)
#define PIR_RESHAPE (1ULL << 11)
#define PIR_CONSTANT (1ULL << 12)
#define PIR_CONVOLUTION (1ULL << 13)
#define PIR_TRANSPOSED (1ULL << 14)
#define PIR_TOTAL (1ULL << 15)
#define PIR_NO_NEGATIVE_ZERO (1ULL << 16)
#define PIR_HAS_INPLACE_FORM (1ULL << 17)
#define PIR_STATES_TYPES (1ULL << 18)
#define PIR_INPUT (1ULL << 19)
#define PIR_OUTPUT (1ULL << 20)
#define PIR_SNAPSHOT (1ULL << 21)
#define PIR_PARAMETER (1ULL << 22)
#define PIR_TERMINATOR (1ULL << 23)
#define PIR_ELEMENTWISE (1ULL << 24)
#define PIR_HAS_ONEDNN_FORM (1ULL << 25)
/* And these, of built-in ops only. */
#define PIR_PACKS (1ULL << 32)
#define PIR_UNPACKS (1ULL << 33)
#define PIR_BRANCH (1ULL << 34)
#define PIR_LOOP (1ULL << 35)
#define PIR_FORWARDS_YIELD (1ULL << 36)
#define PIR_CHECKED (1ULL << 37)
#define PIR_LOWERED (1ULL << 38)
#define PIR_SHORT_FORM (1ULL << 39)
#define PIR_NUMBERED_BY_NAME (1ULL << 40)

pir_traits pir_op_traits(const pir_op *op);
/* Whether `op`, which may be NULL, has one of `traits` and is not opaque. */
bool pir_op_is_a(const pir_op *op, pir_traits traits);

/* The name of an input, an output or a parameter; NULL for any other op. */
const char *pir_op_bound_name(const pir_op *op);

/* Paddle's marks on a value */

bool pir_value_is_persistable(const pir_value *value);
/* Whether a gradient goes back through it. Paddle takes an absent stop_gradient for true. */
bool pir_value_carries_gradient(const pir_value *value);

/* Attributes as Paddle's ops have them. One that is left out counts as its default. */

/* The end that Paddle gives a slice that runs to the end of its axis. */
#define PIR_TO_THE_END INT32_MAX

enum {
    PIR_MAX_INTS = 2 * PIR_MAX_RANK,
};

/* A short list, such as a shape, axes or paddings. */
typedef struct pir_ints {
    size_t count;
    int64_t items[PIR_MAX_INTS];
} pir_ints;

/* Whether the attribute `name` is such a list. */
bool pir_op_ints(const pir_op *op, const char *name, pir_ints *ints);
/* Whether the attribute `name` is the string `text`. */
bool pir_op_attr_equals(const pir_op *op, const char *name, const char *text);
/* Whether the op's data_format puts the channels last. */
bool pir_has_channels_last(const pir_op *op);

/* Counts a negative axis from the end. Returns -1 if it is out of range. */
static inline int64_t pir_wrap_axis(int64_t axis, size_t rank)
{
    axis += axis < 0 ? (int64_t)rank : 0;
    return axis >= 0 && axis < (int64_t)rank ? axis : -1;
}

/* Inference rules of your own */

/* What a rule is asked. It borrows this for the call only. */
typedef struct pir_inference {
    pir_context *ctx;
    const pir_op *op; /* for its attributes; the types that it records may be stale or missing */
    /* NULL for an absent one. A size that is not known is PIR_DYNAMIC. If the rank of one is not
     * known, the rule is not asked. */
    const pir_type *const *operands;
    size_t num_operands;
    /* For the rule to fill in, with tensors or vectors of tensors as the row says. Each starts as
     * NULL. If one stays so, the types are not known, unless it is optional and not the first. */
    const pir_type **results;
    size_t num_results;
    void *user;
} pir_inference;

/* A rule may be asked many times about one op, and must not edit the module. */
typedef void pir_inference_fn(const pir_inference *inference);

/* Says why the op cannot run on such operands. Call it only on what the rule was given. */
void pir_inference_misfit(const pir_inference *inference, const char *format, ...) PIR_PRINTF(2, 3);

/* Adds a rule that rows registered later may name in `infer`. `name` is copied, and `user` must
 * last as long as the context is used. */
bool pir_context_register_inference(pir_context *ctx, const char *name, pir_inference_fn *rule,
                                    void *user);

/* Equivalence */

/* Whether the two have one name, equal result types and equal inherent attributes: all but marks
 * such as stop_gradient and struct_name. If they are pure, they then compute the same from the
 * same operands. */
bool pir_op_is_alike(const pir_op *a, const pir_op *b);
/* Equal for ops that are alike, and valid while the context lives. */
uint64_t pir_op_hash(const pir_op *op);

PIR_END_DECLS

#endif
