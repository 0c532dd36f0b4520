// RUN: %scratch
{
    (%x) = "pd_op.data" () {name:"x"} : () -> tensor<6x4xf32>
    (%go) = "pd_op.data" () {name:"go"} : () -> tensor<b>
    (%exp) = "pd_op.exp" (%x) {struct_name:"/First/"} : (tensor<6x4xf32>) -> tensor<6x4xf32>
    (%relu) = "pd_op.relu" (%exp) {} : (tensor<6x4xf32>) -> tensor<6x4xf32>
    (%soft) = "pd_op.softmax" (%relu) {axis:0,stop_gradient:[true]} : (tensor<6x4xf32>) -> tensor<6x4xf32>
    (%if) = "pd_op.if" (%go) {} -> tensor<6x4xf32> {
        (%sin) = "pd_op.sin" (%soft) {} : (tensor<6x4xf32>) -> tensor<6x4xf32>
        () = "cf.yield" (%sin) {} : (tensor<6x4xf32>) ->
    } else {
        (%cos) = "pd_op.cos" (%soft) {} : (tensor<6x4xf32>) -> tensor<6x4xf32>
        () = "cf.yield" (%cos) {} : (tensor<6x4xf32>) ->
    }
    (%loop) = "pd_op.while" (cond=%go, inputs=%if) {
    ^%carried {}
        (%tanh) = "pd_op.tanh" (%carried) {} : (tensor<6x4xf32>) -> tensor<6x4xf32>
        () = "cf.yield" (%go, %tanh) {} : (tensor<b>, tensor<6x4xf32>) ->
    }
    (%axis) = "pd_op.full" () {dtype:int32,shape:[1],value:0} : () -> tensor<1xi32>
    (%parts) = "pd_op.split_with_num" (%loop, %axis) {num:2} : (tensor<6x4xf32>, tensor<1xi32>) -> vec[tensor<3x4xf32>,tensor<3x4xf32>]
    (%a, %b) = "builtin.split" (%parts) {} : (vec[tensor<3x4xf32>,tensor<3x4xf32>]) -> tensor<3x4xf32>, tensor<3x4xf32>
    (%y) = "pd_op.fetch" (%a) {col:0,name:"y"} : (tensor<3x4xf32>) -> tensor<3x4xf32>
    (%z) = "pd_op.fetch" (%b) {col:1,name:"z"} : (tensor<3x4xf32>) -> tensor<3x4xf32>
}

// Both ends are cut, the sizes shrink, and only the attribute that matters stays.
// RUN: pir-reduce %s --test='grep -q "softmax.*axis:0"' -o - | FileCheck %s --check-prefix=CUT
// CUT:      {
// CUT-NEXT: (%0) = "pd_op.data" {{.*}} -> tensor<1x1xf32>
// CUT-NEXT: (%1) = "pd_op.softmax" (%0) {axis:0} :
// CUT-NEXT: (%2) = "pd_op.fetch" (%1) {col:0,
// CUT-NEXT: {{^}}}

// Either branch is inlined, and so is a loop.
// RUN: pir-reduce %s --test='grep -q pd_op.cos' -o - | FileCheck %s --check-prefix=INLINE -DOP=cos
// RUN: pir-reduce %s --test='grep -q pd_op.sin' -o - | FileCheck %s --check-prefix=INLINE -DOP=sin
// RUN: pir-reduce %s --test='grep -q pd_op.tanh' -o - | FileCheck %s --check-prefix=INLINE -DOP=tanh
// INLINE:      {
// INLINE-NEXT: (%0) = "pd_op.data"
// INLINE-NEXT: (%1) = "pd_op.[[OP]]" (%0)
// INLINE-NEXT: (%2) = "pd_op.fetch" (%1) {col:0,
// INLINE-NEXT: {{^}}}

// A region that has to stay is emptied.
// RUN: pir-reduce %s --test='grep -q pd_op.if' -o - | FileCheck %s --check-prefix=EMPTY
// EMPTY:      "pd_op.if"
// EMPTY-NEXT: "cf.yield"
// EMPTY-NEXT: } else {
// EMPTY-NEXT: "cf.yield"

// With one input allowed, the op between the two that matter can only be bypassed.
// RUN: echo 'test $(grep -c "pd_op.data.*f32" $1) = 1 && grep -q pd_op.exp $1 && grep -q softmax $1' > two.sh
// RUN: pir-reduce %s --test='sh two.sh' -o - | FileCheck %s --check-prefix=BYPASS
// BYPASS:      (%1) = "pd_op.exp" (%0) {} :
// BYPASS-NEXT: (%2) = "pd_op.softmax" (%1) {} :

// An output goes and the columns close up. A size shrinks only as far as it still divides.
// RUN: pir-reduce %s --test='grep -q "split.*name:\"z\"" -z' -o - | FileCheck %s --check-prefix=OUTPUT
// OUTPUT:      (%0) = "pd_op.data" {{.*}} -> tensor<6x1xf32>
// OUTPUT:      (%3, %4) = "builtin.split"
// OUTPUT-NEXT: "pd_op.fetch" (%4) {col:0,name:"z"}
// OUTPUT-NEXT: {{^}}}

// RUN: pir-reduce %s --test='grep -Eq "relu.*<[3-9]x"' -o - | FileCheck %s --check-prefix=HALF
// HALF: "pd_op.relu" {{.*}} -> tensor<3x1xf32>
