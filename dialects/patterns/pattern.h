/* A rule in text, once it is read: ops to match, conditions, and ops to build. Values and
 * $variables are known by number. */
#ifndef PIR_DIALECTS_PATTERNS_PATTERN_H
#define PIR_DIALECTS_PATTERNS_PATTERN_H

#include "dialects/ops.h"
#include "pirkit/rules.h"

enum {
    PIR_MAX_PATTERN_OPS = 64, /* on each side */
    PIR_MAX_PATTERN_VALUES = 256,
    PIR_MAX_PATTERN_VARIABLES = 64,
    PIR_NONE = -1, /* in place of a number */
};

typedef enum pir_expr_kind {
    PIR_EXPR_LITERAL,
    PIR_EXPR_VARIABLE,
    PIR_EXPR_VALUE, /* only as the argument of a function */
    PIR_EXPR_LIST,
    PIR_EXPR_ITEM,
    /* Operators */
    PIR_EXPR_NOT,
    PIR_EXPR_OR,
    PIR_EXPR_EQUAL,
    PIR_EXPR_UNEQUAL,
    PIR_EXPR_NEAR,
    PIR_EXPR_LESS,
    PIR_EXPR_AT_MOST,
    PIR_EXPR_GREATER,
    PIR_EXPR_AT_LEAST,
    PIR_EXPR_HAS,
    PIR_EXPR_ADD,
    PIR_EXPR_SUBTRACT,
    PIR_EXPR_MULTIPLY,
    PIR_EXPR_DIVIDE,
    PIR_EXPR_LENGTH,
    /* Functions of values */
    PIR_EXPR_RANK,
    PIR_EXPR_SHAPE,
    PIR_EXPR_DTYPE,
    PIR_EXPR_CONSTANT,
    PIR_EXPR_IS_FLOAT,
    PIR_EXPR_IS_INTEGER,
    PIR_EXPR_IS_COMPLEX,
    PIR_EXPR_HOLDS,
    PIR_EXPR_FITS,
    PIR_EXPR_ONE_USE, /* only as a whole condition */
} pir_expr_kind;

typedef struct pir_expr {
    pir_expr_kind kind;
    int number; /* of a variable or a value */
    const pir_attr *literal;
    struct pir_expr *first; /* argument */
    struct pir_expr *next;  /* argument of its parent */
} pir_expr;

typedef struct pir_pattern_attr {
    const char *name;
    const pir_attr_slot *slot; /* NULL for an annotation, and for the next */
    int operand;               /* the Scalar or IntArray operand of that name, or PIR_NONE */
    const pir_expr *value;     /* on the left, a literal or a variable */
} pir_pattern_attr;

typedef struct pir_pattern_op {
    pir_location location;
    const char *name;         /* interned; or the word for `traits` */
    const pir_signature *row; /* NULL if any op with `traits` will do */
    pir_traits traits;
    const int *operands; /* PIR_NONE for an absent one */
    size_t num_operands;
    bool is_open; /* it ends in `...`, so further operands are free */
    int first_result;
    size_t num_results;
    const pir_pattern_attr *attrs;
    size_t num_attrs;
    int like; /* on the right, the op of the left that gives it any others; or PIR_NONE */
} pir_pattern_op;

typedef struct pir_pattern_value {
    const char *name;     /* with its % */
    int op;               /* on the left, that defines it; or PIR_NONE */
    const pir_type *type; /* if the text gives one */
    int heir;             /* the value that replaces it, or PIR_NONE */
    bool is_optional;     /* it is one operand on the left, which may be absent */
} pir_pattern_value;

typedef struct pir_condition {
    pir_location location;
    const pir_expr *test;
    const char *text;
    const char *reason; /* after `else`, or NULL */
} pir_condition;

typedef struct pir_pattern {
    const pir_rules *rules;
    const char *name; /* interned */
    pir_location location;
    bool is_inexact;
    bool moves_zero_sign;

    const pir_pattern_op *left;
    size_t num_left;
    const pir_condition *conditions;
    size_t num_conditions;
    const pir_pattern_op *right;
    size_t num_right;

    const pir_pattern_value *values; /* those of the left side first */
    size_t num_left_values;
    size_t num_values;
    size_t num_variables;
    uint64_t roots; /* a bit for each op on the left of which a result is replaced */
} pir_pattern;

struct pir_rules {
    pir_arena arena;
    pir_quotable source;
    PIR_VECTOR(pir_pattern) patterns;
};

static inline bool pir_has_several_roots(const pir_pattern *pattern)
{
    return pattern->roots & (pattern->roots - 1);
}

static inline bool pir_is_named_by(const pir_pattern_op *wanted, const pir_op *op)
{
    return !pir_op_has(op, PIR_OPAQUE) &&
           (wanted->row ? op->info->name.data == wanted->name : pir_op_has(op, wanted->traits));
}

/* Reports, with a caret at the rule, that it never stops rewriting; returns false. */
bool pir_report_endless(const pir_pattern *pattern);

#endif
