// RUN: pir-opt %s --split-input-file --pass=normalize_program --verify-diagnostics \
// RUN:   | FileCheck %s

// Shadow outputs become fetches, in order and with no scale; the update and the label go.
// CHECK-LABEL: "case0"
// CHECK-NEXT: "builtin.parameter"
// CHECK-NEXT: "pd_op.add"
// CHECK-NEXT: "pd_op.sin"
// CHECK-NEXT: "pd_op.fetch" (%3) {col:0,name:"first"
// CHECK-NEXT: "pd_op.fetch" (%2) {col:1,name:"second"
(%x) = "pd_op.data" () {dtype:float32,name:"case0",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%label) = "pd_op.data" () {dtype:float32,name:"label",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<2x3xf32>
(%t) = "pd_op.add" (%x, %w) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
(%s) = "pd_op.sin" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
() = "builtin.shadow_output" (%s) {output_name:"first"} : (tensor<2x3xf32>) ->
(%update) = "pd_op.add_" (%w, %label) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
() = "builtin.shadow_output" (%t) {output_name:"second"} : (tensor<2x3xf32>) ->

// -----

// Columns close up, and a second name gets a copy.
// CHECK-LABEL: "case1"
// CHECK-NEXT: "pd_op.tanh"
// CHECK-NEXT: "pd_op.assign" (%1)
// CHECK-NEXT: "pd_op.fetch" (%1) {col:0,name:"early"
// CHECK-NEXT: "pd_op.fetch" (%2) {col:1,name:"late"
(%x) = "pd_op.data" () {dtype:float32,name:"case1",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%a) = "pd_op.fetch" (%t) {col:7,name:"late"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.fetch" (%t) {col:2,name:"early"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// So does a value that is written after its fetch, and an in-place result of an input.
// CHECK-LABEL: "case2"
// CHECK-NEXT: "pd_op.tanh"
// CHECK-NEXT: "pd_op.assign" (%1)
// CHECK-NEXT: "pd_op.exp_"
// CHECK-NEXT: "pd_op.assign" (%3)
// CHECK-NEXT: "pd_op.fetch" (%2)
// CHECK-NEXT: "pd_op.fetch" (%4)
(%x) = "pd_op.data" () {dtype:float32,name:"case2",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out0) = "pd_op.fetch" (%t) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%r) = "pd_op.relu_" (%t) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%s) = "pd_op.exp_" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%s) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// An op in training mode is pointed out.
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%p) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:0.5} : () -> tensor<1xf32>
// expected-warning@+1 {{still in training mode}}
(%y, %mask) = "pd_op.dropout" (%x, <<NULL VALUE>>, %p) {fix_seed:false,is_test:false,mode:"upscale_in_train",seed:0} : (tensor<2x3xf32>, <<NULL TYPE>>, tensor<1xf32>) -> tensor<2x3xf32>, tensor<2x3xu8>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// An output may not have the name of an input.
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[2,3]} : () -> tensor<2x3xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
// expected-error@+1 {{has the name 'x' of an input}}
() = "builtin.shadow_output" (%t) {output_name:"x"} : (tensor<2x3xf32>) ->
