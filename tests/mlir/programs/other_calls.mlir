// The calls of emitc and spirv, and ops whose braces and headers are easily misread.
emitc.func private @double(%a: i32) -> i32 {
  %0 = add %a, %a : (i32, i32) -> i32
  return %0 : i32
}
emitc.func @in_c(%a: i32, %c: i1) -> i32 {
  if %c {
    %0 = call @double(%a) : (i32) -> i32
  }
  %1 = call @double(%a) : (i32) -> i32
  return %1 : i32
}
spirv.module Logical GLSL450 {
  spirv.func @square(%x: i32) -> i32 "None" {
    %y = spirv.IMul %x, %x : i32
    spirv.ReturnValue %y : i32
  }
  spirv.func @nothing() "None" {
    spirv.Return
  }
  spirv.func @shader() "None" {
    %c = spirv.Constant 1 : i32
    %r = spirv.FunctionCall @square(%c) : (i32) -> i32
    spirv.FunctionCall @nothing() : () -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @shader
}
func.func private @choose(%c: tensor<i1>, %a: tensor<2xf32>, %device: i64, %queue: i32) -> tensor<2xf32> {
  acc.parallel wait({devnum: %device : i64, %queue : i32}) {
    acc.yield
  }
  %r = tosa.cond_if %c (%x = %a) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
  ^bb0(%x: tensor<2xf32>):
    %e = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
    tosa.yield %e : tensor<2xf32>
  } else {
  ^bb0(%x: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
func.func @outside(%n: i32, %c: tensor<i1>, %x: tensor<2xf32>, %d: i64) -> tensor<2xf32> {
  %m = emitc.call @double(%n) : (i32) -> i32
  %0 = call @choose(%c, %x, %d, %m) : (tensor<i1>, tensor<2xf32>, i64, i32) -> tensor<2xf32>
  %1 = call @choose(%c, %0, %d, %m) : (tensor<i1>, tensor<2xf32>, i64, i32) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
