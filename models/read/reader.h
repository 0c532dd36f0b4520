/* The reader of JSON models, whose parts share this state. */
#ifndef PIR_MODELS_READ_READER_H
#define PIR_MODELS_READ_READER_H

#include "models/json_format.h"
#include "models/read/tree.h"
#include "parser/cursor.h"
#include "parser/source.h"

typedef struct pir_json_reader {
    pir_lexer lx; /* at the op being read */
    pir_context *ctx;
    pir_source *source;
    pir_module *module;
    const pir_op_info *info; /* of the op being read, for messages */
    const pir_op *op;        /* the same, once it is created */
    int depth;               /* of regions */
    bool has_body_args;

    PIR_VECTOR(pir_value *) results; /* by id */
    size_t id_limit;
    pir_map other_values; /* by the bytes of an id that is negative or large */

    /* Models repeat themselves, so what was read is kept by its bytes in the source. */
    pir_table known_types;
    pir_table known_ops;
    pir_buffer key;
    pir_arena arena;

    PIR_VECTOR(pir_named_attr) entries;
    PIR_VECTOR(const pir_attr *) items; /* a stack */
    PIR_VECTOR(const pir_type *) types; /* a stack */
    pir_buffer text;
    pir_buffer json_extras;
} pir_json_reader;

/* Parses and verifies the model in `source`. */
pir_module *pir_parse_json(pir_source *source);

/* fields.c: each reports an error, at `node` or else at `parent`, if it fails. */
bool pir_json_error(pir_json_reader *r, const pir_json *node, const char *format, ...)
    PIR_PRINTF(3, 4);
/* Returns `node`, which may be NULL, if it is of that kind. */
const pir_json *pir_json_need(pir_json_reader *r, const pir_json *parent, const pir_json *node,
                              pir_json_kind kind, const char *what);

static inline const pir_json *pir_json_need_member(pir_json_reader *r, const pir_json *object,
                                                   const char *key, pir_json_kind kind)
{
    return object ? pir_json_need(r, object, pir_json_member(object, key), kind, key) : NULL;
}

/* What some bytes were read as; zeroed until the caller fills it in. */
typedef struct pir_json_memo {
    const pir_type *type;
    const pir_op_info *named; /* this and the next, of an op */
    pir_attrs attrs;
    size_t len;
    char bytes[];
} pir_json_memo;

/* NULL if there is none. */
const pir_json_memo *pir_json_find_memo(const pir_table *known, pir_span bytes);
pir_json_memo *pir_json_memo_of(pir_json_reader *r, pir_table *known, pir_span bytes);

/* Whether the string `node` has no character for which `ends` holds, so that text can spell it. */
bool pir_json_is_name(pir_json_reader *r, const pir_json *node, bool (*ends)(char));
bool pir_json_int(pir_json_reader *r, const pir_json *parent, const pir_json *node,
                  int64_t *number);

/* ops.c. An op that `at` is the start of is made, and completed once it has all its parts. */
pir_op *pir_json_create_op(pir_json_reader *r, const char *at, pir_block *block,
                           size_t num_operands, size_t num_results);
bool pir_json_complete_op(pir_op *op);

/* repeats.c */

/* Remembers the top-level op that was just read from `node`. */
bool pir_json_remember_op(pir_json_reader *r, const pir_json *node, const pir_op *op);
/* Reads the comma and the op at the cursor, if that is like one that it remembers. */
pir_shortcut pir_json_read_repeat(pir_json_reader *r, pir_cursor *c);

/* entries.c: all the attributes of an op. */
pir_attrs pir_json_op_attrs(pir_json_reader *r, const pir_json *op, bool is_parameter);

/* types.c and attrs.c */
const pir_type *pir_json_type(pir_json_reader *r, const pir_json *node, int depth);
const pir_attr *pir_json_attr(pir_json_reader *r, const pir_json *node, int depth);

/* Starts r->text, for the spelling of what we hold only as text; with a `tag` that we do not know,
 * that is all of it. Returns the JSON of `node`, or NULL. */
const char *pir_json_start_opaque(pir_json_reader *r, const pir_json *node, const pir_json *tag);

/* distributed.c: the text of a 4.a_tensor_dist or a 4.a_op_dist. */
void pir_put_tensor_dist(pir_buffer *out, const pir_json *node);
void pir_put_op_dist(pir_buffer *out, const pir_json *node);

#endif
