// RUN: pir-opt %s --split-input-file --pass=dce --remarks --verify-diagnostics \
// RUN:   | FileCheck %s

// Fires: a chain with its parameter. The unused input stays.
// CHECK-LABEL: "case0"
// CHECK-NEXT: "pd_op.data"
// CHECK-NEXT: "pd_op.fetch"
(%x) = "pd_op.data" () {name:"case0"} : () -> tensor<2x3xf32>
(%unused) = "pd_op.data" () {name:"unused"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{dead-op fired}}
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{dead-op fired}}
(%a) = "pd_op.add" (%unused, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{dead-op fired}}
(%b) = "pd_op.tanh" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: draws, unknown ops, prints and persistable results.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%a) = "pd_op.bernoulli" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "test.op" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%c) = "pd_op.print" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%d) = "pd_op.tanh" (%x) {persistable:[true]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Fires: writes that nothing reads.
// CHECK-LABEL: "case2"
// CHECK-NEXT: "pd_op.tanh"
// CHECK-NEXT: "pd_op.sin"
// CHECK-NEXT: "pd_op.fetch"
(%x) = "pd_op.data" () {name:"case2"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.sin" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{dead-op fired}}
(%a) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{dead-op fired}}
(%b) = "pd_op.exp_" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the write is read later, by an op, an output, the caller or the next run.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%u) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%u) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%a) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.relu_" (%u) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%c) = "pd_op.relu_" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%d) = "pd_op.relu_" (%w) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.sin" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%y) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Fires: a branch and a loop without effects.
// CHECK-LABEL: "case4"
// CHECK-NEXT: "pd_op.data"
// CHECK-NEXT: "pd_op.fetch"
(%x) = "pd_op.data" () {name:"case4"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
// expected-remark@+1 {{dead-op fired}}
(%p) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%r) {} : (tensor<2x3xf32>) ->
} else {
    (%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
}
// expected-remark@+1 {{dead-op fired}}
(%yes) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xb>
// expected-remark@+1 {{dead-op fired}}
(%last) = "pd_op.while" (cond=%yes, inputs=%p) {
^%v
    () = "cf.yield" (%go, %v) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// The branch writes an outer value and stays, without its dead op.
// CHECK-LABEL: "case5"
// CHECK: "pd_op.relu_"
// CHECK-NEXT: } else {
(%x) = "pd_op.data" () {name:"case5"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
() = "pd_op.if" (%go) {} -> {
    (%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    // expected-remark@+1 {{dead-op fired}}
    (%s) = "pd_op.sin" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
} else {
}
(%out0) = "pd_op.fetch" (%t) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the next round reads the write, and only the read of t keeps the loop from freeing it.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%u) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%last) = "pd_op.while" (cond=%go, inputs=%t) {
^%v
    (%s) = "pd_op.add" (%v, %u) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    (%r) = "pd_op.relu_" (%u) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%keeps) = "pd_op.sin" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%go, %s) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%last, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a program without outputs keeps its unused results.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%a) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.sin" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
