// Ops that no CPU runs, with the types that Paddle's own inference gives them.
// RUN: pir-opt %s --verify-types --set-shape=q=3,5,4,16 --set-shape=x=3,5,128 --set-shape=w=128,64 \
// RUN:   --set-shape=k=3,9,2,16 --set-shape=v=3,9,2,32 | FileCheck %s
// RUN: %exits 1 pir-opt %s --set-shape=x=2,7,64 | grep 'weight_only_linear cannot take.*64 does not match 128'
(%q) = "pd_op.data" () {name:"q"} : () -> tensor<2x7x4x16xf16>
(%k) = "pd_op.data" () {name:"k"} : () -> tensor<2x9x2x16xf16>
(%v) = "pd_op.data" () {name:"v"} : () -> tensor<2x9x2x32xf16>
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2x7x128xf16>
(%w) = "pd_op.data" () {name:"w"} : () -> tensor<128x32xf16>
// CHECK: "pd_op.fused_rotary_position_embedding" {{.*}} -> tensor<3x5x4x16xf16>, tensor<3x9x2x16xf16>, <<NULL TYPE>>
(%rq, %rk, %rv) = "pd_op.fused_rotary_position_embedding" (%q, %k, <<NULL VALUE>>, <<NULL VALUE>>, <<NULL VALUE>>, <<NULL VALUE>>) {} : (tensor<2x7x4x16xf16>, tensor<2x9x2x16xf16>, <<NULL TYPE>>, <<NULL TYPE>>, <<NULL TYPE>>, <<NULL TYPE>>) -> tensor<2x7x4x16xf16>, tensor<2x9x2x16xf16>, <<NULL TYPE>>
// CHECK: "pd_op.flash_attn" {{.*}} -> tensor<3x5x4x32xf16>,
(%a, %soft, %lse, %seed) = "pd_op.flash_attn" (%rq, %rk, %v, <<NULL VALUE>>, <<NULL VALUE>>) {} : (tensor<2x7x4x16xf16>, tensor<2x9x2x16xf16>, tensor<2x9x2x32xf16>, <<NULL TYPE>>, <<NULL TYPE>>) -> tensor<2x7x4x32xf16>, tensor<2x4x128x128xf16>, tensor<2x4x128xf16>, tensor<2xi64>
// CHECK: "pd_op.weight_quantize" {{.*}} -> tensor<32x128xi8>, tensor<2x64xf16>
(%small, %scale) = "pd_op.weight_quantize" (%w) {algo:"weight_only_int4",group_size:64} : (tensor<128x32xf16>) -> tensor<16x128xi8>, tensor<2x32xf16>
// CHECK: "pd_op.weight_only_linear" {{.*}} -> tensor<3x5x64xf16>
(%y) = "pd_op.weight_only_linear" (%x, %small, <<NULL VALUE>>, %scale) {group_size:64,weight_dtype:"int4"} : (tensor<2x7x128xf16>, tensor<16x128xi8>, <<NULL TYPE>>, tensor<2x32xf16>) -> tensor<2x7x32xf16>
// CHECK: "pd_op.weight_dequantize" {{.*}} -> tensor<128x64xf16>
(%back) = "pd_op.weight_dequantize" (%small, %scale) {algo:"weight_only_int4",group_size:64} : (tensor<16x128xi8>, tensor<2x32xf16>) -> tensor<128x32xf16>
