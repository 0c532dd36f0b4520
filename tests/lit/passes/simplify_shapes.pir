// RUN: pir-opt %s --split-input-file --pass=simplify_shapes_pass --remarks --verify-diagnostics \
// RUN:   | FileCheck %s

// Fires: two tensors have one dynamic size.
// CHECK-LABEL: "case0"
// CHECK-NEXT: "pd_op.tanh"
// CHECK-NEXT: "pd_op.shape64" (%0)
// CHECK-NEXT: "test.use" (%2, %2, %1)
(%x) = "pd_op.data" () {name:"case0"} : () -> tensor<-1x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<-1x3xf32>) -> tensor<-1x3xf32>
(%a) = "pd_op.shape64" (%x) {} : (tensor<-1x3xf32>) -> tensor<2xi64>
// expected-remark@+1 {{equal-sizes fired}}
(%b) = "pd_op.shape64" (%t) {} : (tensor<-1x3xf32>) -> tensor<2xi64>
() = "test.use" (%a, %b, %t) {} : (tensor<2xi64>, tensor<2xi64>, tensor<-1x3xf32>) ->

// -----

// Must not fire: two inputs may differ, and a write may resize a buffer.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x3xf32>
(%z) = "pd_op.data" () {name:"z"} : () -> tensor<-1x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<-1x3xf32>) -> tensor<-1x3xf32>
(%a) = "pd_op.shape64" (%t) {} : (tensor<-1x3xf32>) -> tensor<2xi64>
(%b) = "pd_op.shape64" (%z) {} : (tensor<-1x3xf32>) -> tensor<2xi64>
(%r) = "pd_op.assign_out_" (%z, %t) {} : (tensor<-1x3xf32>, tensor<-1x3xf32>) -> tensor<-1x3xf32>
(%c) = "pd_op.shape64" (%t) {} : (tensor<-1x3xf32>) -> tensor<2xi64>

// -----

// Must not fire: the earlier read is in another branch.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
() = "pd_op.if" (%go) {} -> {
    (%a) = "pd_op.shape64" (%x) {} : (tensor<-1x3xf32>) -> tensor<2xi64>
    () = "test.use" (%a) {} : (tensor<2xi64>) ->
} else {
    (%b) = "pd_op.shape64" (%x) {} : (tensor<-1x3xf32>) -> tensor<2xi64>
    () = "test.use" (%b) {} : (tensor<2xi64>) ->
}

// -----

// Fires: a shape of the batch and constants.
// CHECK-LABEL: "case3"
// CHECK-NEXT: "pd_op.full_int_array"
// CHECK-SAME: value:[-1,4,2,3]
// CHECK-NEXT: "pd_op.reshape" (%0, %1)
// CHECK-NEXT: "pd_op.fetch"
(%x) = "pd_op.data" () {name:"case3"} : () -> tensor<-1x4x6xf32>
(%shape) = "pd_op.shape64" (%x) {} : (tensor<-1x4x6xf32>) -> tensor<3xi64>
(%zero) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
(%two) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2]} : () -> tensor<1xi64>
(%front) = "pd_op.slice" (%shape, %zero, %two) {axes:[0],decrease_axis:[],infer_flags:[1]} : (tensor<3xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
(%back) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2,3]} : () -> tensor<2xi64>
(%list) = "builtin.combine" (%front, %back) {} : (tensor<2xi64>, tensor<2xi64>) -> vec[tensor<2xi64>,tensor<2xi64>]
(%axis) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xi32>
(%sizes) = "pd_op.concat" (%list, %axis) {} : (vec[tensor<2xi64>,tensor<2xi64>], tensor<1xi32>) -> tensor<4xi64>
// expected-remark@+1 {{computed-shape fired}}
(%y) = "pd_op.reshape" (%x, %sizes) {} : (tensor<-1x4x6xf32>, tensor<4xi64>) -> tensor<-1x4x2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<-1x4x2x3xf32>) -> tensor<-1x4x2x3xf32>

// -----

// Must not fire: two sizes are dynamic, and Paddle would not copy one for a 0 if the other were 0.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x-1x6xf32>
(%shape) = "pd_op.shape64" (%x) {} : (tensor<-1x-1x6xf32>) -> tensor<3xi64>
(%zero) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
(%two) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2]} : () -> tensor<1xi64>
(%front) = "pd_op.slice" (%shape, %zero, %two) {axes:[0],decrease_axis:[],infer_flags:[1]} : (tensor<3xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xi64>
(%back) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2,3]} : () -> tensor<2xi64>
(%list) = "builtin.combine" (%front, %back) {} : (tensor<2xi64>, tensor<2xi64>) -> vec[tensor<2xi64>,tensor<2xi64>]
(%axis) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xi32>
(%sizes) = "pd_op.concat" (%list, %axis) {} : (vec[tensor<2xi64>,tensor<2xi64>], tensor<1xi32>) -> tensor<4xi64>
// expected-remark@+1 {{no constant shape}}
(%y) = "pd_op.reshape" (%x, %sizes) {} : (tensor<-1x-1x6xf32>, tensor<4xi64>) -> tensor<-1x-1x2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<-1x-1x2x3xf32>) -> tensor<-1x-1x2x3xf32>

// -----

// Must not fire: the sizes come from another tensor.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x-1x6xf32>
(%z) = "pd_op.data" () {name:"z"} : () -> tensor<-1x-1xf32>
(%sizes) = "pd_op.shape64" (%z) {} : (tensor<-1x-1xf32>) -> tensor<2xi64>
// expected-remark@+1 {{no constant shape}}
(%y) = "pd_op.reshape" (%x, %sizes) {} : (tensor<-1x-1x6xf32>, tensor<2xi64>) -> tensor<-1x-1xf32>

// -----

// Must not fire: another op needs the computed shape.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x6xf32>
(%z) = "pd_op.data" () {name:"z"} : () -> tensor<-1x3xf32>
(%sizes) = "pd_op.shape64" (%z) {} : (tensor<-1x3xf32>) -> tensor<2xi64>
// expected-remark@+1 {{other ops need}}
(%y) = "pd_op.reshape" (%x, %sizes) {} : (tensor<-1x6xf32>, tensor<2xi64>) -> tensor<-1x3xf32>
() = "test.use" (%sizes) {} : (tensor<2xi64>) ->

// -----

// Fires: unsqueeze and squeeze undo each other.
// CHECK-LABEL: "case7"
// CHECK-NEXT: "pd_op.fetch" (%0)
(%x) = "pd_op.data" () {name:"case7"} : () -> tensor<-1x-1xf32>
(%axis) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%u) = "pd_op.unsqueeze" (%x, %axis) {} : (tensor<-1x-1xf32>, tensor<1xi64>) -> tensor<-1x1x-1xf32>
// expected-remark@+1 {{reshape-of-reshape fired}}
(%y) = "pd_op.squeeze" (%u, %axis) {} : (tensor<-1x1x-1xf32>, tensor<1xi64>) -> tensor<-1x-1xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<-1x-1xf32>) -> tensor<-1x-1xf32>

// -----

// Fires: the 0 stands for a dimension of the inner result, not of x.
// CHECK-LABEL: "case8"
// CHECK-NEXT: "pd_op.full_int_array"
// CHECK-SAME: value:[6,2,2]
// CHECK-NEXT: "pd_op.reshape" (%0, %1)
(%x) = "pd_op.data" () {name:"case8"} : () -> tensor<2x3x4xf32>
(%f) = "pd_op.flatten" (%x) {start_axis:0,stop_axis:1} : (tensor<2x3x4xf32>) -> tensor<6x4xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0,2,2]} : () -> tensor<3xi64>
// expected-remark@+1 {{reshape-of-reshape fired}}
(%y) = "pd_op.reshape" (%f, %shape) {} : (tensor<6x4xf32>, tensor<3xi64>) -> tensor<6x2x2xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<6x2x2xf32>) -> tensor<6x2x2xf32>

// -----

// Must not fire: the inner one has another user.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%f) = "pd_op.flatten" (%x) {start_axis:0,stop_axis:1} : (tensor<2x3xf32>) -> tensor<6xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[3,2]} : () -> tensor<2xi64>
// expected-remark@+1 {{other users}}
(%y) = "pd_op.reshape" (%f, %shape) {} : (tensor<6xf32>, tensor<2xi64>) -> tensor<3x2xf32>
() = "test.use" (%f) {} : (tensor<6xf32>) ->

// -----

// Must not fire: x is written between the two.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%f) = "pd_op.flatten" (%t) {start_axis:0,stop_axis:1} : (tensor<2x3xf32>) -> tensor<6xf32>
(%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2,3]} : () -> tensor<2xi64>
// expected-remark@+1 {{pd_op.relu_ on line}}
(%y) = "pd_op.reshape" (%f, %shape) {} : (tensor<6xf32>, tensor<2xi64>) -> tensor<2x3xf32>

// -----

// Must not fire: three sizes are unknown, and two zeros would be wrong for an empty batch.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x-1x-1x4xf32>
(%axis) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
(%u) = "pd_op.unsqueeze" (%x, %axis) {} : (tensor<-1x-1x-1x4xf32>, tensor<1xi64>) -> tensor<1x-1x-1x-1x4xf32>
// expected-remark@+1 {{no constant shape}}
(%y) = "pd_op.unsqueeze" (%u, %axis) {} : (tensor<1x-1x-1x-1x4xf32>, tensor<1xi64>) -> tensor<1x1x-1x-1x-1x4xf32>
