/* A row of the op table, decoded when its op is first met. docs/ops.md has the notation. */
#ifndef PIR_IR_SIGNATURE_H
#define PIR_IR_SIGNATURE_H

#include "ir/dict.h"
#include "pirkit/context.h"

typedef enum pir_trait {
    /* From the effect. */
    PIR_PURE = 1 << 0,       /* equal operands give equal results, and nothing else happens */
    PIR_REMOVABLE = 1 << 1,  /* no effect but the row's writes and those of the ops inside */
    PIR_RANDOM = 1 << 2,     /* moves the shared generator on */
    PIR_STATEFUL = 1 << 3,   /* changes or reads state that its operands stand for */
    PIR_WRITES_ALL = 1 << 4, /* may write every operand */
    /* From the writes and views. */
    PIR_WRITES = 1 << 5,      /* has links that write */
    PIR_ALIASES_ALL = 1 << 6, /* any operands and results may share a buffer */
    /* Named in the row. */
    PIR_COMMUTATIVE = 1 << 7,
    PIR_TERMINATOR = 1 << 8,
    PIR_BRANCH = 1 << 9,     /* runs one of its regions once */
    PIR_LOOP = 1 << 10,      /* `while`, with its own syntax */
    PIR_INPUT = 1 << 11,     /* the caller gives its result */
    PIR_OUTPUT = 1 << 12,    /* the caller reads its operand */
    PIR_PARAMETER = 1 << 13, /* its result outlives the run */
    PIR_SHORT_FORM = 1 << 14,
    PIR_NUMBERED_BY_NAME = 1 << 15, /* results print as %stack_N, %inlet_N and %outlet_N */
    PIR_NO_NEGATIVE_ZERO = 1 << 16, /* a real result is never -0.0 */
    PIR_CHECKED = 1 << 17,          /* the dialect's verify hook applies */
    PIR_LOWERED = 1 << 18,          /* has the effects of the op in its op_name */
    PIR_STATES_TYPES = 1 << 19,     /* its results have the types that it says */
    PIR_TOTAL = 1 << 20,            /* it takes any floats whose sizes fit */
    /* Of an op and never of a row: passes leave it alone. */
    PIR_FROZEN = 1 << 21,
} pir_trait;

typedef enum pir_zero_sign {
    PIR_OBSERVES_SIGN, /* the sign of a zero in the operand may change a result's value */
    PIR_PASSES_SIGN,   /* it may change only the sign of zeros in the results */
    PIR_ERASES_SIGN,   /* it changes nothing */
} pir_zero_sign;

typedef enum pir_slot_kind {
    PIR_SLOT_TENSOR,
    PIR_SLOT_VECTOR,
    PIR_SLOT_SCALAR,    /* a number passed as a tensor */
    PIR_SLOT_INT_ARRAY, /* integers passed as a tensor, or as a vector of them */
    PIR_SLOT_OTHER,     /* any type is accepted */
} pir_slot_kind;

/* An operand or a result. */
typedef struct pir_slot {
    const char *name;
    pir_slot_kind kind;
    pir_zero_sign zero_sign;
    bool optional;
    bool variadic; /* only the last slot; it stands for any number */
} pir_slot;

typedef struct pir_slots {
    const pir_slot *items;
    uint32_t count;
} pir_slots;

typedef struct pir_attr_slot {
    const char *name;   /* interned */
    pir_attr_kind kind; /* of the items, in an array; PIR_ATTR_OPAQUE for any */
    bool is_array;
    bool is_scalar; /* Paddle's Scalar: `kind` is the usual one, and any number will do */
} pir_attr_slot;

/* A result that shares an operand's buffer. Either may be a variadic slot. */
typedef struct pir_link {
    uint16_t result;
    uint16_t operand;
    bool writes;
} pir_link;

enum {
    PIR_NO_CODE = 0, /* of an op outside the built-in table */
};

typedef struct pir_signature {
    pir_slots operands;
    pir_slots results;
    uint32_t traits;
    unsigned code;
    const pir_attr_slot *attrs; /* in the row's order */
    uint32_t num_attrs;
    uint32_t num_links;
    const pir_link *links;
    const char *infer;     /* the name of its inference rule, or NULL */
    const char *pure_when; /* the condition of an effect CLASS-unless(condition), or NULL */
} pir_signature;

pir_signature *pir_signature_decode(pir_context *ctx, const pir_op_def *def, unsigned code);

/* The slot of operand or result `index` of an op that fits. */
static inline const pir_slot *pir_slot_at(pir_slots slots, size_t index)
{
    return &slots.items[index < slots.count ? index : slots.count - 1];
}

/* `sig` may be NULL; `name` is interned. */
const pir_attr_slot *pir_signature_attr(const pir_signature *sig, const char *name);

/* Whether the signature's `pure_when` holds. It does not if an attribute that it needs is missing.
 */
bool pir_signature_is_pure_for(const pir_signature *sig, pir_attrs attrs);

/* Whether `attr` suits the slot. Widths of numbers may differ, as between Paddle's versions. */
bool pir_attr_fits(const pir_attr_slot *slot, const pir_attr *attr);
/* `attr` in exactly the slot's kinds, where that loses nothing but a float's rounding; otherwise
 * `attr` itself. NULL if memory ran out. */
const pir_attr *pir_attr_convert(pir_context *ctx, const pir_attr_slot *slot, const pir_attr *attr);

#endif
