// RUN: pir-opt %s --split-input-file --pass=identity_op_clean_pass,simplify_structure_pass,constant_folding_pass,dce \
// RUN:   --remarks --verify-diagnostics | FileCheck %s
// Each rewrite here is right in itself, and would lead Paddle Inference's own passes astray.

// Fires: two ops become equal, and may be merged.
// CHECK-LABEL: "harmless"
// CHECK-NEXT: "pd_op.exp" (%0)
// CHECK-NEXT: "pd_op.exp" (%0)
(%x) = "pd_op.data" () {name:"harmless"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{copy fired}}
(%c) = "pd_op.assign" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%a) = "pd_op.exp" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%a, %b) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%a) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%y) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: two ops further on would be equal, and both are fetched.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{merge two ops that must stay apart}}
(%c) = "pd_op.assign" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%a) = "pd_op.exp" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%s) = "pd_op.sin" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%t) = "pd_op.sin" (%b) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%s) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%t) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: two draws would look equal.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{merge two ops that must stay apart}}
(%c) = "pd_op.assign" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%a) = "pd_op.bernoulli" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.bernoulli" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%a, %b) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: two ops would look equal, with a write between them.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%a) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{merge two ops that must stay apart}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%w) = "pd_op.relu_" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.exp" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%a, %b) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: one vector would serve both users, and exp could overwrite t before the second.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{merge two ops that must stay apart}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%first) = "builtin.combine" (%c, %c) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
(%a) = "pd_op.add_n" (%first) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%second) = "builtin.combine" (%t, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
(%b) = "pd_op.stack" (%second) {axis:0} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x2x3xf32>
() = "test.use" (%a, %e, %b) {} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x2x3xf32>) ->

// -----

// Must not fire: two fetched ops are equal already, and only the dropout keeps them apart.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%p) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0.5} : () -> tensor<1xf32>
// expected-remark@+1 {{drop, merge or reorder an op that matters}}
(%d, %mask) = "pd_op.dropout" (%x, <<NULL VALUE>>, %p) {is_test:true,mode:"upscale_in_train",seed:0} : (tensor<2x3xf32>, <<NULL TYPE>>, tensor<1xf32>) -> tensor<2x3xf32>, tensor<2x3xu8>
(%a) = "pd_op.exp" (%d) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.exp" (%d) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%a) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%b) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a constant that is written would not be filled again for the next run.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32>
// expected-remark@+1 {{cannot fold}}
(%z) = "pd_op.full_like" (%x, %zero) {dtype:float32} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%a) = "pd_op.abs" (%z) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add_" (%a, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the write would be folded, and the op before it would see it.
(%c) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:2} : () -> tensor<2x3xf32>
() = "test.use" (%c) {} : (tensor<2x3xf32>) ->
// expected-remark@+1 {{cannot fold}}
(%d) = "pd_op.assign" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.tanh_" (%d) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: only the dropout keeps what is written from being a constant.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%p) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0.5} : () -> tensor<1xf32>
// expected-remark@+1 {{cannot fold}}
(%d, %mask) = "pd_op.dropout" (%w, <<NULL VALUE>>, %p) {is_test:true,mode:"upscale_in_train",seed:0} : (tensor<2x3xf32>, <<NULL TYPE>>, tensor<1xf32>) -> tensor<2x3xf32>, tensor<2x3xu8>
(%a) = "pd_op.abs" (%d) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add_" (%a, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: Paddle takes maximum to commute, though it gives the second of 0.0 and -0.0.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%z) = "pd_op.data" () {name:"z"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{merge two ops that must stay apart}}
(%c) = "pd_op.assign" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%a) = "pd_op.maximum" (%c, %z) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.maximum" (%z, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.divide" (%a, %b) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: Paddle merges b with a, whose buffer the einsum shares.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%a) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%list) = "builtin.combine" (%a) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%same, %cache, %shapes) = "pd_op.einsum" (%list) {equation:"ab->ab"} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>, vec[tensor<f32>], vec[tensor<2x3xf32>]
// expected-remark@+1 {{merge two ops that must stay apart}}
(%c) = "pd_op.assign" (%b) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%same) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%c) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%e) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a write of constants to a parameter would be made once.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%two) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:2} : () -> tensor<1xf32>
// expected-remark@+1 {{cannot fold}}
(%c) = "pd_op.full_like" (%x, %two) {dtype:float32} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add_" (%w, %c) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%y) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%e) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: merged into the unused sin, its twin reads x before exp can overwrite that.
// CHECK-LABEL: "early_twin"
// CHECK-COUNT-2: "pd_op.sin"
(%x) = "pd_op.data" () {name:"early_twin"} : () -> tensor<2x3xf32>
(%list) = "builtin.combine" (%x) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%same, %cache, %shapes) = "pd_op.einsum" (%list) {equation:"ab->ab"} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>, vec[tensor<f32>], vec[tensor<2x3xf32>]
(%unused) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%same) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%e) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%s) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: from the second round on, the write would reach a weight.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%last) = "pd_op.while" (cond=%go, inputs=%t) {
^%v
    (%yes) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xb>
    // expected-remark@+1 {{cannot fold}}
    () = "pd_op.if" (%yes) {} -> {
        (%w) = "pd_op.relu_" (%v) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
        () = "test.use" (%w) {} : (tensor<2x3xf32>) ->
    } else {
    }
    (%c) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:2} : () -> tensor<2x3xf32>
    () = "cf.yield" (%go, %c) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%last) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the branch yields a weight, which the write would change for the next run.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%c) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:2} : () -> tensor<2x3xf32>
    () = "cf.yield" (%c) {} : (tensor<2x3xf32>) ->
} else {
    (%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
}
// expected-remark@+1 {{cannot fold}}
(%d) = "pd_op.assign" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.tanh_" (%d) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a draw from constants would be made once.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%half) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0.5} : () -> tensor<1xf32>
// expected-remark@+1 {{cannot fold}}
(%p) = "pd_op.full_like" (%x, %half) {dtype:float32} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.bernoulli" (%p) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Fires: an `if` on a known size goes at once. Paddle crashes on one with a constant condition.
// CHECK-LABEL: "known_size"
// CHECK-NEXT: "pd_op.exp"
// CHECK-NEXT: "pd_op.fetch"
(%x) = "pd_op.data" () {name:"known_size"} : () -> tensor<2x3xf32>
(%n) = "pd_op.numel" (%x) {} : (tensor<2x3xf32>) -> tensor<i64>
(%one) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[],value:1} : () -> tensor<i64>
(%many) = "pd_op.greater_than" (%n, %one) {} : (tensor<i64>, tensor<i64>) -> tensor<b>
// expected-remark@+1 {{constant-if fired}}
(%r) = "pd_op.if" (%many) {} -> tensor<2x3xf32> {
    (%e) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%e) {} : (tensor<2x3xf32>) ->
} else {
    (%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%r) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: this `if` has to stay, so its condition must not become a constant.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{cannot fold}}
(%n) = "pd_op.numel" (%x) {} : (tensor<2x3xf32>) -> tensor<i64>
(%one) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[],value:1} : () -> tensor<i64>
// expected-remark@+1 {{cannot fold}}
(%many) = "pd_op.greater_than" (%n, %one) {} : (tensor<i64>, tensor<i64>) -> tensor<b>
// expected-remark@+1 {{it has an effect}}
(%r) = "pd_op.if" (%many) {} -> tensor<2x3xf32> {
    (%z) = "pd_op.data" () {name:"z"} : () -> tensor<2x3xf32>
    (%e) = "pd_op.exp" (%z) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%e) {} : (tensor<2x3xf32>) ->
} else {
    (%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%r) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the draw would be unused, and without it the next one would differ.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%b) = "pd_op.bernoulli" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{drop, merge or reorder an op that matters}}
(%n) = "pd_op.numel" (%b) {} : (tensor<2x3xf32>) -> tensor<i64>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.bernoulli" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%n) {col:0,name:"out0"} : (tensor<i64>) -> tensor<i64>
(%out1) = "pd_op.fetch" (%y) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: Paddle keeps the unused write, and with it the draw.
// CHECK-LABEL: "kept_by_write"
// CHECK: "pd_op.relu_"
(%x) = "pd_op.data" () {name:"kept_by_write"} : () -> tensor<2x3xf32>
(%b) = "pd_op.bernoulli" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%unused) = "pd_op.relu_" (%b) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.bernoulli" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: Paddle's folder reads every result in its recorded dtype, even if it is unset.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{cannot fold}}
(%n) = "pd_op.numel" (%x) {} : (tensor<2x3xf32>) -> tensor<i64>
(%y) = "pd_op.log" (%n) {} : (tensor<i64>) -> tensor<i64>
// expected-remark@+1 {{cannot fold}}
(%s) = "pd_op.shape64" (%x) {} : (tensor<2x3xf32>) -> tensor<2xi64>
(%best, %where) = "pd_op.argsort" (%s) {axis:0,descending:false,stable:false} : (tensor<2xi64>) -> tensor<2xi64>, tensor<2xi64>
() = "test.use" (%y, %best) {} : (tensor<i64>, tensor<2xi64>) ->

// -----

// Must not fire: Paddle would fold the reshape, which then would not see the next run's w.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<3x2xf32>
(%step) = "pd_op.data" () {name:"step"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{cannot fold}}
(%shape) = "pd_op.shape64" (%x) {} : (tensor<3x2xf32>) -> tensor<2xi64>
// expected-remark@+1 {{writes the parameter}}
(%r) = "pd_op.reshape" (%w, %shape) {} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<3x2xf32>
(%y) = "pd_op.add" (%r, %x) {} : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
(%next) = "pd_op.add_" (%w, %step) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<3x2xf32>) -> tensor<3x2xf32>
