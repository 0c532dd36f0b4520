// Text prints back as it came, and inference reads what is left out as its default.
// RUN: pir-opt %s --pass=infer_shapes_pass | FileCheck %s --check-prefix=TEXT
// RUN: pir-opt %s --pass=constant_folding_pass | FileCheck %s --check-prefix=FOLD
// A saved model has every attribute.
// RUN: pir-opt %s --emit=json | pir-opt | FileCheck %s --check-prefix=JSON
// An op that came from a model goes back without what it lacked.
// RUN: pir-opt %s --emit=json | sed 's/"N":"groups"/"N":"other"/' > %t.json
// RUN: pir-opt %t.json --emit=json | FileCheck %s --check-prefix=AGAIN --implicit-check-not=groups
// AGAIN: "N":"other"
{
    // TEXT: "pd_op.data" () {name:"x"}
    // JSON: "pd_op.data" () {dtype:float32,name:"x",place:Place(undefined:0),shape:[-1,3,8,8]}
    (%x) = "pd_op.data" () {name:"x"} : () -> tensor<-1x3x8x8xf32>
    // JSON: "pd_op.data" () {dtype:float32,name:"w",place:Place(undefined:0),shape:[4,3,3,3]}
    (%w) = "pd_op.data" () {name:"w"} : () -> tensor<4x3x3x3xf32>

    // TEXT: "pd_op.conv2d" {{.*}} {strides:[2,2]} {{.*}} -> tensor<-1x4x3x3xf32>
    // JSON: {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[2,2]}
    (%y) = "pd_op.conv2d" (%x, %w) {strides:[2,2]} : (tensor<-1x3x8x8xf32>, tensor<4x3x3x3xf32>) -> tensor<-1x-1x-1x-1xf32>

    // Equal attributes get a dtype each from their own type.
    // JSON: "pd_op.full" () {dtype:int64,place:Place(cpu),shape:[1],value:2}
    // JSON: "pd_op.full" () {dtype:float64,place:Place(cpu),shape:[1],value:2}
    (%i) = "pd_op.full" () {shape:[1],value:2} : () -> tensor<1xi64>
    (%d) = "pd_op.full" () {shape:[1],value:2} : () -> tensor<1xf64>

    // A flag whose default is true: 2 * 3 + 1, and not (2 + 1) * 3.
    // JSON: "pd_op.scale" {{.*}} {bias:1,bias_after_scale:true}
    // FOLD: value:[7]
    (%k) = "pd_op.full" () {shape:[1],value:3} : () -> tensor<1xf32>
    (%s) = "pd_op.scale" (%i, %k) {bias:1} : (tensor<1xi64>, tensor<1xf32>) -> tensor<1xi64>
    (%t) = "pd_op.abs" (%s) {} : (tensor<1xi64>) -> tensor<1xi64>
}
