// RUN: pir-opt %s --excerpt --split-input-file | FileCheck %s

// CHECK:      %kwarg_3 {}
// CHECK-NEXT: %kwarg_w {}
// CHECK-NEXT: (%0) = "a.add" (%kwarg_3, %kwarg_w) {} : (f32, i32)
// CHECK-NEXT: (%1) = "a.add" (%0, %kwarg_3)
...
    (%7) = "a.add" (%3, %kwarg_w) {} : (f32, i32) -> f32
    ... (40 more)
    (%48) = "a.add" (%7, %3) {} : (f32, f32) -> f32
...

// -----

// Regions that began earlier give up their ops.
// CHECK:      {{^}}    (%0) = "a.then" (%kwarg_arg_0)
// CHECK-NEXT: {{^}}    (%1) = "a.else"
// CHECK-NEXT: {{^}}    () = "a.after" (%kwarg_4)
    ^%arg_0 {}
        (%5) = "a.then" (%arg_0) {} : (f32) -> f32
        () = "cf.yield" (%5) {} : (f32) ->
    } else {
        (%6) = "a.else" () {} : () -> f32
        () = "cf.yield" (%6) {} : (f32) ->
    }
    () = "a.after" (%4) {} : (f32) ->
}

// -----

// Open regions are closed.
// CHECK:      "pd_op.while"
// CHECK:      "a.then" (%arg_0)
// CHECK-NEXT: "cf.yield" (<<NULL VALUE>>)
// CHECK-NEXT: } else {
// CHECK-NEXT: "cf.yield" (<<NULL VALUE>>)
// CHECK-NEXT: {{^ *[}]$}}
// CHECK-NEXT: "cf.yield" (%kwarg_unseen_condition_{{[0-9]+}}, <<NULL VALUE>>)
    (%4) = "pd_op.while" (cond=%1, inputs=%2) {
    ^%arg_0 {}
        (%5) = "pd_op.if" (%3) {} -> f32 {
            (%6) = "a.then" (%arg_0) {} : (f32) -> f32

// -----

// The indentation tells which braces were left out.
// CHECK:      "pd_op.while"
// CHECK-NEXT: ^%arg_0 {}
// CHECK-NEXT: {{^}}        () = "a.deep"
// CHECK-NEXT: {{^}}        () = "a.body"
// CHECK-NEXT: "cf.yield"
// CHECK-NEXT: {{^ *[}]$}}
// CHECK-NEXT: {{^}}    () = "a.after" (%0)
    (%4) = "pd_op.while" (cond=%1, inputs=%2) {
...
            () = "a.deep" () {} : () ->
        }
        () = "a.body" () {} : () ->
...
    () = "a.after" (%4) {} : (f32) ->
