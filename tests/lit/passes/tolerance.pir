// RUN: pir-opt %s --split-input-file '--pass=identity_op_clean_pass{tolerance=1e-6},replace_mul_to_identity{tolerance=1e-6}' --remarks --verify-diagnostics \
// RUN:   | FileCheck %s

// Fires: within the tolerance.
// CHECK-LABEL: "case0"
// CHECK-NEXT: "pd_op.fetch" (%0)
(%x) = "pd_op.data" () {name:"case0"} : () -> tensor<2x3xf32>
(%near) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1.0000005} : () -> tensor<1xf32>
(%tiny) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1e-7} : () -> tensor<1xf32>
// expected-remark@+1 {{fired}}
(%a) = "pd_op.scale" (%x, %near) {bias:1e-7,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{fired}}
(%b) = "pd_op.add" (%a, %tiny) {} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{fired}}
(%y) = "pd_op.multiply" (%b, %near) {} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: outside it.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%far) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1.00001} : () -> tensor<1xf32>
(%y) = "pd_op.scale" (%x, %far) {bias:0,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: on integers, a factor just under 1 is 0.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<3xi32>
(%near) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0.9999995} : () -> tensor<1xf32>
(%y) = "pd_op.scale" (%x, %near) {bias:0,bias_after_scale:true} : (tensor<3xi32>, tensor<1xf32>) -> tensor<3xi32>
