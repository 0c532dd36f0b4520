// RUN: pir-opt %s --split-input-file --pass=identity_op_clean_pass --remarks --verify-diagnostics \
// RUN:   | FileCheck %s

// Fires: scale by 1, and the 1 goes with it.
// CHECK-LABEL: "case0"
// CHECK-NEXT: "pd_op.fetch" (%0)
(%x) = "pd_op.data" () {name:"case0"} : () -> tensor<2x3xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
// expected-remark@+1 {{scale-by-one fired}}
(%y) = "pd_op.scale" (%x, %one) {bias:0,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: nearly 1; a bias; a factor that is no constant.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%near) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1.0000005} : () -> tensor<1xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
(%f) = "pd_op.data" () {name:"f"} : () -> tensor<1xf32>
(%a) = "pd_op.scale" (%x, %near) {bias:0,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.scale" (%x, %one) {bias:1,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%d) = "pd_op.scale" (%x, %f) {bias:0,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the 1 has been overwritten.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
(%two) = "pd_op.increment_" (%one) {value:1} : (tensor<1xf32>) -> tensor<1xf32>
// expected-remark@+1 {{pd_op.increment_ on line}}
(%y) = "pd_op.scale" (%x, %one) {bias:0,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a complex infinity times 1 has a NaN in it.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<3xc64>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
(%y) = "pd_op.scale" (%x, %one) {bias:0,bias_after_scale:true} : (tensor<3xc64>, tensor<1xf32>) -> tensor<3xc64>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<3xc64>) -> tensor<3xc64>

// -----

// Fires: 0 on either side of an add, after a subtract, and 1 after a divide.
// CHECK-LABEL: "case4"
// CHECK-NEXT: "pd_op.fetch" (%0)
(%x) = "pd_op.data" () {name:"case4"} : () -> tensor<2x3xf32>
(%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
// expected-remark@+1 {{add-zero fired}}
(%a) = "pd_op.add" (%x, %zero) {} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{add-zero fired}}
(%b) = "pd_op.add" (%zero, %a) {} : (tensor<1xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{subtract-zero fired}}
(%c) = "pd_op.subtract" (%b, %zero) {} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{divide-by-one fired}}
(%y) = "pd_op.divide" (%c, %one) {} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: 0 - x, 1 / x, and a division of integers, which gives floats.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
(%a) = "pd_op.subtract" (%zero, %x) {} : (tensor<1xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.divide" (%one, %x) {} : (tensor<1xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%n) = "pd_op.data" () {name:"n"} : () -> tensor<3xi32>
(%unit) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xi32>
(%c) = "pd_op.divide" (%n, %unit) {} : (tensor<3xi32>, tensor<1xi32>) -> tensor<3xf32>

// -----

// Must not fire: Paddle may take the constant -0.0 for 0.0.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:-0} : () -> tensor<1xf32>
(%y) = "pd_op.add" (%x, %zero) {} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the zero broadcasts, or may.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x3xf32>
(%zeros) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<2x3xf32>
// expected-remark@+1 {{may broadcast}}
(%y) = "pd_op.add" (%x, %zeros) {} : (tensor<-1x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the zero has another dtype.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%zero) = "pd_op.full" () {dtype:float64,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf64>
// expected-remark@+1 {{another element type}}
(%y) = "pd_op.add" (%x, %zero) {} : (tensor<2x3xf32>, tensor<1xf64>) -> tensor<2x3xf64>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf64>) -> tensor<2x3xf64>
