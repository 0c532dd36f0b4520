// RUN: pir-opt %s --split-input-file --pass=infer_shapes_pass | FileCheck %s

// With the type of r, exp would work in place, and overwrite t. No one else reads what cos gives.
// CHECK: "pd_op.exp" {{.*}} -> tensor<2x-1xf32>
// CHECK: "pd_op.sin" {{.*}} -> tensor<2x3xf32>
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x-1xf32>
(%y) = "pd_op.add" (%e, %t) {} : (tensor<2x-1xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%c) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%s) = "pd_op.sin" (%c) {} : (tensor<2x3xf32>) -> tensor<2x-1xf32>

// -----

// Only the type of r is dynamic.
// CHECK: "pd_op.exp" {{.*}} : (tensor<2x3xf32>) -> tensor<2x-1xf32>
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x-1xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%r) {} : (tensor<2x-1xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%e, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Both are, and alike: the pass gives up on any dynamic size but the batch.
// CHECK: "pd_op.exp" {{.*}} : (tensor<2x3xf32>) -> tensor<2x-1xf32>
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x-1xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%r) {} : (tensor<2x-1xf32>) -> tensor<2x-1xf32>
(%y) = "pd_op.add" (%e, %t) {} : (tensor<2x-1xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// A dynamic batch holds nothing off, so there is nothing to keep.
// CHECK: "pd_op.exp" {{.*}} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<-1x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%r) {} : (tensor<-1x3xf32>) -> tensor<-1x3xf32>
(%y) = "pd_op.add" (%e, %t) {} : (tensor<-1x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Paddle merges b with a, which the view shares, and puts the reshape on it.
// CHECK: "pd_op.exp" {{.*}} : (tensor<2x3xf32>) -> tensor<2x-1xf32>
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%a) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x-1xf32>
(%view) = "pd_op.share_data" (%a) {} : (tensor<2x-1xf32>) -> tensor<2x-1xf32>
(%b) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x-1xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2,-1]} : () -> tensor<2xi64>
(%r) = "pd_op.reshape" (%b, %shape) {} : (tensor<2x-1xf32>, tensor<2xi64>) -> tensor<2x-1xf32>
(%e) = "pd_op.exp" (%r) {} : (tensor<2x-1xf32>) -> tensor<2x-1xf32>
(%y) = "pd_op.atan2" (%e, %view) {} : (tensor<2x-1xf32>, tensor<2x-1xf32>) -> tensor<2x-1xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x-1xf32>) -> tensor<2x-1xf32>
