// RUN: pir-opt %s --split-input-file \
// RUN:   --pass=identity_op_clean_pass,cse,dce,simplify_structure_pass,remove_redundant_transpose_pass \
// RUN:   --remarks --verify-diagnostics | FileCheck %s
// A gradient goes where it went.

// Fires: the flags are equal, or are those of constants.
// CHECK-LABEL: "equal"
// CHECK: "test.use" (%1, %1, %2, %2)
(%x) = "pd_op.data" () {name:"equal",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%a) = "pd_op.exp" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{equal-ops fired}}
(%b) = "pd_op.exp" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%c) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:1,stop_gradient:[false]} : () -> tensor<2x3xf32>
// expected-remark@+1 {{equal-ops fired}}
(%d) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:1,stop_gradient:[true]} : () -> tensor<2x3xf32>
() = "test.use" (%a, %b, %c, %d) {} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) ->

// -----

// Must not fire: the twin stops the gradient, by its flag or for want of one.
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%a) = "pd_op.exp" (%x) {stop_gradient:[true]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{has stop_gradient}}
(%b) = "pd_op.exp" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%c) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{has stop_gradient}}
(%d) = "pd_op.sin" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
() = "test.use" (%a, %b, %c, %d) {} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) ->

// -----

// Must not fire: the op in the middle stops it.
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%wide) = "pd_op.cast" (%x) {dtype:float64,stop_gradient:[true]} : (tensor<2x3xf32>) -> tensor<2x3xf64>
// expected-remark@+1 {{has stop_gradient}}
(%back) = "pd_op.cast" (%wide) {dtype:float32,stop_gradient:[false]} : (tensor<2x3xf64>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%back) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: Paddle loses the gradient of a value that a branch both reads and yields.
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%r, %s) = "pd_op.if" (%go) {stop_gradient:[false,false]} -> tensor<2x3xf32>, tensor<2x3xf32> {
    (%e) = "pd_op.exp" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    // expected-remark@+1 {{lose the gradient of one}}
    (%c) = "pd_op.assign" (%e) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%f) = "pd_op.sin" (%e) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%c, %f) {} : (tensor<2x3xf32>, tensor<2x3xf32>) ->
} else {
    (%e) = "pd_op.cos" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%f) = "pd_op.tanh" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%e, %f) {} : (tensor<2x3xf32>, tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%r, %s) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: only the division at the top level makes Paddle keep x for the branch's backward pass.
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[],value:1} : () -> tensor<f32>
// expected-remark@+1 {{may lack an outer value}}
(%d) = "pd_op.divide" (%x, %one) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    (%s) = "pd_op.sin" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
} else {
    (%s) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%r, %d) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the backward pass of add needs only the sizes of k, so that of cos would lack it.
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%k) = "pd_op.sin" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    // expected-remark@+1 {{may lack an outer value}}
    (%c) = "pd_op.assign" (%k) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%e) = "pd_op.cos" (%c) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%e) {} : (tensor<2x3xf32>) ->
} else {
    (%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<2x3xf32>
    () = "cf.yield" (%zero) {} : (tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%r, %k) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the same, with the copy at the top level.
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%k) = "pd_op.sin" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    (%e) = "pd_op.cos" (%k) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%e) {} : (tensor<2x3xf32>) ->
} else {
    (%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<2x3xf32>
    () = "cf.yield" (%zero) {} : (tensor<2x3xf32>) ->
}
// expected-remark@+1 {{may lack an outer value}}
(%c) = "pd_op.assign" (%k) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%r, %c) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Fires: only the branch reads k.
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%k) = "pd_op.sin" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    // expected-remark@+1 {{copy fired}}
    (%c) = "pd_op.assign" (%k) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%e) = "pd_op.cos" (%c) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%e) {} : (tensor<2x3xf32>) ->
} else {
    (%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<2x3xf32>
    () = "cf.yield" (%zero) {} : (tensor<2x3xf32>) ->
}
(%y) = "pd_op.tanh" (%r) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the second branch would bring its add to the top level.
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%k) = "pd_op.sin" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    (%e) = "pd_op.cos" (%k) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%e) {} : (tensor<2x3xf32>) ->
} else {
    (%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<2x3xf32>
    () = "cf.yield" (%zero) {} : (tensor<2x3xf32>) ->
}
(%yes) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xb>
// expected-remark@+1 {{may lack an outer value}}
(%y) = "pd_op.if" (%yes) {stop_gradient:[false]} -> tensor<2x3xf32> {
    (%a) = "pd_op.add" (%r, %k) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%a) {} : (tensor<2x3xf32>) ->
} else {
    (%b) = "pd_op.tanh" (%r) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%b) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: one transpose for the two would read k in the branch.
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%k) = "pd_op.sin" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%t) = "pd_op.transpose" (%k) {perm:[1,0],stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<3x2xf32>
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    // expected-remark@+1 {{may lack an outer value}}
    (%u) = "pd_op.transpose" (%t) {perm:[1,0],stop_gradient:[false]} : (tensor<3x2xf32>) -> tensor<2x3xf32>
    (%e) = "pd_op.cos" (%u) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%e) {} : (tensor<2x3xf32>) ->
} else {
    (%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<2x3xf32>
    () = "cf.yield" (%zero) {} : (tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%r, %k) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the write would reach e, which the backward pass of sin reads.
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%s) = "pd_op.sin" (%e) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{the backward pass may still read it}}
(%c) = "pd_op.assign" (%e) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%w) = "pd_op.relu_" (%c) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%w, %s) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the gradient of log divides by the zero.
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[],value:0} : () -> tensor<f32>
// expected-remark@+1 {{turns -0.0 into 0.0}}
(%a) = "pd_op.add" (%x, %zero) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
(%y) = "pd_op.log" (%a) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the unused unbind protects t from exp, and then needs its vector unpacked.
// CHECK-LABEL: "protective"
// CHECK: "builtin.split"
(%x) = "pd_op.data" () {name:"protective",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    (%rows) = "pd_op.unbind" (%t) {axis:0,stop_gradient:[false]} : (tensor<2x3xf32>) -> vec[tensor<3xf32>,tensor<3xf32>]
    (%a, %b) = "builtin.split" (%rows) {stop_gradient:[false,false]} : (vec[tensor<3xf32>,tensor<3xf32>]) -> tensor<3xf32>, tensor<3xf32>
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%t) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
() = "test.use" (%r, %e) {} : (tensor<2x3xf32>, tensor<2x3xf32>) ->

// -----

// Must not fire: Paddle's backward pass needs the unused results of einsum unpacked.
// CHECK-LABEL: "einsum"
// CHECK-COUNT-2: "builtin.split"
(%x) = "pd_op.data" () {name:"einsum",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%list) = "builtin.combine" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%y, %cache, %shapes) = "pd_op.einsum" (%list) {equation:"ab->ab",stop_gradient:[false,false,false]} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>, vec[tensor<f32>], vec[tensor<2x3xf32>]
(%a) = "builtin.split" (%cache) {stop_gradient:[false]} : (vec[tensor<f32>]) -> tensor<f32>
(%b) = "builtin.split" (%shapes) {stop_gradient:[false]} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: in a branch that trains, so does it for an einsum that stops the gradient.
// CHECK-LABEL: "stopped"
// CHECK-COUNT-2: "builtin.split"
(%x) = "pd_op.data" () {name:"stopped",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%m) = "pd_op.data" () {name:"m",stop_gradient:[true]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    (%list) = "builtin.combine" (%m) {stop_gradient:[true]} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
    (%y, %cache, %shapes) = "pd_op.einsum" (%list) {equation:"ab->ab",stop_gradient:[true,true,true]} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>, vec[tensor<f32>], vec[tensor<2x3xf32>]
    (%a) = "builtin.split" (%cache) {stop_gradient:[true]} : (vec[tensor<f32>]) -> tensor<f32>
    (%b) = "builtin.split" (%shapes) {stop_gradient:[true]} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>
    (%p) = "pd_op.multiply" (%y, %x) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%p) {} : (tensor<2x3xf32>) ->
} else {
    (%c) = "pd_op.cos" (%m) {stop_gradient:[true]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%c) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%r) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the gradient of a value that a branch hands through depends on its readers.
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%a) = "pd_op.sin" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    (%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<2x3xf32>
    () = "cf.yield" (%zero) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%x) {} : (tensor<2x3xf32>) ->
}
(%p) = "pd_op.multiply" (%a, %r) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{lose the gradient of one}}
(%b) = "pd_op.sin" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%q) = "pd_op.add" (%p, %b) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.subtract" (%q, %x) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: through the unused exp Paddle differentiates the sin, and only that keeps x.
// CHECK-LABEL: "dead_reader"
// CHECK: "pd_op.sin"
// CHECK: "pd_op.exp"
(%x) = "pd_op.data" () {name:"dead_reader",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.sin" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    (%unused) = "pd_op.exp" (%t) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%c) = "pd_op.cos" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%c) {} : (tensor<2x3xf32>) ->
} else {
    (%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<2x3xf32>
    () = "cf.yield" (%zero) {} : (tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%r, %x) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: nor may that reader go with a branch that never runs.
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%no) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xb>
(%t) = "pd_op.sin" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    (%c) = "pd_op.cos" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%c) {} : (tensor<2x3xf32>) ->
} else {
    (%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<2x3xf32>
    () = "cf.yield" (%zero) {} : (tensor<2x3xf32>) ->
}
// expected-remark@+1 {{may lack an outer value}}
(%s) = "pd_op.if" (%no) {stop_gradient:[false]} -> tensor<2x3xf32> {
    (%e) = "pd_op.exp" (%t) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%e) {} : (tensor<2x3xf32>) ->
} else {
    (%h) = "pd_op.tanh" (%r) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%h) {} : (tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%s, %x) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the first split_with_num stays for its twin's sake, so its vector needs a user.
// CHECK-LABEL: "kept_producer"
// CHECK-COUNT-2: "builtin.split"
(%x) = "pd_op.data" () {name:"kept_producer",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.relu" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    (%axis) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xi32>
    (%first) = "pd_op.split_with_num" (%t, %axis) {num:2,stop_gradient:[false]} : (tensor<2x3xf32>, tensor<1xi32>) -> vec[tensor<1x3xf32>,tensor<1x3xf32>]
    (%a, %b) = "builtin.split" (%first) {stop_gradient:[false,false]} : (vec[tensor<1x3xf32>,tensor<1x3xf32>]) -> tensor<1x3xf32>, tensor<1x3xf32>
    (%second) = "pd_op.split_with_num" (%t, %axis) {num:2,stop_gradient:[false]} : (tensor<2x3xf32>, tensor<1xi32>) -> vec[tensor<1x3xf32>,tensor<1x3xf32>]
    // expected-remark@+1 {{an op that matters}}
    (%c, %d) = "builtin.split" (%second) {stop_gradient:[false,false]} : (vec[tensor<1x3xf32>,tensor<1x3xf32>]) -> tensor<1x3xf32>, tensor<1x3xf32>
    (%list) = "builtin.combine" (%d, %c) {stop_gradient:[false]} : (tensor<1x3xf32>, tensor<1x3xf32>) -> vec[tensor<1x3xf32>,tensor<1x3xf32>]
    (%joined) = "pd_op.concat" (%list, %axis) {stop_gradient:[false]} : (vec[tensor<1x3xf32>,tensor<1x3xf32>], tensor<1xi32>) -> tensor<2x3xf32>
    () = "cf.yield" (%joined) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%r) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
