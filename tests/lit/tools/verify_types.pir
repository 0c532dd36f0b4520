// RUN: pir-opt %s --split-input-file --verify-types --verify-diagnostics -O

// One mistake is reported once, and a size that only one side knows is none.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x4xf32>
(%a) = "pd_op.exp" (%x) {} : (tensor<-1x4xf32>) -> tensor<3x-1xf32>
// expected-error @+1 {{pd_op.relu records tensor<3x7xf32> for its result 0, but gives tensor<3x4xf32>}}
(%b) = "pd_op.relu" (%a) {} : (tensor<3x-1xf32>) -> tensor<3x7xf32>
(%c) = "pd_op.tanh" (%b) {} : (tensor<3x7xf32>) -> tensor<3x7xf32>
// expected-error @+1 {{records tensor<3x7xi64> for its result 0, but gives tensor<3x7xf32>}}
(%d) = "pd_op.add" (%c, %c) {} : (tensor<3x7xf32>, tensor<3x7xf32>) -> tensor<3x7xi64>

// -----
// Sizes that are computed count.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x6xf32>
(%s) = "pd_op.full_int_array" () {dtype:int64,value:[3,-1]} : () -> tensor<2xi64>
// expected-error @+1 {{but gives tensor<3x4xf32>}}
(%r) = "pd_op.reshape" (%x, %s) {} : (tensor<2x6xf32>, tensor<2xi64>) -> tensor<4x3xf32>

// -----
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
(%y) = "pd_op.data" () {name:"y"} : () -> tensor<3xf32>
// expected-error @+1 {{cannot take tensor<2xf32> and tensor<3xf32>}}
(%z) = "pd_op.add" (%x, %y) {} : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
