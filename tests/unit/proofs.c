/* What a proof says, as data. */
#include "fixture.h"

#define T "tensor<4xf32>"
#define DATA(marks) "(%x) = \"pd_op.data\" () {name:\"x\"" marks "} : () -> " T "\n"
#define X DATA("")
#define OP(result, name, operand, attrs)                                                           \
    "(" result ") = \"" name "\" (" operand ") {" attrs "} : (" T ") -> " T "\n"
#define FULL(value)                                                                                \
    "(%y) = \"pd_op.full\" () {dtype:float32,place:Place(cpu),shape:[4],value:" value              \
    "} : () -> " T "\n"
#define FETCH(name) OP("%out", "pd_op.fetch", "%y", "col:0,name:\"" name "\"")
#define Y FETCH("y")
#define EXP OP("%y", "pd_op.exp", "%x", "")
#define RELU_ OP("%r", "pd_op.relu_", "%x", "")

/* Only the later program outlives the call, as the fixture's module. */
static pir_proof prove(fixture *f, const char *before, const char *after)
{
    pir_proof proof;
    pir_module *earlier = pir_module_parse(f->ctx, before, strlen(before));
    parse(f, after);
    assert_true(pir_prove(earlier, f->module, &proof));
    pir_module_destroy(earlier);
    return proof;
}

static pir_proof refuse(fixture *f, const char *before, const char *after, pir_mismatch mismatch,
                        pir_cause cause)
{
    pir_proof proof = prove(f, before, after);
    assert_false(proof.proved);
    assert_string_equal(pir_mismatch_name(proof.mismatch), pir_mismatch_name(mismatch));
    assert_string_equal(pir_cause_name(proof.cause), pir_cause_name(cause));
    return proof;
}

static void another_op_is_named_on_each_side(void **state)
{
    pir_proof proof = refuse(*state, X EXP Y,
                             X OP("%t", "pd_op.tanh", "%x", "") OP("%y", "pd_op.sin", "%x", "") Y,
                             PIR_MISMATCH_OUTPUT, PIR_CAUSE_OTHER_OP);
    assert_string_equal(proof.name, "y");
    assert_string_equal(proof.ops[0].name, "pd_op.exp");
    assert_string_equal(proof.ops[0].result, "%1");
    assert_int_equal(proof.ops[0].line, 2);
    assert_ptr_equal(proof.ops[1].op, op_at(*state, 2));
    assert_null(proof.writer.op);
}

static void attributes_and_contents_are_causes_of_their_own(void **state)
{
    refuse(*state, X OP("%y", "pd_op.log_softmax", "%x", "axis:0") Y,
           X OP("%y", "pd_op.log_softmax", "%x", "axis:-1") Y, PIR_MISMATCH_OUTPUT,
           PIR_CAUSE_OTHER_ATTRIBUTES);
    refuse(*state, FULL("1") Y, FULL("2") Y, PIR_MISMATCH_OUTPUT, PIR_CAUSE_OTHER_CONTENTS);
}

static void an_unseen_write_names_its_writer_and_both_readers(void **state)
{
    pir_proof proof =
        refuse(*state, X EXP RELU_ Y, X RELU_ EXP Y, PIR_MISMATCH_OUTPUT, PIR_CAUSE_UNSEEN_WRITE);
    assert_true(proof.in_later);
    assert_ptr_equal(proof.writer.op, op_at(*state, 1));
    assert_string_equal(proof.written, "%0");
    assert_int_equal(proof.ops[0].line, 2);
    assert_ptr_equal(proof.ops[1].op, op_at(*state, 2));
}

static void a_new_output_has_its_position(void **state)
{
    pir_proof proof =
        refuse(*state, X EXP Y, X EXP Y OP("%more", "pd_op.fetch", "%x", "col:1,name:\"z\""),
               PIR_MISMATCH_OUTPUTS, PIR_CAUSE_OTHER_SIGNATURE);
    assert_int_equal(proof.position, 1);
    assert_string_equal(proof.name, "z");
    assert_null(proof.ops[0].op);
    assert_ptr_equal(proof.ops[1].op, op_at(*state, 3));
}

static void a_lost_write_names_the_input(void **state)
{
    pir_proof proof =
        refuse(*state, X EXP RELU_ Y, X EXP Y, PIR_MISMATCH_FINAL_STATE, PIR_CAUSE_UNSEEN_WRITE);
    assert_string_equal(proof.name, "x");
    assert_false(proof.in_later);
    assert_string_equal(proof.writer.name, "pd_op.relu_");
}

static void an_input_that_stops_its_gradient_has_no_other_weights(void **state)
{
#define TRAINED OP("%y", "pd_op.exp", "%x", "stop_gradient:[false]") Y
    pir_proof proof = refuse(*state, DATA(",stop_gradient:[false]") TRAINED,
                             DATA(",stop_gradient:[true]") TRAINED, PIR_MISMATCH_OUTPUT,
                             PIR_CAUSE_STOPPED_GRADIENT);
    assert_true(proof.in_later);
    assert_ptr_equal(proof.ops[1].op, op_at(*state, 0));
}

static void effects_lost_results_and_faults_name_their_op(void **state)
{
    pir_proof proof = refuse(*state, X EXP Y, X OP("%d", "pd_op.bernoulli", "%x", "") EXP Y,
                             PIR_MISMATCH_EFFECTS, PIR_CAUSE_OTHER_OP);
    assert_null(proof.ops[0].op);
    assert_false(proof.ops[0].is_argument);
    assert_ptr_equal(proof.ops[1].op, op_at(*state, 1));

    proof = refuse(*state, X EXP, X, PIR_MISMATCH_LOST_RESULT, PIR_CAUSE_UNUSED_RESULT);
    assert_string_equal(proof.ops[0].name, "pd_op.exp");

    proof = refuse(*state, X EXP Y, X EXP Y OP("%t", "pd_op.tanh", "%out", ""),
                   PIR_MISMATCH_NEW_FAULT, PIR_CAUSE_READS_FETCHED);
    assert_ptr_equal(proof.ops[1].op, op_at(*state, 3));
}

static void a_proof_lists_only_the_identities_of_its_step(void **state)
{
#define COPY X OP("%c", "pd_op.assign", "%x", "")
    pir_proof proof =
        prove(*state,
              COPY OP("%d", "pd_op.cast", "%c", "dtype:float32") OP("%y", "pd_op.exp", "%d", "") Y,
              COPY OP("%y", "pd_op.exp", "%c", "") Y);
    assert_true(proof.proved);
    assert_int_equal(proof.mismatch, PIR_MISMATCH_NONE);
    assert_int_equal(proof.num_identities, 1);
    assert_string_equal(proof.identities[0], "same-type-cast");
}

static void registered_ops_are_understood_by_their_traits(void **state)
{
    fixture *f = *state;
    assert_true(pir_context_register_op(
        f->ctx, &(pir_op_def){"my.copy", "x:tensor", NULL, "out:tensor", .effect = "pure",
                              .zero_sign = "passes", .traits = "copy", .infer = "same"}));
    assert_true(pir_context_register_op(
        f->ctx, &(pir_op_def){"my.fetch", "x:tensor", "name:str", "out:tensor", .effect = "io",
                              .traits = "output(name) snapshot", .infer = "same"}));

    pir_proof proof =
        prove(f, X EXP Y, X OP("%c", "my.copy", "%x", "") OP("%y", "pd_op.exp", "%c", "") Y);
    assert_true(proof.proved);
    assert_string_equal(proof.identities[0], "copy");
#define FETCHED X EXP OP("%out", "my.fetch", "%y", "name:\"y\"")
    refuse(f, FETCHED, FETCHED OP("%t", "pd_op.tanh", "%out", ""), PIR_MISMATCH_NEW_FAULT,
           PIR_CAUSE_READS_FETCHED);
}

static bool append(const char *data, size_t size, void *text)
{
    strncat(text, data, size);
    return true;
}

static void a_proof_is_reported_after_its_modules_are_gone(void **state)
{
    fixture *f = *state;
    char json[4096] = "";
    pir_proof proof = prove(f, X RELU_ EXP Y, X EXP RELU_ Y);
    parse(f, X);
    pir_step_report report = {"title", &(pir_report_step){"pass", .proof = &proof}, 1};
    assert_true(pir_write_report(f->ctx, &report, PIR_REPORT_JSON, append, json));
    assert_contains(json, "\"name\":\"y\"");
    assert_contains(json, "\"writer\":{\"op\":\"pd_op.relu_\",\"result\":\"%1\",\"line\":2}");
}

static void every_mismatch_and_cause_has_a_word(void **state)
{
    (void)state;
    for (int i = 0; i <= PIR_NUM_MISMATCHES; i++)
        assert_int_equal(!pir_mismatch_name(i), i == 0 || i == PIR_NUM_MISMATCHES);
    for (int i = 0; i <= PIR_NUM_CAUSES; i++)
        assert_int_equal(!pir_cause_name(i), i == 0 || i == PIR_NUM_CAUSES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(another_op_is_named_on_each_side),
        TEST(attributes_and_contents_are_causes_of_their_own),
        TEST(an_unseen_write_names_its_writer_and_both_readers),
        TEST(a_new_output_has_its_position),
        TEST(a_lost_write_names_the_input),
        TEST(an_input_that_stops_its_gradient_has_no_other_weights),
        TEST(effects_lost_results_and_faults_name_their_op),
        TEST(a_proof_lists_only_the_identities_of_its_step),
        TEST(registered_ops_are_understood_by_their_traits),
        TEST(a_proof_is_reported_after_its_modules_are_gone),
        TEST(every_mismatch_and_cause_has_a_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
