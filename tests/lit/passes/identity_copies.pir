// RUN: pir-opt %s --split-input-file --pass=identity_op_clean_pass --remarks --verify-diagnostics \
// RUN:   | FileCheck %s

// Fires: assign, c_identity and a cast to the same type.
// CHECK-LABEL: "case0"
// CHECK-NEXT: "pd_op.relu" (%0)
// CHECK-NEXT: "pd_op.fetch"
(%x) = "pd_op.data" () {name:"case0"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{copy fired}}
(%a) = "pd_op.assign" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{copy fired}}
(%b) = "pd_op.c_identity" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{same-type-cast fired}}
(%c) = "pd_op.cast" (%b) {dtype:float32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.relu" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the cast changes the type.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%y) = "pd_op.cast" (%x) {dtype:float64} : (tensor<2x3xf32>) -> tensor<2x3xf64>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf64>) -> tensor<2x3xf64>

// -----

// Fires: float64 holds every float32.
// CHECK-LABEL: "case2"
// CHECK-NEXT: "pd_op.fetch" (%0)
(%x) = "pd_op.data" () {name:"case2"} : () -> tensor<2x3xf32>
(%w) = "pd_op.cast" (%x) {dtype:float64} : (tensor<2x3xf32>) -> tensor<2x3xf64>
// expected-remark@+1 {{cast-and-back fired}}
(%y) = "pd_op.cast" (%w) {dtype:float32} : (tensor<2x3xf64>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: float16 does not.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "pd_op.cast" (%x) {dtype:float16} : (tensor<2x3xf32>) -> tensor<2x3xf16>
// expected-remark@+1 {{the type in the middle does not hold every value}}
(%y) = "pd_op.cast" (%w) {dtype:float32} : (tensor<2x3xf16>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: neither does float32 hold every int32, nor uint8 every int8.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<3xi32>
(%w) = "pd_op.cast" (%x) {dtype:float32} : (tensor<3xi32>) -> tensor<3xf32>
// expected-remark@+1 {{the type in the middle does not hold every value}}
(%y) = "pd_op.cast" (%w) {dtype:int32} : (tensor<3xf32>) -> tensor<3xi32>
(%small) = "pd_op.data" () {name:"small"} : () -> tensor<3xi8>
(%u) = "pd_op.cast" (%small) {dtype:uint8} : (tensor<3xi8>) -> tensor<3xu8>
// expected-remark@+1 {{the type in the middle does not hold every value}}
(%z) = "pd_op.cast" (%u) {dtype:int8} : (tensor<3xu8>) -> tensor<3xi8>

// -----

// Must not fire: the source is written between the casts.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%w) = "pd_op.cast" (%t) {dtype:float64} : (tensor<2x3xf32>) -> tensor<2x3xf64>
(%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{pd_op.relu_ on line}}
(%y) = "pd_op.cast" (%w) {dtype:float32} : (tensor<2x3xf64>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: so is the value in the middle.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "pd_op.cast" (%x) {dtype:float64} : (tensor<2x3xf32>) -> tensor<2x3xf64>
(%r) = "pd_op.relu_" (%w) {} : (tensor<2x3xf64>) -> tensor<2x3xf64>
// expected-remark@+1 {{pd_op.relu_ on line}}
(%y) = "pd_op.cast" (%w) {dtype:float32} : (tensor<2x3xf64>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Fires: dropout at test time, and its rate goes with it.
// CHECK-LABEL: "case7"
// CHECK-NEXT: "pd_op.fetch" (%0)
(%x) = "pd_op.data" () {name:"case7"} : () -> tensor<2x3xf32>
(%p) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0.5} : () -> tensor<1xf32>
// expected-remark@+1 {{test-dropout fired}}
(%y, %mask) = "pd_op.dropout" (%x, <<NULL VALUE>>, %p) {fix_seed:false,is_test:true,mode:"upscale_in_train",seed:0} : (tensor<2x3xf32>, <<NULL TYPE>>, tensor<1xf32>) -> tensor<2x3xf32>, tensor<2x3xu8>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: in training, or in the mode that scales at test time.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%p) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0.5} : () -> tensor<1xf32>
(%y, %mask) = "pd_op.dropout" (%x, <<NULL VALUE>>, %p) {fix_seed:false,is_test:false,mode:"upscale_in_train",seed:0} : (tensor<2x3xf32>, <<NULL TYPE>>, tensor<1xf32>) -> tensor<2x3xf32>, tensor<2x3xu8>
(%z, %other) = "pd_op.dropout" (%y, <<NULL VALUE>>, %p) {fix_seed:false,is_test:true,mode:"downgrade_in_infer",seed:0} : (tensor<2x3xf32>, <<NULL TYPE>>, tensor<1xf32>) -> tensor<2x3xf32>, tensor<2x3xu8>
(%out0) = "pd_op.fetch" (%z) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the mask is used.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%p) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0.5} : () -> tensor<1xf32>
// expected-remark@+1 {{a result is still used}}
(%y, %mask) = "pd_op.dropout" (%x, <<NULL VALUE>>, %p) {fix_seed:false,is_test:true,mode:"upscale_in_train",seed:0} : (tensor<2x3xf32>, <<NULL TYPE>>, tensor<1xf32>) -> tensor<2x3xf32>, tensor<2x3xu8>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%mask) {col:1,name:"out1"} : (tensor<2x3xu8>) -> tensor<2x3xu8>

// -----

// Fires: a concat of one, with its list and its axis.
// CHECK-LABEL: "case10"
// CHECK-NEXT: "pd_op.fetch" (%0)
(%x) = "pd_op.data" () {name:"case10"} : () -> tensor<2x3xf32>
(%list) = "builtin.combine" (%x) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%axis) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xi32>
// expected-remark@+1 {{concat-of-one fired}}
(%y) = "pd_op.concat" (%list, %axis) {} : (vec[tensor<2x3xf32>], tensor<1xi32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a concat of two.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%list) = "builtin.combine" (%x, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
(%axis) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xi32>
(%y) = "pd_op.concat" (%list, %axis) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>], tensor<1xi32>) -> tensor<4x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<4x3xf32>) -> tensor<4x3xf32>

// -----

// Must not fire: since it was typed, an in-place op has made the operand a float64.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%w) = "pd_op.cast_" (%t) {dtype:float64} : (tensor<2x3xf32>) -> tensor<2x3xf64>
(%wide) = "pd_op.cast" (%t) {dtype:float64} : (tensor<2x3xf32>) -> tensor<2x3xf64>
(%back) = "pd_op.cast" (%wide) {dtype:float32} : (tensor<2x3xf64>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%back) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
