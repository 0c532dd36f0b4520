// The example is one pass both ways, and the flag may stand anywhere.
// RUN: %scratch && %cc_plugin %examples/own_pass.c -o own.so
// RUN: pir-opt --pass=negation_pass,dce %s --load-plugin=own.so -o out.pir
// RUN: FileCheck %s --implicit-check-not=my.negate < out.pir
// RUN: own_pass %s | cmp - out.pir

// CHECK:      ([[X:%[0-9]+]]) = "pd_op.data"
// CHECK-NEXT: ([[C:%[0-9]+]]) = "my.negate" ([[X]])
// CHECK-NEXT: "pd_op.add" ([[X]], [[C]])
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<4xf32>
(%a) = "my.negate" (%x) {} : (tensor<4xf32>) -> tensor<4xf32>
(%b) = "my.negate" (%a) {} : (tensor<4xf32>) -> tensor<4xf32>
(%c) = "my.negate" (%x) {} : (tensor<4xf32>) -> tensor<4xf32>
(%y) = "pd_op.add" (%b, %c) {} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
(%f) = "pd_op.fetch" (%y) {col:0,name:"y"} : (tensor<4xf32>) -> tensor<4xf32>
