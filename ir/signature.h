/* A row of the op table, decoded when its op is first met. docs/ops.md has the notation. */
#ifndef PIR_IR_SIGNATURE_H
#define PIR_IR_SIGNATURE_H

#include "ir/dict.h"
#include "pirkit/ops.h"

/* Other code takes the ops that have these apart without looking, so no user's row may claim one.
 */
#define PIR_BUILTIN_TRAITS (~0ULL << 32)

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
    bool variadic;   /* only the last slot; it stands for any number */
    uint32_t dtypes; /* a bit for each element type that has a CPU kernel; 0 if it is not said */
    const pir_attr *usual; /* the default of a Scalar or an IntArray, or NULL */
} pir_slot;

typedef struct pir_slots {
    const pir_slot *items;
    uint32_t count;
} pir_slots;

typedef struct pir_attr_slot {
    const char *name;   /* interned */
    pir_attr_kind kind; /* of the items, in an array; PIR_ATTR_OPAQUE for any */
    bool is_array;
    bool is_scalar;  /* Paddle's Scalar: `kind` is the usual one, and any number will do */
    bool is_of_type; /* its default is the first result's shape or dtype, where that is known */
    const pir_attr *usual; /* its default otherwise, or NULL */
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
    const pir_op_def *def;
    pir_slots operands;
    pir_slots results;
    pir_traits traits;
    pir_effect effect;
    unsigned code;
    bool observes_sign;         /* of a zero, in any operand */
    const pir_attr_slot *attrs; /* in the row's order */
    uint32_t num_attrs;
    uint32_t num_links;
    const pir_link *links;
    const char *key_attr;  /* the attribute that a trait names, as in `input(name)`; or NULL */
    const char *infer;     /* the name of its inference rule, or NULL */
    const char *pure_when; /* the condition of an effect CLASS-unless(condition), or NULL */
} pir_signature;

/* `def` must last as long as the context. */
pir_signature *pir_signature_decode(pir_context *ctx, const pir_op_def *def, unsigned code);

/* These take the text after `=`, and return false if it does not suit the slot. */
bool pir_decode_attr_default(pir_context *ctx, pir_attr_slot *slot, pir_span text);
bool pir_decode_operand_default(pir_context *ctx, pir_slot *slot, pir_span text);

/* The slot of operand or result `index` of an op that fits. */
static inline const pir_slot *pir_slot_at(pir_slots slots, size_t index)
{
    return &slots.items[index < slots.count ? index : slots.count - 1];
}

/* `sig` may be NULL; `name` is interned. */
const pir_attr_slot *pir_signature_attr(const pir_signature *sig, const char *name);

/* Whether the signature's `pure_when` holds. It does not if an attribute that it needs is missing
 * and has no default. */
bool pir_signature_is_pure_for(const pir_signature *sig, pir_attrs attrs);

/* Whether `attr` suits the slot. Widths of numbers may differ, as between Paddle's versions. */
bool pir_attr_fits(const pir_attr_slot *slot, const pir_attr *attr);
/* `attr` in exactly the slot's kinds, where that loses nothing but a float's rounding; otherwise
 * `attr` itself. A string may name a data type or a device. NULL after an error. */
const pir_attr *pir_attr_convert(pir_context *ctx, const pir_attr_slot *slot, const pir_attr *attr);

/* The trait that a row spells so, or 0. */
pir_traits pir_trait_named(const char *name);

#endif
