#include "dialects/builders/kernels.h"

enum {
    MAX_PADDLE_RANK = 9,
};

typedef enum demand {
    SAME_DTYPES = 1, /* as the first operand, for every other tensor */
    SAME_SHAPES = 2,
    FLAT_WEIGHTS = 4, /* every other tensor has one dimension */
    SMALL_EPSILON = 8,
    ONE_ELEMENT = 16,
    NO_KERNEL = 32,
    SAME_BATCH = 64, /* the rank and the first dimension */
} demand;

/* What a row cannot say. The ranks are those of the first operand, or of its elements. */
static const struct {
    uint8_t least_rank;
    uint8_t most_rank; /* 0 for any */
    uint8_t demands;
} limits[PIR_NUM_OP_CODES] = {
    [PIR_PD_ADD_POSITION_ENCODING] = {3, 3},
    [PIR_PD_ALLCLOSE] = {.demands = SAME_DTYPES | SAME_SHAPES},
    [PIR_PD_ATAN2] = {.demands = SAME_SHAPES},
    [PIR_PD_BATCH_NORM] = {.demands = SAME_DTYPES | FLAT_WEIGHTS | SMALL_EPSILON},
    [PIR_PD_BATCH_NORM_] = {.demands = SAME_DTYPES | FLAT_WEIGHTS | SMALL_EPSILON},
    [PIR_PD_BMM] = {3, 3, SAME_BATCH},
    [PIR_PD_BROADCAST_TENSORS] = {0, 6},
    [PIR_PD_CHOLESKY] = {2},
    [PIR_PD_CROSS] = {1, 0, SAME_DTYPES | SAME_SHAPES},
    [PIR_PD_DIST] = {.demands = SAME_DTYPES},
    [PIR_PD_DOT] = {.demands = SAME_DTYPES},
    [PIR_PD_EQUAL_ALL] = {.demands = SAME_DTYPES},
    [PIR_PD_INCREMENT] = {.demands = ONE_ELEMENT},
    [PIR_PD_INVERSE] = {2},
    [PIR_PD_ISCLOSE] = {.demands = SAME_DTYPES | SAME_SHAPES},
    [PIR_PD_LAYER_NORM] = {2, 0, SAME_DTYPES | FLAT_WEIGHTS | SMALL_EPSILON},
    [PIR_PD_LOGSUMEXP] = {0, 4},
    [PIR_PD_LRN] = {4, 4},
    [PIR_PD_ONES] = {.demands = NO_KERNEL},
    [PIR_PD_ONES_LIKE] = {.demands = NO_KERNEL},
    [PIR_PD_SHUFFLE_CHANNEL] = {4, 4},
    [PIR_PD_SLICE] = {0, 6},
    [PIR_PD_SWIGLU] = {.demands = SAME_DTYPES | SAME_SHAPES},
    [PIR_PD_TILE] = {0, 7},
    [PIR_PD_TRIL] = {2},
    [PIR_PD_TRIU] = {2},
    [PIR_PD_UNSQUEEZE] = {0, 7},
    [PIR_PD_WHERE] = {.demands = SAME_SHAPES},
    [PIR_PD_ZEROS] = {.demands = NO_KERNEL},
    [PIR_PD_ZEROS_LIKE] = {.demands = NO_KERNEL},
};

/* On any other word these kernels do something else, or nothing, and do not fail. */
static const struct {
    pir_op_code code;
    const char *attr;
    const char *words[2];
} choices[] = {
    {PIR_PD_DROPOUT, "mode", {"upscale_in_train", "downgrade_in_infer"}},
    {PIR_PD_POOL2D, "pooling_type", {"max", "avg"}},
    {PIR_PD_POOL3D, "pooling_type", {"max", "avg"}},
};

static bool check_choices(const pir_op *op)
{
    for (size_t i = 0; i < PIR_COUNT_OF(choices); i++)
        if (op->info->code == choices[i].code &&
            !pir_op_attr_equals(op, choices[i].attr, choices[i].words[0]) &&
            !pir_op_attr_equals(op, choices[i].attr, choices[i].words[1]))
            return pir_op_error(op, "takes \"%s\" or \"%s\" as '%s'", choices[i].words[0],
                                choices[i].words[1], choices[i].attr);
    return true;
}

static bool check_rank(const pir_op *op, const pir_type *type)
{
    unsigned least = limits[op->info->code].least_rank;
    unsigned most = limits[op->info->code].most_rank;
    for (size_t i = 0; i < type->num_elements; i++)
        if (!check_rank(op, type->elements[i]))
            return false;
    if (type->kind != PIR_TYPE_TENSOR || (type->rank >= least && (!most || type->rank <= most)))
        return true;
    return pir_op_error(op, "cannot take %s: its kernel needs at %s %u dimensions", type->text.data,
                        type->rank < least ? "least" : "most", type->rank < least ? least : most);
}

/* Whether they have one rank, and may agree in their first `count` dimensions. */
static bool may_agree(const pir_type *a, const pir_type *b, size_t count)
{
    for (size_t i = 0; a->rank == b->rank && i < a->rank && i < count; i++)
        if (a->dims[i] != b->dims[i] && a->dims[i] >= 0 && b->dims[i] >= 0)
            return false;
    return a->rank == b->rank;
}

static const char *fault_beside(unsigned demands, const pir_type *first, const pir_type *other)
{
    if (demands & SAME_DTYPES && first->dtype != other->dtype)
        return "their element types differ";
    if (demands & (SAME_SHAPES | SAME_BATCH) &&
        !may_agree(first, other, demands & SAME_BATCH ? 1 : PIR_MAX_RANK))
        return "its kernel does not broadcast";
    return demands & FLAT_WEIGHTS && other->rank != 1 ? "a weight needs one dimension" : NULL;
}

static bool check_limits(const pir_op *op)
{
    unsigned demands = limits[op->info->code].demands;
    double epsilon = 0;
    if (demands & NO_KERNEL)
        return pir_op_error(op,
                            "has no kernel; Paddle builds pd_op.full or pd_op.full_like for it");
    if (!pir_op_operand(op, 0))
        return true;
    const pir_type *first = pir_operand(op, 0)->type;
    for (size_t i = 1; demands && i < op->num_operands; i++) {
        const pir_value *other = pir_operand(op, i);
        bool is_tensor = other && pir_slot_at(op->info->row->operands, i)->kind == PIR_SLOT_TENSOR;
        const char *fault = is_tensor ? fault_beside(demands, first, other->type) : NULL;
        if (fault)
            return pir_op_error(op, "cannot take %s and %s: %s", first->text.data,
                                other->type->text.data, fault);
    }
    if (demands & ONE_ELEMENT && pir_type_numel(first) > 1)
        return pir_op_error(op, "takes one element, not %s", first->text.data);
    if (demands & SMALL_EPSILON && pir_attr_as_double(pir_op_attr(op, "epsilon"), &epsilon) &&
        !(epsilon >= 0 && epsilon <= 0.001F))
        return pir_op_error(op, "takes an epsilon from 0 to 0.001");
    return check_rank(op, first);
}

static bool check_type(const pir_op *op, const pir_slot *slot, const pir_type *type)
{
    for (size_t i = 0; i < type->num_elements; i++)
        if (!check_type(op, slot, type->elements[i]))
            return false;
    if (type->kind != PIR_TYPE_TENSOR)
        return true;
    /* Passes build constants and copies for any value that a program has. */
    if (type->rank > MAX_PADDLE_RANK && !pir_op_has(op, PIR_CONSTANT | PIR_COPY))
        return pir_op_error(op, "cannot have %s as '%s': Paddle's tensors have up to %d dimensions",
                            type->text.data, slot->name, MAX_PADDLE_RANK);
    /* Floats of under 32 bits are meant for other devices, which have more kernels for them. */
    bool is_narrow = pir_type_family(type) == PIR_FAMILY_FLOAT && pir_dtype_size(type->dtype) < 4;
    return !slot->dtypes || slot->dtypes >> type->dtype & 1 || is_narrow ||
           pir_op_error(op, "has no kernel for %s as '%s'; cast it", pir_dtype_name(type->dtype),
                        slot->name);
}

bool pir_check_kernel(const pir_op *op)
{
    const pir_signature *row = op->info->row;
    for (size_t i = 0; i < op->num_operands; i++)
        if (pir_operand(op, i) &&
            !check_type(op, pir_slot_at(row->operands, i), pir_operand(op, i)->type))
            return false;
    for (size_t i = 0; i < op->num_results; i++)
        if (!check_type(op, pir_slot_at(row->results, i), pir_result(op, i)->type))
            return false;
    return check_limits(op) && check_choices(op);
}
