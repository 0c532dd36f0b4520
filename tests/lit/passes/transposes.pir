// RUN: pir-opt %s --split-input-file --pass=remove_redundant_transpose_pass,matmul_transpose_fuse_pass --remarks --verify-diagnostics \
// RUN:   | FileCheck %s

// Fires: two transposes undo each other.
// CHECK-LABEL: "case0"
// CHECK-NEXT: "pd_op.fetch" (%0)
(%x) = "pd_op.data" () {name:"case0"} : () -> tensor<2x3xf32>
(%a) = "pd_op.transpose" (%x) {perm:[1,0]} : (tensor<2x3xf32>) -> tensor<3x2xf32>
// expected-remark@+1 {{transpose-of-transpose fired}}
(%y) = "pd_op.transpose" (%a) {perm:[-1,0]} : (tensor<3x2xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Fires: two become one.
// CHECK-LABEL: "case1"
// CHECK-NEXT: "pd_op.transpose" (%0) {perm:[1,2,0]}
(%x) = "pd_op.data" () {name:"case1"} : () -> tensor<2x3x4xf32>
(%a) = "pd_op.transpose" (%x) {perm:[1,0,2]} : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
// expected-remark@+1 {{transpose-of-transpose fired}}
(%y) = "pd_op.transpose" (%a) {perm:[0,2,1]} : (tensor<3x2x4xf32>) -> tensor<3x4x2xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<3x4x2xf32>) -> tensor<3x4x2xf32>

// -----

// Must not fire: the inner one has another user.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3x4xf32>
(%a) = "pd_op.transpose" (%x) {perm:[1,0,2]} : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
// expected-remark@+1 {{other users}}
(%y) = "pd_op.transpose" (%a) {perm:[0,2,1]} : (tensor<3x2x4xf32>) -> tensor<3x4x2xf32>
() = "test.use" (%a) {} : (tensor<3x2x4xf32>) ->

// -----

// Must not fire: x is written between the two.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%a) = "pd_op.transpose" (%t) {perm:[1,0]} : (tensor<2x3xf32>) -> tensor<3x2xf32>
(%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{pd_op.relu_ on line}}
(%y) = "pd_op.transpose" (%a) {perm:[1,0]} : (tensor<3x2xf32>) -> tensor<2x3xf32>

// -----

// Fires: each side flips its flag.
// CHECK-LABEL: "case4"
// CHECK-NEXT: "pd_op.matmul" (%0, %0) {transpose_x:true,transpose_y:false}
(%x) = "pd_op.data" () {name:"case4"} : () -> tensor<2x3xf32>
(%a) = "pd_op.transpose" (%x) {perm:[1,0]} : (tensor<2x3xf32>) -> tensor<3x2xf32>
// expected-remark@+2 {{transposed-x fired}}
// expected-remark@+1 {{transposed-y fired}}
(%y) = "pd_op.matmul" (%a, %a) {transpose_x:false,transpose_y:true} : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<3x3xf32>) -> tensor<3x3xf32>

// -----

// Must not fire: it moves other axes than the last two, or the flag is missing.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<3x3x3xf32>
(%a) = "pd_op.transpose" (%x) {perm:[1,0,2]} : (tensor<3x3x3xf32>) -> tensor<3x3x3xf32>
(%b) = "pd_op.transpose" (%x) {perm:[0,2,1]} : (tensor<3x3x3xf32>) -> tensor<3x3x3xf32>
(%y) = "pd_op.matmul" (%a, %x) {transpose_x:false,transpose_y:false} : (tensor<3x3x3xf32>, tensor<3x3x3xf32>) -> tensor<3x3x3xf32>
(%z) = "pd_op.matmul" (%b, %x) {} : (tensor<3x3x3xf32>, tensor<3x3x3xf32>) -> tensor<3x3x3xf32>
