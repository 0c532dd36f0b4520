// A brace has the mark of the op that it closes, not of the op before it.
// RUN: %scratch && sed '/^\/\//d; s/pd_op.exp/pd_op.tanh/; s/pd_op.sin/pd_op.cos/' %s > other.pir
// RUN: %exits 1 pir-diff %s other.pir | FileCheck %s
// CHECK:      {{^~ *}}() = "cf.yield"
// CHECK-NEXT: {{^~ *}}operand 0:
// CHECK-NEXT: {{^ *}}} else {
// CHECK:      {{^~ *}}operand 0:
// CHECK-NEXT: {{^ *}}}

// RUN: grep '^(%%[xc])' %s > none.pir
// RUN: %exits 1 pir-diff %s none.pir | grep -c '^- *}' | grep -x 2
// RUN: %exits 1 pir-diff none.pir %s --hide-attrs | grep -c '^+ *}\|^+.*"pd_op.if" (%%1) -> tensor<4xf32> {$' | grep -x 3
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<4xf32>
(%c) = "pd_op.data" () {name:"c"} : () -> tensor<b>
(%y) = "pd_op.if" (%c) {} -> tensor<4xf32> {
    (%e) = "pd_op.exp" (%x) {} : (tensor<4xf32>) -> tensor<4xf32>
    () = "cf.yield" (%e) {} : (tensor<4xf32>) ->
} else {
    (%s) = "pd_op.sin" (%x) {} : (tensor<4xf32>) -> tensor<4xf32>
    () = "cf.yield" (%s) {} : (tensor<4xf32>) ->
}
