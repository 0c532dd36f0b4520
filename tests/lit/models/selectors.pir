{
    (%0) = "pd_op.data" () {name:"x"} : () -> tensor<4xf32>
    (%1) = "pd_op.exp" (%0) {struct_name:"/Net/Stem/"} : (tensor<4xf32>) -> tensor<4xf32>
    (%2) = "pd_op.sin" (%1) {struct_name:"/Net/Neck/Left/"} : (tensor<4xf32>) -> tensor<4xf32>
    (%3) = "pd_op.cos" (%2) {struct_name:"/Net/Neck/Right/"} : (tensor<4xf32>) -> tensor<4xf32>
    (%4) = "pd_op.tanh" (%3) {struct_name:"/Net/Neck/"} : (tensor<4xf32>) -> tensor<4xf32>
    (%5) = "pd_op.full" () {dtype:int32,shape:[1],struct_name:"/Net/Neck/",value:0} : () -> tensor<1xi32>
    (%6) = "builtin.combine" (%4, %2, %4) {} : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> vec[tensor<4xf32>,tensor<4xf32>,tensor<4xf32>]
    (%7) = "pd_op.concat" (%6, %5) {struct_name:"/Net/Neck_1/"} : (vec[tensor<4xf32>,tensor<4xf32>,tensor<4xf32>], tensor<1xi32>) -> tensor<12xf32>
    (%8) = "pd_op.exp" (%7) {} : (tensor<12xf32>) -> tensor<12xf32>
    (%9) = "pd_op.fetch" (%8) {col:0,name:"y"} : (tensor<12xf32>) -> tensor<12xf32>
}
// RUN: echo 'pir-opt %s $1=$2 > %t.a && pir-opt %s $1=$3 | cmp - %t.a' > %t.same

// A layer is whole parts of a path, and stands for what leaves it, but for constants.
// RUN: sh %t.same --outputs Neck %%2,%%4
// RUN: sh %t.same --outputs /Net/Neck/Right/ %%3
// RUN: sh %t.same --outputs Neck/Left %%2
// RUN: sh %t.same --inputs Stem %%1
// RUN: sh %t.same --inputs operands:Neck %%1

// A kind of op; its operands are those in its vector, once each.
// RUN: sh %t.same --outputs operands:concat %%4,%%2
// RUN: sh %t.same --outputs pd_op.exp %%1,%%8
// RUN: sh %t.same --outputs exp:1 %%1
// RUN: sh %t.same --outputs operands:exp:last %%7

// RUN: %exits 1 pir-opt %s --outputs=Nekc | grep "did you mean 'Neck'?"
// RUN: %exits 1 pir-opt %s --outputs=operands:concta | grep "did you mean 'concat'?"
// RUN: %exits 1 pir-opt %s --outputs=exp:3 | grep 'has 2 of that kind'
// RUN: %exits 1 pir-opt %s --outputs=full | grep 'no tensor that depends on an input goes out of full'

// The ops just outside a neighbourhood are stubs.
// RUN: pir-opt %s --emit=dot --around=Right --radius=1 | FileCheck %s --implicit-check-not=pd_op --implicit-check-not='->'
// CHECK: "pd_op.sin", style="rounded,dashed"
// CHECK: "pd_op.cos\n/Net/Neck/Right/"
// CHECK: "pd_op.tanh\n/Net/Neck/"
// CHECK: "builtin.combine", style="rounded,dashed"
// CHECK: -> {{.*}}" %2: 4xf32"
// CHECK: -> {{.*}}" %3: 4xf32"
// CHECK-COUNT-2: -> {{.*}}" %4: 4xf32"
// RUN: %exits 2 pir-opt %s --around=Right | grep 'narrows a graph'
