// RUN: %scratch && %cc_plugin %examples/own_inference.c -o gate.so
// RUN: pir-opt %s --load-plugin=gate.so --verify-types --set-shape=x=3,8 | FileCheck %s
// CHECK: "my.gate" {{.*}} -> tensor<3x4xf32>

// RUN: %exits 1 pir-opt %s --load-plugin=gate.so --set-shape=x=3,7 | FileCheck %s --check-prefix=ODD
// ODD: inference.pir:[[#]]:[[#]]: error: {{.*}}my.gate{{.*}} cannot take tensor<3x7xf32>: 7 columns have no half

// RUN: sed 's/2x3x/2x5x/g' %s > wrong.pir && pir-opt wrong.pir --verify-types
// RUN: %exits 1 pir-opt wrong.pir --load-plugin=gate.so --verify-types | FileCheck %s --check-prefix=WRONG
// WRONG: records tensor<2x5xf32> for its result 0, but gives tensor<2x3xf32>

// The folds and the prover take the size from the rule.
// RUN: pir-opt %s --load-plugin=gate.so -O -o folded.pir
// RUN: FileCheck %s --check-prefix=FOLD --implicit-check-not=shape64 < folded.pir
// FOLD: value:[2,3]
// RUN: pir-diff --prove %s folded.pir --load-plugin=gate.so
// RUN: %exits 1 pir-diff --prove %s folded.pir --assume-read-only=my.gate

(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x6xf32>
(%g) = "my.gate" (%x) {} : (tensor<2x6xf32>) -> tensor<2x3xf32>
(%s) = "pd_op.shape64" (%g) {} : (tensor<2x3xf32>) -> tensor<2xi64>
(%z) = "pd_op.data" () {name:"z"} : () -> tensor<2xi64>
(%t) = "pd_op.add" (%s, %z) {} : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
(%a) = "pd_op.fetch" (%g) {col:0,name:"g"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
(%b) = "pd_op.fetch" (%t) {col:1,name:"t"} : (tensor<2xi64>) -> tensor<2xi64>
