/* No row that registration accepts crashes what reads it. Rows are built-in ones with random cells
 * swapped, under their own name or a new one. An argument gives the number of seeds. */
#include "dialects/ops.h"
#include "fixture.h"

enum {
    MAX_SLOTS = 32,
};

static long num_seeds = 4000;
static uint64_t randomness;

static size_t below(size_t count)
{
    randomness = randomness * 6364136223846793005ULL + 1442695040888963407ULL;
    return (size_t)(randomness >> 33) % count;
}

#define PICK(list) (list)[below(PIR_COUNT_OF(list))]

static const pir_op_def *row_with_rule(void)
{
    const pir_op_def *row = &pir_op_rows[0];
    while (!row->infer)
        row = &pir_op_rows[below(PIR_NUM_OP_CODES)];
    return row;
}

static void give_role(pir_op_def *def)
{
    static const pir_op_def roles[] = {
        {.operands = "x:tensor y:any*", .effect = "pure", .traits = "copy total"},
        {.operands = "x:tensor shape:IntArray?", .effect = "pure", .traits = "reshape"},
        {.operands = "x:tensor y:tensor", .effect = "pure", .traits = "convolution transposed"},
        {.operands = "x:tensor y:tensor", .effect = "pure", .traits = "commutative"},
        {.attributes = "v:any", .effect = "pure", .traits = "constant(v)"},
        {.attributes = "v:str", .effect = "io", .traits = "input(v)"},
        {.attributes = "v:str", .effect = "reads", .traits = "parameter(v)"},
        {.attributes = "v:str", .effect = "pure", .traits = "parameter(v)"},
        {NULL, "x:tensor", "v:str", .effect = "state", .traits = "output(v)"},
        {NULL, "x:tensor", "v:str", .effect = "io", .traits = "output(v) snapshot"},
        {.operands = "x:any*", .effect = "control", .traits = "terminator"},
    };
    const pir_op_def *role = &PICK(roles);
    def->operands = role->operands;
    def->attributes = role->attributes ? role->attributes : def->attributes;
    def->effect = role->effect;
    def->traits = role->traits;
    def->writes = def->views = NULL;
}

static pir_op_def random_row(void)
{
    static const char *const operands[] = {NULL,
                                           "x:tensor?",
                                           "x:any*",
                                           "x:vector",
                                           "x:any y:any?",
                                           "x:tensor y:vector*",
                                           "x:Scalar y:IntArray"};
    static const char *const results[] = {NULL,
                                          "out:any*",
                                          "out:vector",
                                          "out:any",
                                          "out:tensor",
                                          "out:tensor more:any*",
                                          "more:any out:any*"};
    static const char *const links[] = {NULL, "out<-x", "out<-y", "out<-x more<-x", "*"};
    static const char *const effects[] = {"pure",  "inplace", "reads",   "control",      "random",
                                          "state", "io",      "unknown", "uninitialised"};
    static const char *const traits[] = {NULL, "total no_negative_zero", "states_types",
                                         "has_inplace_form"};
    pir_op_def def = *row_with_rule();
    def.name = below(2) ? def.name : "custom_op.a";
    def.traits = below(2) ? def.traits : PICK(traits);
    def.infer = below(3) ? def.infer : below(4) ? row_with_rule()->infer : NULL;
    def.operands = below(3) ? def.operands : PICK(operands);
    def.attributes = below(4) ? def.attributes : row_with_rule()->attributes;
    def.results = below(2) ? def.results : PICK(results);
    def.effect = below(3) ? def.effect : PICK(effects);
    if (!below(3))
        give_role(&def);
    def.writes = below(5) ? def.writes : PICK(links);
    def.views = below(5) ? def.views : PICK(links);
    return def;
}

static const pir_type *random_type(pir_context *ctx, pir_slot_kind kind)
{
    static const pir_dtype dtypes[] = {PIR_F32, PIR_I64};
    static const int64_t dims[] = {2, 2, 2, 2, 1, -1, 0};
    const pir_type *tensor = pir_type_tensor(ctx, PICK(dtypes), dims + below(4), below(5));
    if (kind == PIR_SLOT_OTHER && !below(4))
        return below(2) ? pir_type_null(ctx) : pir_type_scalar(ctx, PIR_F32);
    bool is_vector = kind == PIR_SLOT_VECTOR || (kind == PIR_SLOT_OTHER && !below(3));
    return is_vector ? pir_type_vector(ctx, (const pir_type *[]){tensor, tensor}, below(3))
                     : tensor;
}

static pir_value *random_value(pir_builder *b, const pir_type *type)
{
    static int count;
    char name[16];
    if (type->kind == PIR_TYPE_VECTOR) {
        pir_value *x = type->num_elements ? random_value(b, type->elements[0]) : NULL;
        return pir_pd_list(b, (pir_value *[]){x, x}, type->num_elements);
    }
    if (type->kind != PIR_TYPE_TENSOR)
        return pir_op_result(
            pir_builder_add(b, &(pir_op_spec){"custom_op.b", .result_types = &type, 1}), 0);
    if (pir_type_numel(type) >= 0 && below(2))
        return pir_pd_full(b, type->dtype, type->dims, type->rank, (double)below(4) - 1);
    snprintf(name, sizeof name, "x%d", count++);
    return pir_pd_data(b, name, type->dtype, type->dims, type->rank);
}

static const pir_attr *random_attr(pir_context *ctx, const pir_attr_slot *slot)
{
    static const int64_t numbers[] = {1, 0, 1, 1, 2, -1};
    const pir_attr *items[] = {
        [PIR_ATTR_BOOL] = pir_attr_bool(ctx, below(2)),
        [PIR_ATTR_STRING] = pir_attr_string(ctx, below(2) ? "NHWC" : "ij->j"),
        [PIR_ATTR_INT_ARRAY] = pir_attr_int_array(ctx, numbers + below(4), below(4)),
        [PIR_ATTR_DTYPE] = pir_attr_dtype(ctx, below(2) ? PIR_F32 : PIR_I64),
        [PIR_ATTR_PLACE] = pir_attr_place(ctx, "cpu"),
    };
    size_t kind = slot->kind == PIR_ATTR_OPAQUE ? below(PIR_COUNT_OF(items)) : slot->kind;
    const pir_attr *item = items[kind] ? items[kind] : pir_attr_i32(ctx, (int32_t)PICK(numbers));
    return slot->is_array ? pir_attr_array(ctx, (const pir_attr *[]){item, item}, below(3)) : item;
}

static size_t random_count(pir_slots slots)
{
    return slots.count && slots.items[slots.count - 1].variadic ? slots.count - 1 + below(3)
                                                                : slots.count;
}

static void use_results(pir_builder *b, pir_op *op)
{
    char name[32];
    for (size_t i = 0; op && i < op->num_results; i++) {
        pir_value *x = pir_result(op, i);
        snprintf(name, sizeof name, "y%u_%zu", op->index, i);
        if (x->type->kind == PIR_TYPE_TENSOR && below(4))
            pir_pd_fetch(b, below(2) ? x : pir_pd_add(b, x, x), name);
    }
}

/* Builds the op twice, and then once more with inferred types, which may be refused. */
static void build_program(pir_builder *b, const pir_signature *row)
{
    pir_context *ctx = pir_builder_context(b);
    pir_value *operands[MAX_SLOTS];
    pir_named_attr attrs[MAX_SLOTS];
    const pir_type *types[MAX_SLOTS];
    pir_op_spec spec = {row->def->name, operands, random_count(row->operands), attrs,
                        row->num_attrs, types,    random_count(row->results)};
    for (size_t i = 0; i < spec.num_operands; i++) {
        const pir_slot *slot = pir_slot_at(row->operands, i);
        bool is_absent = (slot->optional || slot->variadic) && !below(3);
        operands[i] = is_absent ? NULL : random_value(b, random_type(ctx, slot->kind));
    }
    for (size_t i = 0; i < spec.num_attrs; i++)
        attrs[i] = (pir_named_attr){row->attrs[i].name, random_attr(ctx, &row->attrs[i])};
    for (size_t i = 0; i < spec.num_results; i++)
        types[i] = random_type(ctx, pir_slot_at(row->results, i)->kind);
    for (int i = row->traits & PIR_TERMINATOR ? 1 : 0; i < 2; i++)
        use_results(b, pir_builder_add(b, &spec));
    spec.result_types = NULL;
    if (!(row->traits & PIR_TERMINATOR))
        use_results(b, pir_pd_build(b, &spec));
}

static void read_in_every_way(pir_context *ctx, pir_module *module)
{
    size_t size = 0;
    pir_proof proof;
    char *text = pir_module_to_string(module, NULL, &size);
    pir_module *parsed = pir_module_parse(ctx, text, size);
    pir_module_write_json(module, count_bytes, &size);
    pir_module_write_dot(module, count_bytes, &size);
    pir_module_write_summary(module, count_bytes, &size);
    pir_module_run_passes(module, "O");
    assert_true(pir_module_verify(module));
    if (parsed) {
        pir_prove(parsed, module, &proof);
        pir_module_run_passes(parsed, "infer_shapes_pass");
        pir_module_rename(parsed, "NHWC", "renamed");
        pir_module_cut(parsed, &(pir_cut){0});
    }
    pir_module_destroy(parsed);
    free(text);
}

static bool try_seed(long seed)
{
    randomness = (uint64_t)seed * 0x9E3779B97F4A7C15ULL;
    pir_context *ctx = pir_context_create();
    pir_module *module = pir_module_create(ctx);
    pir_builder *b = pir_builder_create(module);
    pir_op_def def = random_row();
    bool is_tried = pir_context_register_op(ctx, &def);
    if (is_tried)
        build_program(b, pir_op_info_find(ctx, def.name)->row);
    is_tried = is_tried && pir_module_verify(module);
    if (is_tried)
        read_in_every_way(ctx, module);
    pir_builder_destroy(b);
    pir_module_destroy(module);
    pir_context_destroy(ctx);
    return is_tried;
}

static void accepted_rows_crash_nothing(void **state)
{
    (void)state;
    long tried = 0;
    for (long seed = 0; seed < num_seeds; seed++)
        tried += try_seed(seed);
    assert_true(tried > num_seeds / 3);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(accepted_rows_crash_nothing)};
    num_seeds = argc > 1 ? strtol(argv[1], NULL, 10) : num_seeds;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
