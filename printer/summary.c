/* A program at a glance. */
#include "dialects/ends.h"
#include "pirkit/model.h"
#include "support/visible.h"

typedef struct op_count {
    pir_span name;
    size_t count;
} op_count;

static int compare_counts(const void *first, const void *second)
{
    const op_count *a = first;
    const op_count *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return a->count ? strcmp(a->name.data, b->name.data) : 0;
}

static bool put_ports(pir_buffer *out, const char *title, const pir_module *module,
                      pir_port *(*list)(const pir_module *, size_t *))
{
    size_t count = 0;
    pir_port *ports = list(module, &count);
    if (!ports)
        return false;
    pir_put(out, title);
    for (size_t i = 0; i < count; i++) {
        pir_put(out, "  ");
        const char *unnamed = ports[i].op ? "" : "(argument)";
        pir_put_visible(out, pir_span_of(ports[i].name ? ports[i].name : unnamed));
        pir_put(out, ": ");
        pir_put_visible(out, ports[i].value->type->text);
        pir_put_char(out, '\n');
    }
    free(ports);
    return true;
}

static bool put_op_counts(pir_buffer *out, const pir_module *module)
{
    size_t kinds = module->ctx->num_op_infos;
    op_count *counts = pir_alloc(module->ctx, kinds, sizeof *counts);
    if (!counts)
        return false;
    PIR_EACH_NESTED_OP (op, module) {
        counts[op->info->base->index].name = op->info->name;
        counts[op->info->base->index].count++;
    }
    qsort(counts, kinds, sizeof *counts, compare_counts);
    pir_put_format(out, "ops: %zu\n", module->num_ops);
    for (size_t i = 0; i < kinds && counts[i].count; i++) {
        pir_put_format(out, "  %7zu  ", counts[i].count);
        pir_put_visible(out, counts[i].name);
        pir_put_char(out, '\n');
    }
    free(counts);
    return true;
}

static bool put_parameters(pir_buffer *out, const pir_module *module)
{
    pir_stored_list stored = {0};
    uint64_t elements = 0;
    uint64_t bytes = 0;
    bool is_partial = false;
    bool ok = pir_list_stored(module, false, &stored);
    for (size_t i = 0; ok && i < stored.count; i++) {
        const pir_kept_weight *kept = pir_map_get(&module->weights, stored.items[i].name);
        const pir_type *type = kept ? kept->weight.type : pir_result(stored.items[i].op, 0)->type;
        int64_t numel = pir_type_numel(type);
        uint64_t size = 0;
        if (numel < 0 || PIR_MUL_OVERFLOWS(numel, pir_dtype_size(type->dtype), &size) ||
            size > UINT64_MAX - bytes) {
            is_partial = true;
            continue;
        }
        elements += (uint64_t)numel;
        bytes += size;
    }
    pir_put_format(out, "parameters: %zu, with %s%llu elements in %llu bytes\n", stored.count,
                   is_partial ? "at least " : "", (unsigned long long)elements,
                   (unsigned long long)bytes);
    free(stored.items);
    return ok;
}

bool pir_module_write_summary(const pir_module *module, pir_write_fn *write, void *user)
{
    pir_buffer out = {module->ctx, write, user};
    const pir_provenance *from = &module->provenance;
    if (from->format_version || from->wanted_version)
        pir_put_format(&out, "model version: %d\n",
                       from->format_version ? from->format_version : from->wanted_version);
    bool ok = put_ports(&out, "inputs:\n", module, pir_module_inputs) &&
              put_ports(&out, "outputs:\n", module, pir_module_outputs) &&
              put_op_counts(&out, module) && put_parameters(&out, module) &&
              pir_buffer_finish(&out);
    pir_buffer_free(&out);
    return ok;
}
