// RUN: pir-opt %s --pass=infer_shapes_pass | FileCheck %s
// RUN: pir-opt %s --set-shape=x=2,2 | FileCheck %s

// Outside a loop, a recorded size stays while nothing before it changes.
// CHECK: "pd_op.solve" {{.*}} -> tensor<2x2xf32>
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x2xf32>
(%go) = "pd_op.data" () {name:"go"} : () -> tensor<1xb>
(%first) = "pd_op.solve" (%x, %x) {} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>

// Paddle's placeholder for a variable of the body keeps its rank, which the loop needs.
// CHECK: "pd_op.full" {{.*}} -> tensor<2x2xf32>
(%unset) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[],value:0} : () -> tensor<2x2xf32>
(%all, %last) = "pd_op.while" (cond=%go, inputs=%first, %unset) {
^%so_far, %old
    // In a loop only what inference confirms stays.
    // CHECK: "pd_op.exp" {{.*}} -> tensor<2x-1xf32>
    // CHECK: "pd_op.solve" {{.*}} -> tensor<-1x-1xf32>
    (%h) = "pd_op.exp" (%so_far) {} : (tensor<2x2xf32>) -> tensor<2x2xf32>
    (%q) = "pd_op.solve" (%x, %x) {} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    // A branch need not fit the first round.
    () = "pd_op.if" (%go) {} -> {
        (%w) = "builtin.parameter" () {parameter_name:"w"} : () -> tensor<4x2xf32>
        (%m) = "pd_op.matmul" (%h, %w) {transpose_x:false,transpose_y:false} : (tensor<2x2xf32>, tensor<4x2xf32>) -> tensor<2x2xf32>
    } else {
    }
    (%list) = "builtin.combine" (%so_far, %h) {} : (tensor<2x2xf32>, tensor<2x2xf32>) -> vec[tensor<2x2xf32>,tensor<2x2xf32>]
    (%axis) = "pd_op.full" () {dtype:int32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xi32>
    (%longer) = "pd_op.concat" (%list, %axis) {} : (vec[tensor<2x2xf32>,tensor<2x2xf32>], tensor<1xi32>) -> tensor<2x4xf32>
    () = "cf.yield" (%go, %longer, %q) {} : (tensor<1xb>, tensor<2x4xf32>, tensor<2x2xf32>) ->
}
// CHECK: "pd_op.fetch" {{.*}} -> tensor<2x-1xf32>
(%out0) = "pd_op.fetch" (%all) {col:0,name:"out0"} : (tensor<2x2xf32>) -> tensor<2x2xf32>
