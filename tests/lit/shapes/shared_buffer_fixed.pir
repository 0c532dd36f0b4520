// RUN: pir-opt %s --set-shape x=2,3 2>&1 | FileCheck %s
// With static sizes, exp would work in place, and overwrite t.
// CHECK-DAG: note: pd_op.exp {{.*}} inplace_pass off a shared buffer
// CHECK-DAG: "pd_op.exp" {{.*}} : (tensor<2x3xf32>) -> tensor<2x-1xf32>
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x-1xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x-1xf32>) -> tensor<2x-1xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x-1xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x-1xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x-1xf32>) ->
}
(%e) = "pd_op.exp" (%r) {} : (tensor<2x-1xf32>) -> tensor<2x-1xf32>
(%y) = "pd_op.add" (%e, %t) {} : (tensor<2x-1xf32>, tensor<2x-1xf32>) -> tensor<2x-1xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x-1xf32>) -> tensor<2x-1xf32>
(%out1) = "pd_op.fetch" (%e) {col:1,name:"out1"} : (tensor<2x-1xf32>) -> tensor<2x-1xf32>
