// RUN: pir-opt %s --pass=infer_shapes_pass --verify-diagnostics | FileCheck %s
// RUN: pir-opt %s --pass='infer_shapes_pass{afresh}' 2>&1 | FileCheck %s --check-prefix=AFRESH

(%x) = "pd_op.data" () {name:"x"} : () -> tensor<4xf32>
// CHECK: "pd_op.relu" {{.*}} -> tensor<4xf16>
// AFRESH-NOT: warning
// AFRESH: "pd_op.relu" {{.*}} -> tensor<4xf32>
// expected-warning @+1 {{records tensor<4xf16> for its result 0, but gives tensor<4xf32>}}
(%y) = "pd_op.relu" (%x) {} : (tensor<4xf32>) -> tensor<7xf16>
