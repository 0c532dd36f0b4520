// The prover takes a user's rule for true, whichever way round the compiler took the operands.
// RUN: %scratch
// RUN: sed -n 's|^// RULE: ||p' %s > all.rules
// RUN: pir-opt %s --rules=all.rules -o fused.pir
// RUN: FileCheck %s --check-prefix=FUSED < fused.pir
// RUN: pir-diff --prove --rules=all.rules %s fused.pir | FileCheck %s
// RUN: %exits 1 pir-diff --prove %s fused.pir | FileCheck %s --check-prefix=NOT
// RUN: sed 's/"my.times" (\(%[0-9]*\), %[0-9]*)/"my.times" (\1, \1)/' fused.pir > wrong.pir
// RUN: %exits 1 pir-diff --prove --rules=all.rules %s wrong.pir | FileCheck %s --check-prefix=NOT

// RULE: op "my.add_exp" { operands: x:tensor y:tensor; results: sum:tensor out:tensor; effect: pure }
// RULE: op "my.times" { operands: x:tensor y:tensor; results: out:tensor; effect: pure }
// RULE: rule idle { (%y) = "pd_op.sin" (%x) } => { (%y) = %x }
// RULE: rule add-exp { (%s) = "pd_op.add" (%a, %b) (%e) = "pd_op.exp" (%s) } => { (%s, %e) = "my.add_exp" (%a, %b) }
// RULE: rule times { (%m) = "pd_op.multiply" (%a, %b) } => { (%m) = "my.times" (%a, %b) }

// FUSED: "my.add_exp"
// FUSED: "my.times"
// CHECK: proved, by the rules add-exp{{,| and}} times{{$}}
// NOT: not proved
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
(%t) = "pd_op.tanh" (%x) {} : (tensor<2xf32>) -> tensor<2xf32>
(%s) = "pd_op.add" (%t, %x) {} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
(%e) = "pd_op.exp" (%s) {} : (tensor<2xf32>) -> tensor<2xf32>
(%m) = "pd_op.multiply" (%e, %s) {} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
(%o) = "pd_op.fetch" (%m) {col:0,name:"y"} : (tensor<2xf32>) -> tensor<2xf32>
