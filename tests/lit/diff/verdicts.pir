// RUN: %scratch && %python %S/verdicts.py %s
// Each part is two programs: a line that ends in "before" or "after" is in that one alone. There is a
// part for each identity that the prover knows, and for each reason that it can give.

// VERDICT: proved
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%c) = "pd_op.assign" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%wide) = "pd_op.cast" (%c) {dtype:float64} : (tensor<2x3xf32>) -> tensor<2x3xf64> // before
(%back) = "pd_op.cast" (%wide) {dtype:float32} : (tensor<2x3xf64>) -> tensor<2x3xf32> // before
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32> // before
(%m) = "pd_op.multiply" (%one, %back) {} : (tensor<1xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%t) = "pd_op.transpose" (%m) {perm:[1,0]} : (tensor<2x3xf32>) -> tensor<3x2xf32> // before
(%u) = "pd_op.transpose" (%t) {perm:[1,0]} : (tensor<3x2xf32>) -> tensor<2x3xf32> // before
(%f) = "pd_op.flatten" (%u) {start_axis:0,stop_axis:1} : (tensor<2x3xf32>) -> tensor<6xf32> // before
(%shape) = "pd_op.shape64" (%x) {} : (tensor<2x3xf32>) -> tensor<2xi64> // before
(%r) = "pd_op.reshape" (%f, %shape) {} : (tensor<6xf32>, tensor<2xi64>) -> tensor<2x3xf32> // before
(%y) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// A copy that only takes a write may go, and so may an `if` on a known size.
// VERDICT: proved
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%n) = "pd_op.numel" (%x) {} : (tensor<2x3xf32>) -> tensor<i64> // before
(%many) = "pd_op.greater_than" (%n, %n) {} : (tensor<i64>, tensor<i64>) -> tensor<b> // before
(%c) = "pd_op.if" (%many) {} -> tensor<2x3xf32> { // before
    (%e) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
    () = "cf.yield" (%e) {} : (tensor<2x3xf32>) -> // before
} else { // before
    (%e) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
    () = "cf.yield" (%e) {} : (tensor<2x3xf32>) -> // before
} // before
(%y) = "pd_op.relu_" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// The sign of a zero may differ in an output.
// VERDICT: proved
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[],value:0} : () -> tensor<f32>
(%a) = "pd_op.add" (%x, %zero) {} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.tanh" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// An op may move into the branch that needs it, and arithmetic on floats out of it.
// VERDICT: proved
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%i) = "pd_op.data" () {name:"i"} : () -> tensor<2xi64>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%g) = "pd_op.index_select" (%x, %i) {axis:0} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<2x3xf32> // before
(%e) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%y) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%g) = "pd_op.index_select" (%x, %i) {axis:0} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<2x3xf32> // after
    () = "cf.yield" (%g) {} : (tensor<2x3xf32>) ->
} else {
    (%e) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
    (%s) = "pd_op.sin" (%e) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: input 0 is not the same
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32> // before
(%x) = "pd_op.data" () {name:"z"} : () -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: output 1 is not the same
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%e) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before

// -----

// VERDICT: the earlier program has pd_op.exp .* where the later program has pd_op.sin
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%y) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: with other attributes
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%y) = "pd_op.softmax" (%x) {axis:0} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.softmax" (%x) {axis:1} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: with other contents
(%y) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:1} : () -> tensor<2x3xf32> // before
(%y) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:2} : () -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: in the later program, %1 is written by pd_op.relu_
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%w) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// A write may come through a branch's result.
// VERDICT: in the earlier program, %2 may be written by pd_op.relu_
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%y) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%w) = "pd_op.relu_" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: what the run leaves in 'w' may differ
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%v) = "pd_op.relu_" (%w) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: the draws and other effects may differ
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%unused) = "pd_op.bernoulli" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Each draw follows the one before.
// VERDICT: output 'out0' may differ
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%a) = "pd_op.bernoulli" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.bernoulli" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%a, %b) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.add" (%a, %a) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: may lack the persistable result
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%kept) = "pd_op.exp" (%x) {persistable:[true]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: may lack the unused result
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before

// -----

// VERDICT: a zero may have another sign when the later program's pd_op.reciprocal
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[],value:0} : () -> tensor<f32>
(%a) = "pd_op.add" (%x, %zero) {} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32> // before
(%t) = "pd_op.tanh" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%y) = "pd_op.reciprocal" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// The sign goes round the loop to the op that observes it.
// VERDICT: a zero may have another sign
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[],value:0} : () -> tensor<f32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%last, %inverse) = "pd_op.while" (cond=%go, inputs=%t, %s) {
^%v, %old
    (%r) = "pd_op.reciprocal" (%v) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%e) = "pd_op.tanh" (%v) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%a) = "pd_op.add" (%e, %zero) {} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32> // before
    () = "cf.yield" (%go, %a, %r) {} : (tensor<1xb>, tensor<2x3xf32>, tensor<2x3xf32>) -> // before
    () = "cf.yield" (%go, %e, %r) {} : (tensor<1xb>, tensor<2x3xf32>, tensor<2x3xf32>) -> // after
}
(%out0) = "pd_op.fetch" (%inverse) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: in the later program, pd_op.exp .* stops a gradient
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%frozen) = "pd_op.exp" (%x) {stop_gradient:[true]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%trained) = "pd_op.exp" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.add" (%frozen, %trained) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.add" (%frozen, %frozen) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// The length is 1 in the first round only.
// VERDICT: output 'out0' may differ
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x1xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%first) = "pd_op.tanh" (%x) {} : (tensor<2x1xf32>) -> tensor<2x1xf32>
(%all) = "pd_op.while" (cond=%go, inputs=%first) {
^%so_far
    (%from) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[-1]} : () -> tensor<1xi64>
    (%to) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2147483647]} : () -> tensor<1xi64>
    (%newest) = "pd_op.slice" (%so_far, %from, %to) {axes:[1],decrease_axis:[],infer_flags:[1]} : (tensor<2x1xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2x1xf32> // before
    (%newest) = "pd_op.assign" (%so_far) {} : (tensor<2x1xf32>) -> tensor<2x1xf32> // after
    (%list) = "builtin.combine" (%so_far, %newest) {} : (tensor<2x1xf32>, tensor<2x1xf32>) -> vec[tensor<2x1xf32>,tensor<2x1xf32>]
    (%axis) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xi32>
    (%longer) = "pd_op.concat" (%list, %axis) {} : (vec[tensor<2x1xf32>,tensor<2x1xf32>], tensor<1xi32>) -> tensor<2x2xf32>
    () = "cf.yield" (%go, %longer) {} : (tensor<1xb>, tensor<2x2xf32>) ->
}
(%out0) = "pd_op.fetch" (%all) {col:0,name:"out0"} : (tensor<2x1xf32>) -> tensor<2x1xf32>

// -----

// VERDICT: pd_op.embedding .* may fail
(%ids) = "pd_op.data" () {name:"ids"} : () -> tensor<2xi64>
(%table) = "builtin.parameter" () {parameter_name:"table"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%e) = "pd_op.embedding" (%ids, %table) {padding_idx:-1,sparse:false} : (tensor<2xi64>, tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%y) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%e) = "pd_op.embedding" (%ids, %table) {padding_idx:-1,sparse:false} : (tensor<2xi64>, tensor<2x3xf32>) -> tensor<2x3xf32> // before
    (%s) = "pd_op.sin" (%e) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
} else {
    (%s) = "pd_op.sin" (%table) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// It changes nothing if it runs, but a wrong shape would stop it.
// VERDICT: pd_op.reshape .* may fail
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1xf32>
(%shape) = "pd_op.data" () {name:"shape"} : () -> tensor<1xi64>
(%r) = "pd_op.reshape" (%x, %shape) {} : (tensor<-1xf32>, tensor<1xi64>) -> tensor<-1xf32> // after
(%y) = "pd_op.exp" (%r) {} : (tensor<-1xf32>) -> tensor<-1xf32> // after
(%y) = "pd_op.exp" (%x) {} : (tensor<-1xf32>) -> tensor<-1xf32> // before
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<-1xf32>) -> tensor<-1xf32>

// -----

// VERDICT: pd_op.while .* may fail or never end
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%c) = "pd_op.assign" (%go) {} : (tensor<1xb>) -> tensor<1xb> // after
() = "pd_op.while" (cond=%c, inputs=) { // after
^ // after
    () = "cf.yield" (%go) {} : (tensor<1xb>) -> // after
} // after
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: does not fit its operands or its own type
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%e) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x4xf32> // after
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: gives a second name to an output
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%c) = "pd_op.assign" (%e) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%out0) = "pd_op.fetch" (%e) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%c) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%out1) = "pd_op.fetch" (%e) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after

// -----

// VERDICT: renames an input
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%c) = "pd_op.assign" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
() = "builtin.shadow_output" (%c) {output_name:"y"} : (tensor<2x3xf32>) -> // before
() = "builtin.shadow_output" (%x) {output_name:"y"} : (tensor<2x3xf32>) -> // after

// -----

// VERDICT: comes after a higher column
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%out1) = "pd_op.fetch" (%e) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after

// -----

// VERDICT: reads the result of a fetch
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%unused) = "pd_op.exp" (%out0) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after

// -----

// VERDICT: overwrites an input or a parameter by its name
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%w) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%s) = "pd_op.sin" (%w) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
() = "builtin.shadow_output" (%e) {output_name:"w"} : (tensor<2x3xf32>) ->

// -----

// VERDICT: pd_op.add .* reads a value that a while loop may have freed
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%last) = "pd_op.while" (cond=%go, inputs=%c) { // before
(%last) = "pd_op.while" (cond=%go, inputs=%t) { // after
^%v
    (%e) = "pd_op.exp" (%v) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%go, %e) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%last, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// The next run would read it.
// VERDICT: pd_op.while .* reads a value that a while loop may have freed
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%c) = "pd_op.assign" (%w) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%last) = "pd_op.while" (cond=%go, inputs=%c) { // before
(%last) = "pd_op.while" (cond=%go, inputs=%w) { // after
^%v
    (%e) = "pd_op.exp" (%v) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%go, %e) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%last) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: takes a vector from outside its region
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%outer) = "builtin.combine" (%x, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
(%a) = "pd_op.add_n" (%outer) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>
(%y) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%inner) = "builtin.combine" (%x, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>] // before
    (%b) = "pd_op.add_n" (%inner) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32> // before
    (%b) = "pd_op.add_n" (%outer) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32> // after
    () = "cf.yield" (%b) {} : (tensor<2x3xf32>) ->
} else {
    (%s) = "pd_op.sin" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// In a branch that trains, even if the op stops the gradient.
// VERDICT: has a vector without a user
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%m) = "pd_op.data" () {name:"m",stop_gradient:[true]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    (%list) = "builtin.combine" (%m) {stop_gradient:[true]} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
    (%y, %cache, %shapes) = "pd_op.einsum" (%list) {equation:"ab->ab",stop_gradient:[true,true,true]} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>, vec[tensor<f32>], vec[tensor<2x3xf32>]
    (%a) = "builtin.split" (%cache) {stop_gradient:[true]} : (vec[tensor<f32>]) -> tensor<f32> // before
    (%b) = "builtin.split" (%shapes) {stop_gradient:[true]} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32> // before
    (%p) = "pd_op.multiply" (%y, %x) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%p) {} : (tensor<2x3xf32>) ->
} else {
    (%c) = "pd_op.cos" (%m) {stop_gradient:[true]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%c) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%r) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: has a vector without a user
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%list) = "builtin.combine" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%y, %cache, %shapes) = "pd_op.einsum" (%list) {equation:"ab->ab",stop_gradient:[false,false,false]} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>, vec[tensor<f32>], vec[tensor<2x3xf32>]
(%a) = "builtin.split" (%cache) {stop_gradient:[false]} : (vec[tensor<f32>]) -> tensor<f32> // before
(%b) = "builtin.split" (%shapes) {stop_gradient:[false]} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: pd_op.relu_ .* the backward pass of an earlier op
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%c) = "pd_op.assign" (%t) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.relu_" (%c) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.relu_" (%t) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: pd_op.log .* has a constant operand
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%n) = "pd_op.numel" (%x) {} : (tensor<2x3xf32>) -> tensor<i64> // before
(%n) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[],value:6} : () -> tensor<i64> // after
(%y) = "pd_op.log" (%n) {} : (tensor<i64>) -> tensor<i64>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<i64>) -> tensor<i64>

// -----

// The other size is k only where the branch has run.
// VERDICT: output 'out1' may differ
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1xf32>
(%z) = "pd_op.data" () {name:"z"} : () -> tensor<-1xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%k) = "pd_op.shape64" (%z) {} : (tensor<-1xf32>) -> tensor<1xi64>
(%four) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[4]} : () -> tensor<1xi64>
(%axis) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xi32>
(%sizes) = "builtin.combine" (%four, %k) {} : (tensor<1xi64>, tensor<1xi64>) -> vec[tensor<1xi64>,tensor<1xi64>]
(%wanted) = "pd_op.concat" (%sizes, %axis) {} : (vec[tensor<1xi64>,tensor<1xi64>], tensor<1xi32>) -> tensor<2xi64>
(%a) = "pd_op.if" (%go) {} -> tensor<4x-1xf32> {
    (%r) = "pd_op.reshape" (%x, %wanted) {} : (tensor<-1xf32>, tensor<2xi64>) -> tensor<4x-1xf32>
    () = "cf.yield" (%r) {} : (tensor<4x-1xf32>) ->
} else {
    (%r) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[4,1],value:0} : () -> tensor<4x1xf32>
    () = "cf.yield" (%r) {} : (tensor<4x1xf32>) ->
}
(%open) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[4,-1]} : () -> tensor<2xi64>
(%b) = "pd_op.reshape" (%x, %open) {} : (tensor<-1xf32>, tensor<2xi64>) -> tensor<4x-1xf32>
(%found) = "pd_op.shape64" (%b) {} : (tensor<4x-1xf32>) -> tensor<2xi64>
(%out0) = "pd_op.fetch" (%a) {col:0,name:"out0"} : (tensor<4x-1xf32>) -> tensor<4x-1xf32>
(%out1) = "pd_op.fetch" (%found) {col:1,name:"out1"} : (tensor<2xi64>) -> tensor<2xi64> // before
(%out1) = "pd_op.fetch" (%wanted) {col:1,name:"out1"} : (tensor<2xi64>) -> tensor<2xi64> // after

// -----

// What one loop runs says nothing of another that starts alike.
// VERDICT: pd_op.index_select .* may fail
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%i) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xi64>
(%j) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xi64>
(%first) = "pd_op.assign" (%go) {} : (tensor<1xb>) -> tensor<1xb>
(%second) = "pd_op.assign" (%go) {} : (tensor<1xb>) -> tensor<1xb>
(%a) = "pd_op.while" (cond=%first, inputs=%i) {
^%k
    (%g) = "pd_op.index_select" (%x, %k) {axis:0} : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<1x3xf32>
    (%next) = "pd_op.increment" (%k) {value:1} : (tensor<1xi64>) -> tensor<1xi64>
    (%more) = "pd_op.less_than" (%next, %k) {} : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xb>
    () = "cf.yield" (%more, %next) {} : (tensor<1xb>, tensor<1xi64>) ->
}
(%b) = "pd_op.while" (cond=%second, inputs=%j) {
^%m
    (%g) = "pd_op.index_select" (%x, %m) {axis:0} : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<1x3xf32> // after
    (%next) = "pd_op.increment" (%m) {value:-9} : (tensor<1xi64>) -> tensor<1xi64>
    (%more) = "pd_op.less_than" (%next, %m) {} : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xb>
    () = "cf.yield" (%more, %next) {} : (tensor<1xb>, tensor<1xi64>) ->
}
(%out0) = "pd_op.fetch" (%a) {col:0,name:"out0"} : (tensor<1xi64>) -> tensor<1xi64>
(%out1) = "pd_op.fetch" (%b) {col:1,name:"out1"} : (tensor<1xi64>) -> tensor<1xi64>

// -----

// Floats can be out of range too.
// VERDICT: pd_op.bce_loss .* may fail
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%loss) = "pd_op.bce_loss" (%x, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: a region reads a value twice
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%r, %s) = "pd_op.if" (%go) {stop_gradient:[false,false]} -> tensor<2x3xf32>, tensor<2x3xf32> {
    (%e) = "pd_op.exp" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%f) = "pd_op.sin" (%e) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%c) = "pd_op.assign" (%e) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
    () = "cf.yield" (%c, %f) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> // before
    () = "cf.yield" (%e, %f) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> // after
} else {
    (%e) = "pd_op.cos" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%f) = "pd_op.tanh" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%e, %f) {} : (tensor<2x3xf32>, tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%r, %s) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: pd_op.data .* may not keep it for the backward pass
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[],value:1} : () -> tensor<f32>
(%d) = "pd_op.divide" (%x, %one) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32> // before
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    (%s) = "pd_op.sin" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
} else {
    (%s) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%r, %d) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.add" (%r, %x) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: pd_op.sin .* may not keep it for the backward pass
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%k) = "pd_op.sin" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    (%c) = "pd_op.assign" (%k) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
    (%e) = "pd_op.cos" (%c) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
    (%e) = "pd_op.cos" (%k) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
    () = "cf.yield" (%e) {} : (tensor<2x3xf32>) ->
} else {
    (%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<2x3xf32>
    () = "cf.yield" (%zero) {} : (tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%r, %k) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Only the unused sum kept the other from becoming a weight.
// VERDICT: pd_op.add_ .* fold
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%list1) = "builtin.combine" (%w, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>] // before
(%sum1) = "pd_op.add_n" (%list1) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32> // before
(%list2) = "builtin.combine" (%w, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
(%sum2) = "pd_op.add_n" (%list2) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>
(%y) = "pd_op.add_" (%sum2, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// The same, with the unused sum last.
// VERDICT: pd_op.add_ .* fold
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%list1) = "builtin.combine" (%w, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
(%sum1) = "pd_op.add_n" (%list1) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>
(%y) = "pd_op.add_" (%sum1, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%list2) = "builtin.combine" (%w, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>] // before
(%sum2) = "pd_op.add_n" (%list2) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32> // before
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Equal types that have a dynamic column held inplace_pass off.
// VERDICT: pd_op.exp .* may overwrite a shared buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x-1xf32> { // before
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> { // after
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%r) {} : (tensor<2x-1xf32>) -> tensor<2x-1xf32> // before
(%e) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%y) = "pd_op.atan2" (%e, %t) {} : (tensor<2x-1xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.atan2" (%e, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Only the unused exp, by another name of t, kept the branch from freeing it.
// VERDICT: pd_op.add_n .* vector
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%outer) = "builtin.combine" (%t) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%pair) = "builtin.combine" (%t, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
(%also_t, %also_x) = "builtin.split" (%pair) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>, tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%sum) = "pd_op.add_n" (%outer) {} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>
    (%unused) = "pd_op.exp" (%also_t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
    () = "cf.yield" (%sum) {} : (tensor<2x3xf32>) ->
} else {
    (%cos) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%cos) {} : (tensor<2x3xf32>) ->
}
(%y) = "pd_op.atan2" (%r, %also_t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Through the unused exp Paddle differentiated the sin, and only that kept x.
// VERDICT: pd_op.data .* may not keep it for the backward pass
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.sin" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    (%unused) = "pd_op.exp" (%t) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
    (%c) = "pd_op.cos" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%c) {} : (tensor<2x3xf32>) ->
} else {
    (%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<2x3xf32>
    () = "cf.yield" (%zero) {} : (tensor<2x3xf32>) ->
}
(%y) = "pd_op.add" (%r, %x) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// A loop spares an operand only if its body reads it by that very name.
// VERDICT: pd_op.while .* reads a value that a while loop may have freed
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%list) = "builtin.combine" (%x) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%also_x) = "builtin.split" (%list) {} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>
(%c) = "pd_op.assign" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%last) = "pd_op.while" (cond=%go, inputs=%c) { // before
(%last) = "pd_op.while" (cond=%go, inputs=%x) { // after
^%v
    (%e) = "pd_op.atan2" (%v, %also_x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%go, %e) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%last) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Only the unused exp made the write wait for atan2.
// VERDICT: pd_op.assign_out_ .* may race
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%early) = "pd_op.atan2" (%t, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
() = "pd_op.if" (%go) {} -> {
    (%unused) = "pd_op.exp" (%early) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
    () = "pd_op.if" (%go) {} -> {
        (%w) = "pd_op.assign_out_" (%x, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    } else {
    }
} else {
}
(%out0) = "pd_op.fetch" (%early) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%t) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// The second abs works in place on the shared buffer, and now the scatter does too.
// VERDICT: pd_op.scatter .* may overwrite a shared buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%at) = "pd_op.data" () {name:"at"} : () -> tensor<2xi64>
(%t) = "pd_op.relu" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%view) = "pd_op.share_data" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%a) = "pd_op.abs" (%view) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.abs" (%view) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.scatter" (%a, %at, %x) {overwrite:true} : (tensor<2x3xf32>, tensor<2xi64>, tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.scatter" (%b, %at, %x) {overwrite:true} : (tensor<2x3xf32>, tensor<2xi64>, tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%z) = "pd_op.atan2" (%x, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%z) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Only the unused sum kept what the branch yields from becoming a weight.
// VERDICT: cf.yield .* fold
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%list1) = "builtin.combine" (%w, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>] // before
    (%unused) = "pd_op.stack" (%list1) {axis:0} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x2x3xf32> // before
    (%list2) = "builtin.combine" (%w, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
    (%sum) = "pd_op.add_n" (%list2) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>
    () = "cf.yield" (%sum) {} : (tensor<2x3xf32>) ->
} else {
    (%e) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%e) {} : (tensor<2x3xf32>) ->
}
(%y) = "pd_op.add_" (%r, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// A fault of an unused op excuses none of an op that is used.
// VERDICT: pd_op.scatter .* may overwrite a shared buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%at) = "pd_op.data" () {name:"at"} : () -> tensor<2xi64>
(%a) = "pd_op.abs" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%unused) = "pd_op.scatter" (%a, %at, %a) {overwrite:true} : (tensor<2x3xf32>, tensor<2xi64>, tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%b) = "pd_op.abs" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%c) = "pd_op.abs" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.scatter" (%b, %at, %c) {overwrite:true} : (tensor<2x3xf32>, tensor<2xi64>, tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.scatter" (%a, %at, %a) {overwrite:true} : (tensor<2x3xf32>, tensor<2xi64>, tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: cf.yield .* yields an outer one
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%r) = "pd_op.if" (%go) {stop_gradient:[false]} -> tensor<2x3xf32> {
    (%c) = "pd_op.assign" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
    () = "cf.yield" (%c) {} : (tensor<2x3xf32>) -> // before
    () = "cf.yield" (%x) {} : (tensor<2x3xf32>) -> // after
} else {
    (%c) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<2x3xf32>
    () = "cf.yield" (%c) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%r) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: cf.yield .* shares a buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
    () = "cf.yield" (%c) {} : (tensor<2x3xf32>) -> // before
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) -> // after
} else {
    (%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%e, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: cf.yield .* shares a buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%a, %b) = "pd_op.if" (%go) {} -> tensor<2x3xf32>, tensor<2x3xf32> {
    (%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
    () = "cf.yield" (%t, %c) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> // before
    () = "cf.yield" (%t, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> // after
} else {
    (%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%c) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s, %c) {} : (tensor<2x3xf32>, tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%e, %b) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: pd_op.exp .* may overwrite a shared buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%unused) = "pd_op.cos" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.add" (%e, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: pd_op.exp .* may overwrite a shared buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%list) = "builtin.combine" (%t) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%same, %cache, %shapes) = "pd_op.einsum" (%list) {equation:"ab->ab"} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>, vec[tensor<f32>], vec[tensor<2x3xf32>]
() = "pd_op.if" (%go) {} -> {
    (%unused) = "pd_op.mean_all" (%t) {} : (tensor<2x3xf32>) -> tensor<f32> // before
} else {
}
(%e) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
() = "test.use" (%e, %same) {} : (tensor<2x3xf32>, tensor<2x3xf32>) ->

// -----

// The reshape hands on the buffer of t.
// VERDICT: pd_op.exp .* may overwrite a shared buffer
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
(%c) = "pd_op.tile" (%s, %once) {} : (tensor<3x2xf32>, tensor<2xi64>) -> tensor<3x2xf32> // before
(%e) = "pd_op.exp" (%c) {} : (tensor<3x2xf32>) -> tensor<3x2xf32> // before
(%e) = "pd_op.exp" (%s) {} : (tensor<3x2xf32>) -> tensor<3x2xf32> // after
() = "test.use" (%e, %t) {} : (tensor<3x2xf32>, tensor<2x3xf32>) ->

// -----

// So it does once Paddle Inference has merged the reader in the region.
// VERDICT: pd_op.exp .* may overwrite a shared buffer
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
(%c) = "pd_op.tile" (%s, %once) {} : (tensor<3x2xf32>, tensor<2xi64>) -> tensor<3x2xf32> // before
(%e) = "pd_op.exp" (%c) {} : (tensor<3x2xf32>) -> tensor<3x2xf32> // before
(%e) = "pd_op.exp" (%s) {} : (tensor<3x2xf32>) -> tensor<3x2xf32> // after
() = "test.use" (%e, %t, %outer, %q) {} : (tensor<3x2xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) ->

// -----

// Merged, a reader in a region no longer keeps exp off t.
// VERDICT: pd_op.maximum .* would wrongly merge it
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
(%copy) = "pd_op.assign" (%w) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%q) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%inner) = "pd_op.maximum" (%r, %copy) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // before
    (%inner) = "pd_op.maximum" (%r, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // after
    (%a) = "pd_op.cos" (%inner) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%a) {} : (tensor<2x3xf32>) ->
} else {
    (%b) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%b) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
() = "test.use" (%e, %t, %outer, %q) {} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) ->

// -----

// Nor does a last reader.
// VERDICT: pd_op.maximum .* would wrongly merge it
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
(%copy) = "pd_op.assign" (%w) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%e) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%inner) = "pd_op.maximum" (%r, %copy) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%inner) = "pd_op.maximum" (%r, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // after
() = "test.use" (%e, %t, %outer, %inner) {} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) ->

// -----

// Only its vaguer type kept exp from working in place.
// VERDICT: pd_op.exp .* may overwrite a shared buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x-1xf32> // before
(%y) = "pd_op.add" (%e, %t) {} : (tensor<2x-1xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%e) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%y) = "pd_op.add" (%e, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Only an unused sin read t before.
// VERDICT: pd_op.share_data_ .* the backward pass of an earlier op
(%x) = "pd_op.data" () {name:"x",stop_gradient:[false]} : () -> tensor<2x3xf32>
(%t) = "pd_op.cos" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%unused) = "pd_op.sin" (%t) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%c) = "pd_op.assign" (%t) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%s) = "pd_op.sin" (%c) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%s) = "pd_op.sin" (%t) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%d) = "pd_op.share_data_" (%t) {stop_gradient:[true]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.relu" (%d) {stop_gradient:[true]} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%r, %s) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// The executor no longer runs tanh_ before the product.
// VERDICT: pd_op.tanh_ .* may overwrite a shared buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%a) = "pd_op.assign_out_" (%x, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.add_" (%a, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%c) = "pd_op.tanh_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%c) = "pd_op.tanh_" (%b) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%y) = "pd_op.multiply" (%t, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Folded, it would not see the next run's w.
// VERDICT: pd_op.expand .* would wrongly fold
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%shape) = "pd_op.shape64" (%x) {} : (tensor<2x3xf32>) -> tensor<2xi64> // before
(%shape) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2,3]} : () -> tensor<2xi64> // after
(%r) = "pd_op.expand" (%w, %shape) {} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<2x3xf32>
(%y) = "pd_op.add" (%r, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%next) = "pd_op.assign_out_" (%y, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// To inplace_pass, shape64 is no reader.
// VERDICT: cf.yield .* shares a buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
} else {
    () = "cf.yield" (%t) {} : (tensor<2x3xf32>) ->
}
(%e) = "pd_op.exp" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%unused) = "pd_op.mean_all" (%r) {} : (tensor<2x3xf32>) -> tensor<f32> // before
(%n) = "pd_op.shape64" (%r) {} : (tensor<2x3xf32>) -> tensor<2xi64>
() = "test.use" (%e, %t, %n) {} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xi64>) ->
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Only a direct read keeps the loop from freeing t.
// VERDICT: builtin.combine .* would wrongly merge it
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%list_p) = "builtin.combine" (%t) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%p) = "pd_op.stack" (%list_p) {axis:0} : (vec[tensor<2x3xf32>]) -> tensor<1x2x3xf32>
(%h) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.while" (cond=%go, inputs=%h) {
^%a {}
    (%unused) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
    (%list_c) = "builtin.combine" (%t) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
    (%c) = "pd_op.add_n" (%list_c) {} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>
    (%again) = "test.more" () {} : () -> tensor<1xb>
    () = "cf.yield" (%again, %c) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
() = "test.use" (%r, %p) {} : (tensor<2x3xf32>, tensor<1x2x3xf32>) ->

// -----

// A value that a branch hands through loses a reader.
// VERDICT: cf.yield .* gradient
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
(%b) = "pd_op.sin" (%x) {stop_gradient:[false]} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%q) = "pd_op.add" (%p, %b) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%q) = "pd_op.add" (%p, %a) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%y) = "pd_op.subtract" (%q, %x) {stop_gradient:[false]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// The executor may run the read of x after a product in place on its later name.
// VERDICT: pd_op.sigmoid .* reads a shared buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh_" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.sigmoid" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.sigmoid" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%unused) = "pd_op.multiply" (%t, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// The first scale is now the last reader, so the write after it reaches the parameter.
// VERDICT: pd_op.scale .* may overwrite a shared buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%sum) = "pd_op.add_" (%w, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%one) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
(%s) = "pd_op.scale" (%sum, %one) {bias:0,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32>
(%y) = "pd_op.relu_" (%s) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%unused) = "pd_op.scale" (%sum, %one) {bias:0,bias_after_scale:true} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32> // before
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// The sum is kept as a weight.
// VERDICT: pd_op.sin .* may overwrite a shared buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%sum) = "pd_op.add" (%w, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%list) = "builtin.combine" (%sum, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
(%a, %b) = "builtin.split" (%list) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>, tensor<2x3xf32>
(%once) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1,1]} : () -> tensor<2xi64>
(%c) = "pd_op.tile" (%a, %once) {} : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<2x3xf32> // before
(%y) = "pd_op.sin" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.sin" (%a) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: pd_op.tanh_ .* has a constant operand
(%c) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:2} : () -> tensor<2x3xf32>
() = "test.use" (%c) {} : (tensor<2x3xf32>) ->
(%d) = "pd_op.assign" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.tanh_" (%d) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.tanh_" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// One vector serves both users, so exp is the last reader of t.
// VERDICT: pd_op.exp .* may overwrite a shared buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%first) = "builtin.combine" (%t, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>]
(%a) = "pd_op.add_n" (%first) {} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x3xf32>
(%e) = "pd_op.exp" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%second) = "builtin.combine" (%t, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x3xf32>,tensor<2x3xf32>] // before
(%b) = "pd_op.stack" (%second) {axis:0} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x2x3xf32> // before
(%b) = "pd_op.stack" (%first) {axis:0} : (vec[tensor<2x3xf32>,tensor<2x3xf32>]) -> tensor<2x2x3xf32> // after
() = "test.use" (%a, %e, %b) {} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x2x3xf32>) ->

// -----

// VERDICT: pd_op.mean_all .* reads a shared buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%list) = "builtin.combine" (%c) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>] // before
(%list) = "builtin.combine" (%t) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>] // after
(%same, %cache, %shapes) = "pd_op.einsum" (%list) {equation:"ab->ab"} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>, vec[tensor<f32>], vec[tensor<2x3xf32>]
(%e) = "pd_op.exp" (%same) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%m) = "pd_op.mean_all" (%t) {} : (tensor<2x3xf32>) -> tensor<f32>
(%out0) = "pd_op.fetch" (%e) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%m) {col:1,name:"out1"} : (tensor<f32>) -> tensor<f32>

// -----

// VERDICT: pd_op.fetch .* looks like an earlier op
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%c) = "pd_op.assign" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%a) = "pd_op.exp" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%a) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%b) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%a) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%b) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: pd_op.bernoulli .* looks like an earlier op
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%a) = "pd_op.bernoulli" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%c) = "pd_op.assign" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%b) = "pd_op.bernoulli" (%c) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%b) = "pd_op.bernoulli" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%y) = "pd_op.add" (%a, %b) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Only the dropout kept the two apart.
// VERDICT: pd_op.fetch .* looks like an earlier op
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%p) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0.5} : () -> tensor<1xf32>
(%d, %mask) = "pd_op.dropout" (%x, <<NULL VALUE>>, %p) {is_test:true,mode:"upscale_in_train",seed:0} : (tensor<2x3xf32>, <<NULL TYPE>>, tensor<1xf32>) -> tensor<2x3xf32>, tensor<2x3xu8> // before
(%d) = "pd_op.assign" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%a) = "pd_op.exp" (%d) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.exp" (%d) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%a) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%b) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: pd_op.add_ .* has a constant operand
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32>
(%z) = "pd_op.full_like" (%x, %zero) {dtype:float32} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32> // before
(%z) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:0} : () -> tensor<2x3xf32> // after
(%y) = "pd_op.add_" (%z, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: pd_op.add_ .* has a constant operand
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%two) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:2} : () -> tensor<1xf32>
(%c) = "pd_op.full_like" (%x, %two) {dtype:float32} : (tensor<2x3xf32>, tensor<1xf32>) -> tensor<2x3xf32> // before
(%c) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:2} : () -> tensor<2x3xf32> // after
(%y) = "pd_op.add_" (%w, %c) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Merged into the unused sin, its twin read x in time.
// VERDICT: pd_op.sin .* reads a shared buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%list) = "builtin.combine" (%x) {} : (tensor<2x3xf32>) -> vec[tensor<2x3xf32>]
(%same, %cache, %shapes) = "pd_op.einsum" (%list) {equation:"ab->ab"} : (vec[tensor<2x3xf32>]) -> tensor<2x3xf32>, vec[tensor<f32>], vec[tensor<2x3xf32>]
(%unused) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%e) = "pd_op.exp" (%same) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%e) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%s) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: cf.yield .* has a constant operand
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%r) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%c) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[2,3],value:2} : () -> tensor<2x3xf32>
    () = "cf.yield" (%c) {} : (tensor<2x3xf32>) ->
} else {
    (%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
}
(%d) = "pd_op.assign" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.tanh_" (%d) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.tanh_" (%r) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: pd_op.if .* has a constant operand
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%n) = "pd_op.numel" (%x) {} : (tensor<2x3xf32>) -> tensor<i64> // before
(%n) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[],value:6} : () -> tensor<i64> // after
(%many) = "pd_op.greater_than" (%n, %n) {} : (tensor<i64>, tensor<i64>) -> tensor<b>
(%y) = "pd_op.if" (%many) {} -> tensor<2x3xf32> {
    (%e) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%e) {} : (tensor<2x3xf32>) ->
} else {
    (%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%s) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: pd_op.bernoulli .* would drop it as unused
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%b) = "pd_op.bernoulli" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%n) = "pd_op.numel" (%b) {} : (tensor<2x3xf32>) -> tensor<i64> // before
(%n) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[],value:6} : () -> tensor<i64> // after
(%out0) = "pd_op.fetch" (%n) {col:0,name:"out0"} : (tensor<i64>) -> tensor<i64>

// -----

// Paddle checks the ranks of a loop even if it never runs.
// VERDICT: pd_op.while .* does not fit
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%no) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xb>
() = "pd_op.if" (%no) {} -> {
    (%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%last) = "pd_op.while" (cond=%no, inputs=%t) {
    ^%v
        () = "cf.yield" (%no, %x) {} : (tensor<1xb>, tensor<2x3xf32>) ->
    }
    (%e) = "pd_op.exp" (%last) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
    (%e) = "pd_op.exp" (%last) {} : (tensor<f32>) -> tensor<f32> // after
} else {
}
(%out0) = "pd_op.fetch" (%x) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// The draw moves to the other branch.
// VERDICT: the draws and other effects may differ
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%y) = "pd_op.if" (%go) {} -> tensor<2x3xf32> {
    (%d) = "pd_op.bernoulli" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
    () = "cf.yield" (%x) {} : (tensor<2x3xf32>) ->
} else {
    (%d) = "pd_op.bernoulli" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
    () = "cf.yield" (%x) {} : (tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// The next round of the outer loop would read it.
// VERDICT: pd_op.while .* reads a value that a while loop may have freed
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%s) = "pd_op.sin" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%all) = "pd_op.while" (cond=%go, inputs=%s) {
^%u
    (%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
    (%last) = "pd_op.while" (cond=%go, inputs=%c) { // before
    (%last) = "pd_op.while" (cond=%go, inputs=%t) { // after
    ^%v
        (%e) = "pd_op.exp" (%v) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
        () = "cf.yield" (%go, %e) {} : (tensor<1xb>, tensor<2x3xf32>) ->
    }
    () = "cf.yield" (%go, %last) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%all) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// The caller would read it.
// VERDICT: pd_op.while .* reads a value that a while loop may have freed
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%t) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%c) = "pd_op.assign" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%last) = "pd_op.while" (cond=%go, inputs=%c) { // before
(%last) = "pd_op.while" (cond=%go, inputs=%t) { // after
^%v
    (%e) = "pd_op.exp" (%v) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%go, %e) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%out1) = "pd_op.fetch" (%last) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// A loop writes each new condition over its first.
// VERDICT: what the run leaves in 'go' may differ
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%c) = "pd_op.assign" (%go) {} : (tensor<1xb>) -> tensor<1xb> // before
(%last) = "pd_op.while" (cond=%c, inputs=%t) { // before
(%last) = "pd_op.while" (cond=%go, inputs=%t) { // after
^%v
    (%stop) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xb>
    () = "cf.yield" (%stop, %v) {} : (tensor<1xb>, tensor<2x3xf32>) ->
}
(%out0) = "pd_op.fetch" (%last) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Paddle Inference takes an output when the run ends.
// VERDICT: output 'out0' may differ: in the later program, %1 is written
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%t) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after

// -----

// Paddle's executor takes it at the fetch.
// VERDICT: output 'out0' may differ: in the later program, %1 is written
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%t) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%t) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after

// -----

// VERDICT: input 0 is not the same: .*2x3xf32.*, and is .*2x3xf64
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32> // before
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf64> // after

// -----

// Each of the next parts is just outside an identity.
// VERDICT: the earlier program has pd_op.cast
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%h) = "pd_op.cast" (%x) {dtype:float16} : (tensor<2x3xf32>) -> tensor<2x3xf16> // before
(%z) = "pd_op.cast" (%h) {dtype:float32} : (tensor<2x3xf16>) -> tensor<2x3xf32> // before
(%y) = "pd_op.exp" (%z) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: the earlier program has pd_op.multiply
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%ones) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[4,2,3],value:1} : () -> tensor<4x2x3xf32> // before
(%z) = "pd_op.multiply" (%x, %ones) {} : (tensor<2x3xf32>, tensor<4x2x3xf32>) -> tensor<4x2x3xf32> // before
(%y) = "pd_op.mean_all" (%z) {} : (tensor<4x2x3xf32>) -> tensor<f32> // before
(%y) = "pd_op.mean_all" (%x) {} : (tensor<2x3xf32>) -> tensor<f32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<f32>) -> tensor<f32>

// -----

// VERDICT: the earlier program has pd_op.subtract
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%zero) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xf32> // before
(%z) = "pd_op.subtract" (%zero, %x) {} : (tensor<1xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.exp" (%z) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// VERDICT: the earlier program has pd_op.dropout
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%p) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0.5} : () -> tensor<1xf32> // before
(%z, %mask) = "pd_op.dropout" (%x, <<NULL VALUE>>, %p) {fix_seed:false,is_test:true,mode:"downgrade_in_infer",seed:0} : (tensor<2x3xf32>, <<NULL TYPE>>, tensor<1xf32>) -> tensor<2x3xf32>, tensor<2x3xu8> // before
(%y) = "pd_op.exp" (%z) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Unlike other copies, this one needs a device that runs it.
// VERDICT: pd_op.c_identity .* may fail
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x3xf32>
(%z) = "pd_op.c_identity" (%x) {ring_id:0,use_calc_stream:true,use_model_parallel:true} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%y) = "pd_op.exp" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // before
(%y) = "pd_op.exp" (%z) {} : (tensor<2x3xf32>) -> tensor<2x3xf32> // after
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// A read of the condition cannot leave the loop, which writes it.
// VERDICT: output 'out0' may differ
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%first) = "pd_op.data" () {name:"first"} : () -> tensor<1xb>
(%not) = "pd_op.logical_not" (%go) {} : (tensor<1xb>) -> tensor<1xb> // after
(%last) = "pd_op.while" (cond=%go, inputs=%first) {
^%v
    (%not) = "pd_op.logical_not" (%go) {} : (tensor<1xb>) -> tensor<1xb> // before
    () = "cf.yield" (%v, %not) {} : (tensor<1xb>, tensor<1xb>) ->
}
(%out0) = "pd_op.fetch" (%last) {col:0,name:"out0"} : (tensor<1xb>) -> tensor<1xb>

// -----

// VERDICT: not proved: in the later program, pd_op.scatter .* may overwrite a shared buffer
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<4xf32>
(%i) = "pd_op.assign_value" () {dtype:int64,shape:[4],values:[3,2,1,0]} : () -> tensor<4xi64>
(%a) = "pd_op.abs" (%x) {} : (tensor<4xf32>) -> tensor<4xf32>
(%b) = "pd_op.abs" (%x) {} : (tensor<4xf32>) -> tensor<4xf32> // before
(%s) = "pd_op.scatter" (%a, %i, %b) {overwrite:true} : (tensor<4xf32>, tensor<4xi64>, tensor<4xf32>) -> tensor<4xf32> // before
(%s) = "pd_op.scatter" (%a, %i, %a) {overwrite:true} : (tensor<4xf32>, tensor<4xi64>, tensor<4xf32>) -> tensor<4xf32> // after
(%o) = "pd_op.fetch" (%s) {col:0,name:"y"} : (tensor<4xf32>) -> tensor<4xf32>
