// RUN: pir-opt %s --outputs=%%2,%%4 | FileCheck %s --check-prefix=SHARED
// RUN: pir-opt %s --pass=prune | FileCheck %s --check-prefix=SHARED
// RUN: pir-opt %s --outputs=%%6,%%7 | FileCheck %s --check-prefix=EQUAL

// The branch gives t a second name. Once an edit has changed their readers, it yields copies, since
// exp may work in place. They pass the gradient on.
// SHARED: ([[T:%[0-9]+]]) = "pd_op.tanh"
// SHARED-COUNT-2: "pd_op.assign" ([[T]]) {stop_gradient:[false]}
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%unused) = "pd_op.cos" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// Paddle Inference would merge these two outputs, and lose the name of one.
// EQUAL: "pd_op.sin"
// EQUAL-NEXT: ([[B:%[0-9]+]]) = "pd_op.sin"
// EQUAL: ([[C:%[0-9]+]]) = "pd_op.assign" ([[B]])
// EQUAL-NEXT: "pd_op.fetch" ([[C]])
(%a) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%t) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%e) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
