// RUN: pir-opt %s --split-input-file --pass=replace_mul_to_identity --remarks --verify-diagnostics \
// RUN:   | FileCheck %s

// Fires: on either side, for a one of rank 0 or of a size that the operand has.
// CHECK-LABEL: "case0"
// CHECK-NEXT: "pd_op.reciprocal" (%0)
(%x) = "pd_op.data" () {name:"case0"} : () -> tensor<2x3xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[],value:1} : () -> tensor<f32>
(%row) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[3],value:1} : () -> tensor<3xf32>
// expected-remark@+1 {{multiply-by-one fired}}
(%a) = "pd_op.multiply" (%x, %one) {} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
// expected-remark@+1 {{multiply-by-one fired}}
(%y) = "pd_op.multiply" (%row, %a) {} : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.reciprocal" (%y) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%r) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the one broadcasts, or raises the rank.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<f32>
(%ones) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[3],value:1} : () -> tensor<3xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
// expected-remark@+1 {{may broadcast}}
(%a) = "pd_op.multiply" (%x, %ones) {} : (tensor<f32>, tensor<3xf32>) -> tensor<3xf32>
// expected-remark@+1 {{may broadcast}}
(%b) = "pd_op.multiply" (%x, %one) {} : (tensor<f32>, tensor<1xf32>) -> tensor<1xf32>

// -----

// Must not fire: nearly one.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%near) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1.000005} : () -> tensor<1xf32>
(%y) = "pd_op.multiply" (%x, %near) {} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>

// -----

// Fires: as an int32, 1.9 is 1.
// CHECK-LABEL: "case3"
// CHECK-NEXT: "pd_op.fetch" (%0)
(%x) = "pd_op.data" () {name:"case3"} : () -> tensor<3xi32>
(%one) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:1.9} : () -> tensor<1xi32>
// expected-remark@+1 {{fired}}
(%y) = "pd_op.multiply" (%x, %one) {} : (tensor<3xi32>, tensor<1xi32>) -> tensor<3xi32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<3xi32>) -> tensor<3xi32>
