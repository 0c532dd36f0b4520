// RUN: pir-opt %s --split-input-file --pass=identity_op_clean_pass --remarks --verify-diagnostics \
// RUN:   | FileCheck %s

// Fires: a reshape to the same shape, with one dimension unknown.
// CHECK-LABEL: "case0"
// CHECK-NEXT: "pd_op.fetch" (%0)
(%x) = "pd_op.data" () {name:"case0"} : () -> tensor<-1x3xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[-1,3]} : () -> tensor<2xi64>
// expected-remark@+1 {{same-shape fired}}
(%y) = "pd_op.reshape" (%x, %shape) {} : (tensor<-1x3xf32>, tensor<2xi64>) -> tensor<-1x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<-1x3xf32>) -> tensor<-1x3xf32>

// -----

// Must not fire: two dimensions are unknown, or one beside an empty one.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x-1xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[3,-1]} : () -> tensor<2xi64>
// expected-remark@+1 {{sizes stay}}
(%y) = "pd_op.reshape" (%x, %shape) {} : (tensor<-1x-1xf32>, tensor<2xi64>) -> tensor<-1x-1xf32>
(%e) = "pd_op.data" () {name:"e"} : () -> tensor<-1x0xf32>
(%sizes) = "pd_op.data" () {name:"sizes"} : () -> tensor<2xi64>
// expected-remark@+1 {{sizes stay}}
(%z) = "pd_op.reshape" (%e, %sizes) {} : (tensor<-1x0xf32>, tensor<2xi64>) -> tensor<-1x0xf32>

// -----

// Must not fire: another shape.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[3,2]} : () -> tensor<2xi64>
(%y) = "pd_op.reshape" (%x, %shape) {} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<3x2xf32>

// -----

// Must not fire: a squeeze without axes also drops a batch of 1, which the reshape puts back.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x3x1xf32>
(%none) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[]} : () -> tensor<0xi64>
(%s) = "pd_op.squeeze" (%x, %none) {} : (tensor<-1x3x1xf32>, tensor<0xi64>) -> tensor<-1x3xf32>
(%t) = "pd_op.tanh" (%s) {} : (tensor<-1x3xf32>) -> tensor<-1x3xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[-1,3]} : () -> tensor<2xi64>
// expected-remark@+1 {{sizes stay}}
(%y) = "pd_op.reshape" (%t, %shape) {} : (tensor<-1x3xf32>, tensor<2xi64>) -> tensor<-1x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<-1x3xf32>) -> tensor<-1x3xf32>

// -----

// Must not fire: since it was typed, an in-place op has reshaped the operand.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%flat) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[6]} : () -> tensor<1xi64>
(%r) = "pd_op.reshape_" (%t, %flat) {} : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<6xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2,3]} : () -> tensor<2xi64>
// expected-remark@+1 {{sizes stay}}
(%y) = "pd_op.reshape" (%t, %shape) {} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Fires: a flatten of one axis, and a squeeze of an axis that is not 1.
// CHECK-LABEL: "case5"
// CHECK-NEXT: "pd_op.fetch" (%0)
(%x) = "pd_op.data" () {name:"case5"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{same-shape fired}}
(%f) = "pd_op.flatten" (%x) {start_axis:1,stop_axis:1} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%axis) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
// expected-remark@+1 {{same-shape fired}}
(%y) = "pd_op.squeeze" (%f, %axis) {} : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the unknown axis may turn out to be 1.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x3xf32>
(%axis) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
// expected-remark@+1 {{sizes stay}}
(%y) = "pd_op.squeeze" (%x, %axis) {} : (tensor<-1x3xf32>, tensor<1xi64>) -> tensor<-1x3xf32>

// -----

// Fires: a transpose in order.
// CHECK-LABEL: "case7"
// CHECK-NEXT: "pd_op.fetch" (%0)
(%x) = "pd_op.data" () {name:"case7"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{transpose-in-order fired}}
(%y) = "pd_op.transpose" (%x) {perm:[0,-1]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a square matrix keeps its type and moves its elements.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<3x3xf32>
(%y) = "pd_op.transpose" (%x) {perm:[1,0]} : (tensor<3x3xf32>) -> tensor<3x3xf32>

// -----

// Fires: a slice of all, of a known and of an unknown axis.
// CHECK-LABEL: "case9"
// CHECK-NEXT: "pd_op.fetch" (%0)
(%x) = "pd_op.data" () {name:"case9"} : () -> tensor<-1x3xf32>
(%starts) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0,-3]} : () -> tensor<2xi64>
(%ends) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2147483647,3]} : () -> tensor<2xi64>
// expected-remark@+1 {{whole-slice fired}}
(%y) = "pd_op.slice" (%x, %starts, %ends) {axes:[0,1],decrease_axis:[],infer_flags:[1]} : (tensor<-1x3xf32>, tensor<2xi64>, tensor<2xi64>) -> tensor<-1x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<-1x3xf32>) -> tensor<-1x3xf32>

// -----

// Must not fire: the unknown axis may be cut at either end, or the bounds are not known.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x3xf32>
(%zero) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
(%one) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%five) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[5]} : () -> tensor<1xi64>
(%all) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2147483647]} : () -> tensor<1xi64>
(%n) = "pd_op.data" () {name:"n"} : () -> tensor<1xi64>
// expected-remark@+1 {{sizes stay}}
(%a) = "pd_op.slice" (%x, %zero, %five) {axes:[0],decrease_axis:[],infer_flags:[1]} : (tensor<-1x3xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<-1x3xf32>
// expected-remark@+1 {{sizes stay}}
(%b) = "pd_op.slice" (%x, %one, %all) {axes:[0],decrease_axis:[],infer_flags:[1]} : (tensor<-1x3xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<-1x3xf32>
// expected-remark@+1 {{sizes stay}}
(%c) = "pd_op.slice" (%x, %zero, %n) {axes:[0],decrease_axis:[],infer_flags:[1]} : (tensor<-1x3xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<-1x3xf32>

// -----

// Must not fire: the axis is dropped.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<1x3xf32>
(%zero) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
(%one) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%y) = "pd_op.slice" (%x, %zero, %one) {axes:[0],decrease_axis:[0],infer_flags:[1]} : (tensor<1x3xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xf32>

// -----

// Fires: expand, tile, pad and pad3d that change nothing.
// CHECK-LABEL: "case12"
// CHECK-NEXT: "pd_op.fetch" (%0)
(%x) = "pd_op.data" () {name:"case12"} : () -> tensor<-1x1x1x2x3xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[-1,1,1,2,-1]} : () -> tensor<5xi64>
// expected-remark@+1 {{expand-to-same fired}}
(%a) = "pd_op.expand" (%x, %shape) {} : (tensor<-1x1x1x2x3xf32>, tensor<5xi64>) -> tensor<-1x1x1x2x3xf32>
(%ones) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1,1]} : () -> tensor<2xi64>
// expected-remark@+1 {{tile-once fired}}
(%b) = "pd_op.tile" (%a, %ones) {} : (tensor<-1x1x1x2x3xf32>, tensor<2xi64>) -> tensor<-1x1x1x2x3xf32>
(%value) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:5} : () -> tensor<1xf32>
// expected-remark@+1 {{empty-pad fired}}
(%c) = "pd_op.pad" (%b, %value) {paddings:[0,0,0,0,0,0,0,0,0,0]} : (tensor<-1x1x1x2x3xf32>, tensor<1xf32>) -> tensor<-1x1x1x2x3xf32>
(%zeros) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0,0,0,0,0,0]} : () -> tensor<6xi64>
// expected-remark@+1 {{empty-pad fired}}
(%y) = "pd_op.pad3d" (%c, %zeros) {} : (tensor<-1x1x1x2x3xf32>, tensor<6xi64>) -> tensor<-1x1x1x2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<-1x1x1x2x3xf32>) -> tensor<-1x1x1x2x3xf32>

// -----

// Must not fire: each changes only an unknown dimension, so the type stays.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x3xf32>
(%shape) = "pd_op.data" () {name:"shape"} : () -> tensor<2xi64>
// expected-remark@+1 {{sizes stay}}
(%a) = "pd_op.expand" (%x, %shape) {} : (tensor<-1x3xf32>, tensor<2xi64>) -> tensor<-1x3xf32>
(%twice) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2,1]} : () -> tensor<2xi64>
// expected-remark@+1 {{sizes stay}}
(%b) = "pd_op.tile" (%x, %twice) {} : (tensor<-1x3xf32>, tensor<2xi64>) -> tensor<-1x3xf32>
(%value) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32>
(%c) = "pd_op.pad" (%x, %value) {paddings:[0,1,0,0]} : (tensor<-1x3xf32>, tensor<1xf32>) -> tensor<-1x3xf32>

// -----

// Fires: a reshape to its own shape.
// CHECK-LABEL: "own_shape"
// CHECK-NEXT: "pd_op.fetch" (%0)
(%x) = "pd_op.data" () {name:"own_shape"} : () -> tensor<-1x-1xf32>
(%sizes) = "pd_op.shape64" (%x) {} : (tensor<-1x-1xf32>) -> tensor<2xi64>
// expected-remark@+1 {{same-shape fired}}
(%y) = "pd_op.reshape" (%x, %sizes) {} : (tensor<-1x-1xf32>, tensor<2xi64>) -> tensor<-1x-1xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<-1x-1xf32>) -> tensor<-1x-1xf32>
