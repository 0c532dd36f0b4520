// RUN: pir-opt %s --split-input-file --pass=identity_op_clean_pass --remarks --verify-diagnostics \
// RUN:   | FileCheck %s

// Fires: the sign only reaches an output.
// CHECK-LABEL: "case0"
// CHECK-NEXT: "pd_op.tanh" (%0)
(%x) = "pd_op.data" () {name:"case0"} : () -> tensor<2x3xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
// expected-remark@+1 {{fired}}
(%s) = "pd_op.scale" (%x, %one) {bias:0,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%s) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.multiply" (%t, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: it reaches a divisor, two ops on.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
// expected-remark@+1 {{turns -0.0 into 0.0}}
(%s) = "pd_op.scale" (%x, %one) {bias:0,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%s) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.divide" (%x, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Fires: it reaches only the dividend.
// CHECK-LABEL: "case2"
// CHECK-NEXT: "pd_op.divide" (%0, %0)
(%x) = "pd_op.data" () {name:"case2"} : () -> tensor<2x3xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
// expected-remark@+1 {{fired}}
(%s) = "pd_op.scale" (%x, %one) {bias:0,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.divide" (%s, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Fires: exp erases it before the divisor.
// CHECK-LABEL: "case3"
// CHECK-NEXT: "pd_op.exp" (%0)
(%x) = "pd_op.data" () {name:"case3"} : () -> tensor<2x3xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
// expected-remark@+1 {{fired}}
(%s) = "pd_op.scale" (%x, %one) {bias:0,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%s) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.divide" (%x, %e) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Fires: the operand cannot be -0.0, or is an integer.
// CHECK-LABEL: "case4"
// CHECK-NEXT: "pd_op.exp"
// CHECK-NEXT: "pd_op.reciprocal" (%1)
(%x) = "pd_op.data" () {name:"case4"} : () -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
// expected-remark@+1 {{fired}}
(%s) = "pd_op.scale" (%e, %one) {bias:0,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.reciprocal" (%s) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%n) = "pd_op.data" () {name:"n"} : () -> tensor<3xi32>
// expected-remark@+1 {{fired}}
(%m) = "pd_op.scale" (%n, %one) {bias:0,bias_after_scale:true} : (tensor<3xi32>, tensor<1xf32>) -> tensor<3xi32>
(%z) = "pd_op.digamma" (%m) {} : (tensor<3xi32>) -> tensor<3xi32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: since exp gave it, the operand has been overwritten.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%w) = "pd_op.assign_out_" (%x, %e) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
// expected-remark@+1 {{turns -0.0 into 0.0}}
(%s) = "pd_op.scale" (%e, %one) {bias:0,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.reciprocal" (%s) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: an op that is not marked observes it.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32>
// expected-remark@+1 {{turns -0.0 into 0.0}}
(%s) = "pd_op.add" (%x, %zero) {} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.digamma" (%s) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: so does a complex number, through its branch cuts.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32>
// expected-remark@+1 {{turns -0.0 into 0.0}}
(%s) = "pd_op.add" (%x, %zero) {} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%c) = "pd_op.cast" (%s) {dtype:complex64} : (tensor<2x3xf32>) -> tensor<2x3xc64>
(%y) = "pd_op.sqrt" (%c) {} : (tensor<2x3xc64>) -> tensor<2x3xc64>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xc64>) -> tensor<2x3xc64>

// -----

// Must not fire: the next round of the loop observes it.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%start) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%last) = "pd_op.while" (cond=%go, inputs=%start) {
^%v
    (%r) = "pd_op.reciprocal" (%v) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%t) = "test.use" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
    (%sine) = "pd_op.sin" (%v) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    // expected-remark@+1 {{turns -0.0 into 0.0}}
    (%s) = "pd_op.scale" (%sine, %one) {bias:0,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
    (%next) = "pd_op.tanh" (%s) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%go, %next) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%last) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: it is written into a parameter, which the next run divides by.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%y) = "pd_op.divide" (%x, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
// expected-remark@+1 {{turns -0.0 into 0.0}}
(%s) = "pd_op.scale" (%x, %one) {bias:0,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%stored) = "pd_op.assign_out_" (%s, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: an op that only passes signs on observes them once its result is complex.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
(%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32>
// expected-remark@+1 {{turns -0.0 into 0.0}}
(%s) = "pd_op.add" (%x, %zero) {} : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
(%c) = "pd_op.cast" (%s) {dtype:complex64} : (tensor<2xf32>) -> tensor<2xc64>
(%y) = "pd_op.exp" (%c) {} : (tensor<2xc64>) -> tensor<2xc64>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2xc64>) -> tensor<2xc64>
