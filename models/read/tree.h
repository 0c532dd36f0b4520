/* JSON as a tree, of which a reader may take and forget one part at a time. */
#ifndef PIR_MODELS_READ_TREE_H
#define PIR_MODELS_READ_TREE_H

#include "parser/cursor.h"
#include "parser/lexer.h"

typedef enum pir_json_kind {
    PIR_JSON_NULL,
    PIR_JSON_FALSE,
    PIR_JSON_TRUE,
    PIR_JSON_NUMBER,
    PIR_JSON_STRING,
    PIR_JSON_ARRAY,
    PIR_JSON_OBJECT,
} pir_json_kind;

/* Nodes lie in one array, each before its children. */
typedef struct pir_json {
    pir_json_kind kind;
    uint32_t count; /* of its children */
    size_t extent;  /* of itself and all below it, in nodes */
    pir_span key;   /* in an object */
    pir_span text;  /* of a number or a string */
    const char *at; /* in the source; for an array or an object, its opening bracket */
    size_t size;    /* of an object that has ended, in the source */
} pir_json;

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument */
#define PIR_EACH_CHILD(child, node)                                                                \
    for (const pir_json *child = (node) + 1; child < (node) + (node)->extent;                      \
         child += child->extent)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Both accept NULL, and return NULL if there is no such child. */
const pir_json *pir_json_item(const pir_json *array, size_t index);

static inline const pir_json *pir_json_member(const pir_json *object, const char *key)
{
    pir_span wanted = pir_span_of(key);
    if (object && object->kind == PIR_JSON_OBJECT)
        PIR_EACH_CHILD (child, object)
            if (child->key.len == wanted.len && memcmp(child->key.data, key, wanted.len) == 0)
                return child;
    return NULL;
}

/* Puts `node` without white space, and with a member "#" first, so that equal trees read alike. */
void pir_put_json(pir_buffer *out, const pir_json *node);

enum {
    PIR_JSON_VISIT_DEPTH = 7, /* that of a model's top-level ops */
};

/* Called as each object ends, down to that depth. `path` leads from the root, at 0, to the object,
 * at `depth`; the nodes on it have their children so far. Setting `*forget` drops the object from
 * the tree. */
typedef bool pir_json_visit_fn(const pir_json *const *path, size_t depth, bool *forget, void *user);

/* What Paddle writes where one op ends and the next starts. */
#define PIR_JSON_BETWEEN_OPS "]},{\"#\""

/* Called there, with the cursor at the comma, if the op before was forgotten. It may move on past
 * whole ops that it reads itself. */
typedef bool pir_json_skip_fn(pir_cursor *c, void *user);

/* Parses what is left of `lx`, whose place it does not move. */
bool pir_json_parse(const pir_lexer *lx, pir_json_visit_fn *visit, pir_json_skip_fn *skip,
                    void *user);

#endif
