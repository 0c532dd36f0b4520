// RUN: pir-opt %s --pass=constant_folding_pass | FileCheck %s
// Each op takes 6, the known size of x, and 4.
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x6xf32>
(%s) = "pd_op.shape64" (%x) {} : (tensor<-1x6xf32>) -> tensor<2xi64>
(%i) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1]} : () -> tensor<1xi64>
(%z) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:0} : () -> tensor<1xi32>
(%n) = "pd_op.gather" (%s, %i, %z) {} : (tensor<2xi64>, tensor<1xi64>, tensor<1xi32>) -> tensor<1xi64>
(%k) = "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[1],value:4} : () -> tensor<1xi64>
// CHECK: value:[10]}
// CHECK-NEXT: "add"
(%r_add) = "pd_op.add" (%n, %k) {} : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
() = "test.use" (%r_add) {of:"add"} : (tensor<1xi64>) ->
// CHECK: value:[2]}
// CHECK-NEXT: "subtract"
(%r_subtract) = "pd_op.subtract" (%n, %k) {} : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
() = "test.use" (%r_subtract) {of:"subtract"} : (tensor<1xi64>) ->
// CHECK: value:[24]}
// CHECK-NEXT: "multiply"
(%r_multiply) = "pd_op.multiply" (%n, %k) {} : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
() = "test.use" (%r_multiply) {of:"multiply"} : (tensor<1xi64>) ->
// CHECK: value:[1]}
// CHECK-NEXT: "floor_divide"
(%r_floor_divide) = "pd_op.floor_divide" (%n, %k) {} : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
() = "test.use" (%r_floor_divide) {of:"floor_divide"} : (tensor<1xi64>) ->
// CHECK: value:[2]}
// CHECK-NEXT: "remainder"
(%r_remainder) = "pd_op.remainder" (%n, %k) {} : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
() = "test.use" (%r_remainder) {of:"remainder"} : (tensor<1xi64>) ->
// CHECK: value:[6]}
// CHECK-NEXT: "maximum"
(%r_maximum) = "pd_op.maximum" (%n, %k) {} : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
() = "test.use" (%r_maximum) {of:"maximum"} : (tensor<1xi64>) ->
// CHECK: value:[4]}
// CHECK-NEXT: "minimum"
(%r_minimum) = "pd_op.minimum" (%n, %k) {} : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
() = "test.use" (%r_minimum) {of:"minimum"} : (tensor<1xi64>) ->
// CHECK: value:0}
// CHECK-NEXT: "equal"
(%r_equal) = "pd_op.equal" (%n, %k) {} : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xb>
() = "test.use" (%r_equal) {of:"equal"} : (tensor<1xb>) ->
// CHECK: value:1}
// CHECK-NEXT: "not_equal"
(%r_not_equal) = "pd_op.not_equal" (%n, %k) {} : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xb>
() = "test.use" (%r_not_equal) {of:"not_equal"} : (tensor<1xb>) ->
// CHECK: value:0}
// CHECK-NEXT: "less_than"
(%r_less_than) = "pd_op.less_than" (%n, %k) {} : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xb>
() = "test.use" (%r_less_than) {of:"less_than"} : (tensor<1xb>) ->
// CHECK: value:0}
// CHECK-NEXT: "less_equal"
(%r_less_equal) = "pd_op.less_equal" (%n, %k) {} : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xb>
() = "test.use" (%r_less_equal) {of:"less_equal"} : (tensor<1xb>) ->
// CHECK: value:1}
// CHECK-NEXT: "greater_than"
(%r_greater_than) = "pd_op.greater_than" (%n, %k) {} : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xb>
() = "test.use" (%r_greater_than) {of:"greater_than"} : (tensor<1xb>) ->
// CHECK: value:1}
// CHECK-NEXT: "greater_equal"
(%r_greater_equal) = "pd_op.greater_equal" (%n, %k) {} : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xb>
() = "test.use" (%r_greater_equal) {of:"greater_equal"} : (tensor<1xb>) ->
