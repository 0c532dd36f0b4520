#include "compare/proof/raising.h"

#include "ir/diagnostic.h"
#include "pirkit/parse.h"
#include "printer/attr_text.h"

static const char plain_dialect[] = "pd_op.";
static const char onednn_dialect[] = "onednn_op.";

/* Attributes of kernels that change no result: with this value, or after a bare colon with any. */
static const char *const lowering_settings[] = {"data_format_tensors:",
                                                "dynamic_fallback:",
                                                "extra_args:",
                                                "is_inplace:",
                                                "is_onednn_only:",
                                                "kernel_key:",
                                                "kernel_name:",
                                                "op_name:",
                                                "origin_id:",
                                                "skip_transform_inputs:",
                                                NULL};
static const char *const onednn_settings[] = {"beta:1",
                                              "data_format:\"AnyLayout\"",
                                              "force_fp32_output:false",
                                              "fuse_activation:\"\"",
                                              "fuse_alpha:0",
                                              "fuse_beta:0",
                                              "fuse_relu:false",
                                              "fuse_relu_before_depthwise_conv:false",
                                              "fuse_residual_connection:false",
                                              "fuse_with_relu:false",
                                              "fused_output_scale:1",
                                              "fused_reshape2_shape:[]",
                                              "is_test:",
                                              "mkldnn_data_type:\"float32\"",
                                              "onednn_data_type:\"\"",
                                              "onednn_data_type:\"float32\"",
                                              "scale_in:1",
                                              "scale_in_eltwise:1",
                                              "scale_out:1",
                                              "scale_weights:[1]",
                                              "scale_x:1",
                                              "scale_y:1",
                                              "scale_y:[1]",
                                              "threshold:6",
                                              "use_addto:false",
                                              "use_quantizer:false",
                                              NULL};

typedef enum raising {
    FOR_PROOF,
    FOR_PROOF_WITH_WRITE_BACKS,
    FOR_RUNNING, /* A change of layout stays a copy, which an in-place form may overwrite. */
} raising;

typedef struct raiser {
    pir_raised *raised;
    pir_context *ctx;
    raising how;
    pir_buffer text; /* scratch; its failure stands for any */
    PIR_VECTOR(pir_named_attr) attrs;
} raiser;

static bool fail_unless(raiser *r, bool ok)
{
    r->text.failed |= !ok;
    return ok;
}

static pir_span take_text(raiser *r)
{
    pir_span text = r->text.failed ? pir_span_of("") : (pir_span){r->text.data, r->text.len};
    r->text.len = 0;
    return text;
}

static bool drop_prefix(pir_span *name, const char *prefix)
{
    bool has_it = pir_span_starts_with(*name, prefix);
    *name = pir_span_between(name->data + (has_it ? strlen(prefix) : 0), name->data + name->len);
    return has_it;
}

/* NULL unless the table has that op. */
static const pir_op_info *plain_op(raiser *r, pir_span short_name)
{
    pir_put(&r->text, plain_dialect);
    pir_put_span(&r->text, short_name);
    const pir_op_info *info = pir_op_info_named(r->ctx, take_text(r));
    return fail_unless(r, info) && info->row ? info : NULL;
}

/* Types */

/* `cpu_tensor<4xf32>` is `tensor<4xf32>`, and `gpu_tensor_array<f32>` `pd_op.tensor_array<f32>`. */
static void put_without_place(pir_buffer *out, const pir_type *type)
{
    const char *tensor = type->kind == PIR_TYPE_OPAQUE ? strstr(type->text.data, "_tensor") : NULL;
    if (type->kind == PIR_TYPE_VECTOR) {
        pir_put(out, "vec[");
        for (size_t i = 0; i < type->num_elements; i++) {
            pir_put(out, i ? "," : "");
            put_without_place(out, type->elements[i]);
        }
        pir_put_char(out, ']');
    } else if (tensor && !memchr(type->text.data, '.', (size_t)(tensor - type->text.data))) {
        pir_put_format(out, "%s%s", tensor[strlen("_tensor")] == '<' ? "" : plain_dialect,
                       tensor + 1);
    } else {
        pir_put_span(out, type->text);
    }
}

static void raise_type(raiser *r, pir_value *value)
{
    put_without_place(&r->text, value->type);
    pir_span text = take_text(r);
    if (r->text.failed || pir_span_equal(text, value->type->text))
        return;
    pir_diversion diversion = pir_divert_diagnostics(r->ctx, NULL, NULL);
    const char *spelling = pir_intern(r->ctx, text);
    const pir_type *type = spelling ? pir_type_parse(r->ctx, spelling) : NULL;
    if (fail_unless(r, pir_end_diversion(&diversion)) && type)
        value->type = type;
}

static void raise_arguments(raiser *r, const pir_block *block)
{
    for (size_t i = 0; i < block->num_args; i++)
        raise_type(r, block->args[i]);
}

/* Attributes */

static bool is_among(raiser *r, pir_named_attr attr, const char *const *settings)
{
    pir_put_format(&r->text, "%s:", attr.name);
    size_t head = r->text.len;
    pir_put_attr(&r->text, attr.value, false);
    pir_span text = take_text(r);
    for (size_t i = 0; !r->text.failed && settings[i]; i++)
        if (pir_span_is(text, settings[i]) || pir_span_is((pir_span){text.data, head}, settings[i]))
            return true;
    return false;
}

/* The op's attributes as an op of `row`, which may be NULL, would have them. */
static pir_attrs attrs_for(raiser *r, const pir_op *op, const pir_signature *row, bool is_onednn)
{
    r->attrs.count = 0;
    for (size_t i = 0; i < op->attrs.dict->count; i++) {
        pir_named_attr attr = pir_attrs_at(op->attrs, i);
        const pir_attr_slot *slot = pir_signature_attr(row, attr.name);
        attr.value = slot ? pir_attr_convert(r->ctx, slot, attr.value) : attr.value;
        bool is_idle = !slot && (is_among(r, attr, lowering_settings) ||
                                 (is_onednn && row && is_among(r, attr, onednn_settings)));
        if (fail_unless(r, attr.value) && !is_idle)
            fail_unless(r, PIR_PUSH(r->ctx, &r->attrs, attr));
    }
    pir_attrs attrs = pir_attrs_intern(r->ctx, r->attrs.items, r->attrs.count);
    return fail_unless(r, attrs.dict) ? attrs : op->attrs;
}

/* `__force_backend__` only chooses among kernels. */
bool pir_has_foreign_attr(const pir_signature *row, pir_attrs attrs)
{
    const pir_dict *inherent = attrs.dict->inherent;
    for (size_t i = 0; i < inherent->count; i++)
        if (!pir_signature_attr(row, inherent->entries[i].name) &&
            strcmp(inherent->entries[i].name, "__force_backend__") != 0)
            return true;
    return false;
}

/* Ops */

static void turn_into(raiser *r, pir_op *op, const pir_op_info *info, pir_attrs attrs)
{
    op->info = info;
    op->attrs = attrs;
    fail_unless(r, pir_op_classify(op));
}

/* The executor runs the kernel that is named, whatever op it came from. Most are named as their op,
 * some with a suffix, as `assign_raw` is, and a few serve several ops. */
static bool runs_its_own_kernel(raiser *r, const pir_op *op, pir_span name)
{
    static const char *const shared[] = {"assign", "cast", "full", "scale"};
    pir_span kernel = pir_attr_span(pir_op_attr(op, "kernel_name"));
    pir_span_split(&name, '.');
    name.len -= name.len && name.data[name.len - 1] == '_';
    for (size_t i = 0; i < PIR_COUNT_OF(shared); i++)
        if (pir_span_is(kernel, shared[i]) && pir_span_starts_with(name, shared[i]))
            return true;
    return !kernel.len || pir_span_equal(kernel, name) ||
           (kernel.len > name.len && kernel.data[name.len] == '_' &&
            pir_span_equal((pir_span){kernel.data, name.len}, name) && !plain_op(r, kernel));
}

/* The op that a lowered one stands for, or else its own. */
static const pir_op_info *unlowered(raiser *r, const pir_op *op)
{
    bool in_place = false;
    if (!(op->info->base->traits & PIR_LOWERED))
        return op->info->base;
    pir_span name = r->ctx->hooks->lowered_from(op, &in_place);
    const pir_op_info *info = pir_op_info_named(r->ctx, name);
    bool is_explained = fail_unless(r, info) && name.len &&
                        (!in_place || info->traits & (PIR_WRITES | PIR_WRITES_ALL)) &&
                        runs_its_own_kernel(r, op, name);
    return is_explained ? info : op->info->base;
}

static const char *kernel_of(raiser *r, const pir_op *op, bool is_onednn)
{
    const pir_attr *key = pir_op_attr(op, "kernel_key");
    const pir_attr *place = pir_op_attr(op, "dst_place_type");
    const char *transfers = r->raised->ops.items[op->index].kernel;
    pir_put(&r->text, transfers ? transfers : "");
    if (place)
        pir_put_attr(&r->text, place, false);
    pir_put(&r->text, is_onednn ? onednn_dialect : "");
    pir_put_span(&r->text, pir_attr_span(pir_op_attr(op, "kernel_name")));
    if (key)
        pir_put_attr(&r->text, key, false);
    const char *kernel = pir_intern(r->ctx, take_text(r));
    fail_unless(r, kernel);
    return kernel;
}

/* The transfer then counts as a part of the kernels that read it. */
static void bypass(raiser *r, pir_op *transfer)
{
    pir_raised_op *records = r->raised->ops.items;
    if (pir_result(transfer, 0)->type != pir_operand(transfer, 0)->type)
        return;
    PIR_EACH_USE (use, pir_result(transfer, 0)) {
        const char **kernel = &records[use->op->index].kernel;
        pir_put_format(&r->text, "%.200s%s", *kernel ? *kernel : "",
                       records[transfer->index].kernel);
        *kernel = pir_intern(r->ctx, take_text(r));
        fail_unless(r, *kernel);
    }
    pir_move_uses(pir_result(transfer, 0), pir_operand(transfer, 0));
    pir_op_drop(transfer);
}

/* Lowering adds ops that give a tensor the layout or the place that a kernel wants. */
static void raise_transfer(raiser *r, pir_op *op)
{
    if (pir_op_is(op, PIR_PD_MEMCPY) || pir_op_is(op, PIR_PD_MEMCPY_D2H) ||
        pir_op_is(op, PIR_PD_MEMCPY_H2D) ||
        (r->how == FOR_RUNNING && pir_op_is(op, PIR_PD_ONEDNN_TO_PADDLE_LAYOUT))) {
        const pir_op_info *copy = plain_op(r, pir_span_of("assign"));
        pir_attrs none = pir_attrs_intern(r->ctx, NULL, 0);
        if (copy && fail_unless(r, none.dict))
            turn_into(r, op, copy, none);
    } else if (pir_op_is(op, PIR_PD_ONEDNN_TO_PADDLE_LAYOUT) || pir_op_is(op, PIR_PD_SHADOW_FEED) ||
               pir_op_is(op, PIR_PD_SHADOW_FEED_TENSORS)) {
        bypass(r, op);
    }
}

static void raise_op(raiser *r, pir_op *op)
{
    pir_raised_op *record = &r->raised->ops.items[op->index];
    const pir_op_info *info = unlowered(r, op);
    pir_span name = info->name;
    bool is_lowered = info != op->info->base;
    bool is_onednn = drop_prefix(&name, onednn_dialect);
    for (size_t i = 0; i < op->num_results; i++)
        raise_type(r, pir_result(op, i));
    PIR_EACH_BLOCK (block, op)
        raise_arguments(r, block);
    record->name = info->name.data;
    if (!is_lowered && !is_onednn) {
        pir_attrs attrs = pir_attrs_with(r->ctx, op->attrs, "origin_id", NULL);
        op->attrs = fail_unless(r, attrs.dict) ? attrs : op->attrs;
        return;
    }
    record->kernel = kernel_of(r, op, is_onednn);
    const pir_op_info *plain = is_onednn ? plain_op(r, name) : NULL;
    if (plain && plain->traits & PIR_HAS_ONEDNN_FORM &&
        !pir_has_foreign_attr(plain->row, attrs_for(r, op, plain->row, true)))
        info = plain;
    turn_into(r, op, info, attrs_for(r, op, info->row, is_onednn));
    if (!r->text.failed)
        raise_transfer(r, op);
}

/* In-place forms */

static bool is_in_place_form(const pir_op *op)
{
    return op->info->sig->num_links && op->info->name.data[op->info->name.len - 1] == '_';
}

/* NULL if the op is no in-place form, or if its result would not fit the operand. `transpose_`
 * gives other numbers than `transpose`. */
static const pir_op_info *out_of_place(raiser *r, const pir_op *op)
{
    pir_span name = op->info->name;
    if (pir_op_has(op, PIR_OPAQUE | PIR_WRITES_ALL) || !is_in_place_form(op) ||
        pir_op_is(op, PIR_PD_TRANSPOSE_) || !drop_prefix(&name, plain_dialect))
        return NULL;
    const pir_op_info *twin = plain_op(r, (pir_span){name.data, name.len - 1});
    if (!twin || twin->traits & PIR_WRITES_ALL || twin->row->operands.count != op->num_operands ||
        twin->row->results.count != op->num_results)
        return NULL;
    bool broadcasts = twin->traits & PIR_ELEMENTWISE && op->num_operands == 2 &&
                      twin->row->operands.items[1].kind == PIR_SLOT_TENSOR;
    const pir_type *other = broadcasts ? pir_operand(op, 1)->type : NULL;
    const pir_type *target = pir_operand(op, 0)->type;
    for (size_t i = 1; other && i <= other->rank; i++)
        if (i > target->rank ||
            (target->dims[target->rank - i] == 1 && other->dims[other->rank - i] != 1))
            return NULL;
    return twin;
}

static void write_back(raiser *r, pir_op *op, pir_value *result, pir_value *target)
{
    const pir_op_info *info = plain_op(r, pir_span_of("assign_out_"));
    pir_op *write =
        info ? pir_op_create(op->block, op->next, info, 2, 1, pir_op_location(op)) : NULL;
    if (!fail_unless(r, write && PIR_RESERVE(r->ctx, &r->raised->ops, (size_t)write->index + 1)))
        return;
    pir_raised_op *records = r->raised->ops.items;
    records[write->index] = (pir_raised_op){records[op->index].original, records[op->index].name,
                                            .is_write_back = true, .position = result->position};
    pir_result(write, 0)->type = result->type;
    pir_move_uses(result, pir_result(write, 0));
    pir_use_attach(pir_operand_use(write, 0), result);
    pir_use_attach(pir_operand_use(write, 1), target);
    pir_attrs none = pir_attrs_intern(r->ctx, NULL, 0);
    turn_into(r, write, info, fail_unless(r, none.dict) ? none : op->attrs);
}

static void split_in_place(raiser *r, pir_op *op)
{
    const pir_op_info *twin = out_of_place(r, op);
    for (size_t i = 0; twin && !(twin->traits & PIR_WRITES) && i < op->num_operands; i++) {
        pir_value *result = (pir_value *)pir_result_written_over(op, i);
        if (result && pir_operand(op, i) && pir_op_writes_operand(op, i))
            write_back(r, op, result, pir_operand(op, i));
    }
    if (twin)
        turn_into(r, op, twin, op->attrs);
}

/* Programs */

static size_t survey(pir_raised *raised, const pir_module *module)
{
    size_t num_in_place = 0;
    *raised = (pir_raised){module, module};
    PIR_EACH_NESTED_OP (op, module) {
        raised->is_lowered |= (op->info->base->traits & PIR_LOWERED) != 0;
        raised->has_kernels |= pir_span_starts_with(op->info->name, onednn_dialect);
        num_in_place += is_in_place_form(op);
    }
    raised->has_kernels |= raised->is_lowered;
    return num_in_place;
}

static bool raise_module(pir_raised *raised, raising how)
{
    pir_context *ctx = raised->original->ctx;
    pir_module *copy = pir_module_clone(raised->original);
    raised->module = copy;
    if (!copy || !PIR_RESERVE(ctx, &raised->ops, (size_t)copy->op_limit + 1))
        return false;
    raiser r = {raised, ctx, how, {.ctx = ctx}};
    const pir_op *original = raised->original->body.first;
    raise_arguments(&r, &copy->body);
    for (pir_op *op = copy->body.first, *next; op && !r.text.failed; op = next) {
        next = pir_op_step(op, NULL);
        raised->ops.items[op->index].original = original;
        original = pir_op_step(original, NULL);
        raise_op(&r, op);
        if (how == FOR_PROOF_WITH_WRITE_BACKS && op->block)
            split_in_place(&r, op);
    }
    free(r.attrs.items);
    return pir_buffer_close(&r.text);
}

/* Paddle's passes treat an in-place form otherwise than its two parts. So it is split only where
 * they have run, or where a step has made one. */
bool pir_raise_pair(pir_raised pair[2], const pir_module *before, const pir_module *after)
{
    size_t num_in_place = survey(&pair[0], before);
    bool splits =
        survey(&pair[1], after) > num_in_place || pair[0].is_lowered || pair[1].is_lowered;
    if (!splits && !pair[0].has_kernels && !pair[1].has_kernels)
        return true;
    raising how = splits ? FOR_PROOF_WITH_WRITE_BACKS : FOR_PROOF;
    return raise_module(&pair[0], how) && raise_module(&pair[1], how);
}

pir_module *pir_raise_kernels(const pir_module *module)
{
    pir_raised raised;
    survey(&raised, module);
    if (raise_module(&raised, FOR_RUNNING)) {
        free(raised.ops.items);
        return (pir_module *)raised.module;
    }
    pir_raised_free(&raised);
    return NULL;
}

void pir_raised_free(pir_raised *raised)
{
    if (raised->module != raised->original)
        pir_module_destroy((pir_module *)raised->module);
    free(raised->ops.items);
}

const pir_value *pir_original_value(const pir_raised *raised, const pir_value *value)
{
    const pir_block *block = pir_value_block(value);
    if (!value->is_arg) {
        pir_raised_op op = pir_raised_op_of(raised, pir_defining_op(value));
        return pir_result(op.original, op.is_write_back ? op.position : value->position);
    }
    if (!block->region)
        return raised->original->body.args[value->position];
    const pir_block *twin =
        pir_op_block_from(pir_raised_op_of(raised, block->region->op).original, 0);
    PIR_EACH_BLOCK (other, block->region->op) {
        if (other == block)
            break;
        twin = pir_block_following(twin);
    }
    return twin->args[value->position];
}
