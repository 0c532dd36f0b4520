// RUN: pir-opt %s | FileCheck %s
// Paddle declares an argument where it is first read, which may be deeper than its block.

// CHECK: "test.first" (%arg_0 {})
// CHECK: "test.second" (%arg_0)
() = "test.outer" () {} : () -> {
    () = "test.inner" () {} : () -> {
        () = "test.first" (%arg_0 {}) {} : (f32) ->
    }
    () = "test.second" (%arg_0) {} : (f32) ->
}
