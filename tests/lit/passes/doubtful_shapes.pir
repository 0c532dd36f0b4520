// RUN: pir-opt %s --split-input-file -O --verify-diagnostics \
// RUN:   | FileCheck %s
// Cases where a recorded type, or plain arithmetic, says more than Paddle keeps to.

// A named dynamic axis stays in `squeeze` if it is not 1, so the reshape is needed.
// CHECK-LABEL: "case0"
// CHECK: "pd_op.squeeze"
// CHECK: "pd_op.reshape"
(%x) = "pd_op.data" () {name:"case0"} : () -> tensor<-1x-1xf32>
(%a) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%q) = "pd_op.squeeze" (%x, %a) {} : (tensor<-1x-1xf32>, tensor<1xi64>) -> tensor<-1xf32>
(%m) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[-1]} : () -> tensor<1xi64>
(%y) = "pd_op.reshape" (%q, %m) {} : (tensor<-1xf32>, tensor<1xi64>) -> tensor<-1xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<-1xf32>) -> tensor<-1xf32>

// -----

// Paddle records 1 for a batch that is broadcast with an unknown one.
// CHECK-LABEL: "case1"
// CHECK: "pd_op.solve"
// CHECK: "pd_op.slice"
(%x) = "pd_op.data" () {name:"case1"} : () -> tensor<1x2x2xf32>
(%b) = "pd_op.data" () {name:"b"} : () -> tensor<-1x2x1xf32>
(%q) = "pd_op.solve" (%x, %b) {} : (tensor<1x2x2xf32>, tensor<-1x2x1xf32>) -> tensor<1x2x1xf32>
(%s) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
(%e) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%y) = "pd_op.slice" (%q, %s, %e) {axes:[0],decrease_axis:[],infer_flags:[1]} : (tensor<1x2x1xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x2x1xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x2x1xf32>) -> tensor<1x2x1xf32>

// -----

// With no index, `gather` empties the first dimension.
// CHECK-LABEL: "case2"
// CHECK: "pd_op.gather"
// CHECK: "pd_op.shape64"
(%x) = "pd_op.data" () {name:"case2"} : () -> tensor<2x6xf32>
(%i) = "pd_op.data" () {name:"i"} : () -> tensor<-1xi64>
(%a) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xi32>
(%g) = "pd_op.gather" (%x, %i, %a) {} : (tensor<2x6xf32>, tensor<-1xi64>, tensor<1xi32>) -> tensor<2x-1xf32>
(%s) = "pd_op.shape64" (%g) {} : (tensor<2x-1xf32>) -> tensor<2xi64>
(%n0) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
(%n1) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%n) = "pd_op.slice" (%s, %n0, %n1) {axes:[0],decrease_axis:[0],infer_flags:[1]} : (tensor<2xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<i64>
(%out0) = "pd_op.fetch" (%n) {col:0,name:"out0"} : (tensor<i64>) -> tensor<i64>

// -----

// SAME with ceil_mode takes 3 steps of 4 over 8.
// CHECK-LABEL: "case3"
// CHECK: value:[1,1,3,3]
(%x) = "pd_op.data" () {name:"case3"} : () -> tensor<1x1x8x8xf32>
(%k) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2,2]} : () -> tensor<2xi64>
(%p) = "pd_op.pool2d" (%x, %k) {adaptive:false,ceil_mode:true,data_format:"NCHW",global_pooling:false,padding_algorithm:"SAME",paddings:[0,0],strides:[4,4]} : (tensor<1x1x8x8xf32>, tensor<2xi64>) -> tensor<1x1x-1x-1xf32>
(%y) = "pd_op.shape64" (%p) {} : (tensor<1x1x-1x-1xf32>) -> tensor<4xi64>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<4xi64>) -> tensor<4xi64>

// -----

// Where a rule and the recorded type disagree, neither is trusted.
// CHECK-LABEL: "case4"
// CHECK: "pd_op.shape64"
(%x) = "pd_op.data" () {name:"case4"} : () -> tensor<2x3xf32>
(%p) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x4xf32>
(%y) = "pd_op.shape64" (%p) {} : (tensor<2x4xf32>) -> tensor<2xi64>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2xi64>) -> tensor<2xi64>

// -----

// A multiple of a size may wrap in 32 bits.
// CHECK-LABEL: "case5"
// CHECK: "pd_op.remainder"
(%x) = "pd_op.data" () {name:"case5"} : () -> tensor<-1x2xf32>
(%s) = "pd_op.shape64" (%x) {} : (tensor<-1x2xf32>) -> tensor<2xi64>
(%n0) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
(%n1) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%n) = "pd_op.slice" (%s, %n0, %n1) {axes:[0],decrease_axis:[0],infer_flags:[1]} : (tensor<2xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<i64>
(%w) = "pd_op.cast" (%n) {dtype:int32} : (tensor<i64>) -> tensor<i32>
(%k) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[],value:1000000} : () -> tensor<i32>
(%m) = "pd_op.multiply" (%w, %k) {} : (tensor<i32>, tensor<i32>) -> tensor<i32>
(%d) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[],value:1000} : () -> tensor<i32>
(%y) = "pd_op.remainder" (%m, %d) {} : (tensor<i32>, tensor<i32>) -> tensor<i32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<i32>) -> tensor<i32>

// -----

// A computed size of 0 copies the operand's dimension.
// CHECK-LABEL: "case6"
// CHECK: "pd_op.shape64" (%1)
// CHECK: "pd_op.reshape"
// CHECK: "pd_op.shape64"
(%x) = "pd_op.data" () {name:"case6"} : () -> tensor<-1x6xf32>
(%z) = "pd_op.data" () {name:"z"} : () -> tensor<-1xf32>
(%s) = "pd_op.shape64" (%z) {} : (tensor<-1xf32>) -> tensor<1xi64>
(%n0) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
(%n1) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%n) = "pd_op.slice" (%s, %n0, %n1) {axes:[0],decrease_axis:[0],infer_flags:[1]} : (tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<i64>
(%o) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[],value:-1} : () -> tensor<i64>
(%v) = "builtin.combine" (%n, %o) {} : (tensor<i64>, tensor<i64>) -> vec[tensor<i64>,tensor<i64>]
(%t) = "pd_op.stack" (%v) {axis:0} : (vec[tensor<i64>,tensor<i64>]) -> tensor<2xi64>
(%r) = "pd_op.reshape" (%x, %t) {} : (tensor<-1x6xf32>, tensor<2xi64>) -> tensor<-1x-1xf32>
(%u) = "pd_op.shape64" (%r) {} : (tensor<-1x-1xf32>) -> tensor<2xi64>
(%m0) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
(%m1) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%m) = "pd_op.slice" (%u, %m0, %m1) {axes:[0],decrease_axis:[0],infer_flags:[1]} : (tensor<2xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<i64>
(%y) = "pd_op.add" (%m, %n) {} : (tensor<i64>, tensor<i64>) -> tensor<i64>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<i64>) -> tensor<i64>

// -----

// Two reshapes without a computed shape do not become [0, -1], which fails an empty operand.
// CHECK-LABEL: "case7"
// CHECK: "pd_op.unsqueeze"
// CHECK-NEXT: "pd_op.flatten"
(%x) = "pd_op.data" () {name:"case7"} : () -> tensor<-1x-1x4xf32>
(%a) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%u) = "pd_op.unsqueeze" (%x, %a) {} : (tensor<-1x-1x4xf32>, tensor<1xi64>) -> tensor<-1x1x-1x4xf32>
(%y) = "pd_op.flatten" (%u) {start_axis:1,stop_axis:3} : (tensor<-1x1x-1x4xf32>) -> tensor<-1x-1xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<-1x-1xf32>) -> tensor<-1x-1xf32>

// -----

// Nor does a computed shape whose second size may be 0 for inputs that are not empty.
// CHECK-LABEL: "case8"
// CHECK: "pd_op.stack"
(%x) = "pd_op.data" () {name:"case8"} : () -> tensor<-1x6xf32>
(%m) = "pd_op.data" () {name:"m"} : () -> tensor<6xb>
(%f) = "pd_op.nonzero" (%m) {} : (tensor<6xb>) -> tensor<-1x1xi64>
(%i) = "pd_op.flatten" (%f) {start_axis:0,stop_axis:1} : (tensor<-1x1xi64>) -> tensor<-1xi64>
(%g) = "pd_op.index_select" (%x, %i) {axis:1} : (tensor<-1x6xf32>, tensor<-1xi64>) -> tensor<-1x-1xf32>
(%s) = "pd_op.shape64" (%g) {} : (tensor<-1x-1xf32>) -> tensor<2xi64>
(%n0) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
(%n1) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%n) = "pd_op.slice" (%s, %n0, %n1) {axes:[0],decrease_axis:[0],infer_flags:[1]} : (tensor<2xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<i64>
(%t) = "pd_op.shape64" (%g) {} : (tensor<-1x-1xf32>) -> tensor<2xi64>
(%k0) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%k1) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2]} : () -> tensor<1xi64>
(%k) = "pd_op.slice" (%t, %k0, %k1) {axes:[0],decrease_axis:[0],infer_flags:[1]} : (tensor<2xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<i64>
(%o) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[],value:1} : () -> tensor<i64>
(%v) = "builtin.combine" (%n, %k, %o) {} : (tensor<i64>, tensor<i64>, tensor<i64>) -> vec[tensor<i64>,tensor<i64>,tensor<i64>]
(%w) = "pd_op.stack" (%v) {axis:0} : (vec[tensor<i64>,tensor<i64>,tensor<i64>]) -> tensor<3xi64>
(%y) = "pd_op.reshape" (%g, %w) {} : (tensor<-1x-1xf32>, tensor<3xi64>) -> tensor<-1x-1x1xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<-1x-1x1xf32>) -> tensor<-1x-1x1xf32>

// -----

// Past its threshold, softplus passes on the sign of a zero.
// CHECK-LABEL: "case9"
// CHECK: "pd_op.add"
(%x) = "pd_op.data" () {name:"case9"} : () -> tensor<2x3xf32>
(%z) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32>
(%a) = "pd_op.add" (%x, %z) {} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%s) = "pd_op.softplus" (%a) {beta:1,threshold:-1} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.reciprocal" (%s) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// A loop grows the sequence, and Paddle has recorded the first round's length on its body.
// CHECK-LABEL: "growing"
// CHECK: "pd_op.slice"
(%x) = "pd_op.data" () {name:"growing"} : () -> tensor<2x1xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%first) = "pd_op.tanh" (%x) {} : (tensor<2x1xf32>) -> tensor<2x1xf32>
(%all) = "pd_op.while" (cond=%go, inputs=%first) {
^%so_far
    (%h) = "pd_op.exp" (%so_far) {} : (tensor<2x1xf32>) -> tensor<2x1xf32>
    (%from) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[-1]} : () -> tensor<1xi64>
    (%to) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2147483647]} : () -> tensor<1xi64>
    (%newest) = "pd_op.slice" (%h, %from, %to) {axes:[1],decrease_axis:[],infer_flags:[1]} : (tensor<2x1xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x1xf32>
    (%list) = "builtin.combine" (%so_far, %newest) {} : (tensor<2x1xf32>, tensor<2x1xf32>) -> vec[tensor<2x1xf32>,tensor<2x1xf32>]
    (%axis) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xi32>
    (%longer) = "pd_op.concat" (%list, %axis) {} : (vec[tensor<2x1xf32>,tensor<2x1xf32>], tensor<1xi32>) -> tensor<2x2xf32>
    () = "cf.yield" (%go, %longer) {} : (tensor<1xb>, tensor<2x2xf32>) ->
}
(%out0) = "pd_op.fetch" (%all) {col:0,name:"out0"} : (tensor<2x1xf32>) -> tensor<2x1xf32>

// -----

// Paddle records a batch of 1 for this product.
// CHECK-LABEL: "broadcast"
// CHECK: "pd_op.slice"
(%x) = "pd_op.data" () {name:"broadcast"} : () -> tensor<1x2x2xf32>
(%b) = "pd_op.data" () {name:"b"} : () -> tensor<-1x2x2xf32>
(%m) = "pd_op.matmul" (%x, %b) {transpose_x:false,transpose_y:false} : (tensor<1x2x2xf32>, tensor<-1x2x2xf32>) -> tensor<1x2x2xf32>
(%from) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
(%to) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%y) = "pd_op.slice" (%m, %from, %to) {axes:[0],decrease_axis:[],infer_flags:[1]} : (tensor<1x2x2xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<1x2x2xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x2x2xf32>) -> tensor<1x2x2xf32>

// -----

// A recorded rank cannot hide that the constant broadcasts.
// CHECK-LABEL: "rank"
// CHECK: "pd_op.multiply"
(%x) = "pd_op.data" () {name:"rank"} : () -> tensor<-1xf32>
(%none) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[]} : () -> tensor<0xi64>
(%s) = "pd_op.squeeze" (%x, %none) {} : (tensor<-1xf32>, tensor<0xi64>) -> tensor<-1xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
(%y) = "pd_op.multiply" (%s, %one) {} : (tensor<-1xf32>, tensor<1xf32>) -> tensor<-1xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<-1xf32>) -> tensor<-1xf32>

// -----

// After an op without a rule, the folds that need no size still fire.
// CHECK-LABEL: "no_size"
// CHECK: ([[Q:%[0-9]+]]) = "pd_op.solve"
// CHECK-NEXT: "pd_op.fetch" ([[Q]])
(%x) = "pd_op.data" () {name:"no_size"} : () -> tensor<2x2xf32>
(%q) = "pd_op.solve" (%x, %x) {} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
(%from) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
(%to) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2147483647]} : () -> tensor<1xi64>
(%whole) = "pd_op.slice" (%q, %from, %to) {axes:[0],decrease_axis:[],infer_flags:[1]} : (tensor<2x2xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x2xf32>
(%once) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1,1]} : () -> tensor<2xi64>
(%tiled) = "pd_op.tile" (%whole, %once) {} : (tensor<2x2xf32>, tensor<2xi64>) -> tensor<2x2xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
(%y) = "pd_op.multiply" (%tiled, %one) {} : (tensor<2x2xf32>, tensor<1xf32>) -> tensor<2x2xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x2xf32>) -> tensor<2x2xf32>

// -----

// The sizes that a test op states are given, and those of any other unknown op are not.
// CHECK-LABEL: "stated"
// CHECK: value:[2,3]
// CHECK: "my.op"
// CHECK-NEXT: "pd_op.shape64"
(%x) = "pd_op.data" () {name:"stated"} : () -> tensor<2x3xf32>
(%t) = "test.make" () {} : () -> tensor<2x3xf32>
(%a) = "pd_op.shape64" (%t) {} : (tensor<2x3xf32>) -> tensor<2xi64>
(%m) = "my.op" () {} : () -> tensor<2x3xf32>
(%b) = "pd_op.shape64" (%m) {} : (tensor<2x3xf32>) -> tensor<2xi64>
() = "test.use" (%a, %b) {} : (tensor<2xi64>, tensor<2xi64>) ->

// -----

// On an empty batch Paddle reads both zeros as they stand, so the second size is not always 4.
// CHECK-LABEL: "zeros"
// CHECK: "pd_op.reshape"
// CHECK: "pd_op.shape64"
(%x) = "pd_op.data" () {name:"zeros"} : () -> tensor<-1x4x6xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0,0,6]} : () -> tensor<3xi64>
(%r) = "pd_op.reshape" (%x, %shape) {} : (tensor<-1x4x6xf32>, tensor<3xi64>) -> tensor<-1x4x6xf32>
(%s) = "pd_op.shape64" (%r) {} : (tensor<-1x4x6xf32>) -> tensor<3xi64>
(%from) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%to) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2]} : () -> tensor<1xi64>
(%n) = "pd_op.slice" (%s, %from, %to) {axes:[0],decrease_axis:[],infer_flags:[1]} : (tensor<3xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
(%out0) = "pd_op.fetch" (%n) {col:0,name:"out0"} : (tensor<1xi64>) -> tensor<1xi64>

// -----

// A 0 copies the only dynamic size even when that is 0.
// CHECK-LABEL: "copied"
// CHECK-NEXT: "pd_op.fetch" (%0)
(%x) = "pd_op.data" () {name:"copied"} : () -> tensor<-1x24xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0,-1]} : () -> tensor<2xi64>
(%r) = "pd_op.reshape" (%x, %shape) {} : (tensor<-1x24xf32>, tensor<2xi64>) -> tensor<-1x24xf32>
(%out0) = "pd_op.fetch" (%r) {col:0,name:"out0"} : (tensor<-1x24xf32>) -> tensor<-1x24xf32>

// -----

// On an empty batch, topk gives no k.
// CHECK-LABEL: "top"
// CHECK: "pd_op.shape64"
(%x) = "pd_op.data" () {name:"top"} : () -> tensor<-1x5xf32>
(%k) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:3} : () -> tensor<1xi32>
(%best, %where) = "pd_op.topk" (%x, %k) {axis:1,largest:true,sorted:true} : (tensor<-1x5xf32>, tensor<1xi32>) -> tensor<-1x3xf32>, tensor<-1x3xi64>
(%s) = "pd_op.shape64" (%best) {} : (tensor<-1x3xf32>) -> tensor<2xi64>
(%from) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%to) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2]} : () -> tensor<1xi64>
(%n) = "pd_op.slice" (%s, %from, %to) {axes:[0],decrease_axis:[],infer_flags:[1]} : (tensor<2xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
(%out0) = "pd_op.fetch" (%n) {col:0,name:"out0"} : (tensor<1xi64>) -> tensor<1xi64>
