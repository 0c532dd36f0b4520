// RUN: pir-opt %s --split-input-file -O | FileCheck %s
// Paddle's executor sees a region's write to an outer value only one level down.

// Fires: it sees this one.
// CHECK-LABEL: "one_level"
// CHECK-NOT: "pd_op.exp"
(%x) = "pd_op.data" () {name:"one_level"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%early) = "pd_op.atan2" (%t, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
() = "pd_op.if" (%go) {} -> {
    (%unused) = "pd_op.exp" (%early) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    (%w) = "pd_op.assign_out_" (%x, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
} else {
}
(%out0) = "pd_op.fetch" (%early) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%t) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: only the unused exp makes the write wait for atan2.
// CHECK-LABEL: "two_levels"
// CHECK: "pd_op.exp"
(%x) = "pd_op.data" () {name:"two_levels"} : () -> tensor<2x3xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%t) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%early) = "pd_op.atan2" (%t, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
() = "pd_op.if" (%go) {} -> {
    (%unused) = "pd_op.exp" (%early) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "pd_op.if" (%go) {} -> {
        (%w) = "pd_op.assign_out_" (%x, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    } else {
    }
} else {
}
(%out0) = "pd_op.fetch" (%early) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%t) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>

// -----

// Must not fire: nor does a branch go, with whatever it waits for.
// CHECK-LABEL: "constant"
// CHECK-COUNT-2: "pd_op.if"
(%x) = "pd_op.data" () {name:"constant"} : () -> tensor<2x3xf32>
(%go) = "pd_op.full" () {dtype:bool,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xb>
(%t) = "pd_op.cos" (%x) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%early) = "pd_op.atan2" (%t, %x) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
() = "pd_op.if" (%go) {} -> {
    (%unused) = "pd_op.exp" (%early) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "pd_op.if" (%go) {} -> {
        (%w) = "pd_op.assign_out_" (%x, %t) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    } else {
    }
} else {
}
(%out0) = "pd_op.fetch" (%early) {col:0,name:"out0"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%out1) = "pd_op.fetch" (%t) {col:1,name:"out1"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
