// RUN: pir-opt %s --split-input-file | FileCheck %s --strict-whitespace

// White space is free, braces and {} are optional, and values may have names.
// CHECK:      (%0) = "test.source" () {a:1,b:[true,"x"]} : () -> tensor<2x-1xf32>
// CHECK-NEXT: (%1, %2) = "test.pair" (%0) {} : (tensor<2x-1xf32>) -> f32, vec[b,vec[]]
( %first ) =
    "test.source"() { b : [ true , "x" ] , // a comment
                      a : 1 } : () -> tensor< 2 x -1 x f32 >
(%18446744073709551617,%b)="test.pair"(%first):(tensor<2x-1xf32>)->f32,vec[ b, vec[] ]

// -----

// A number takes its row's kind, and prints with six digits unless that would lose some.
// CHECK: "pd_op.full" () {shape:[2],value:1}
// CHECK: "pd_op.full" () {shape:[],value:1.0000001}
// CHECK: "pd_op.full" () {shape:[],value:1e+06}
// CHECK: "pd_op.scale" (%0, %1) {bias:0.1}
// CHECK: "pd_op.scale" (%0, %1) {bias:0.30000000000000004}
// CHECK: "pd_op.scale" (%0, %1) {bias:16777217}
// CHECK: "test.op" () {a:1.0,b:1e3,c:-nan}
(%0) = "pd_op.full" () {shape:[2.0],value:1.000} : () -> tensor<2xf32>
(%1) = "pd_op.full" () {shape:[],value:1.0000001} : () -> tensor<f32>
(%2) = "pd_op.full" () {shape:[],value:1000000} : () -> tensor<f32>
(%3) = "pd_op.scale" (%0, %1) {bias:0.10000000149011612} : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
(%4) = "pd_op.scale" (%0, %1) {bias:0.30000000000000004} : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
(%5) = "pd_op.scale" (%0, %1) {bias:16777217} : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
() = "test.op" () {a:1.0,b:1e3,c:-nan} : () ->

// -----

// The spellings of Paddle 2.6 and of 2024 come out as today's.
// CHECK:      "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xb>
// CHECK-NEXT: (%1) = "pd_op.if" (%0) {} -> tensor<1xb> {
// CHECK:      "pd_op.while" (cond=%1, inputs=%0) {
// CHECK-NEXT: ^%arg_0 {}
// CHECK-NEXT: "test.op" () {a:[2],b:NHWC,c:real:1 imag:2}
// CHECK:      (%3) = "cinn_op.group" () -> tensor<1xb> {
{
 (%0) = "pd_op.full" () {dtype:(pd_op.DataType)bool,place:(pd_op.Place)Place(cpu),shape:(pd_op.IntArray)[1],value:(Float)1} : () -> pd_op.tensor<1xb>
 (%1) = pd_op.if (%0) -> builtin.tensor<1xb>
 {
  () = "cf.yield" (%0) {} : (pd_op.tensor<1xb>) ->
 } else {
  () = "cf.yield" (%0) {} : (pd_op.tensor<1xb>) ->
 }
 (%2) = "pd_op.while"(cond=%1, inputs=%0) {
 ^%arg_0
  () = "test.op" () {a:[(Int32)2],b:(pd_op.DataLayout)NHWC,c:(Complex64)real:1 imag:2} : () ->
  () = "cf.yield" (%1, %arg_0) {} : (pd_op.tensor<1xb>, pd_op.tensor<1xb>) ->
 }
 (%3) = cinn_op.group () -> pd_op.tensor<1xb> {
  () = "cf.yield" (%2) {} : (pd_op.tensor<1xb>) ->
 }
}

// -----

// What we do not know prints as it came. A name may be used again once its region has ended.
// CHECK:      (%0, %1) = "my.op" [id:7] () {k:<a|b:c>,p:(0x7f00)} : () -> my.type<[1, 2]>, tensor<2xf4e2m1> { (shape[S0], data[NULL]) }
// CHECK:      "test.use" (%arg_0 {x:1}, %2)
// CHECK:      "test.use" (%3)
(%a, %b) = "my.op" [id:7] () {p:(0x7f00),k:<a|b:c>} : () -> my.type<[1, 2]>, tensor<2xf4e2m1> { (shape[S0], data[NULL]) }
() = "my.region" () {} : () ->
{
    (%v) = "test.source" () {} : () -> f32
    () = "test.use" (%argument {x:1}, %v) {} : (i64, f32) ->
}
{
    (%v) = "test.source" () {} : () -> f32
    () = "test.use" (%v) {} : (f32) ->
}

// -----

// Among ops with trailers, an empty region is no wrapped trailer.
// CHECK:      "test.source" () {} : () -> f32 { (shape[], data[NULL]) }
// CHECK-NEXT: "my.empty" () {} : () -> {{$}}
// CHECK-NEXT: {{^    }}{
// CHECK-NEXT: {{^    }}}
(%v) = "test.source" () {} : () -> f32 { (shape[], data[NULL]) }
() = "my.empty" () {} : () ->
{
}
