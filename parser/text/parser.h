/* The text parser, whose parts share this state. */
#ifndef PIR_PARSER_TEXT_PARSER_H
#define PIR_PARSER_TEXT_PARSER_H

#include "ir/module.h"
#include "parser/lexer.h"
#include "parser/source.h"

/* A value's name as written, `%` included. */
typedef struct pir_value_name {
    pir_span text;
    size_t number; /* N of %N if it is small enough for the table, else SIZE_MAX */
} pir_value_name;

typedef struct pir_mention {
    pir_value_name name;
    pir_value *value;
} pir_mention;

/* The text of a dictionary, split around the contents of its name attribute. */
typedef struct pir_dict_text {
    const pir_signature *row;
    pir_span head;
    pir_span tail;
} pir_dict_text;

typedef struct pir_known_dict {
    pir_dict_text text;
    const pir_dict *dict;
} pir_known_dict;

/* The last plain op of one name. */
typedef struct pir_last_use {
    const pir_known_dict *attrs;
    const pir_dict *dict;
    const pir_op_info *info;
    size_t num_operands;
    const pir_op_info *follower; /* the name of the plain op after it */
} pir_last_use;

typedef struct pir_text_parser {
    pir_lexer lx;
    pir_module *module;
    pir_source *source;
    int depth; /* of regions, or of the attribute or type being read */
    bool has_trailers;
    uint32_t elided_line; /* of an excerpt's last `...` */

    /* Stacks, from which each level of nesting takes the top. */
    PIR_VECTOR(pir_mention) mentions;
    PIR_VECTOR(const pir_type *) types;
    PIR_VECTOR(const pir_attr *) items;
    PIR_VECTOR(pir_named_attr) entries;
    pir_buffer string;

    /* Dumps repeat the same text, which is parsed once and then found by its hash. */
    pir_table known_types;
    pir_table known_dicts;
    pir_arena dict_keys;
    const pir_attr *last_name_attr;
    PIR_VECTOR(pir_last_use) last_uses; /* by the index of a name's info */
    uint32_t last_name;                 /* such an index, of the last plain op */

    PIR_VECTOR(pir_value *) numbered;
    size_t number_limit;
    pir_map named;
    PIR_VECTOR(uint8_t) value_states; /* by value index; 0 if in scope, with its type */
} pir_text_parser;

/* Parses and verifies all that is left of `lx`, which lies in `source` or a copy of it. */
pir_module *pir_parse_text(pir_source *source, pir_lexer lx);
void pir_parser_free(pir_text_parser *ps);

/* Steps one level in, for the caller to step out of; fails past the limit. */
bool pir_parser_nest(pir_text_parser *ps, const char *what);

/* plain_op.c */

typedef enum pir_shortcut {
    PIR_NO_SHORTCUT,
    PIR_SHORTCUT_TAKEN,
    PIR_SHORTCUT_FAILED, /* and reported why */
} pir_shortcut;

pir_shortcut pir_parse_plain_op(pir_text_parser *ps, pir_block *block);

/* excerpt.c */

/* Ends the errors that a part of a program would draw. */
#define PIR_TRY_EXCERPT "; to read a part of a program, give --excerpt"

/* Refuses a line that only an excerpt could have in place of an op. */
bool pir_check_whole(pir_text_parser *ps);
/* Skips all that is no op, and returns whether `block` has another. */
bool pir_find_next_op(pir_text_parser *ps, pir_block *block);
/* If the brace of `block` is there. */
void pir_skip_closing_brace(pir_text_parser *ps, const pir_block *block);
/* Adds the branch and the terminators that an op lacks. */
bool pir_complete_regions(pir_op *op);
void pir_complete_excerpt(pir_module *module);

/* wrapping.c */

/* Points out what a terminal or a mail program may have done to the text, which `lx` has read to
 * its end, or else up to an error. */
void pir_report_wrapping(const pir_lexer *lx, bool was_read);

/* types.c */
const pir_type *pir_parse_type(pir_text_parser *ps);

/* The same, and quicker if the type is that of `like`, which may be NULL. */
static inline const pir_type *pir_parse_likely_type(pir_text_parser *ps, const pir_value *like)
{
    pir_span rest = pir_rest(&ps->lx);
    const pir_type *type = like ? like->type : NULL;
    if (!type || type->kind != PIR_TYPE_TENSOR || rest.len < type->text.len ||
        !pir_span_equal((pir_span){rest.data, type->text.len}, type->text))
        return pir_parse_type(ps);
    ps->lx.p += type->text.len;
    return type;
}

/* attrs.c */

/* Parses a value that no row gives a kind. */
const pir_attr *pir_parse_attr(pir_text_parser *ps);
/* Parses `{key:value,...}` into ps->entries, in the kinds of `row`, which may be NULL. */
bool pir_parse_entries(pir_text_parser *ps, const pir_signature *row);

/* dicts.c */

/* Sets `*seen` if it has met this text before. */
pir_attrs pir_parse_op_attrs(pir_text_parser *ps, const pir_signature *row,
                             const pir_known_dict **seen);
pir_attrs pir_known_attrs(pir_text_parser *ps, const pir_known_dict *known, pir_span name_attr);
const pir_dict *pir_parse_arg_attrs(pir_text_parser *ps);

/* values.c */
bool pir_parse_value_name(pir_text_parser *ps, pir_value_name *name);
/* With `untyped`, the value's type is a guess that its first typed use replaces. */
bool pir_define_value(pir_text_parser *ps, pir_value_name name, pir_value *value, bool untyped);
/* Parses `%name` with optional attributes, as a new argument of `block`. */
pir_value *pir_parse_arg(pir_text_parser *ps, pir_block *block, const pir_type *guess,
                         bool is_keyword);
/* Adds an argument that the text does not name. */
bool pir_add_unseen_arg(pir_text_parser *ps, pir_block *block, const pir_value *like);
/* Parses an operand of an op in `block`, and pushes it on ps->mentions. */
bool pir_parse_operand(pir_text_parser *ps, pir_block *block);
bool pir_parse_operand_type(pir_text_parser *ps, const pir_mention *operand);
void pir_end_scope(pir_text_parser *ps, const pir_block *block);

#endif
