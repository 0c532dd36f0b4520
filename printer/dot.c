/* Draws a program for Graphviz: shapes on the edges, regions as clusters, and constants and
 * parameters inside the ops that use them. */
#include "ir/diagnostic.h"
#include "ir/numbering.h"
#include "printer/attr_text.h"
#include "printer/neighbourhood.h"

enum {
    MAX_LABEL = 60,
};

typedef struct artist {
    pir_buffer out;
    pir_buffer scratch;
    pir_numbering numbering;
    uint32_t *distances; /* NULL if all is drawn */
    size_t radius;
    uint32_t num_clusters;
} artist;

/* An op just outside the neighbourhood is drawn as a stub, to show where its edges lead. */
static bool is_drawn(const artist *a, const pir_op *op)
{
    return a->distances ? a->distances[op->index] != 0 : !pir_is_drawn_inside_users(op);
}

static bool is_stub(const artist *a, const pir_op *op)
{
    return op && a->distances && a->distances[op->index] > a->radius;
}

/* Graphviz reads escapes and entities in labels, and stops at a NUL. */
static void put_escaped(artist *a, pir_span text)
{
    size_t i = 0;
    for (; i < text.len && (i < MAX_LABEL || (text.data[i] & 0xC0) == 0x80); i++) {
        char c = text.data[i];
        pir_put(&a->out, c == '"' || c == '\\' ? "\\" : "");
        if (c == '&')
            pir_put(&a->out, "&amp;");
        else
            pir_put_char(&a->out, (char)((unsigned char)c < ' ' ? ' ' : c));
    }
    pir_put(&a->out, i < text.len ? "..." : "");
}

static void put_type(artist *a, const pir_type *type)
{
    size_t skipped = strlen("tensor<");
    put_escaped(a, type->kind == PIR_TYPE_TENSOR
                       ? (pir_span){type->text.data + skipped, type->text.len - skipped - 1}
                       : type->text);
}

static void put_scratch(artist *a)
{
    if (pir_buffer_finish(&a->scratch))
        put_escaped(a, (pir_span){a->scratch.data, a->scratch.len});
    a->scratch.len = 0;
}

/* The op's name, or else its value. */
static void put_contents(artist *a, const pir_op *op)
{
    const pir_attr *name = pir_op_binding(op);
    const pir_attr *value = pir_op_attr(op, "value");
    if (name)
        pir_put_span(&a->scratch, pir_attr_span(name));
    else if (value)
        pir_put_attr(&a->scratch, value, true);
    put_scratch(a);
}

static void put_folded_operand(artist *a, const pir_op *op, size_t index)
{
    const pir_op *constant = pir_defining_op(pir_operand(op, index));
    const pir_slot *slot = pir_slot_at(op->info->sig->operands, index);
    pir_put(&a->out, "\\n");
    put_escaped(a, pir_span_of(slot->name));
    if (slot->variadic)
        pir_put_format(&a->out, " %zu", index);
    pir_put(&a->out, " = ");
    put_contents(a, constant);
    if (pir_op_binding(constant) || pir_type_numel(pir_result(constant, 0)->type) != 1) {
        pir_put(&a->out, " : ");
        put_type(a, pir_result(constant, 0)->type);
    }
}

/* A long path loses its start, which most layers share. */
static void put_layer(artist *a, const pir_op *op)
{
    pir_span path = pir_attr_span(pir_op_attr(op, "struct_name"));
    if (path.len < 2)
        return;
    pir_put(&a->out, path.len > MAX_LABEL ? "\\n.../" : "\\n");
    while (path.len > MAX_LABEL && memchr(path.data, '/', path.len - 1))
        pir_span_split(&path, '/');
    put_escaped(a, path);
}

/* Those that bear on the results, and are not the default or shown by the types. */
static void put_attrs(artist *a, const pir_op *op)
{
    const pir_dict *inherent = op->attrs.dict->inherent;
    for (size_t i = 0; i < inherent->count; i++) {
        pir_named_attr attr = inherent->entries[i];
        const pir_attr_slot *slot = pir_signature_attr(op->info->row, attr.name);
        if (!attr.value || attr.value->kind == PIR_ATTR_PLACE ||
            (slot && (slot->usual == attr.value || slot->is_of_type)))
            continue;
        pir_put(&a->out, "\\n");
        pir_put_format(&a->scratch, "%s: ", attr.name);
        pir_put_attr(&a->scratch, attr.value, true);
        put_scratch(a);
    }
}

static void put_node(artist *a, const pir_op *op)
{
    pir_put_format(&a->out, "op%u [label=\"", op->index);
    put_escaped(a, op->info->name);
    if (is_stub(a, op)) {
        pir_put(&a->out, "\", style=\"rounded,dashed\", fontcolor=gray40];\n");
        return;
    }
    put_layer(a, op);
    if (pir_op_binding(op)) {
        pir_put(&a->out, "\\n");
        put_contents(a, op);
    } else {
        put_attrs(a, op);
    }
    for (size_t i = 0; i < op->num_operands; i++)
        if (pir_operand(op, i) && pir_is_drawn_inside_users(pir_defining_op(pir_operand(op, i))))
            put_folded_operand(a, op, i);
    pir_put(&a->out,
            pir_op_has(op, PIR_INPUT | PIR_OUTPUT) ? "\", fillcolor=\"#dbeafe\"];\n" : "\"];\n");
}

static bool is_read(const artist *a, const pir_value *arg)
{
    PIR_EACH_USE (use, arg)
        if (is_drawn(a, use->op) && !is_stub(a, use->op))
            return true;
    return !a->distances;
}

static void put_block(artist *a, const pir_block *block);

static void put_cluster(artist *a, const pir_op *op, const pir_block *block)
{
    bool is_first = block->region == pir_op_region(op, 0);
    pir_put_format(&a->out, "subgraph cluster%u {\nlabel=\"%s\";\n", a->num_clusters++,
                   !pir_op_has(op, PIR_BRANCH) ? "body"
                   : is_first                  ? "then"
                                               : "else");
    put_block(a, block);
    pir_put(&a->out, "}\n");
}

static void put_block(artist *a, const pir_block *block)
{
    for (size_t i = 0; i < block->num_args; i++) {
        if (!is_read(a, block->args[i]))
            continue;
        const char *keyword = pir_as_arg(block->args[i])->keyword;
        pir_put_format(&a->out, "arg%u [shape=ellipse, label=\"", block->args[i]->index);
        if (keyword)
            put_escaped(a, pir_span_of(keyword));
        else
            pir_put_format(&a->out, "argument %zu", i);
        pir_put(&a->out, "\"];\n");
    }
    PIR_EACH_OP (op, block) {
        if (is_drawn(a, op))
            put_node(a, op);
        PIR_EACH_BLOCK (inner, op)
            put_cluster(a, op, inner);
    }
}

/* Edges come after all nodes, since a mention inside a cluster would draw a node into it. */
static void put_edges(artist *a, const pir_op *op)
{
    for (size_t i = 0; i < op->num_operands; i++) {
        const pir_value *operand = pir_operand(op, i);
        const pir_op *producer = operand ? pir_defining_op(operand) : NULL;
        if (!operand || (producer && !is_drawn(a, producer)) ||
            (is_stub(a, op) && (!producer || is_stub(a, producer))))
            continue;
        pir_put_format(&a->out, "%s%u -> op%u [label=\" ", producer ? "op" : "arg",
                       producer ? producer->index : operand->index, op->index);
        pir_put_value(&a->scratch, &a->numbering, operand);
        put_scratch(a);
        pir_put(&a->out, ": ");
        put_type(a, operand->type);
        pir_put(&a->out, "\"];\n");
    }
    if (pir_op_has(op, PIR_TERMINATOR) && pir_op_parent(op) && is_drawn(a, pir_op_parent(op)))
        pir_put_format(&a->out, "op%u -> op%u [style=dashed];\n", op->index,
                       pir_op_parent(op)->index);
}

static bool check_centres(const pir_module *module, const pir_graph_options *options)
{
    for (size_t i = 0; i < options->num_around; i++)
        if (!options->around || !pir_value_block(options->around[i]) ||
            pir_value_block(options->around[i])->module != module)
            return PIR_FAIL(module->ctx, PIR_NOWHERE,
                            "a value to draw around is not in the module");
    return true;
}

bool pir_module_write_graph(const pir_module *module, const pir_graph_options *options,
                            pir_write_fn *write, void *user)
{
    if (!module || (options && !check_centres(module, options)))
        return false;
    artist a = {{module->ctx, write, user}, .scratch.ctx = module->ctx};
    bool is_partial = options && options->num_around;
    if (!pir_numbering_of(&a.numbering, module) ||
        (is_partial && !(a.distances = pir_find_distances(module, options)))) {
        pir_numbering_free(&a.numbering);
        return false;
    }
    a.radius = is_partial ? options->radius : 0;
    pir_put(&a.out, "digraph program {\n"
                    "graph [fontname=\"sans-serif\", labeljust=l, color=gray];\n"
                    "node [fontname=\"sans-serif\", fontsize=11, shape=box, "
                    "style=\"rounded,filled\", fillcolor=\"#f3f4f6\"];\n"
                    "edge [fontname=\"sans-serif\", fontsize=9];\n");
    put_block(&a, &module->body);
    PIR_EACH_NESTED_OP (op, module)
        if (is_drawn(&a, op))
            put_edges(&a, op);
    pir_put(&a.out, "}\n");
    a.out.failed |= a.scratch.failed;
    pir_buffer_free(&a.scratch);
    pir_numbering_free(&a.numbering);
    free(a.distances);
    return pir_buffer_close(&a.out);
}

bool pir_module_write_dot(const pir_module *module, pir_write_fn *write, void *user)
{
    return pir_module_write_graph(module, NULL, write, user);
}
