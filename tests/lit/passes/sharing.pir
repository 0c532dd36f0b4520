// RUN: pir-opt %s --split-input-file --pass=identity_op_clean_pass,cse,dce,simplify_structure_pass \
// RUN:   --remarks --verify-diagnostics | FileCheck %s
// No rewrite gives a buffer a second name, or changes who reads one that has.

// Fires: the branch still yields a value of its own.
// CHECK-LABEL: "own"
// CHECK: ([[E:%[0-9]+]]) = "pd_op.exp"
// CHECK-NEXT: "cf.yield" ([[E]])
(%x) = "pd_op.data" () {name:"own"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%e) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    // expected-remark@+1 {{copy fired}}
    (%c) = "pd_op.assign" (%e) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%c) {} : (tensor<2x3xf32>) ->
} else {
    (%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%r) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a copy of an outer value, and the twin of one.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    // expected-remark@+1 {{would yield a value from outside}}
    (%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%c) {} : (tensor<2x3xf32>) ->
} else {
    // expected-remark@+1 {{would yield a value from outside}}
    (%u) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%u) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%r) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a loop keeps a clone beside the value.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%a) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%best, %last) = "pd_op.while" (cond=%go, inputs=%a, %b) {
^%old, %current
    (%next) = "pd_op.exp" (%current) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%again) = "pd_op.data" () {name:"again"} : () -> tensor<1xb>
    // expected-remark@+1 {{would yield one value twice}}
    (%clone) = "pd_op.assign" (%next) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%again, %clone, %next) {} : (tensor<1xb>, tensor<2x3xf32>, tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%best) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: an einsum that changes nothing hands back its operand.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{shares its buffer}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%list) = "builtin.combine" (%c) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%same, %cache, %shapes) = "pd_op.einsum" (%list) {equation:"ab->ab"} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>, vec[tensor<f32>], vec[tensor<2x3xf32>]
(%e) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%e, %same) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the branch has given t a second name already.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
// expected-remark@+1 {{shares its buffer}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%c, %r) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the reshape may work in place, so only the tile keeps exp from overwriting t.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[3,2]} : () -> tensor<2xi64>
(%s) = "pd_op.reshape" (%r, %shape) {} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<3x2xf32>
(%once) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1,1]} : () -> tensor<2xi64>
// expected-remark@+1 {{shares its buffer}}
(%c) = "pd_op.tile" (%s, %once) {} : (tensor<3x2xf32>, tensor<2xi64>) -> tensor<3x2xf32>
(%e) = "pd_op.exp" (%c) {} : (tensor<3x2xf32>) -> tensor<3x2xf32>
() = "test.use" (%e, %t) {} : (tensor<3x2xf32>, tensor<2x3xf32>) ->

// -----

// Must not fire: Paddle Inference merges the two sin ops, and the reshape then works in place.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%outer) = "pd_op.sin" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%q) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    // expected-remark@+1 {{equal-ops declined}}
    (%inner) = "pd_op.sin" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%a) = "pd_op.cos" (%inner) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%a) {} : (tensor<2x3xf32>) ->
} else {
    (%b) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%b) {} : (tensor<2x3xf32>) ->
}
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[3,2]} : () -> tensor<2xi64>
(%s) = "pd_op.reshape" (%r, %shape) {} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<3x2xf32>
(%once) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1,1]} : () -> tensor<2xi64>
// expected-remark@+1 {{shares its buffer}}
(%c) = "pd_op.tile" (%s, %once) {} : (tensor<3x2xf32>, tensor<2xi64>) -> tensor<3x2xf32>
(%e) = "pd_op.exp" (%c) {} : (tensor<3x2xf32>) -> tensor<3x2xf32>
() = "test.use" (%e, %t, %outer, %q) {} : (tensor<3x2xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) ->

// -----

// Must not fire: merged with the first maximum, the second would no longer keep exp off t.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%w) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%outer) = "pd_op.maximum" (%r, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{Paddle Inference would then merge}}
(%copy) = "pd_op.assign" (%w) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%q) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%inner) = "pd_op.maximum" (%r, %copy) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    (%a) = "pd_op.cos" (%inner) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%a) {} : (tensor<2x3xf32>) ->
} else {
    (%b) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%b) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
() = "test.use" (%e, %t, %outer, %q) {} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) ->

// -----

// Must not fire: the same for a last reader outside a region.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%w) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%outer) = "pd_op.maximum" (%r, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{Paddle Inference would then merge}}
(%copy) = "pd_op.assign" (%w) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%inner) = "pd_op.maximum" (%r, %copy) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
() = "test.use" (%e, %t, %outer, %inner) {} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) ->

// -----

// Must not fire: only the unused sum keeps Paddle Inference from folding the one that is written.
// CHECK-LABEL: "unfolded"
// CHECK-COUNT-2: "pd_op.add_n"
(%x) = "pd_op.data" () {name:"unfolded"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%list1) = "builtin.combine" (%w, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
(%sum1) = "pd_op.add_n" (%list1) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>
(%list2) = "builtin.combine" (%w, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
// expected-remark@+1 {{equal-ops declined}}
(%sum2) = "pd_op.add_n" (%list2) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>
(%y) = "pd_op.add_" (%sum2, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: to inplace_pass, shape64 is no reader.
// CHECK-LABEL: "sizes"
// CHECK: "pd_op.mean_all"
(%x) = "pd_op.data" () {name:"sizes"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%unused) = "pd_op.mean_all" (%r) {} : (tensor<2x3xf32>) -> tensor<f32>
(%n) = "pd_op.shape64" (%r) {} : (tensor<2x3xf32>) -> tensor<2xi64>
() = "test.use" (%e, %t, %n) {} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xi64>) ->
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: Paddle merges the vectors, and only the unused exp keeps the loop from freeing t.
// CHECK-LABEL: "twins"
// CHECK: "pd_op.exp"
(%x) = "pd_op.data" () {name:"twins"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%list_p) = "builtin.combine" (%t) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%p) = "pd_op.stack" (%list_p) {axis:0} : (vec[tensor<2x3xf32>]) -> tensor<1x2x3xf32>
(%h) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.while" (cond=%go, inputs=%h) {
^%a {}
    (%unused) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%list_c) = "builtin.combine" (%t) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
    (%c) = "pd_op.add_n" (%list_c) {} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>
    (%again) = "test.more" () {} : () -> tensor<1xb>
    () = "cf.yield" (%again, %c) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
() = "test.use" (%r, %p) {} : (tensor<2x3xf32>, tensor<1x2x3xf32>) ->

// -----

// Must not fire: only the unused exp, by another name of t, keeps the branch from freeing it.
// CHECK-LABEL: "other_name"
// CHECK: "pd_op.exp"
(%x) = "pd_op.data" () {name:"other_name"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%outer) = "builtin.combine" (%t) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%pair) = "builtin.combine" (%t, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
// expected-remark@+1 {{an op that matters}}
(%also_t, %also_x) = "builtin.split" (%pair) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>, tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%sum) = "pd_op.add_n" (%outer) {} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>
    (%unused) = "pd_op.exp" (%also_t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%sum) {} : (tensor<2x3xf32>) ->
} else {
    (%cos) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%cos) {} : (tensor<2x3xf32>) ->
}
(%y) = "pd_op.atan2" (%r, %also_t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: r would be the earlier name of w, and only the branch keeps inplace_pass off that.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%yes) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xb>
(%t) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{keeps Paddle's inplace_pass off a shared buffer}}
(%r) = "pd_op.if" (%yes) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%w) = "pd_op.tanh_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%a) = "pd_op.abs" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.exp" (%w) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
() = "test.use" (%a, %b) {} : (tensor<2x3xf32>, tensor<2x3xf32>) ->

// -----

// Must not fire: without the copy, Paddle would merge the vectors.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%list_p) = "builtin.combine" (%t) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%p) = "pd_op.stack" (%list_p) {axis:0} : (vec[tensor<2x3xf32>]) -> tensor<1x2x3xf32>
(%h) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.while" (cond=%go, inputs=%h) {
^%a {}
    // expected-remark@+1 {{would then merge}}
    (%copy) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%list_c) = "builtin.combine" (%copy) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
    (%c) = "pd_op.add_n" (%list_c) {} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>
    (%again) = "test.more" () {} : () -> tensor<1xb>
    () = "cf.yield" (%again, %c) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
() = "test.use" (%r, %p) {} : (tensor<2x3xf32>, tensor<1x2x3xf32>) ->

// -----

// Must not fire: without the unused cos, exp would be the last reader of r, and overwrite t.
// CHECK-LABEL: "last_reader"
// CHECK: "pd_op.cos"
(%x) = "pd_op.data" () {name:"last_reader"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%unused) = "pd_op.cos" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%e, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a read in a region protects t from every reader outside, even a later one.
// CHECK-LABEL: "inner_reader"
// CHECK: "pd_op.mean_all"
(%x) = "pd_op.data" () {name:"inner_reader"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%list) = "builtin.combine" (%t) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%same, %cache, %shapes) = "pd_op.einsum" (%list) {equation:"ab->ab"} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>, vec[tensor<f32>], vec[tensor<2x3xf32>]
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%unused) = "pd_op.mean_all" (%t) {} : (tensor<2x3xf32>) -> tensor<f32>
    (%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
} else {
    (%s) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
() = "test.use" (%r, %e, %same) {} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) ->

// -----

// Fires: only the `if` itself shares t.
// CHECK-LABEL: "sole_sharer"
// CHECK-NOT: "pd_op.if"
// CHECK: "pd_op.fetch"
(%x) = "pd_op.data" () {name:"sole_sharer"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%yes) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xb>
// expected-remark@+1 {{constant-if fired}}
(%r) = "pd_op.if" (%yes) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%e) {} : (tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%r, %e) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a region does not keep the elements of an outer vector from being freed.
// CHECK-LABEL: "outer_vector"
// CHECK: "pd_op.mean_all"
(%x) = "pd_op.data" () {name:"outer_vector"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%list) = "builtin.combine" (%t, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%unused) = "pd_op.mean_all" (%t) {} : (tensor<2x3xf32>) -> tensor<f32>
    (%s) = "pd_op.add_n" (%list) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
} else {
    (%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%r) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a copy for the second output would read t after exp may have overwritten it.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%t) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%list) = "builtin.combine" (%t) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%same, %cache, %shapes) = "pd_op.einsum" (%list) {equation:"ab->ab"} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>, vec[tensor<f32>], vec[tensor<2x3xf32>]
(%e) = "pd_op.exp" (%same) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{shares its buffer}}
(%u) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%u) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
() = "test.use" (%e) {} : (tensor<2x3xf32>) ->

// -----

// Fires: the users of two equal vectors merge. The vectors of other users stay apart.
// CHECK-LABEL: "vectors"
// CHECK-COUNT-2: "builtin.combine"
// CHECK-NOT: "builtin.combine"
// CHECK: "test.use" ([[S:%[0-9]+]], [[S]],
(%x) = "pd_op.data" () {name:"vectors"} : () -> tensor<2x3xf32>
(%first) = "builtin.combine" (%x, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
(%a) = "pd_op.add_n" (%first) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>
(%second) = "builtin.combine" (%x, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
// expected-remark@+1 {{equal-ops fired}}
(%b) = "pd_op.add_n" (%second) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>
(%third) = "builtin.combine" (%x, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
(%c) = "pd_op.stack" (%third) {axis:0} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x2x3xf32>
() = "test.use" (%a, %b, %c) {} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x2x3xf32>) ->

// -----

// Must not fire: out of its branch, exp could overwrite r, and so t.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%yes) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xb>
// expected-remark@+1 {{keeps Paddle's inplace_pass off}}
(%s) = "pd_op.if" (%yes) {} -> tensor<2x3xf32> {
    (%e) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%e) {} : (tensor<2x3xf32>) ->
} else {
    (%e) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%e) {} : (tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%s, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the branch that never runs keeps exp from overwriting r.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%yes) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xb>
// expected-remark@+1 {{keeps Paddle's inplace_pass off}}
(%s) = "pd_op.if" (%yes) {} -> tensor<2x3xf32> {
    (%f) = "pd_op.sin" (%e) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%f) {} : (tensor<2x3xf32>) ->
} else {
    (%f) = "pd_op.sin" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%f) {} : (tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%s, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: in place, scatter(a, i, a) would read what it has just written.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<4xf32>
(%i) = "pd_op.data" () {name:"i"} : () -> tensor<4xi64>
(%a) = "pd_op.abs" (%x) {} : (tensor<4xf32>) -> tensor<4xf32>
// expected-remark@+1 {{shares its buffer}}
(%b) = "pd_op.abs" (%x) {} : (tensor<4xf32>) -> tensor<4xf32>
(%y) = "pd_op.scatter" (%a, %i, %b) {overwrite:true} : (tensor<4xf32>, tensor<4xi64>, tensor<4xf32>) -> tensor<4xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<4xf32>) -> tensor<4xf32>

// -----

// Must not fire: only the dead read keeps such a scatter from working in place.
// CHECK-LABEL: "own_target"
// CHECK: "pd_op.scatter"
// CHECK-NEXT: "pd_op.shape64"
(%x) = "pd_op.data" () {name:"own_target"} : () -> tensor<4xf32>
(%i) = "pd_op.data" () {name:"i"} : () -> tensor<4xi64>
(%a) = "pd_op.abs" (%x) {} : (tensor<4xf32>) -> tensor<4xf32>
(%y) = "pd_op.scatter" (%a, %i, %a) {overwrite:true} : (tensor<4xf32>, tensor<4xi64>, tensor<4xf32>) -> tensor<4xf32>
(%dead) = "pd_op.shape64" (%a) {} : (tensor<4xf32>) -> tensor<1xi64>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<4xf32>) -> tensor<4xf32>
