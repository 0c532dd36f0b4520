// RUN: pir-opt %s --split-input-file --pass=prune --remarks --verify-diagnostics \
// RUN:   | FileCheck %s

// Keeps the earlier write, and drops the draw, the other input and the update.
// CHECK-LABEL: "case0"
// CHECK-NEXT: "builtin.parameter"
// CHECK-NEXT: "pd_op.add"
// CHECK-NEXT: "pd_op.relu_"
// CHECK-NEXT: "pd_op.sin"
// CHECK-NEXT: "pd_op.fetch"
(%x) = "pd_op.data" () {name:"case0"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{dead-op fired}}
(%label) = "pd_op.data" () {name:"label"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%t) = "pd_op.add" (%x, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{dead-op fired}}
(%noise) = "pd_op.bernoulli" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.sin" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{dead-op fired}}
(%update) = "pd_op.add_" (%w, %label) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
