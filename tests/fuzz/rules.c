#include "fuzz.h"

#include <string.h>

#define M "tensor<-1x4xf32>"
#define OF_M " : (" M ") -> " M "\n"
#define OF_TWO " : (" M ", " M ") -> " M "\n"

/* It has the ops that the seeds look for, a write, a loop and a branch. */
static const char program[] =
    "(%x) = \"pd_op.data\" () {name:\"x\"} : () -> " M "\n"
    "(%w) = \"pd_op.data\" () {name:\"w\"} : () -> tensor<4x4xf32>\n"
    "(%go) = \"pd_op.data\" () {name:\"go\"} : () -> tensor<1xb>\n"
    "(%one) = \"pd_op.full\" () {shape:[1],value:1} : () -> tensor<1xf32>\n"
    "(%k) = \"pd_op.full\" () {dtype:int32,shape:[1],value:2} : () -> tensor<1xi32>\n"
    "(%s) = \"pd_op.full_int_array\" () {value:[-1,4]} : () -> tensor<2xi64>\n"
    "(%0) = \"pd_op.matmul\" (%x, %w) {} : (" M ", tensor<4x4xf32>) -> " M "\n"
    "(%1) = \"pd_op.add\" (%0, %x) {}" OF_TWO "(%2) = \"pd_op.scale\" (%1, %one) {} : (" M
    ", tensor<1xf32>) -> " M "\n"
    "(%3) = \"pd_op.reshape\" (%2, %s) {} : (" M ", tensor<2xi64>) -> " M "\n"
    "(%4) = \"pd_op.sin\" (%3) {}" OF_M "(%5) = \"pd_op.cos\" (%3) {}" OF_M
    "(%6) = \"builtin.combine\" (%4, %5) {} : (" M ", " M ") -> vec[" M "," M "]\n"
    "(%7, %8) = \"builtin.split\" (%6) {} : (vec[" M "," M "]) -> " M ", " M "\n"
    "(%9) = \"pd_op.relu_\" (%7) {}" OF_M "(%10) = \"pd_op.tanh\" (%8) {}" OF_M
    "(%11) = \"pd_op.while\" (cond=%go, inputs=%9) {\n^%v\n"
    "(%12) = \"pd_op.if\" (%go) {} -> " M " {\n"
    "(%13) = \"pd_op.exp\" (%10) {}" OF_M "() = \"cf.yield\" (%13) {} : (" M ") ->\n} else {\n"
    "(%14) = \"pd_op.multiply\" (%v, %10) {}" OF_TWO "() = \"cf.yield\" (%14) {} : (" M ") ->\n}\n"
    "() = \"cf.yield\" (%go, %12) {} : (tensor<1xb>, " M ") ->\n}\n"
    "(%15) = \"pd_op.softmax\" (%11) {}" OF_M "(%16) = \"pd_op.cast\" (%15) {dtype:float32}" OF_M
    "(%17, %18) = \"pd_op.topk\" (%16, %k) {} : (" M ", tensor<1xi32>) -> tensor<-1x2xf32>, "
    "tensor<-1x2xi64>\n"
    "(%19) = \"pd_op.transpose\" (%17) {perm:[1,0]} : (tensor<-1x2xf32>) -> tensor<2x-1xf32>\n"
    "(%20) = \"pd_op.fetch\" (%19) {col:0,name:\"y\"} : (tensor<2x-1xf32>) -> tensor<2x-1xf32>\n";

static void check_rules(pir_context *ctx, const pir_rules *rules)
{
    pir_proof proof;
    pir_module *before = pir_module_parse(ctx, program, strlen(program));
    require(before, "the program parses");
    pir_module *after = pir_module_clone(before);
    pir_pass_manager *pm = pir_pass_manager_create(ctx);
    const pir_pass *pass = pir_pass_manager_register_rules(pm, rules);
    require(pass && pir_pass_manager_add(pm, pass->name), "the rules make a pass");
    pir_pass_manager_set_remarks(pm, true);
    pir_pass_manager_set_max_rewrites(pm, 50); /* which stops endless rules before their error */
    require(pir_pass_manager_run(pm, after) && pir_module_verify(after),
            "the program survives the rules");
    require(pir_prove_with_rules(before, after, &rules, 1, &proof) || has_error("for ever"),
            "the prover takes the rules");
    pir_pass_manager_destroy(pm);
    pir_module_destroy(after);
    pir_module_destroy(before);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    pir_context *ctx = start_fuzzing();
    pir_rules *rules = pir_rules_parse(ctx, "fuzz.rules", (const char *)data, size);
    require(!rules == has_error(""), "a refusal says why, and nothing else is an error");
    if (rules)
        check_rules(ctx, rules);
    pir_rules_destroy(rules);
    pir_context_destroy(ctx);
    return 0;
}
