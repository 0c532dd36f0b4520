// RUN: pir-opt %s --split-input-file --pass=simplify_structure_pass --remarks --verify-diagnostics \
// RUN:   | FileCheck %s

// Fires: the elements are the operands, even if one is written.
// CHECK-LABEL: "case0"
// CHECK-NEXT: "pd_op.tanh"
// CHECK-NEXT: "pd_op.relu_"
// CHECK-NEXT: "test.use" (%0, %1, %1)
(%x) = "pd_op.data" () {name:"case0"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%list) = "builtin.combine" (%x, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
(%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{split-of-combine fired}}
(%a, %b) = "builtin.split" (%list) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>, tensor<2x3xf32>
// expected-remark@+1 {{slice-of-combine fired}}
(%c) = "builtin.slice" (%list) {index:1} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>
() = "test.use" (%a, %b, %c) {} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) ->

// -----

// Must not fire: the vector comes from another op, or has no such element.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%list) = "pd_op.unbind" (%x) {axis:0} : (tensor<2x3xf32>) -> vec[tensor<3xf32>,tensor<3xf32>]
(%a, %b) = "builtin.split" (%list) {} : (vec[tensor<3xf32>,tensor<3xf32>]) -> tensor<3xf32>, tensor<3xf32>
(%both) = "builtin.combine" (%a, %b) {} : (tensor<3xf32>, tensor<3xf32>) -> vec[tensor<3xf32>,tensor<3xf32>]
(%c) = "builtin.slice" (%both) {index:2} : (vec[tensor<3xf32>,tensor<3xf32>]) -> tensor<3xf32>

// -----

// Fires: the branch that runs takes the place of the if, and of one inside it.
// CHECK-LABEL: "case2"
// CHECK-NEXT: "pd_op.bernoulli"
// CHECK-NEXT: "pd_op.cos"
// CHECK-NEXT: "pd_op.fetch" (%2)
(%x) = "pd_op.data" () {name:"case2"} : () -> tensor<2x3xf32>
(%no) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xb>
// expected-remark@+1 {{constant-if fired}}
(%y) = "pd_op.if" (%no) {} -> tensor<2x3xf32> {
    (%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
} else {
    // expected-remark@+1 {{constant-if fired}}
    () = "pd_op.if" (%no) {} -> {
    } else {
        (%r) = "pd_op.bernoulli" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    }
    (%c) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%c) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the condition has been written.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%no) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xb>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%w) = "pd_op.assign_out_" (%go, %no) {} : (tensor<1xb>, tensor<1xb>) -> tensor<1xb>
// CHECK: "pd_op.assign_out_"
// CHECK-NEXT: "pd_op.if"
() = "pd_op.if" (%no) {} -> {
} else {
}

// -----

// Must not fire: two outputs would become one value.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%yes) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xb>
// expected-remark@+1 {{only one name}}
(%a, %b) = "pd_op.if" (%yes) {} -> tensor<2x3xf32>, tensor<2x3xf32> {
    (%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s, %s) {} : (tensor<2x3xf32>, tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%x, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%a) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%b) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the branch gives another type than the result has.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%yes) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xb>
// expected-remark@+1 {{another type}}
(%y) = "pd_op.if" (%yes) {} -> tensor<-1x3xf32> {
    () = "cf.yield" (%x) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%x) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<-1x3xf32>) -> tensor<-1x3xf32>

// -----

// Must not fire: an unknown op would be lost or moved.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%yes) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xb>
// expected-remark@+1 {{it has an effect}}
() = "pd_op.if" (%yes) {} -> {
} else {
    () = "my.op" (%x) {} : (tensor<2x3xf32>) ->
}
