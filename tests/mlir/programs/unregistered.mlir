// Generic ops of dialects that mlir-opt lacks, in the style of onnx-mlir.
#loc = loc("model.onnx":0:0)
module attributes {llvm.data_layout = "e-m:e", "onnx-mlir.symbol-postfix" = "model"} {
  func.func private @block(%x: tensor<?x3xf32> loc(#loc)) -> tensor<*xf32> {
    %none = "onnx.NoValue"() {value} : () -> none loc(#loc1)
    %0 = "onnx.Add"(%x, %x) {onnx_node_name = "/a/Add"} : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<*xf32> loc(#loc1)
    %1:2 = "onnx.Split"(%0, %none) <{axis = -1 : si64}> {axis = "other", u.a = #u.a<@ghost, "x>y">, u.b = #u.b<x // y>} : (tensor<*xf32>, none) -> (tensor<*xf32>, !onnx.Seq<tensor<2xf32>>)
    %2 = "onnx.If"(%1#0) ({
    ^bb0(%unused: i1):
      "onnx.Yield"(%0) : (tensor<*xf32>) -> ()
    }, {
    ^bb0:
    }, {
    }) : (tensor<*xf32>) -> tensor<*xf32> loc(fused["a", "b":1:2])
    return %2 : tensor<*xf32>
  } loc(#loc)
  func.func private @ghost() { return }
  func.func @main_graph(%x: tensor<?x3xf32> {onnx.name = "x"}) -> (tensor<*xf32> {onnx.name = "y"}) {
    %0 = call @block(%x) : (tensor<?x3xf32>) -> tensor<*xf32> loc("call")
    "u.branch"(%0)[^next] : (tensor<*xf32>) -> ()
  ^next:
    return %0 : tensor<*xf32>
  }
  "onnx.EntryPoint"() {func = @main_graph} : () -> ()
}
#loc1 = loc("/a/Add")
