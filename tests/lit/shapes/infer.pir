// RUN: pir-opt %s --split-input-file --pass=infer_shapes_pass --verify-diagnostics \
// RUN:   | FileCheck %s

// Refines unknown sizes, through a shape chain.
// CHECK-LABEL: "case0"
// CHECK: "pd_op.reshape"
// CHECK-SAME: -> tensor<2x3x2xf32>
(%x) = "pd_op.data" () {dtype:float32,name:"case0",place:Place(cpu),shape:[2,6]} : () -> tensor<2x6xf32>
(%shape) = "pd_op.shape64" (%x) {} : (tensor<2x6xf32>) -> tensor<2xi64>
(%zero) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
(%one) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%n) = "pd_op.slice" (%shape, %zero, %one) {axes:[0],decrease_axis:[0],infer_flags:[1]} : (tensor<2xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<i64>
(%rest) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[],value:-1} : () -> tensor<i64>
(%three) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[],value:3} : () -> tensor<i64>
(%list) = "builtin.combine" (%n, %three, %rest) {} : (tensor<i64>, tensor<i64>, tensor<i64>) -> vec[tensor<i64>,tensor<i64>,tensor<i64>]
(%sizes) = "pd_op.stack" (%list) {axis:0} : (vec[tensor<i64>,tensor<i64>,tensor<i64>]) -> tensor<3xi64>
(%y) = "pd_op.reshape" (%x, %sizes) {} : (tensor<2x6xf32>, tensor<3xi64>) -> tensor<-1x-1x-1xf32>

// -----

// A -1 is worked out where the dynamic sizes cancel.
// CHECK-LABEL: "case1"
// CHECK: "pd_op.reshape"
// CHECK-SAME: -> tensor<-1x24xf32>
(%x) = "pd_op.data" () {dtype:float32,name:"case1",place:Place(cpu),shape:[-1,4,6]} : () -> tensor<-1x4x6xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0,-1]} : () -> tensor<2xi64>
(%y) = "pd_op.reshape" (%x, %shape) {} : (tensor<-1x4x6xf32>, tensor<2xi64>) -> tensor<-1x-1xf32>

// -----

// An op without a rule keeps its sizes while nothing before it has changed.
// CHECK-LABEL: "case2"
// CHECK-NEXT: "test.op"
// CHECK-SAME: -> tensor<2x3xf32>
(%x) = "pd_op.data" () {dtype:float32,name:"case2",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%y) = "test.op" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// After a change, it loses them.
// CHECK-LABEL: "case3"
// CHECK-NEXT: "pd_op.tanh"
// CHECK-SAME: -> tensor<5x3xf32>
// CHECK-NEXT: "test.op"
// CHECK-SAME: -> tensor<-1x-1xf32>
(%x) = "pd_op.data" () {dtype:float32,name:"case3",place:Place(cpu),shape:[5,3]} : () -> tensor<5x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<5x3xf32>) -> tensor<2x3xf32>
(%y) = "test.op" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Where they cannot be taken out of its type, it is named.
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[5,3]} : () -> tensor<5x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<5x3xf32>) -> tensor<2x3xf32>
// expected-error@+1 {{test.op has a value of the type cpu_tensor<2x3xf32>}}
(%y) = "test.op" (%t) {} : (tensor<2x3xf32>) -> cpu_tensor<2x3xf32>

// -----

// Branches agree on some sizes.
// CHECK-LABEL: "case5"
// CHECK: "pd_op.if"
// CHECK-SAME: -> tensor<-1x3xf32>
(%x) = "pd_op.data" () {dtype:float32,name:"case5",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {dtype:bool,name:"go",place:Place(cpu),shape:[1]} : () -> tensor<1xb>
(%y) = "pd_op.if" (%go) {} -> tensor<-1x-1xf32> {
    () = "cf.yield" (%x) {} : (tensor<2x3xf32>) ->
} else {
    (%twice) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2,1]} : () -> tensor<2xi64>
    (%t) = "pd_op.tile" (%x, %twice) {} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<-1x-1xf32>
    () = "cf.yield" (%t) {} : (tensor<-1x-1xf32>) ->
}

// -----

// A branch that cannot run need not fit.
// CHECK-LABEL: "case6"
// CHECK: "pd_op.if"
// CHECK-SAME: -> tensor<2x3xf32>
(%x) = "pd_op.data" () {dtype:float32,name:"case6",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%no) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xb>
(%y) = "pd_op.if" (%no) {} -> tensor<-1x-1xf32> {
    (%m) = "pd_op.matmul" (%x, %x) {transpose_x:false,transpose_y:false} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<-1x-1xf32>
    () = "cf.yield" (%m) {} : (tensor<-1x-1xf32>) ->
} else {
    () = "cf.yield" (%x) {} : (tensor<2x3xf32>) ->
}

// -----

// A loop keeps the sizes that its body keeps.
// CHECK-LABEL: "case7"
// CHECK: "pd_op.fetch"
// CHECK-SAME: -> tensor<-1x3xf32>
(%x) = "pd_op.data" () {dtype:float32,name:"case7",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {dtype:bool,name:"go",place:Place(cpu),shape:[1]} : () -> tensor<1xb>
(%start) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<-1x-1xf32>
(%last) = "pd_op.while" (cond=%go, inputs=%start) {
^%v
    (%twice) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2,1]} : () -> tensor<2xi64>
    (%longer) = "pd_op.tile" (%v, %twice) {} : (tensor<-1x-1xf32>, tensor<2xi64>) -> tensor<-1x-1xf32>
    () = "cf.yield" (%go, %longer) {} : (tensor<1xb>, tensor<-1x-1xf32>) ->
}
(%out0) = "pd_op.fetch" (%last) {col:0,name:"out0"} : (tensor<-1x-1xf32>) -> tensor<-1x-1xf32>

// -----

// A write that resizes a buffer leaves its size unknown.
// CHECK-LABEL: "case8"
// CHECK: "pd_op.fetch"
// CHECK-SAME: -> tensor<-1x3xf32>
(%x) = "pd_op.data" () {dtype:float32,name:"case8",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%z) = "pd_op.data" () {dtype:float32,name:"z",place:Place(cpu),shape:[5,3]} : () -> tensor<5x3xf32>
(%wide) = "pd_op.tanh" (%z) {} : (tensor<5x3xf32>) -> tensor<-1x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<-1x3xf32>
(%r) = "pd_op.assign_out_" (%wide, %t) {} : (tensor<-1x3xf32>, tensor<-1x3xf32>) -> tensor<-1x3xf32>
(%out0) = "pd_op.fetch" (%t) {col:0,name:"out0"} : (tensor<-1x3xf32>) -> tensor<-1x3xf32>

// -----

// A size that would overflow is unknown.
// CHECK-LABEL: "case9"
// CHECK-NEXT: "pd_op.flatten"
// CHECK-SAME: -> tensor<-1xf32>
(%x) = "pd_op.data" () {dtype:float32,name:"case9",place:Place(cpu),shape:[4611686018427387904,4]} : () -> tensor<4611686018427387904x4xf32>
(%y) = "pd_op.flatten" (%x) {start_axis:0,stop_axis:1} : (tensor<4611686018427387904x4xf32>) -> tensor<-1xf32>
