// RUN: pir-opt %s --split-input-file --verify-diagnostics

(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
// expected-error@+1 {{%x is used as tensor<3xf32> but defined as tensor<2xf32>}}
(%y) = "pd_op.exp" (%x) {} : (tensor<3xf32>) -> tensor<3xf32>

// -----

(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
// expected-error@+1 {{%z is not defined}}
(%y) = "pd_op.exp" (%z) {} : (tensor<2xf32>) -> tensor<2xf32>

// -----

(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
// expected-error@+1 {{%x is defined twice}}
(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>

// -----

(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
() = "my.region" () {} : () -> {
(%y) = "my.op" () {} : () -> tensor<2xf32>
}
// expected-error@+1 {{%y is}}
(%z) = "pd_op.exp" (%y) {} : (tensor<2xf32>) -> tensor<2xf32>

// -----

// expected-error@+1 {{the attribute 'a' is given twice}}
(%y) = "my.op" () {a:1,a:2} : () -> tensor<2xf32>

// -----

// expected-error@+1 {{expected ':' after the attribute's name}}
(%y) = "my.op" () {a=1} : () -> tensor<2xf32>

// -----

// expected-error@+1 {{expected the attribute's value}}
(%y) = "my.op" () {a:,b:1} : () -> tensor<2xf32>

// -----

// expected-error@+1 {{no closing quote}}
(%y) = "my.op" () {a:"text} : () -> tensor<2xf32>

// -----

// expected-error@+1 {{never closed}}
(%y) = "my.op" () {a:Place(cpu

// -----

// expected-error@+1 {{expected a dimension}}
(%y) = "my.op" () {} : () -> tensor<?xf32>

// -----

// expected-error@+1 {{expected 'x' after a dimension}}
(%y) = "my.op" () {} : () -> tensor<2,f32>

// -----

// expected-error@+1 {{does not fit in 64 bits}}
(%y) = "my.op" () {} : () -> tensor<99999999999999999999xf32>

// -----

// expected-error@+1 {{more dimensions than the limit of 32}}
(%y) = "my.op" () {} : () -> tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>

// -----

// expected-error@+1 {{the op's name in quotes}}
(%y) = 7 () {} : () -> f32

// -----

// expected-error@+1 {{'=' after the results}}
(%y) "my.op" () {} : () -> f32

// -----

// expected-error@+1 {{'->' before the result types}}
(%y) = "my.op" () {} : () f32

// -----

(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
// expected-error@+1 {{a type for the next operand}}
() = "my.op" (%x, %x) {} : (tensor<2xf32>) ->

// -----

(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
// expected-error@+1 {{since every operand has its type}}
() = "my.op" (%x) {} : (tensor<2xf32>, tensor<2xf32>) ->

// -----

// expected-error@+1 {{']' after the id}}
(%y) = "my.op" [id:1x] () {} : () -> f32

// -----

(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
// expected-error@+1 {{an op, which starts with its results}}
and some words

// -----

(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
// expected-error@+1 {{needs one bool as its condition}}
() = "pd_op.if" (%x) {} -> {
() = "cf.yield" () {} : () ->
} else {
() = "cf.yield" () {} : () ->
}

// -----

(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
(%c) = "pd_op.data" () {name:"c"} : () -> tensor<b>
(%y) = "pd_op.if" (%c) {} -> tensor<2xf32> {
// expected-error@+1 {{gives 0 values, but pd_op.if needs 1}}
() = "cf.yield" () {} : () ->
} else {
() = "cf.yield" (%x) {} : (tensor<2xf32>) ->
}

// -----

(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
(%c) = "pd_op.data" () {name:"c"} : () -> tensor<b>
(%y) = "pd_op.if" (%c) {} -> tensor<2xi64> {
// expected-error@+1 {{gives tensor<2xf32> for result 0}}
() = "cf.yield" (%x) {} : (tensor<2xf32>) ->
} else {
() = "cf.yield" (%x) {} : (tensor<2xf32>) ->
}

// -----

(%c) = "pd_op.data" () {name:"c"} : () -> tensor<b>
() = "pd_op.if" (%c) {} -> {
// expected-error@+1 {{must be the last op of its block}}
() = "cf.yield" () {} : () ->
() = "cf.yield" () {} : () ->
} else {
() = "cf.yield" () {} : () ->
}

// -----

(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
(%c) = "pd_op.data" () {name:"c"} : () -> tensor<b>
// expected-error@+1 {{does not end in cf.yield}}
(%y) = "pd_op.while" (cond=%c, inputs=%x) {
^%a
(%z) = "my.op" () {} : () -> tensor<2xf32>
}

// -----

(%x) = "pd_op.data" () {name:"x"} : () -> tensor<2xf32>
(%c) = "pd_op.data" () {name:"c"} : () -> tensor<b>
// expected-error@+1 {{carries 1 value, but has 2 arguments}}
(%y) = "pd_op.while" (cond=%c, inputs=%x) {
^%a, %b
() = "cf.yield" () {} : () ->
}
