/* Usage: rebuild_ops IN.json OUT.json
 * Replaces each op of a model by a built one, which starts out in the newest version's form. */
#include <pirkit/pirkit.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_PARTS = 32, /* operands, results or attributes */
};

static pir_op *build_like(pir_builder *b, pir_op *op)
{
    pir_value *operands[MAX_PARTS];
    pir_named_attr attrs[MAX_PARTS];
    const pir_type *types[MAX_PARTS];
    pir_op_spec spec = {pir_op_name(op), operands, 0, attrs, 0, types};
    for (; spec.num_operands < pir_op_num_operands(op); spec.num_operands++)
        operands[spec.num_operands] = pir_op_operand(op, spec.num_operands);
    for (; spec.num_attrs < pir_op_num_attrs(op); spec.num_attrs++)
        attrs[spec.num_attrs] = pir_op_attr_at(op, spec.num_attrs);
    for (; spec.num_results < pir_op_num_results(op); spec.num_results++)
        types[spec.num_results] = pir_value_type(pir_op_result(op, spec.num_results));
    if (strstr(spec.name, "repeat_interleave") && !pir_op_attr(op, "output_size"))
        attrs[spec.num_attrs++] =
            (pir_named_attr){"output_size", pir_attr_i64(pir_builder_context(b), -1)};
    return pir_builder_add(b, &spec);
}

static bool rebuild(pir_builder *b, pir_op *op)
{
    pir_builder_insert_before(b, op);
    pir_op *equivalent = build_like(b, op);
    for (size_t i = 0; equivalent && i < pir_op_num_results(op); i++)
        pir_value_replace_all_uses(pir_op_result(op, i), pir_op_result(equivalent, i));
    return equivalent && pir_op_erase(op);
}

int main(int argc, char **argv)
{
    pir_context *ctx = pir_context_create();
    pir_context_set_diag_handler(ctx, pir_print_diagnostic, stderr);
    pir_module *module = argc == 3 ? pir_module_load(ctx, argv[1], NULL) : NULL;
    pir_builder *b = module ? pir_builder_create(module) : NULL;
    bool ok = b != NULL;
    for (pir_op *next = ok ? pir_block_first_op(pir_module_body(module)) : NULL; ok && next;) {
        pir_op *op = next;
        next = pir_op_next(op);
        ok = pir_op_num_regions(op) || rebuild(b, op);
    }
    ok = ok && pir_module_save(module, argv[2], NULL);
    pir_builder_destroy(b);
    pir_module_destroy(module);
    pir_context_destroy(ctx);
    return !ok;
}
