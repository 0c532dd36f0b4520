// RUN: pir-opt %s --split-input-file --pass=identity_op_clean_pass --remarks --verify-diagnostics \
// RUN:   | FileCheck %s

// The guards that the rewriter applies to every rule, shown on assign.

// Must not fire: the copy is written while its source is still to be read.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{by pd_op.relu_ on line}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.relu_" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%t, %r) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the source is written while the copy is still to be read.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{written while the other is still needed}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%c, %r) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Fires: nothing reads the source after the copy is written.
// CHECK-LABEL: "case2"
// CHECK-NEXT: "pd_op.tanh"
// CHECK-NEXT: "pd_op.relu_" (%1)
(%x) = "pd_op.data" () {name:"case2"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{fired}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.relu_" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%r) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Fires: the write comes before the copy.
// CHECK-LABEL: "case3"
// CHECK-NEXT: "pd_op.tanh"
// CHECK-NEXT: "pd_op.relu_"
// CHECK-NEXT: "pd_op.add" (%1, %1)
(%x) = "pd_op.data" () {name:"case3"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{fired}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%c, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the caller reads its input, and the next run its parameter.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{written while the other is still needed}}
(%a) = "pd_op.assign" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{written while the other is still needed}}
(%b) = "pd_op.assign" (%w) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.relu_" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%s) = "pd_op.relu_" (%b) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%r, %s) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the write goes through a vector, or through another op of the same name.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{written while the other is still needed}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%list) = "builtin.combine" (%t) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%element) = "builtin.split" (%list) {} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>
(%r) = "pd_op.relu_" (%element) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%same) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{written while the other is still needed}}
(%d) = "pd_op.assign" (%w) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%s) = "pd_op.relu_" (%same) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%c, %d) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the write is in a branch, or goes through what a branch yields.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%u) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{written while the other is still needed}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{written while the other is still needed}}
(%d) = "pd_op.assign" (%u) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%picked) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%u) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%u) {} : (tensor<2x3xf32>) ->
}
(%s) = "pd_op.relu_" (%picked) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%c, %d) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: an output shows a later write.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{written while the other is still needed}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%c) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: an unknown op may write.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{by my.op on line}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
() = "my.op" (%c) {} : (tensor<2x3xf32>) ->
(%out0) = "pd_op.fetch" (%t) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Fires: test and CINN ops only read.
// CHECK-LABEL: "case9"
// CHECK-NEXT: "pd_op.tanh"
// CHECK-NEXT: "test.use" (%1)
// CHECK-NEXT: "cinn_op.use" (%1)
(%x) = "pd_op.data" () {name:"case9"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{fired}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
() = "test.use" (%c) {} : (tensor<2x3xf32>) ->
() = "cinn_op.use" (%c) {} : (tensor<2x3xf32>) ->
(%out0) = "pd_op.fetch" (%t) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a training batch_norm writes its statistics.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%mean) = "builtin.parameter" () {parameter_name:"mean"} : () -> tensor<3xf32>
(%var) = "builtin.parameter" () {parameter_name:"var"} : () -> tensor<3xf32>
// expected-remark@+1 {{by pd_op.batch_norm on line}}
(%old) = "pd_op.assign" (%mean) {} : (tensor<3xf32>) -> tensor<3xf32>
(%y, %a, %b, %c, %d, %e) = "pd_op.batch_norm" (%x, %mean, %var, <<NULL VALUE>>, <<NULL VALUE>>) {is_test:false,trainable_statistics:false,use_global_stats:false} : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, <<NULL TYPE>>, <<NULL TYPE>>) -> tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<-1xu8>
(%out0) = "pd_op.fetch" (%old) {col:0,name:"out0"} : (tensor<3xf32>) -> tensor<3xf32>

// -----

// Fires: at test time it does not.
// CHECK-LABEL: "case11"
// CHECK: "pd_op.fetch" (%1)
(%x) = "pd_op.data" () {name:"case11"} : () -> tensor<2x3xf32>
(%mean) = "builtin.parameter" () {parameter_name:"mean"} : () -> tensor<3xf32>
(%var) = "builtin.parameter" () {parameter_name:"var"} : () -> tensor<3xf32>
// expected-remark@+1 {{fired}}
(%old) = "pd_op.assign" (%mean) {} : (tensor<3xf32>) -> tensor<3xf32>
(%y, %a, %b, %c, %d, %e) = "pd_op.batch_norm" (%x, %mean, %var, <<NULL VALUE>>, <<NULL VALUE>>) {is_test:true,trainable_statistics:false,use_global_stats:false} : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, <<NULL TYPE>>, <<NULL TYPE>>) -> tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<-1xu8>
(%out0) = "pd_op.fetch" (%old) {col:0,name:"out0"} : (tensor<3xf32>) -> tensor<3xf32>

// -----

// Must not fire: the result is persistable, or detaches.
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
// expected-remark@+1 {{persistable}}
(%kept) = "pd_op.assign" (%x) {persistable:[true]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{stop_gradient}}
(%detached) = "pd_op.assign" (%x) {stop_gradient:[true]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%kept, %detached) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a value can bear only one name.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{only one name}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%t) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%c) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: shadow_output, or a fetch of its own name, would rename the input.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%other) = "pd_op.data" () {name:"other"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{would rename an input}}
(%c) = "pd_op.assign" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{would rename an input}}
(%d) = "pd_op.assign" (%other) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
() = "builtin.shadow_output" (%c) {output_name:"c_out"} : (tensor<2x3xf32>) ->
(%out0) = "pd_op.fetch" (%d) {col:0,name:"other"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: nor does Paddle Inference spare an input that is fetched through an in-place result.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%r) = "pd_op.relu_" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{would rename an input}}
(%c) = "pd_op.assign" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%c) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: nor a parameter that is an output through a vector.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{or a parameter}}
(%c) = "pd_op.assign" (%w) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%list) = "builtin.combine" (%c) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%element) = "builtin.split" (%list) {} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>
() = "builtin.shadow_output" (%element) {output_name:"element_out"} : (tensor<2x3xf32>) ->

// -----

// Must not fire: an output with the name of a parameter overwrites it.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
// expected-remark@+1 {{written while the other is still needed}}
(%c) = "pd_op.assign" (%w) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
() = "builtin.shadow_output" (%t) {output_name:"w"} : (tensor<2x3xf32>) ->
(%y) = "pd_op.sin" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a loop frees its operands.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{frees}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%last) = "pd_op.while" (cond=%go, inputs=%c) {
^%v
    () = "cf.yield" (%go, %v) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%last, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Fires: inside a loop and a branch.
// CHECK-LABEL: "case19"
// CHECK: "pd_op.sin" (%arg_0)
(%x) = "pd_op.data" () {name:"case19"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%last) = "pd_op.while" (cond=%go, inputs=%t) {
^%v
    // expected-remark@+1 {{fired}}
    (%c) = "pd_op.assign" (%v) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%picked) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
        // expected-remark@+1 {{fired}}
        (%d) = "pd_op.assign" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
        (%s) = "pd_op.sin" (%d) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
        () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
    } else {
        (%e) = "pd_op.exp" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
        () = "cf.yield" (%e) {} : (tensor<2x3xf32>) ->
    }
    () = "cf.yield" (%go, %picked) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%last) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: in a loop, a write before the copy also comes after it.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%u) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%last) = "pd_op.while" (cond=%go, inputs=%t) {
^%v
    (%r) = "pd_op.relu_" (%v) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    // expected-remark@+1 {{written while the other is still needed}}
    (%c) = "pd_op.assign" (%u) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%go, %c) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%last) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: each round makes a buffer of its own, and two of them come out of the loop.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%a) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%u) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%older, %newer) = "pd_op.while" (cond=%go, inputs=%a, %b) {
^%v, %w
    // expected-remark@+1 {{written while the other is still needed}}
    (%c) = "pd_op.assign" (%u) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%go, %w, %c) {} : (tensor<1xb>, tensor<2x3xf32>, tensor<2x3xf32>) ->
}
(%r) = "pd_op.relu_" (%newer) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%older) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: only a read from inside keeps the loop from freeing t.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%last) = "pd_op.while" (cond=%go, inputs=%t) {
^%v
    (%wide) = "pd_op.cast" (%t) {dtype:float64} : (tensor<2x3xf32>) -> tensor<2x3xf64>
    // expected-remark@+1 {{shares its buffer}}
    (%back) = "pd_op.cast" (%wide) {dtype:float32} : (tensor<2x3xf64>) -> tensor<2x3xf32>
    () = "cf.yield" (%go, %back) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%last, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Fires, and in a program without outputs the source stays.
// CHECK-LABEL: "case23"
// CHECK-NEXT: "pd_op.tanh"
// CHECK-NEXT: {{^}}}
(%x) = "pd_op.data" () {name:"case23"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{fired}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: there an unused result counts as read at the end.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{written while the other is still needed}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: lowered and distributed ops, and one that does not fit its row.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%a) = "pd_op.assign" (%x) {op_dist_attr:{chunk_id:-1}} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b, %extra) = "pd_op.assign" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>, tensor<2x3xf32>
(%c) = "onednn_kernel.phi_kernel" (%b) {op_name:"pd_op.assign"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%c) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: a lowered op has the effects of its op_name.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{by onednn_kernel.phi_kernel on line}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "onednn_kernel.phi_kernel" (%t) {op_name:"pd_op.relu_"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-remark@+1 {{fired}}
(%d) = "pd_op.assign" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%s) = "onednn_kernel.phi_kernel" (%d) {op_name:"pd_op.relu"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%c, %r) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: the source is written after the last read of the copy, but the loop comes round.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2xf32>) -> tensor<2xf32>
(%start) = "pd_op.sin" (%x) {} : (tensor<2xf32>) -> tensor<2xf32>
// expected-remark@+1 {{by pd_op.exp_ on line}}
(%c) = "pd_op.assign" (%t) {} : (tensor<2xf32>) -> tensor<2xf32>
(%last) = "pd_op.while" (cond=%go, inputs=%start) {
^%v
    (%sum) = "pd_op.add" (%v, %c) {} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    (%w) = "pd_op.exp_" (%t) {} : (tensor<2xf32>) -> tensor<2xf32>
    (%more) = "test.more" (%sum) {} : (tensor<2xf32>) -> tensor<1xb>
    () = "cf.yield" (%more, %sum) {} : (tensor<1xb>, tensor<2xf32>) ->
}
(%out0) = "pd_op.fetch" (%last) {col:0,name:"out0"} : (tensor<2xf32>) -> tensor<2xf32>
