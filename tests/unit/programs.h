/* Spells small programs whose values all have one type. */
#ifndef PIR_TESTS_PROGRAMS_H
#define PIR_TESTS_PROGRAMS_H

#define T "tensor<2xf32>"
#define DATA(name) "(%" name ") = \"pd_op.data\" () {name:\"" name "\"} : () -> " T "\n"
#define WITH(result, op, x, attrs)                                                                 \
    "(%" result ") = \"" op "\" (%" x ") {" attrs "} : (" T ") -> " T "\n"
#define UNARY(result, op, x) WITH(result, "pd_op." op, x, "")
#define BINARY(result, op, x, y)                                                                   \
    "(%" result ") = \"pd_op." op "\" (%" x ", %" y ") {} : (" T ", " T ") -> " T "\n"
#define OUTPUT(x) WITH("out_" x, "pd_op.fetch", x, "name:\"out_" x "\"")
#define YIELD(x) "() = \"cf.yield\" (%" x ") {} : (" T ") ->\n"
#define WEIGHT                                                                                     \
    "(%w) = \"builtin.parameter\" () {parameter_name:\"w\",persistable:[true]} : () -> " T "\n"

#endif
