// An op of an `else` is matched with itself, whatever becomes of the branch before it.
// RUN: pir-opt %s --pass=dce -o %t.pir
// RUN: %exits 1 pir-diff --stat %s %t.pir | FileCheck %s
// CHECK: : 1 removed (1 pd_op.sin){{$}}
(%c) = "pd_op.data" () {name:"c"} : () -> tensor<b>
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
(%y) = "pd_op.if" (%c) {} -> tensor<2xf32> {
    (%dead) = "pd_op.sin" (%x) {} : (tensor<2xf32>) -> tensor<2xf32>
    (%t) = "pd_op.exp" (%x) {} : (tensor<2xf32>) -> tensor<2xf32>
    () = "cf.yield" (%t) {} : (tensor<2xf32>) ->
} else {
    (%e) = "pd_op.tanh" (%x) {} : (tensor<2xf32>) -> tensor<2xf32>
    () = "cf.yield" (%e) {} : (tensor<2xf32>) ->
}
(%out) = "pd_op.fetch" (%y) {col:0,name:"y"} : (tensor<2xf32>) -> tensor<2xf32>
