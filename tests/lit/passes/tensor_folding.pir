// tests/python/in_paddle/test_folding.py holds each op's numbers to Paddle.
// RUN: pir-opt %s --split-input-file --pass='tensor_folding_pass{max_literal_elements=8},dce' \
// RUN:   --remarks 2> %t.remarks | FileCheck %s
// RUN: FileCheck %s --check-prefix=WHY < %t.remarks

// Fires: a chain becomes one constant, through a write in place.
// CHECK-LABEL: "case0"
// CHECK-NEXT: "pd_op.assign_value" {{.*}}values:[1.5,9,3.5]
// CHECK-NEXT: "test.use"
(%x) = "pd_op.data" () {name:"case0"} : () -> tensor<f32>
(%grid) = "pd_op.assign_value" () {shape:[3],values:[1,2,3]} : () -> tensor<3xf32>
(%nine) = "pd_op.full" () {shape:[1],value:8.5} : () -> tensor<1xf32>
(%half) = "pd_op.full" () {shape:[1],value:0.5} : () -> tensor<1xf32>
(%one) = "pd_op.full_int_array" () {value:[1]} : () -> tensor<1xi64>
(%two) = "pd_op.full_int_array" () {value:[2]} : () -> tensor<1xi64>
(%set) = "pd_op.set_value_with_tensor_" (%grid, %nine, %one, %two, %one) {axes:[0],decrease_axes:[],none_axes:[]} : (tensor<3xf32>, tensor<1xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xf32>
(%y) = "pd_op.add" (%set, %half) {} : (tensor<3xf32>, tensor<1xf32>) -> tensor<3xf32>
() = "test.use" (%y) {} : (tensor<3xf32>) ->

// -----

// Must not fire: the operand has been written with what is not known.
// CHECK-LABEL: "case1"
// CHECK: "pd_op.abs"
(%x) = "pd_op.data" () {name:"case1"} : () -> tensor<2xf32>
(%c) = "pd_op.assign_value" () {shape:[2],values:[1,-2]} : () -> tensor<2xf32>
(%w) = "pd_op.add_" (%c, %x) {} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
(%y) = "pd_op.abs" (%c) {} : (tensor<2xf32>) -> tensor<2xf32>
() = "test.use" (%y) {} : (tensor<2xf32>) ->

// -----

// Must not fire: a later round of the loop reads what an earlier one wrote.
// CHECK-LABEL: "case2"
// CHECK: "pd_op.abs"
(%go) = "pd_op.data" () {name:"case2"} : () -> tensor<b>
(%c) = "pd_op.assign_value" () {shape:[2],values:[1,-2]} : () -> tensor<2xf32>
() = "pd_op.while" (cond=%go, inputs=) {
^
    (%y) = "pd_op.abs" (%c) {} : (tensor<2xf32>) -> tensor<2xf32>
    (%w) = "pd_op.add_" (%c, %y) {} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    () = "cf.yield" (%go) {} : (tensor<b>) ->
}
() = "test.use" (%c) {} : (tensor<2xf32>) ->

// -----

// Must not fire: a function that kernels approximate, a subnormal number, -0.0, NaN, a number out of
// range, floats that Paddle takes for equal, and too many elements.
// CHECK-LABEL: "case3"
// CHECK: "pd_op.exp"
// WHY-DAG: declined pd_op.exp: it would round otherwise than Paddle
// CHECK: "pd_op.square"
// WHY-DAG: declined pd_op.square: it would round otherwise than Paddle
// CHECK: "pd_op.multiply"
// WHY-DAG: declined pd_op.multiply: an attribute cannot hold one of its elements
// CHECK: "pd_op.subtract"
// CHECK: "pd_op.cast"
// CHECK: "pd_op.equal"
// CHECK: "pd_op.tile"
// WHY-DAG: declined pd_op.tile: the parameter's weight is not at hand
(%x) = "pd_op.data" () {name:"case3"} : () -> tensor<f32>
(%c) = "pd_op.assign_value" () {shape:[2],values:[1e-20,-2]} : () -> tensor<2xf32>
(%d) = "pd_op.assign_value" () {shape:[2],values:[0,0.5]} : () -> tensor<2xf32>
(%big) = "pd_op.assign_value" () {shape:[2],values:[1,inf]} : () -> tensor<2xf32>
(%zero) = "pd_op.full" () {shape:[1],value:0} : () -> tensor<1xf32>
(%five) = "pd_op.full_int_array" () {value:[5]} : () -> tensor<1xi64>
(%0) = "pd_op.exp" (%d) {} : (tensor<2xf32>) -> tensor<2xf32>
(%1) = "pd_op.square" (%c) {} : (tensor<2xf32>) -> tensor<2xf32>
(%2) = "pd_op.multiply" (%c, %zero) {} : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
(%3) = "pd_op.subtract" (%big, %big) {} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
(%4) = "pd_op.cast" (%big) {dtype:int32} : (tensor<2xf32>) -> tensor<2xi32>
(%5) = "pd_op.equal" (%c, %d) {} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xb>
(%6) = "pd_op.tile" (%d, %five) {} : (tensor<2xf32>, tensor<1xi64>) -> tensor<10xf32>
() = "test.use" (%0, %1, %2, %3, %4, %5, %6) {} : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xi32>, tensor<2xb>, tensor<10xf32>) ->
