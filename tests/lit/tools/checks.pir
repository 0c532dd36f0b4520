// RUN: %scratch
// RUN: pir-opt %s --split-input-file --emit=checks > checks
// RUN: pir-opt %s --split-input-file > out
// RUN: FileCheck checks < out
// RUN: FileCheck %s < checks

// Numbers and noise may change or go.
// RUN: sed -E 's/%%([a-z]+_)?([0-9])/%%\11\2/g' out | FileCheck checks
// RUN: sed 's/stop_gradient:.true/stop_gradient:[false/; s/Place(cpu)/Place(undefined:0)/; s/id:7/id:80/; s/S0/S1/' out | FileCheck checks
// RUN: pir-opt %s --split-input-file --hide-attrs=stop_gradient,struct_name | sed 's/ .id:7.//' | FileCheck checks

// Nothing else may.
// RUN: sed 's/axis:1,/axis:12,/' out | %exits 1 FileCheck checks
// RUN: sed 's/gpu:0/gpu:1/' out | %exits 1 FileCheck checks
// RUN: sed 's/persistable:.true/persistable:[false/' out | %exits 1 FileCheck checks
// RUN: sed '/test.last/s/(%%2, %%3)/(%%3, %%2)/' out | %exits 1 FileCheck checks
// RUN: sed 's/1,2]]/1,3]]/' out | %exits 1 FileCheck checks
// RUN: sed '/test.last/p' out | %exits 1 FileCheck checks
// RUN: sed '/test.inner/p' out | %exits 1 FileCheck checks
// RUN: sed '/cf.yield/s/2xf32/3xf32/' out | %exits 1 FileCheck checks
// RUN: sed '/^.. -----/d' out | %exits 1 FileCheck checks

// RUN: pir-opt %s --split-input-file --emit=checks --keep-attrs=stop_gradient --hide-attrs=axis --check-prefix=MINE > mine
// RUN: sed 's/axis:1,/axis:12,/' out | FileCheck mine --check-prefix=MINE
// RUN: sed 's/stop_gradient:.true/stop_gradient:[false/' out | %exits 1 FileCheck mine --check-prefix=MINE

// Real dumps: keyword arguments, stacks, ids, absent operands and symbolic shapes.
// RUN: for f in %data/dumps/*.pir %data/models/every_attribute.pir %data/models/lstm.json; do \
// RUN:   pir-opt $f --emit=checks -o real && pir-opt $f | FileCheck real || exit 1; done
// RUN: test ! -e real.pdiparams

// A string is never a directive, whatever it holds.
// RUN: printf '() = "a.b" () {s:"RU''N: x\r\n\nOTHER-NOT: EN''D. expected-''error {{{\001"} : () ->\n' > odd.pir
// RUN: pir-opt odd.pir --emit=checks > odd
// RUN: pir-opt odd.pir | FileCheck odd
// RUN: %exits 1 grep -E 'RU[N]:|OTHER-NOT:|EN[D]\.|expected-|^[^/]' odd

// RUN: %exits 1 pir-opt odd.pir --emit=checks -o odd.pir | grep 'its checks cannot replace'
// RUN: %exits 1 pir-opt odd.pir --emit=checks --check-prefix='A B' | grep "not 'A B'"

// CHECK{LITERAL}: (%[[x:[0-9]+]]) = "pd_op.data" () {name:"x"{{.*}}} : () -> tensor<2xf32> {{.+}}
// CHECK-NEXT{LITERAL}: (%[[x_1_0:[0-9]+]]) = "pd_op.data" () {name:"X.1",persistable:[true],place:Place(gpu:0)}
// CHECK-NEXT{LITERAL}: (%[[x_1:[0-9]+]], %[[x_2:[0-9]+]]) = "test.x"{{[^(]*}} (%[[x]]) {axis:1{{(,.*)?}}} {{.*}} -> f32, f32
(%x) = "pd_op.data" () {name:"x",place:Place(cpu),stop_gradient:[true]} : () -> tensor<2xf32> { (shape[S0], data[NULL]) }
(%x1) = "pd_op.data" () {name:"X.1",persistable:[true],place:Place(gpu:0)} : () -> tensor<2xf32>
(%a, %b) = "test.x" [id:7] (%x) {axis:1,struct_name:"/a/"} : (tensor<2xf32>) -> f32, f32
() = "test.last" (%a, %b) {a:[[1,2]],b:[[[3]]],stop_gradient:[true],text:"{{.*}} [[x]] {[[ {{{"} : (f32, f32) ->

// -----

(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
(%again) = "pd_op.data" () {name:"again"} : () -> tensor<b>
(%last) = "pd_op.while" (cond=%again, inputs=%x) {
^%carried
    () = "cf.yield" (%again, %carried) {} : (tensor<b>, tensor<2xf32>) ->
}
(%y) = "pd_op.if" (%again) {} -> tensor<2xf32> {
    () = "cf.yield" (%last) {} : (tensor<2xf32>) ->
} else {
    () = "cf.yield" (%x) {} : (tensor<2xf32>) ->
}
() = "test.region" () {} : () ->
{
    () = "test.inner" () {} : () ->
}
