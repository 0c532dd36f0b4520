{
    (%0) = "pd_op.data" () {dtype:float32,name:"x",place:Place(cpu),shape:[-1,4]} : () -> tensor<-1x4xf32>
    (%1) = "pd_op.full" () {dtype:float32,place:Place(cpu),shape:[1],value:1} : () -> tensor<1xf32>
    (%2) = "pd_op.scale" (%0, %1) {bias:0,bias_after_scale:true} : (tensor<-1x4xf32>, tensor<1xf32>) -> tensor<-1x4xf32>
    (%3) = "pd_op.exp" (%2) {} : (tensor<-1x4xf32>) -> tensor<-1x4xf32>
    (%4) = "pd_op.exp" (%0) {} : (tensor<-1x4xf32>) -> tensor<-1x4xf32>
    (%5) = "pd_op.add" (%3, %4) {} : (tensor<-1x4xf32>, tensor<-1x4xf32>) -> tensor<-1x4xf32>
    (%6) = "pd_op.fetch" (%5) {col:0,name:"y"} : (tensor<-1x4xf32>) -> tensor<-1x4xf32>
}
