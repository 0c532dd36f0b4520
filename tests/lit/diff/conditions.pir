// RUN: %scratch && %python %S/verdicts.py %s
// As verdicts.pir, for what a proof may take on trust, and for the rewrites that it lists.

// Kernels. A lowered op is the op, and a change of layout is nothing.
// VERDICT: proved if kernels\n  3 times an op to its lowered form: proved if kernels
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32> // before
(%y) = "pd_op.exp" (%x) {} : (tensor<2x4xf32>) -> tensor<2x4xf32> // before
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) -> // before
(%x) = "data(phi_kernel)" () {name:"x",kernel_name:"data",op_name:"pd_op.data",origin_id:7} : () -> cpu_tensor<2x4xf32> // after
(%e) = "exp(phi_kernel)" (%x) {kernel_name:"exp",op_name:"pd_op.exp",origin_id:7} : (cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32> // after
(%y) = "onednn_to_paddle_layout(phi_kernel)" (%e) {dst_layout:0,kernel_name:"onednn_to_paddle_layout",op_name:"pd_op.onednn_to_paddle_layout",origin_id:7} : (cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32> // after
() = "builtin.shadow_output" (%y) {output_name:"y"} : (cpu_tensor<2x4xf32>) -> // after

// -----

// The kernel that is named is the one that runs.
// VERDICT: not proved
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32> // before
(%y) = "pd_op.exp" (%x) {} : (tensor<2x4xf32>) -> tensor<2x4xf32> // before
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) -> // before
(%x) = "data(phi_kernel)" () {name:"x",kernel_name:"data",op_name:"pd_op.data",origin_id:7} : () -> cpu_tensor<2x4xf32> // after
(%y) = "exp(phi_kernel)" (%x) {kernel_name:"tanh",op_name:"pd_op.exp",origin_id:7} : (cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32> // after
() = "builtin.shadow_output" (%y) {output_name:"y"} : (cpu_tensor<2x4xf32>) -> // after

// -----

// VERDICT: proved if kernels\n  1 time an op to its oneDNN form
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%y) = "pd_op.relu" (%x) {} : (tensor<2x4xf32>) -> tensor<2x4xf32> // before
(%y) = "onednn_op.relu" (%x) {mkldnn_data_type:"float32"} : (tensor<2x4xf32>) -> tensor<2x4xf32> // after
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) ->

// -----

// A setting that we do not know leaves the op unknown, and its write a guess.
// VERDICT: not proved: .* may be written by onednn_op.relu .* only assumed
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%y) = "pd_op.relu" (%x) {} : (tensor<2x4xf32>) -> tensor<2x4xf32> // before
(%y) = "onednn_op.relu" (%x) {mkldnn_data_type:"bfloat16"} : (tensor<2x4xf32>) -> tensor<2x4xf32> // after
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) ->

// -----

// Kernels that both programs have are no condition.
// VERDICT: proved
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%a) = "onednn_op.relu" (%x) {} : (tensor<2x4xf32>) -> tensor<2x4xf32>
(%b) = "onednn_op.relu" (%x) {} : (tensor<2x4xf32>) -> tensor<2x4xf32> // before
(%y) = "pd_op.add" (%a, %b) {} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32> // before
(%y) = "pd_op.add" (%a, %a) {} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32> // after
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) ->

// -----

// In-place forms.
// VERDICT: proved
(%x) = "data(phi_kernel)" () {name:"x",kernel_name:"data",op_name:"pd_op.data",origin_id:7} : () -> cpu_tensor<2x4xf32>
(%e) = "exp(phi_kernel)" (%x) {kernel_name:"exp",op_name:"pd_op.exp",origin_id:7} : (cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32>
(%y) = "relu(phi_kernel)" (%e) {kernel_name:"relu",op_name:"pd_op.relu",origin_id:7} : (cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32> // before
(%y) = "relu_(phi_kernel)" (%e) {is_inplace:true,kernel_name:"relu",op_name:"pd_op.relu_",origin_id:7} : (cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32> // after
() = "builtin.shadow_output" (%y) {output_name:"y"} : (cpu_tensor<2x4xf32>) ->

// -----

// VERDICT: not proved: .* in the later program, %1 is written by pd_op.relu_ .* before pd_op.add.*\n  1 time relu to relu_: not proved, line
(%x) = "data(phi_kernel)" () {name:"x",kernel_name:"data",op_name:"pd_op.data",origin_id:7} : () -> cpu_tensor<2x4xf32>
(%e) = "exp(phi_kernel)" (%x) {kernel_name:"exp",op_name:"pd_op.exp",origin_id:7} : (cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32>
(%r) = "relu(phi_kernel)" (%e) {kernel_name:"relu",op_name:"pd_op.relu",origin_id:7} : (cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32> // before
(%r) = "relu_(phi_kernel)" (%e) {kernel_name:"relu",op_name:"pd_op.relu_",origin_id:7} : (cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32> // after
(%y) = "add(phi_kernel)" (%e, %r) {kernel_name:"add",op_name:"pd_op.add",origin_id:7} : (cpu_tensor<2x4xf32>, cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32>
() = "builtin.shadow_output" (%y) {output_name:"y"} : (cpu_tensor<2x4xf32>) ->

// -----

// Two writes in a row: the first is the one that loses the value.
// VERDICT: not proved: output .z. .* is written by pd_op.relu_
(%x) = "data(phi_kernel)" () {name:"x",kernel_name:"data",op_name:"pd_op.data",origin_id:7} : () -> cpu_tensor<2x4xf32>
(%e) = "exp(phi_kernel)" (%x) {kernel_name:"exp",op_name:"pd_op.exp",origin_id:7} : (cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32>
(%r) = "relu(phi_kernel)" (%e) {kernel_name:"relu",op_name:"pd_op.relu",origin_id:7} : (cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32> // before
(%y) = "tanh(phi_kernel)" (%r) {kernel_name:"tanh",op_name:"pd_op.tanh",origin_id:7} : (cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32> // before
(%r) = "relu_(phi_kernel)" (%e) {kernel_name:"relu",op_name:"pd_op.relu_",origin_id:7} : (cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32> // after
(%y) = "tanh_(phi_kernel)" (%r) {kernel_name:"tanh",op_name:"pd_op.tanh_",origin_id:7} : (cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32> // after
() = "builtin.shadow_output" (%y) {output_name:"y"} : (cpu_tensor<2x4xf32>) ->
() = "builtin.shadow_output" (%e) {output_name:"z"} : (cpu_tensor<2x4xf32>) ->

// -----

// VERDICT: not proved: what the run leaves in 'x'
(%x) = "data(phi_kernel)" () {name:"x",kernel_name:"data",op_name:"pd_op.data",origin_id:7} : () -> cpu_tensor<2x4xf32>
(%y) = "relu(phi_kernel)" (%x) {kernel_name:"relu",op_name:"pd_op.relu",origin_id:7} : (cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32> // before
(%y) = "relu_(phi_kernel)" (%x) {kernel_name:"relu",op_name:"pd_op.relu_",origin_id:7} : (cpu_tensor<2x4xf32>) -> cpu_tensor<2x4xf32> // after
() = "builtin.shadow_output" (%y) {output_name:"y"} : (cpu_tensor<2x4xf32>) ->

// -----

// The result would not fit the operand.
// VERDICT: not proved
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%v) = "pd_op.data" () {name:"v"} : () -> tensor<4xf32>
(%e) = "pd_op.exp" (%v) {} : (tensor<4xf32>) -> tensor<4xf32>
(%y) = "pd_op.add" (%e, %x) {} : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32> // before
(%y) = "pd_op.add_" (%e, %x) {} : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32> // after
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) ->

// -----

// Folded constants.
// VERDICT: proved if constants\n  1 time sin to parameter: proved if constants
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<4xf32> // before
(%c) = "pd_op.sin" (%w) {} : (tensor<4xf32>) -> tensor<4xf32> // before
(%c) = "builtin.parameter" () {parameter_name:"constant_folding@_1"} : () -> tensor<4xf32> // after
(%y) = "pd_op.add" (%x, %c) {} : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) ->

// -----

// One constant cannot stand for two expressions.
// VERDICT: not proved: .* has pd_op.cos
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<4xf32>
(%c) = "pd_op.sin" (%w) {} : (tensor<4xf32>) -> tensor<4xf32> // before
(%d) = "pd_op.cos" (%w) {} : (tensor<4xf32>) -> tensor<4xf32> // before
(%c) = "builtin.parameter" () {parameter_name:"constant_folding@_1"} : () -> tensor<4xf32> // after
(%s) = "pd_op.add" (%x, %c) {} : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
(%y) = "pd_op.multiply" (%s, %d) {} : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> // before
(%y) = "pd_op.multiply" (%s, %c) {} : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> // after
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) ->

// -----

// Nor for what depends on an input, on a draw, or on a parameter that is written.
// VERDICT: not proved
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%c) = "pd_op.sin" (%x) {} : (tensor<2x4xf32>) -> tensor<2x4xf32> // before
(%c) = "builtin.parameter" () {parameter_name:"constant_folding@_1"} : () -> tensor<2x4xf32> // after
(%y) = "pd_op.add" (%x, %c) {} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) ->

// -----

// VERDICT: not proved
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x4xf32>
(%c) = "pd_op.bernoulli" (%w) {} : (tensor<2x4xf32>) -> tensor<2x4xf32> // before
(%c) = "builtin.parameter" () {parameter_name:"constant_folding@_1"} : () -> tensor<2x4xf32> // after
(%y) = "pd_op.add" (%x, %c) {} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) ->

// -----

// VERDICT: not proved
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x4xf32>
(%c) = "pd_op.sin" (%w) {} : (tensor<2x4xf32>) -> tensor<2x4xf32> // before
(%c) = "builtin.parameter" () {parameter_name:"constant_folding@_1"} : () -> tensor<2x4xf32> // after
(%y) = "pd_op.add" (%x, %c) {} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
(%u) = "pd_op.exp_" (%w) {} : (tensor<2x4xf32>) -> tensor<2x4xf32>
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) ->

// -----

// Another weight is no fold.
// VERDICT: not proved
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x4xf32> // before
(%w) = "builtin.parameter" () {parameter_name:"other"} : () -> tensor<2x4xf32> // after
(%y) = "pd_op.add" (%x, %w) {} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) ->

// -----

// A parameter may be named only so that it is loaded.
// VERDICT: proved
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<4xf32>
(%y) = "pd_op.exp" (%x) {} : (tensor<2x4xf32>) -> tensor<2x4xf32>
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) ->
() = "builtin.shadow_output" (%w) {output_name:"w"} : (tensor<4xf32>) -> // after

// -----

// VERDICT: not proved: output 1 is not the same
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<4xf32>
(%y) = "pd_op.exp" (%x) {} : (tensor<2x4xf32>) -> tensor<2x4xf32>
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) ->
() = "builtin.shadow_output" (%w) {output_name:"extra"} : (tensor<4xf32>) -> // after

// -----

// Reasons. Like rewrites are counted together.
// VERDICT: proved if rounding\n  2 times matmul, add to fc: proved if rounding\n$
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%w0) = "builtin.parameter" () {parameter_name:"w0"} : () -> tensor<4x4xf32>
(%b0) = "builtin.parameter" () {parameter_name:"b0"} : () -> tensor<4xf32>
(%m0) = "pd_op.matmul" (%x, %w0) {} : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32> // before
(%y0) = "pd_op.add" (%m0, %b0) {} : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> // before
(%y0) = "pd_op.fc" (%x, %w0, %b0) {activation_type:""} : (tensor<2x4xf32>, tensor<4x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> // after
(%w1) = "builtin.parameter" () {parameter_name:"w1"} : () -> tensor<4x4xf32>
(%b1) = "builtin.parameter" () {parameter_name:"b1"} : () -> tensor<4xf32>
(%m1) = "pd_op.matmul" (%y0, %w1) {} : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32> // before
(%y1) = "pd_op.add" (%m1, %b1) {} : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> // before
(%y1) = "pd_op.fc" (%y0, %w1, %b1) {activation_type:""} : (tensor<2x4xf32>, tensor<4x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> // after
() = "builtin.shadow_output" (%y1) {output_name:"y"} : (tensor<2x4xf32>) ->

// -----

// Each one in doubt is found, though no op stays between them.
// VERDICT: pd_op.relu as part of pd_op.fc .*; these differ\n  2 times matmul, add to fc with activation_type:"relu": not proved, lines 8, 14\n  2 times matmul, add to fc: proved if rounding
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%w0) = "builtin.parameter" () {parameter_name:"w0"} : () -> tensor<4x4xf32>
(%b0) = "builtin.parameter" () {parameter_name:"b0"} : () -> tensor<4xf32>
(%m0) = "pd_op.matmul" (%x, %w0) {} : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32> // before
(%y0) = "pd_op.add" (%m0, %b0) {} : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> // before
(%y0) = "pd_op.fc" (%x, %w0, %b0) {activation_type:"relu"} : (tensor<2x4xf32>, tensor<4x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> // after
(%w1) = "builtin.parameter" () {parameter_name:"w1"} : () -> tensor<4x4xf32>
(%b1) = "builtin.parameter" () {parameter_name:"b1"} : () -> tensor<4xf32>
(%m1) = "pd_op.matmul" (%y0, %w1) {} : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32> // before
(%y1) = "pd_op.add" (%m1, %b1) {} : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> // before
(%y1) = "pd_op.fc" (%y0, %w1, %b1) {activation_type:""} : (tensor<2x4xf32>, tensor<4x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> // after
(%w2) = "builtin.parameter" () {parameter_name:"w2"} : () -> tensor<4x4xf32>
(%b2) = "builtin.parameter" () {parameter_name:"b2"} : () -> tensor<4xf32>
(%m2) = "pd_op.matmul" (%y1, %w2) {} : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32> // before
(%y2) = "pd_op.add" (%m2, %b2) {} : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> // before
(%y2) = "pd_op.fc" (%y1, %w2, %b2) {activation_type:"relu"} : (tensor<2x4xf32>, tensor<4x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> // after
(%w3) = "builtin.parameter" () {parameter_name:"w3"} : () -> tensor<4x4xf32>
(%b3) = "builtin.parameter" () {parameter_name:"b3"} : () -> tensor<4xf32>
(%m3) = "pd_op.matmul" (%y2, %w3) {} : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32> // before
(%y3) = "pd_op.add" (%m3, %b3) {} : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> // before
(%y3) = "pd_op.fc" (%y2, %w3, %b3) {activation_type:""} : (tensor<2x4xf32>, tensor<4x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> // after
() = "builtin.shadow_output" (%y3) {output_name:"y"} : (tensor<2x4xf32>) ->

// -----

// VERDICT: not proved: .* pd_op.add .* pd_op.subtract .*; these differ
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%z) = "pd_op.data" () {name:"z"} : () -> tensor<2x4xf32>
(%y) = "pd_op.add" (%x, %z) {} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32> // before
(%y) = "pd_op.subtract" (%x, %z) {} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32> // after
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) ->

// -----

// VERDICT: with other attributes \(slope\); these differ
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%y) = "pd_op.hardsigmoid" (%x) {slope:0.5} : (tensor<2x4xf32>) -> tensor<2x4xf32> // before
(%y) = "pd_op.hardsigmoid" (%x) {slope:0.25} : (tensor<2x4xf32>) -> tensor<2x4xf32> // after
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) ->

// -----

// These two are equal.
// VERDICT: with other attributes \(axis\); whether these are equal is beyond the prover
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x4xf32>
(%y) = "pd_op.log_softmax" (%x) {axis:1} : (tensor<2x4xf32>) -> tensor<2x4xf32> // before
(%y) = "pd_op.log_softmax" (%x) {axis:-1} : (tensor<2x4xf32>) -> tensor<2x4xf32> // after
() = "builtin.shadow_output" (%y) {output_name:"y"} : (tensor<2x4xf32>) ->

// -----

// In place it would read what it has written.
// VERDICT: not proved: .*scatter_.* may overwrite a shared buffer
(%x) = "data(phi_kernel)" () {dtype:float32,name:"x",place:Place(cpu),shape:[4],kernel_name:"data",op_name:"pd_op.data"} : () -> cpu_tensor<4xf32>
(%i) = "data(phi_kernel)" () {dtype:int64,name:"i",place:Place(cpu),shape:[4],kernel_name:"data",op_name:"pd_op.data"} : () -> cpu_tensor<4xi64>
(%a) = "abs(phi_kernel)" (%x) {kernel_name:"abs",op_name:"pd_op.abs"} : (cpu_tensor<4xf32>) -> cpu_tensor<4xf32>
(%b) = "scatter(phi_kernel)" (%a, %i, %a) {overwrite:true,kernel_name:"scatter",op_name:"pd_op.scatter"} : (cpu_tensor<4xf32>, cpu_tensor<4xi64>, cpu_tensor<4xf32>) -> cpu_tensor<4xf32> // before
(%b) = "scatter_(phi_kernel)" (%a, %i, %a) {overwrite:true,kernel_name:"scatter",is_inplace:true,op_name:"pd_op.scatter_"} : (cpu_tensor<4xf32>, cpu_tensor<4xi64>, cpu_tensor<4xf32>) -> cpu_tensor<4xf32> // after
() = "builtin.shadow_output" (%b) {output_name:"y"} : (cpu_tensor<4xf32>) ->

// -----

// VERDICT: not proved
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[4,4]} : () -> tensor<4x4xf32>
(%z) = "pd_op.data" () {dtype:float32,name:"z",place:Place(cpu),shape:[4,4]} : () -> tensor<4x4xf32>
(%a) = "pd_op.exp" (%x) {} : (tensor<4x4xf32>) -> tensor<4x4xf32>
(%b) = "pd_op.transpose" (%a) {perm:[1,0]} : (tensor<4x4xf32>) -> tensor<4x4xf32> // before
(%b) = "pd_op.transpose_" (%a) {perm:[1,0]} : (tensor<4x4xf32>) -> tensor<4x4xf32> // after
() = "builtin.shadow_output" (%b) {output_name:"y"} : (tensor<4x4xf32>) ->

// -----

// The name of this kernel only starts like that of its op.
// VERDICT: not proved
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[4]} : () -> tensor<4xf32> // before
(%a) = "pd_op.relu6" (%x) {} : (tensor<4xf32>) -> tensor<4xf32> // before
(%x) = "data(phi_kernel)" () {dtype:float32,name:"x",place:Place(cpu),shape:[4],kernel_name:"data",op_name:"pd_op.data"} : () -> cpu_tensor<4xf32> // after
(%a) = "relu6(phi_kernel)" (%x) {kernel_name:"relu",op_name:"pd_op.relu6"} : (cpu_tensor<4xf32>) -> cpu_tensor<4xf32> // after
() = "builtin.shadow_output" (%a) {output_name:"y"} : (tensor<4xf32>) -> // before
() = "builtin.shadow_output" (%a) {output_name:"y"} : (cpu_tensor<4xf32>) -> // after

// -----

// A transfer belongs to the kernel that reads it.
// VERDICT: proved if kernels
(%x) = "data(phi_kernel)" () {dtype:float32,name:"x",place:Place(cpu),shape:[4],kernel_name:"data",op_name:"pd_op.data"} : () -> cpu_tensor<4xf32>
(%a) = "tanh(phi_kernel)" (%x) {kernel_name:"tanh",op_name:"pd_op.tanh"} : (cpu_tensor<4xf32>) -> cpu_tensor<4xf32>
(%b) = "onednn_to_paddle_layout(phi_kernel)" (%a) {dst_layout:0,kernel_name:"onednn_to_paddle_layout",op_name:"pd_op.onednn_to_paddle_layout"} : (cpu_tensor<4xf32>) -> cpu_tensor<4xf32> // before
(%c) = "exp(phi_kernel)" (%b) {kernel_name:"exp",op_name:"pd_op.exp"} : (cpu_tensor<4xf32>) -> cpu_tensor<4xf32> // before
(%c) = "exp(phi_kernel)" (%a) {kernel_name:"exp",op_name:"pd_op.exp"} : (cpu_tensor<4xf32>) -> cpu_tensor<4xf32> // after
() = "builtin.shadow_output" (%c) {output_name:"y"} : (cpu_tensor<4xf32>) ->

// -----

// VERDICT: not proved
(%x) = "data(phi_kernel)" () {dtype:float32,name:"x",place:Place(cpu),shape:[4],kernel_name:"data",op_name:"pd_op.data"} : () -> cpu_tensor<4xf32>
(%a) = "shadow_feed(phi_kernel)" (%x) {dst_place_type:0,kernel_name:"shadow_feed",op_name:"pd_op.shadow_feed"} : (cpu_tensor<4xf32>) -> cpu_tensor<4xf32> // before
(%a) = "shadow_feed(phi_kernel)" (%x) {dst_place_type:0,kernel_name:"shadow_feed",op_name:"pd_op.shadow_feed"} : (cpu_tensor<4xf32>) -> cpu_tensor<2x2xi32> // after
(%c) = "exp(phi_kernel)" (%a) {kernel_name:"exp",op_name:"pd_op.exp"} : (cpu_tensor<4xf32>) -> cpu_tensor<4xf32> // before
(%c) = "exp(phi_kernel)" (%a) {kernel_name:"exp",op_name:"pd_op.exp"} : (cpu_tensor<2x2xi32>) -> cpu_tensor<4xf32> // after
() = "builtin.shadow_output" (%c) {output_name:"y"} : (cpu_tensor<4xf32>) ->

// -----

// A fusion excuses no fault elsewhere.
// VERDICT: not proved: .* would wrongly merge
(%p) = "pd_op.data" () {dtype:float32,name:"p",place:Place(cpu),shape:[2,4]} : () -> tensor<2x4xf32>
(%m) = "builtin.parameter" () {parameter_name:"m",persistable:[true]} : () -> tensor<4x4xf32>
(%bb) = "builtin.parameter" () {parameter_name:"bb",persistable:[true]} : () -> tensor<4xf32>
(%r) = "pd_op.fc" (%p, %m, %bb) {activation_type:"",in_num_col_dims:1,padding_weights:false} : (tensor<2x4xf32>, tensor<4x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> // after
(%mm) = "pd_op.matmul" (%p, %m) {transpose_x:false,transpose_y:false} : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32> // before
(%r) = "pd_op.add" (%mm, %bb) {} : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32> // before
() = "builtin.shadow_output" (%r) {output_name:"r"} : (tensor<2x4xf32>) ->
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[4]} : () -> tensor<4xf32>
(%z) = "pd_op.data" () {dtype:float32,name:"z",place:Place(cpu),shape:[4]} : () -> tensor<4xf32>
(%a) = "pd_op.exp" (%x) {} : (tensor<4xf32>) -> tensor<4xf32>
(%a2) = "pd_op.exp" (%x) {} : (tensor<4xf32>) -> tensor<4xf32> // before
(%a2) = "pd_op.assign" (%a) {} : (tensor<4xf32>) -> tensor<4xf32> // after
(%b) = "pd_op.tanh" (%z) {} : (tensor<4xf32>) -> tensor<4xf32>
(%b2) = "pd_op.assign" (%b) {} : (tensor<4xf32>) -> tensor<4xf32> // before
(%b2) = "pd_op.tanh" (%z) {} : (tensor<4xf32>) -> tensor<4xf32> // after
(%o0) = "pd_op.fetch" (%a) {col:0,name:"o0"} : (tensor<4xf32>) -> tensor<4xf32>
(%o1) = "pd_op.fetch" (%a2) {col:1,name:"o1"} : (tensor<4xf32>) -> tensor<4xf32>
(%o2) = "pd_op.fetch" (%b) {col:2,name:"o2"} : (tensor<4xf32>) -> tensor<4xf32>
(%o3) = "pd_op.fetch" (%b2) {col:3,name:"o3"} : (tensor<4xf32>) -> tensor<4xf32>

// -----

// The parameter is another in the next run.
// VERDICT: not proved
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[4]} : () -> tensor<4xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4xf32> // before
(%e) = "builtin.parameter" () {parameter_name:"constant_folding@_1",persistable:[true]} : () -> tensor<4xf32> // after
(%v) = "builtin.parameter" () {parameter_name:"v",persistable:[true]} : () -> tensor<4xf32> // before
(%e) = "pd_op.exp" (%w) {} : (tensor<4xf32>) -> tensor<4xf32> // before
(%a) = "pd_op.add" (%x, %e) {} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
(%b) = "pd_op.tanh" (%a) {} : (tensor<4xf32>) -> tensor<4xf32>
() = "builtin.set_parameter" (%b) {parameter_name:"w"} : (tensor<4xf32>) ->
() = "builtin.shadow_output" (%a) {output_name:"y"} : (tensor<4xf32>) ->

// -----

// A dead kernel keeps gradients from being compared, so it is a condition.
// VERDICT: proved if kernels
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[4],stop_gradient:[false]} : () -> tensor<4xf32>
(%a) = "pd_op.exp" (%x) {stop_gradient:[false]} : (tensor<4xf32>) -> tensor<4xf32> // before
(%a) = "pd_op.exp" (%x) {stop_gradient:[true]} : (tensor<4xf32>) -> tensor<4xf32> // after
(%d) = "onednn_op.relu" (%x) {} : (tensor<4xf32>) -> tensor<4xf32> // after
() = "builtin.shadow_output" (%a) {output_name:"y"} : (tensor<4xf32>) ->

// -----

// The op that reads another value is to blame, not the one that gives it.
// VERDICT: \n  1 time add to add_: not proved
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[4]} : () -> tensor<4xf32>
(%z) = "pd_op.data" () {dtype:float32,name:"z",place:Place(cpu),shape:[4]} : () -> tensor<4xf32>
(%a) = "pd_op.exp" (%x) {} : (tensor<4xf32>) -> tensor<4xf32>
(%a2) = "pd_op.relu" (%a) {} : (tensor<4xf32>) -> tensor<4xf32> // before
(%a2) = "pd_op.relu_" (%a) {} : (tensor<4xf32>) -> tensor<4xf32> // after
(%b) = "pd_op.tanh" (%a2) {} : (tensor<4xf32>) -> tensor<4xf32>
(%c) = "pd_op.add" (%b, %a2) {} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> // before
(%c) = "pd_op.add_" (%a2, %a2) {} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> // after
(%d) = "pd_op.relu" (%c) {} : (tensor<4xf32>) -> tensor<4xf32> // before
(%d) = "pd_op.relu_" (%c) {} : (tensor<4xf32>) -> tensor<4xf32> // after
() = "builtin.shadow_output" (%d) {output_name:"y"} : (tensor<4xf32>) ->

// -----

// Its operand is never negative.
// VERDICT: beyond the prover
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[4]} : () -> tensor<4xf32>
(%z) = "pd_op.data" () {dtype:float32,name:"z",place:Place(cpu),shape:[4]} : () -> tensor<4xf32>
(%a) = "pd_op.exp" (%x) {} : (tensor<4xf32>) -> tensor<4xf32> // before
(%b) = "pd_op.exp" (%x) {} : (tensor<4xf32>) -> tensor<4xf32> // after
(%a) = "pd_op.relu" (%b) {} : (tensor<4xf32>) -> tensor<4xf32> // after
() = "builtin.shadow_output" (%a) {output_name:"y"} : (tensor<4xf32>) ->

// -----

// A change of layout may share the buffer of its operand.
// VERDICT: not proved: .* is written by pd_op.cos_
(%x) = "data(phi_kernel)" () {name:"x",kernel_name:"data",op_name:"pd_op.data"} : () -> cpu_tensor<4xf32>
(%e) = "exp(phi_kernel)" (%x) {kernel_name:"exp",op_name:"pd_op.exp"} : (cpu_tensor<4xf32>) -> cpu_tensor<4xf32>
(%l) = "onednn_to_paddle_layout(phi_kernel)" (%e) {dst_layout:0,kernel_name:"onednn_to_paddle_layout",op_name:"pd_op.onednn_to_paddle_layout"} : (cpu_tensor<4xf32>) -> cpu_tensor<4xf32>
(%c) = "cos(phi_kernel)" (%l) {kernel_name:"cos",op_name:"pd_op.cos"} : (cpu_tensor<4xf32>) -> cpu_tensor<4xf32> // before
(%c) = "cos_(phi_kernel)" (%l) {kernel_name:"cos",op_name:"pd_op.cos_"} : (cpu_tensor<4xf32>) -> cpu_tensor<4xf32> // after
(%y) = "add(phi_kernel)" (%c, %e) {kernel_name:"add",op_name:"pd_op.add"} : (cpu_tensor<4xf32>, cpu_tensor<4xf32>) -> cpu_tensor<4xf32>
() = "builtin.shadow_output" (%y) {output_name:"y"} : (cpu_tensor<4xf32>) ->
