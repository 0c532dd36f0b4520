// RUN: %scratch && %python %S/verdicts.py %s
// As verdicts.pir, for what a proof may take on trust, and for the rewrites that it lists.

// Kernels. A lowered op is the op, and a change of layout is nothing.
// VERDICT: proved if kernels\n  2 times an op to its lowered form: proved if kernels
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
// VERDICT: pd_op.relu as part of pd_op.fc .*; these differ\n  2 times matmul, add to fc: not proved, lines 8, 14\n  2 times matmul, add to fc: proved if rounding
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
