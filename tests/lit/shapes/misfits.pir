// RUN: pir-opt %s --split-input-file --pass=infer_shapes_pass --verify-diagnostics

// Each names the op and its operands.
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
// expected-error@+1 {{pd_op.matmul cannot take tensor<2x3xf32> and tensor<2x3xf32>: 3 does not match 2}}
(%y) = "pd_op.matmul" (%x, %x) {transpose_x:false,transpose_y:false} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Broadcasting.
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%z) = "pd_op.data" () {dtype:float32,name:"z",place:Place(cpu),shape:[2]} : () -> tensor<2xf32>
// expected-error@+1 {{3 does not match 2}}
(%y) = "pd_op.add" (%x, %z) {} : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>

// -----

// Counts of elements.
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[4,2]} : () -> tensor<2xi64>
// expected-error@+1 {{it has 6 elements, and the new shape 8}}
(%y) = "pd_op.reshape" (%x, %shape) {} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<2x3xf32>

// -----

// A -1 that does not divide.
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[4,-1]} : () -> tensor<2xi64>
// expected-error@+1 {{6 is not a multiple of 4}}
(%y) = "pd_op.reshape" (%x, %shape) {} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<2x3xf32>

// -----

// A 0 past the rank.
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2,3,0]} : () -> tensor<3xi64>
// expected-error@+1 {{it has 6 elements, and the new shape 0}}
(%y) = "pd_op.reshape" (%x, %shape) {} : (tensor<2x3xf32>, tensor<3xi64>) -> tensor<2x3xf32>

// -----

// Axes.
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
// expected-error@+1 {{there is no axis 2}}
(%y) = "pd_op.softmax" (%x) {axis:2} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Permutations.
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
// expected-error@+1 {{names axis 0 twice}}
(%y) = "pd_op.transpose" (%x) {perm:[0,0]} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Ranks.
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<4x3x3x3xf32>
// expected-error@+1 {{operand 0 needs 4 dimensions}}
(%y) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<2x3xf32>, tensor<4x3x3x3xf32>) -> tensor<2x3xf32>

// -----

// Channels.
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,2,8,8]} : () -> tensor<1x2x8x8xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<4x3x3x3xf32>
// expected-error@+1 {{2 does not match 3}}
(%y) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x8x8xf32>, tensor<4x3x3x3xf32>) -> tensor<1x2x8x8xf32>

// -----

// Windows.
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,3,2,2]} : () -> tensor<1x3x2x2xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<4x3x3x3xf32>
// expected-error@+1 {{a window of 3 does not fit in 2}}
(%y) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x3x2x2xf32>, tensor<4x3x3x3xf32>) -> tensor<1x3x2x2xf32>

// -----

// Lists.
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%z) = "pd_op.data" () {dtype:float32,name:"z",place:Place(cpu),shape:[3]} : () -> tensor<3xf32>
(%list) = "builtin.combine" (%x, %z) {} : (tensor<2x3xf32>, tensor<3xf32>) -> vec[tensor<2x3xf32>,tensor<3xf32>]
// expected-error@+1 {{their ranks differ}}
(%y) = "pd_op.stack" (%list) {axis:0} : (vec[tensor<2x3xf32>,tensor<3xf32>]) -> tensor<2x3xf32>

// -----

// The number of parts.
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%list) = "pd_op.unbind" (%x) {axis:1} : (tensor<2x3xf32>) -> vec[tensor<2xf32>,tensor<2xf32>]
// expected-error@+1 {{it has 2 results}}
(%a, %b) = "builtin.split" (%list) {} : (vec[tensor<2xf32>,tensor<2xf32>]) -> tensor<2xf32>, tensor<2xf32>

// -----

// Top k.
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%k) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:4} : () -> tensor<1xi32>
// expected-error@+1 {{k is 4, of 3}}
(%y, %indices) = "pd_op.topk" (%x, %k) {axis:-1,largest:true,sorted:true} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x4xf32>, tensor<2x4xi64>
