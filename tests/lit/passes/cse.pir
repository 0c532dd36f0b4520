// RUN: pir-opt %s --split-input-file --pass=cse --remarks --verify-diagnostics \
// RUN:   | FileCheck %s

// Fires: along a chain, with swapped operands, and whatever the struct_name.
// CHECK-LABEL: "case0"
// CHECK-NEXT: "pd_op.data"
// CHECK-NEXT: "pd_op.add" (%0, %1) {struct_name:"/A/"}
// CHECK-NEXT: "pd_op.tanh" (%2)
// CHECK-NEXT: "pd_op.multiply" (%3, %3)
(%x) = "pd_op.data" () {name:"case0"} : () -> tensor<2x3xf32>
(%z) = "pd_op.data" () {name:"z"} : () -> tensor<2x3xf32>
(%a) = "pd_op.add" (%x, %z) {struct_name:"/A/"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{equal-ops fired}}
(%b) = "pd_op.add" (%z, %x) {struct_name:"/B/"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%s) = "pd_op.tanh" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{equal-ops fired}}
(%t) = "pd_op.tanh" (%b) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.multiply" (%s, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: subtract and maximum do not commute, and attributes differ.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%z) = "pd_op.data" () {name:"z"} : () -> tensor<2x3xf32>
(%a) = "pd_op.subtract" (%x, %z) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.subtract" (%z, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%c) = "pd_op.maximum" (%x, %z) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%d) = "pd_op.maximum" (%z, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%e) = "pd_op.softmax" (%x) {axis:0} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%f) = "pd_op.softmax" (%x) {axis:1} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: draws, in-place ops, uninitialised memory and unknown ops.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%a) = "pd_op.bernoulli" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.bernoulli" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%c) = "pd_op.relu_" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%d) = "pd_op.relu_" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%e) = "pd_op.empty_like" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%f) = "pd_op.empty_like" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%g) = "test.op" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%h) = "test.op" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the operand is written between the two. The third merges with the second.
// CHECK-LABEL: "case3"
// CHECK-NEXT: "pd_op.tanh"
// CHECK-NEXT: "pd_op.exp"
// CHECK-NEXT: "pd_op.relu_"
// CHECK-NEXT: "pd_op.exp"
// CHECK-NEXT: "pd_op.add" (%2, %4)
(%x) = "pd_op.data" () {name:"case3"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%a) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{pd_op.relu_ on line}}
(%b) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{equal-ops fired}}
(%c) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%a, %c) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the first result is written between the two.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%a) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.relu_" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{pd_op.relu_ on line}}
(%b) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%b) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the loop writes the operand after the second, and so before its next round.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%a) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%start) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%last) = "pd_op.while" (cond=%go, inputs=%start) {
^%v
    // expected-remark@+1 {{pd_op.relu_ on line}}
    (%b) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%go, %b) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%last) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Fires into a branch, and not from one branch to the other or out of it.
// CHECK-LABEL: "case6"
// CHECK: "pd_op.sin" (%2)
// CHECK: "pd_op.sin" (%2)
// CHECK: "pd_op.sin" (%2)
(%x) = "pd_op.data" () {name:"case6"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%a) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%p) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    // expected-remark@+1 {{equal-ops fired}}
    (%b) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%s) = "pd_op.sin" (%b) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
} else {
    (%t) = "pd_op.sin" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%u) = "pd_op.sin" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%p) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a vector stays in its block.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%outer) = "builtin.combine" (%x, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
(%p) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%inner) = "builtin.combine" (%x, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
    (%s) = "pd_op.add_n" (%inner) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%x) {} : (tensor<2x3xf32>) ->
}

// -----

// Fires: the second of two outputs becomes a copy.
// CHECK-LABEL: "case8"
// CHECK-NEXT: "pd_op.exp"
// CHECK-NEXT: "pd_op.assign" (%1)
// CHECK-NEXT: "pd_op.fetch" (%1)
// CHECK-NEXT: "pd_op.fetch" (%2)
(%x) = "pd_op.data" () {name:"case8"} : () -> tensor<2x3xf32>
(%a) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{equal-ops fired}}
(%b) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%a) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%b) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: two constants that are outputs just stay.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%a) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
// expected-remark@+1 {{only one name}}
(%b) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
(%out0) = "pd_op.fetch" (%a) {col:0,name:"out0"} : (tensor<1xf32>) -> tensor<1xf32>
(%out1) = "pd_op.fetch" (%b) {col:1,name:"out1"} : (tensor<1xf32>) -> tensor<1xf32>

// -----

// Must not fire: the loop overwrites its condition.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%limit) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:3} : () -> tensor<1xf32>
(%n) = "pd_op.data" () {name:"n"} : () -> tensor<1xf32>
(%go) = "pd_op.less_than" (%n, %limit) {} : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xb>
(%start) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%last) = "pd_op.while" (cond=%go, inputs=%start) {
^%v
    () = "cf.yield" (%go, %v) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
// expected-remark@+1 {{pd_op.while on line}}
(%again) = "pd_op.less_than" (%n, %limit) {} : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xb>
(%out0) = "pd_op.fetch" (%again) {col:0,name:"out0"} : (tensor<1xb>) -> tensor<1xb>

// -----

// Must not fire: only a read from inside keeps the loop from freeing t.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%last) = "pd_op.while" (cond=%go, inputs=%t) {
^%v
    (%a) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    // expected-remark@+1 {{keeps a while loop from freeing}}
    (%b) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%s) = "pd_op.add" (%a, %b) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%go, %s) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%last, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
