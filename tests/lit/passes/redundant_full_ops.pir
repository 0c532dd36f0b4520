// RUN: pir-opt %s --split-input-file --pass=remove_redundant_full_ops_pass --remarks --verify-diagnostics \
// RUN:   | FileCheck %s

// Fires: 1, 1.0 and (Float)1 are one value, whatever the stop_gradient.
// CHECK-LABEL: "case0"
// CHECK-NEXT: "pd_op.full"
// CHECK-NEXT: "pd_op.full_int_array"
// CHECK-NEXT: "test.use" (%1, %1, %1, %2, %2)
(%x) = "pd_op.data" () {name:"case0"} : () -> tensor<2x3xf32>
(%a) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1,stop_gradient:[false]} : () -> tensor<1xf32>
// expected-remark@+1 {{fired}}
(%b) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1.0,stop_gradient:[true]} : () -> tensor<1xf32>
// expected-remark@+1 {{fired}}
(%c) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:(Float)1} : () -> tensor<1xf32>
(%s) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1,2]} : () -> tensor<2xi64>
// expected-remark@+1 {{fired}}
(%t) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1,2]} : () -> tensor<2xi64>
() = "test.use" (%a, %b, %c, %s, %t) {} : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<2xi64>, tensor<2xi64>) ->

// -----

// Must not fire: shape, dtype, place or bits differ.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%a) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32>
(%b) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2],value:0} : () -> tensor<2xf32>
(%c) = "pd_op.full" () {dtype:float64,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf64>
(%d) = "pd_op.full" () {dtype:float32,shape:[1],value:0,place:Place(gpu:0)} : () -> tensor<1xf32>
(%e) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:-0} : () -> tensor<1xf32>
(%f) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1234567} : () -> tensor<1xf32>
(%g) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1234568} : () -> tensor<1xf32>

// -----

// Must not fire: other ops are left to cse.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%a) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// A constant that is written stays, and the next merges with the first.
// CHECK-LABEL: "case3"
// CHECK-NEXT: "pd_op.full"
// CHECK-NEXT: "pd_op.full"
// CHECK-NEXT: "pd_op.increment_" (%2)
// CHECK-NEXT: "test.use" (%1, %3, %1)
(%x) = "pd_op.data" () {name:"case3"} : () -> tensor<2x3xf32>
(%a) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32>
// expected-remark@+1 {{written while the other is still needed}}
(%b) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32>
// expected-remark@+1 {{fired}}
(%c) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32>
(%r) = "pd_op.increment_" (%b) {value:1} : (tensor<1xf32>) -> tensor<1xf32>
() = "test.use" (%a, %r, %c) {} : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) ->

// -----

// Must not fire: the loop needs its constant afresh each round.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%a) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32>
(%start) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%last) = "pd_op.while" (cond=%go, inputs=%start) {
^%v
    // expected-remark@+1 {{pd_op.increment_ on line}}
    (%b) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32>
    (%r) = "pd_op.increment_" (%b) {value:1} : (tensor<1xf32>) -> tensor<1xf32>
    (%s) = "pd_op.add" (%v, %r) {} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%go, %s) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%last) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
