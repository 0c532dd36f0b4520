// RUN: pir-opt %s --split-input-file --pass=cse,dce | FileCheck %s

// Equal pure ops merge, and an op that may write an operand goes if that operand is absent.
// CHECK:      ([[SUM:%[0-9]+]]) = "pd_op.addcmul_xpu"
// CHECK-NEXT: "pd_op.add" ([[SUM]], [[SUM]])
// CHECK-NEXT: "pd_op.fetch"
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<4x4xf32>
(%a) = "pd_op.addcmul_xpu" (%x, %x, %x) {} : (tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
(%b) = "pd_op.addcmul_xpu" (%x, %x, %x) {} : (tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
(%unused, %max) = "pd_op.fc_xpu" (%x, <<NULL VALUE>>, %x, <<NULL VALUE>>, <<NULL VALUE>>, <<NULL VALUE>>, <<NULL VALUE>>) {} : (tensor<4x4xf32>, <<NULL TYPE>>, tensor<4x4xf32>, <<NULL TYPE>>, <<NULL TYPE>>, <<NULL TYPE>>, <<NULL TYPE>>) -> tensor<4x4xf32>, tensor<6xf32>
(%y) = "pd_op.add" (%a, %b) {} : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
(%out) = "pd_op.fetch" (%y) {col:0,name:"y"} : (tensor<4x4xf32>) -> tensor<4x4xf32>

// -----

// The op adds into %w, so exp(%w) is computed again after it. It leaves %x alone.
// CHECK:      "pd_op.exp"
// CHECK-NEXT: ([[SIN:%[0-9]+]]) = "pd_op.sin"
// CHECK-NEXT: "pd_op.fused_linear_param_grad_add"
// CHECK-NEXT: "pd_op.exp"
// CHECK-NEXT: "builtin.combine" ({{.*}}, [[SIN]], [[SIN]])
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<4x4xf32>
(%w) = "pd_op.cos" (%x) {} : (tensor<4x4xf32>) -> tensor<4x4xf32>
(%e1) = "pd_op.exp" (%w) {} : (tensor<4x4xf32>) -> tensor<4x4xf32>
(%s1) = "pd_op.sin" (%x) {} : (tensor<4x4xf32>) -> tensor<4x4xf32>
(%dw, %db) = "pd_op.fused_linear_param_grad_add" (%x, %x, %w, <<NULL VALUE>>) {} : (tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>, <<NULL TYPE>>) -> tensor<4x4xf32>, tensor<4xf32>
(%e2) = "pd_op.exp" (%w) {} : (tensor<4x4xf32>) -> tensor<4x4xf32>
(%s2) = "pd_op.sin" (%x) {} : (tensor<4x4xf32>) -> tensor<4x4xf32>
(%all) = "builtin.combine" (%e1, %e2, %s1, %s2) {} : (tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>) -> vec[tensor<4x4xf32>,tensor<4x4xf32>,tensor<4x4xf32>,tensor<4x4xf32>]
(%y) = "pd_op.add_n" (%all) {} : (vec[tensor<4x4xf32>,tensor<4x4xf32>,tensor<4x4xf32>,tensor<4x4xf32>]) -> tensor<4x4xf32>
(%out) = "pd_op.fetch" (%y) {col:0,name:"y"} : (tensor<4x4xf32>) -> tensor<4x4xf32>
