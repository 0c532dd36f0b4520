/* The parser of rules, whose parts share this state. */
#ifndef PIR_PARSER_RULES_PARSER_H
#define PIR_PARSER_RULES_PARSER_H

#include "dialects/patterns/pattern.h"
#include "parser/lexer.h"

typedef struct pir_rule_parser {
    pir_lexer lx;
    pir_rules *rules;
    int depth; /* of the expression being read */
    int num_exprs;

    /* Of the rule being read. */
    pir_pattern pattern;
    bool on_right;
    pir_pattern_op ops[2][PIR_MAX_PATTERN_OPS];
    pir_pattern_value values[PIR_MAX_PATTERN_VALUES];
    const char *first_mentions[PIR_MAX_PATTERN_VALUES];
    const char *right_reads[PIR_MAX_PATTERN_VALUES]; /* where the right side reads it, or NULL */
    const char *variables[PIR_MAX_PATTERN_VARIABLES];
    PIR_VECTOR(pir_condition) conditions;
} pir_rule_parser;

/* names.c */

/* Takes `word` if it stands at the cursor as a whole word. */
bool pir_accept_word(pir_lexer *lx, const char *word);
/* Takes a name, with its % or $ if it has one, and interns it; NULL after an error. */
const char *pir_take_name(pir_lexer *lx, const char *what);
/* Reports that `name`, at `at`, is `what`, with `nearest` as a suggestion if it is not NULL. */
bool pir_unknown_name(const pir_lexer *lx, const char *at, const char *name, const char *what,
                      const char *nearest);

/* Each returns a number, or PIR_NONE after an error. With `binds`, an unknown name is a new one. */
int pir_parse_pattern_value(pir_rule_parser *ps, bool binds);
int pir_parse_variable(pir_rule_parser *ps, bool binds);
/* The number of the newest value of that name, or PIR_NONE. */
int pir_find_pattern_value(const pir_rule_parser *ps, const char *name);
int pir_add_pattern_value(pir_rule_parser *ps, const char *name, const char *at);

/* expressions.c */

pir_expr *pir_parse_expr(pir_rule_parser *ps);
pir_expr *pir_new_expr(pir_rule_parser *ps, pir_expr_kind kind);
/* The conditions after `where`. */
bool pir_parse_conditions(pir_rule_parser *ps);

/* ops.c */

/* A line of either side, from its opening parenthesis. */
bool pir_parse_statement(pir_rule_parser *ps);

/* attrs.c */

bool pir_parse_pattern_attrs(pir_rule_parser *ps, pir_pattern_op *op);

/* checks.c. `at` is where the op's name, or the rule's, stands. */

bool pir_check_pattern_op(const pir_rule_parser *ps, const pir_pattern_op *op, const char *at);
bool pir_check_pattern(const pir_rule_parser *ps, const char *at);

/* declarations.c */

/* What follows `op`. */
bool pir_parse_declaration(pir_lexer *lx);

#endif
