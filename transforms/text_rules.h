/* Rules in text, as rules that the rewriter can try. */
#ifndef PIR_TRANSFORMS_TEXT_RULES_H
#define PIR_TRANSFORMS_TEXT_RULES_H

#include "dialects/patterns/pattern.h"
#include "pirkit/rewriter.h"

/* Fills in one rule for each pattern, with memory from `arena`. With `explains`, every failed
 * match is a remark; otherwise only a condition with a reason. */
bool pir_wrap_patterns(pir_arena *arena, const pir_rules *rules, bool explains, pir_rule *wrapped);

/* The pattern behind `rule`, or NULL if it is written in C. */
const pir_pattern *pir_pattern_of(const pir_rule *rule);

#endif
