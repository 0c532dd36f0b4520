// RUN: pir-opt %s --set-shape x=2,3 --set-shape y=1,3 | FileCheck %s
// RUN: %exits 1 pir-opt %s --set-shape x=2,3 --set-shape y=1,5 | FileCheck %s --check-prefix=MISFIT
// The write gives t the sizes of y, and only those fit the reshape.
// CHECK: "pd_op.reshape" {{.*}} -> tensor<3xf32>
// MISFIT: error: pd_op.matmul cannot take tensor<1x5xf32> and tensor<3xf32>
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x-1xf32>
(%y) = "pd_op.data" () {name:"y"} : () -> tensor<-1x-1xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<-1x-1xf32>) -> tensor<-1x-1xf32>
(%w) = "pd_op.assign_out_" (%y, %t) {} : (tensor<-1x-1xf32>, tensor<-1x-1xf32>) -> tensor<-1x-1xf32>
(%three) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[3]} : () -> tensor<1xi64>
(%row) = "pd_op.reshape" (%t, %three) {} : (tensor<-1x-1xf32>, tensor<1xi64>) -> tensor<3xf32>
(%dot) = "pd_op.matmul" (%y, %row) {transpose_x:false,transpose_y:false} : (tensor<-1x-1xf32>, tensor<3xf32>) -> tensor<-1xf32>
