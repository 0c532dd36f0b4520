// RUN: %scratch && %python %S/with_weights.py %s
// Each part is given weights and run through -Ofast. LEAVES lists the ops that compute what is left.

// Fires: batch_norm, with a bias before it.
// LEAVES: conv2d add
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,2,5,5]} : () -> tensor<1x2x5x5xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x2x2xf32>
(%b) = "builtin.parameter" () {parameter_name:"b",persistable:[true]} : () -> tensor<1x4x1x1xf32>
(%m) = "builtin.parameter" () {parameter_name:"m",persistable:[true]} : () -> tensor<4xf32>
(%v) = "builtin.parameter" () {parameter_name:"v",persistable:[true]} : () -> tensor<4xf32>
(%s) = "builtin.parameter" () {parameter_name:"s",persistable:[true]} : () -> tensor<4xf32>
(%o) = "builtin.parameter" () {parameter_name:"o",persistable:[true]} : () -> tensor<4xf32>
(%c) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
(%a) = "pd_op.add" (%c, %b) {} : (tensor<1x4x4x4xf32>, tensor<1x4x1x1xf32>) -> tensor<1x4x4x4xf32>
(%y, %r1, %r2, %r3, %r4, %r5) = "pd_op.batch_norm" (%a, %m, %v, %s, %o) {data_format:"NCHW",epsilon:1e-05,is_test:true,momentum:0.9,trainable_statistics:false,use_global_stats:true} : (tensor<1x4x4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<1x4x4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<-1xu8>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>

// -----

// Fires: channels last, and no scale or bias.
// LEAVES: conv2d add
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,5,5,2]} : () -> tensor<1x5x5x2xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x2x2xf32>
(%m) = "builtin.parameter" () {parameter_name:"m",persistable:[true]} : () -> tensor<4xf32>
(%c) = "pd_op.conv2d" (%x, %w) {data_format:"NHWC",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x5x5x2xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
(%y, %r1, %r2, %r3, %r4, %r5) = "pd_op.batch_norm" (%c, %m, %m, <<NULL VALUE>>, <<NULL VALUE>>) {data_format:"NHWC",epsilon:1e-05,is_test:true,momentum:0.9,trainable_statistics:false,use_global_stats:true} : (tensor<1x4x4x4xf32>, tensor<4xf32>, tensor<4xf32>, <<NULL TYPE>>, <<NULL TYPE>>) -> tensor<1x4x4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<-1xu8>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>

// -----

// Fires: a transposed convolution in groups.
// LEAVES: full_int_array conv2d_transpose add
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,4,3,3]} : () -> tensor<1x4x3x3xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x2x2xf32>
(%m) = "builtin.parameter" () {parameter_name:"m",persistable:[true]} : () -> tensor<4xf32>
(%z) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[]} : () -> tensor<0xi64>
(%c) = "pd_op.conv2d_transpose" (%x, %w, %z) {data_format:"NCHW",dilations:[1,1],groups:2,output_padding:[],padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x4x3x3xf32>, tensor<4x2x2x2xf32>, tensor<0xi64>) -> tensor<1x4x4x4xf32>
(%y, %r1, %r2, %r3, %r4, %r5) = "pd_op.batch_norm" (%c, %m, %m, %m, %m) {data_format:"NCHW",epsilon:1e-05,is_test:true,momentum:0.9,trainable_statistics:false,use_global_stats:true} : (tensor<1x4x4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<1x4x4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<-1xu8>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>

// -----

// Fires: a 1-D convolution, which ends in a squeeze.
// LEAVES: full_int_array conv2d add squeeze
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,2,1,5]} : () -> tensor<1x2x1x5xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x1x2xf32>
(%m) = "builtin.parameter" () {parameter_name:"m",persistable:[true]} : () -> tensor<4xf32>
(%z) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[2]} : () -> tensor<1xi64>
(%c) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x1x5xf32>, tensor<4x2x1x2xf32>) -> tensor<1x4x1x4xf32>
(%q) = "pd_op.squeeze" (%c, %z) {} : (tensor<1x4x1x4xf32>, tensor<1xi64>) -> tensor<1x4x4xf32>
(%y, %r1, %r2, %r3, %r4, %r5) = "pd_op.batch_norm" (%q, %m, %m, %m, %m) {data_format:"NCHW",epsilon:1e-05,is_test:true,momentum:0.9,trainable_statistics:false,use_global_stats:true} : (tensor<1x4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<1x4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<-1xu8>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4x4xf32>) -> tensor<1x4x4xf32>

// -----

// Fires: multiply, scale and a second add.
// LEAVES: conv2d add
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,2,5,5]} : () -> tensor<1x2x5x5xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x2x2xf32>
(%b) = "builtin.parameter" () {parameter_name:"b",persistable:[true]} : () -> tensor<1x4x1x1xf32>
(%k) = "builtin.parameter" () {parameter_name:"k",persistable:[true]} : () -> tensor<1xf32>
(%c) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
(%a) = "pd_op.add" (%c, %b) {} : (tensor<1x4x4x4xf32>, tensor<1x4x1x1xf32>) -> tensor<1x4x4x4xf32>
(%p) = "pd_op.multiply" (%k, %a) {} : (tensor<1xf32>, tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>
(%f) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:3} : () -> tensor<1xf32>
(%q) = "pd_op.scale" (%p, %f) {bias:2,bias_after_scale:false} : (tensor<1x4x4x4xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
(%y) = "pd_op.add" (%q, %k) {} : (tensor<1x4x4x4xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>

// -----

// Fires: a shared filter stays as it is for its other user.
// LEAVES: conv2d conv2d
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,2,5,5]} : () -> tensor<1x2x5x5xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x2x2xf32>
(%b) = "builtin.parameter" () {parameter_name:"b",persistable:[true]} : () -> tensor<1x4x1x1xf32>
(%c) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
(%y) = "pd_op.multiply" (%c, %b) {} : (tensor<1x4x4x4xf32>, tensor<1x4x1x1xf32>) -> tensor<1x4x4x4xf32>
(%u) = "pd_op.data" () {dtype:float32,name:"u",place:Place(cpu),shape:[1,2,5,5]} : () -> tensor<1x2x5x5xf32>
(%d) = "pd_op.conv2d" (%u, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>
(%out1) = "pd_op.fetch" (%d) {col:1,name:"out1"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>

// -----

// Guard: batch_norm is training.
// LEAVES: conv2d batch_norm
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,2,5,5]} : () -> tensor<1x2x5x5xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x2x2xf32>
(%m) = "builtin.parameter" () {parameter_name:"m",persistable:[true]} : () -> tensor<4xf32>
(%v) = "builtin.parameter" () {parameter_name:"v",persistable:[true]} : () -> tensor<4xf32>
(%s) = "builtin.parameter" () {parameter_name:"s",persistable:[true]} : () -> tensor<4xf32>
(%o) = "builtin.parameter" () {parameter_name:"o",persistable:[true]} : () -> tensor<4xf32>
(%c) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
(%y, %r1, %r2, %r3, %r4, %r5) = "pd_op.batch_norm" (%c, %m, %v, %s, %o) {data_format:"NCHW",epsilon:1e-05,is_test:false,momentum:0.9,trainable_statistics:false,use_global_stats:false} : (tensor<1x4x4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<1x4x4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<-1xu8>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>

// -----

// Guard: the convolution has another user.
// LEAVES: conv2d multiply
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,2,5,5]} : () -> tensor<1x2x5x5xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x2x2xf32>
(%b) = "builtin.parameter" () {parameter_name:"b",persistable:[true]} : () -> tensor<1x4x1x1xf32>
(%c) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
(%y) = "pd_op.multiply" (%c, %b) {} : (tensor<1x4x4x4xf32>, tensor<1x4x1x1xf32>) -> tensor<1x4x4x4xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>
(%out1) = "pd_op.fetch" (%c) {col:1,name:"out1"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>

// -----

// Guard: batch_norm takes another axis for the channels.
// LEAVES: conv2d batch_norm
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,2,5,5]} : () -> tensor<1x2x5x5xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x2x2xf32>
(%m) = "builtin.parameter" () {parameter_name:"m",persistable:[true]} : () -> tensor<4xf32>
(%c) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
(%y, %r1, %r2, %r3, %r4, %r5) = "pd_op.batch_norm" (%c, %m, %m, %m, %m) {data_format:"NHWC",epsilon:1e-05,is_test:true,momentum:0.9,trainable_statistics:false,use_global_stats:true} : (tensor<1x4x4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<1x4x4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<-1xu8>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>

// -----

// Guard: the factor varies along another axis.
// LEAVES: conv2d multiply
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,2,5,5]} : () -> tensor<1x2x5x5xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x2x2xf32>
(%m) = "builtin.parameter" () {parameter_name:"m",persistable:[true]} : () -> tensor<4xf32>
(%c) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
(%y) = "pd_op.multiply" (%c, %m) {} : (tensor<1x4x4x4xf32>, tensor<4xf32>) -> tensor<1x4x4x4xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>

// -----

// Guard: the factor is an input.
// LEAVES: conv2d multiply
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,2,5,5]} : () -> tensor<1x2x5x5xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x2x2xf32>
(%k) = "pd_op.data" () {dtype:float32,name:"k",place:Place(cpu),shape:[1]} : () -> tensor<1xf32>
(%c) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
(%y) = "pd_op.multiply" (%c, %k) {} : (tensor<1x4x4x4xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>

// -----

// Guard: the product has a larger shape.
// LEAVES: conv2d multiply
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,2,5,5]} : () -> tensor<1x2x5x5xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x2x2xf32>
(%k) = "builtin.parameter" () {parameter_name:"k",persistable:[true]} : () -> tensor<1x1x1x1x1xf32>
(%c) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
(%y) = "pd_op.multiply" (%c, %k) {} : (tensor<1x4x4x4xf32>, tensor<1x1x1x1x1xf32>) -> tensor<1x1x4x4x4xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x1x4x4x4xf32>) -> tensor<1x1x4x4x4xf32>

// -----

// Guard: the program writes the filter.
// LEAVES: conv2d multiply exp_
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,2,5,5]} : () -> tensor<1x2x5x5xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x2x2xf32>
(%b) = "builtin.parameter" () {parameter_name:"b",persistable:[true]} : () -> tensor<1x4x1x1xf32>
(%c) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
(%y) = "pd_op.multiply" (%c, %b) {} : (tensor<1x4x4x4xf32>, tensor<1x4x1x1xf32>) -> tensor<1x4x4x4xf32>
(%e) = "pd_op.exp_" (%w) {} : (tensor<4x2x2x2xf32>) -> tensor<4x2x2x2xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>

// -----

// Guard: the input is written after the convolution.
// LEAVES: conv2d exp_ multiply
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,2,5,5]} : () -> tensor<1x2x5x5xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x2x2xf32>
(%b) = "builtin.parameter" () {parameter_name:"b",persistable:[true]} : () -> tensor<1x4x1x1xf32>
(%c) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
(%e) = "pd_op.exp_" (%x) {} : (tensor<1x2x5x5xf32>) -> tensor<1x2x5x5xf32>
(%y) = "pd_op.multiply" (%c, %b) {} : (tensor<1x4x4x4xf32>, tensor<1x4x1x1xf32>) -> tensor<1x4x4x4xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>

// -----

// Guard: a new weight would be infinite.
// LEAVES: conv2d full multiply
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,2,5,5]} : () -> tensor<1x2x5x5xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x2x2xf32>
(%c) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
(%k) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:inf} : () -> tensor<1xf32>
(%y) = "pd_op.multiply" (%c, %k) {} : (tensor<1x4x4x4xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>

// -----

// Guard: one add is the bias already.
// LEAVES: conv2d add
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,2,5,5]} : () -> tensor<1x2x5x5xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x2x2xf32>
(%b) = "builtin.parameter" () {parameter_name:"b",persistable:[true]} : () -> tensor<1x4x1x1xf32>
(%c) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
(%y) = "pd_op.add" (%c, %b) {} : (tensor<1x4x4x4xf32>, tensor<1x4x1x1xf32>) -> tensor<1x4x4x4xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>

// -----

// Guard: Paddle loads no parameter inside a region.
// LEAVES: if conv2d multiply exp
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,2,5,5]} : () -> tensor<1x2x5x5xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4x2x2x2xf32>
(%b) = "builtin.parameter" () {parameter_name:"b",persistable:[true]} : () -> tensor<1x4x1x1xf32>
(%t) = "pd_op.data" () {dtype:bool,name:"t",place:Place(cpu),shape:[1]} : () -> tensor<1xb>
(%z) = "pd_op.data" () {dtype:float32,name:"z",place:Place(cpu),shape:[1,4,4,4]} : () -> tensor<1x4x4x4xf32>
(%y) = "pd_op.if" (%t) {} -> tensor<1x4x4x4xf32> {
    (%c) = "pd_op.conv2d" (%x, %w) {data_format:"NCHW",dilations:[1,1],groups:1,padding_algorithm:"EXPLICIT",paddings:[0,0],strides:[1,1]} : (tensor<1x2x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
    (%p) = "pd_op.multiply" (%c, %b) {} : (tensor<1x4x4x4xf32>, tensor<1x4x1x1xf32>) -> tensor<1x4x4x4xf32>
    () = "cf.yield" (%p) {} : (tensor<1x4x4x4xf32>) ->
} else {
    (%e) = "pd_op.exp" (%z) {} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>
    () = "cf.yield" (%e) {} : (tensor<1x4x4x4xf32>) ->
}
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>

// -----

// Fires: a reshape of a parameter.
// LEAVES: add
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,4]} : () -> tensor<1x4xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4xf32>
(%z) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1,4]} : () -> tensor<2xi64>
(%r) = "pd_op.reshape" (%w, %z) {} : (tensor<4xf32>, tensor<2xi64>) -> tensor<1x4xf32>
(%y) = "pd_op.add" (%x, %r) {} : (tensor<1x4xf32>, tensor<1x4xf32>) -> tensor<1x4xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4xf32>) -> tensor<1x4xf32>

// -----

// Guard: the parameter would be stored twice.
// LEAVES: full_int_array reshape add add
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,4]} : () -> tensor<1x4xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4xf32>
(%z) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1,4]} : () -> tensor<2xi64>
(%r) = "pd_op.reshape" (%w, %z) {} : (tensor<4xf32>, tensor<2xi64>) -> tensor<1x4xf32>
(%s) = "pd_op.add" (%x, %r) {} : (tensor<1x4xf32>, tensor<1x4xf32>) -> tensor<1x4xf32>
(%y) = "pd_op.add" (%s, %w) {} : (tensor<1x4xf32>, tensor<4xf32>) -> tensor<1x4xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4xf32>) -> tensor<1x4xf32>

// -----

// Guard: the program writes the reshaped parameter.
// LEAVES: full_int_array reshape add_ exp
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,4]} : () -> tensor<1x4xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4xf32>
(%z) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1,4]} : () -> tensor<2xi64>
(%r) = "pd_op.reshape" (%w, %z) {} : (tensor<4xf32>, tensor<2xi64>) -> tensor<1x4xf32>
(%a) = "pd_op.add_" (%r, %x) {} : (tensor<1x4xf32>, tensor<1x4xf32>) -> tensor<1x4xf32>
(%y) = "pd_op.exp" (%a) {} : (tensor<1x4xf32>) -> tensor<1x4xf32>
(%out0) = "pd_op.fetch" (%y) {col:0,name:"out0"} : (tensor<1x4xf32>) -> tensor<1x4xf32>

// -----

// Guard: the reshaped parameter is an output.
// LEAVES: full_int_array reshape
(%x) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[1,4]} : () -> tensor<1x4xf32>
(%w) = "builtin.parameter" () {parameter_name:"w",persistable:[true]} : () -> tensor<4xf32>
(%z) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[1,4]} : () -> tensor<2xi64>
(%y) = "pd_op.reshape" (%w, %z) {} : (tensor<4xf32>, tensor<2xi64>) -> tensor<1x4xf32>
() = "builtin.shadow_output" (%y) {output_name:"y_out"} : (tensor<1x4xf32>) ->
