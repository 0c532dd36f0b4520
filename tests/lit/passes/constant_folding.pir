// RUN: pir-opt %s --split-input-file --pass=constant_folding_pass --remarks --verify-diagnostics \
// RUN:   | FileCheck %s

// Fires: a known size of a dynamic shape, and arithmetic on it.
// CHECK-LABEL: "case0"
// CHECK-NEXT: "pd_op.full_int_array"
// CHECK-SAME: value:[6,1]
// CHECK-NEXT: "test.use"
(%x) = "pd_op.data" () {name:"case0"} : () -> tensor<-1x6xf32>
(%shape) = "pd_op.shape64" (%x) {} : (tensor<-1x6xf32>) -> tensor<2xi64>
(%one) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%two) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2]} : () -> tensor<1xi64>
// expected-remark@+1 {{known-result fired}}
(%n) = "pd_op.slice" (%shape, %one, %two) {axes:[0],decrease_axis:[0],infer_flags:[1]} : (tensor<2xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<i64>
(%four) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[],value:4} : () -> tensor<i64>
// expected-remark@+1 {{known-result fired}}
(%q) = "pd_op.floor_divide" (%n, %four) {} : (tensor<i64>, tensor<i64>) -> tensor<i64>
(%list) = "builtin.combine" (%n, %q) {} : (tensor<i64>, tensor<i64>) -> vec[tensor<i64>,tensor<i64>]
// expected-remark@+1 {{known-result fired}}
(%sizes) = "pd_op.stack" (%list) {axis:0} : (vec[tensor<i64>,tensor<i64>]) -> tensor<2xi64>
() = "test.use" (%sizes) {} : (tensor<2xi64>) ->

// -----

// Must not fire: the size is not known.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x6xf32>
(%shape) = "pd_op.shape64" (%x) {} : (tensor<-1x6xf32>) -> tensor<2xi64>
(%zero) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
(%one) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%n) = "pd_op.slice" (%shape, %zero, %one) {axes:[0],decrease_axis:[0],infer_flags:[1]} : (tensor<2xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<i64>

// -----

// Fires: a static shape as int32.
// CHECK-LABEL: "case2"
// CHECK-NEXT: "pd_op.assign_value"
// CHECK-SAME: values:[2,3]
(%x) = "pd_op.data" () {name:"case2"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{known-result fired}}
(%shape) = "pd_op.shape" (%x) {} : (tensor<2x3xf32>) -> tensor<2xi32>
() = "test.use" (%shape) {} : (tensor<2xi32>) ->

// -----

// Fires: floats round as float32 does.
// CHECK-LABEL: "case3"
// CHECK-NEXT: "pd_op.full"
// CHECK-SAME: value:0.30000001192092896}
(%x) = "pd_op.data" () {name:"case3"} : () -> tensor<2x3xf32>
(%a) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0.1} : () -> tensor<1xf32>
(%b) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:3} : () -> tensor<1xf32>
// expected-remark@+1 {{known-result fired}}
(%y) = "pd_op.multiply" (%a, %b) {} : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
() = "test.use" (%y) {} : (tensor<1xf32>) ->

// -----

// Fires: on integers, scale cuts its factor and its bias first.
// CHECK-LABEL: "case4"
// CHECK-NEXT: "pd_op.full"
// CHECK-SAME: value:14}
(%x) = "pd_op.data" () {name:"case4"} : () -> tensor<2x3xf32>
(%n) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:7} : () -> tensor<1xi32>
(%factor) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:2.5} : () -> tensor<1xf32>
// expected-remark@+1 {{known-result fired}}
(%y) = "pd_op.scale" (%n, %factor) {bias:0.9,bias_after_scale:true} : (tensor<1xi32>, tensor<1xf32>) -> tensor<1xi32>
() = "test.use" (%y) {} : (tensor<1xi32>) ->

// -----

// Fires: a comparison of sizes.
// CHECK-LABEL: "case5"
// CHECK-NEXT: "pd_op.full"
// CHECK-SAME: dtype:bool
// CHECK-SAME: value:1}
(%x) = "pd_op.data" () {name:"case5"} : () -> tensor<2x3xf32>
(%a) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[],value:2} : () -> tensor<i64>
(%b) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[],value:3} : () -> tensor<i64>
// expected-remark@+1 {{known-result fired}}
(%y) = "pd_op.less_than" (%a, %b) {} : (tensor<i64>, tensor<i64>) -> tensor<b>
() = "test.use" (%y) {} : (tensor<b>) ->

// -----

// Must not fire: -0.0, NaN, a subnormal, an overflow, and a float that is rounded twice or once.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32>
(%minus) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:-1} : () -> tensor<1xf32>
(%tiny) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1e-30} : () -> tensor<1xf32>
(%small) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1e-10} : () -> tensor<1xf32>
(%big) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:2147483647} : () -> tensor<1xi32>
(%a) = "pd_op.multiply" (%zero, %minus) {} : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
(%b) = "pd_op.divide" (%zero, %zero) {} : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
(%c) = "pd_op.multiply" (%tiny, %small) {} : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
(%d) = "pd_op.add" (%big, %big) {} : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
(%third) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0.3} : () -> tensor<1xf32>
(%e) = "pd_op.scale" (%third, %third) {bias:0.1,bias_after_scale:true} : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>

// -----

// Must not fire: a negative floor_divide, which Paddle has changed between versions.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%a) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[],value:-7} : () -> tensor<i64>
(%b) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[],value:2} : () -> tensor<i64>
(%y) = "pd_op.floor_divide" (%a, %b) {} : (tensor<i64>, tensor<i64>) -> tensor<i64>

// -----

// Must not fire: the operand is written, or is carried by a loop.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%a) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
(%r) = "pd_op.increment_" (%a) {value:1} : (tensor<1xf32>) -> tensor<1xf32>
(%s) = "pd_op.add" (%a, %a) {} : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
(%start) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
(%last) = "pd_op.while" (cond=%go, inputs=%start) {
^%v
    (%t) = "pd_op.add" (%v, %v) {} : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    () = "cf.yield" (%go, %t) {} : (tensor<1xb>, tensor<1xf32>) ->
}

// -----

// Must not fire: the loop makes the tensor longer each round, whatever its type says.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%start) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%last) = "pd_op.while" (cond=%go, inputs=%start) {
^%v
    (%shape) = "pd_op.shape64" (%v) {} : (tensor<2x3xf32>) -> tensor<2xi64>
    () = "test.use" (%shape) {} : (tensor<2xi64>) ->
    (%twice) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2,1]} : () -> tensor<2xi64>
    (%longer) = "pd_op.tile" (%v, %twice) {} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<4x3xf32>
    () = "cf.yield" (%go, %longer) {} : (tensor<1xb>, tensor<4x3xf32>) ->
}

// -----

// Must not fire: past the size limit.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%a) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[100,100],value:1} : () -> tensor<100x100xf32>
// expected-remark@+1 {{max_elements}}
(%y) = "pd_op.add" (%a, %a) {} : (tensor<100x100xf32>, tensor<100x100xf32>) -> tensor<100x100xf32>

// -----

// Must not fire: the weight is not at hand.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<3xf32>
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1,3]} : () -> tensor<2xi64>
// expected-remark@+1 {{not at hand}}
(%y) = "pd_op.reshape" (%w, %shape) {} : (tensor<3xf32>, tensor<2xi64>) -> tensor<1x3xf32>
