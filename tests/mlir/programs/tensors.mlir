// linalg and tensor.
#id = affine_map<(d0, d1) -> (d0, d1)>
#traits = {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
!matrix = tensor<4x4xf32>
func.func private @relu(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = arith.maximumf %x, %zero : f32
  return %r : f32
}
func.func private @layer(%a: !matrix, %b: tensor<4x4xf32>) -> !matrix {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !matrix
  %init = linalg.fill ins(%zero : f32) outs(%empty : !matrix) -> !matrix
  %product = linalg.matmul
      ins(%a, %b : !matrix, !matrix)
      outs(%init : !matrix) -> !matrix
  %out = linalg.generic #traits
  ins(%product : !matrix)
  outs(%empty : !matrix) attrs = {note.flag} {
  ^bb0(%in: f32, %unused: f32):
    %r = func.call @relu(%in) : (f32) -> f32
    linalg.yield %r : f32
  } -> !matrix
  %sum = linalg.map { arith.addf } ins(%out, %a : !matrix, !matrix) outs(%empty : !matrix)
  %fast = linalg.map { arith.mulf {fastmath = #arith.fastmath<fast>} } ins(%sum, %a : !matrix, !matrix) outs(%empty : !matrix)
  %turned = linalg.transpose ins(%fast : !matrix) outs(%empty : !matrix)
  permutation = [1, 0]
  return %turned : !matrix
}
func.func private @rows(%a: !matrix) -> tensor<6xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %sums = linalg.reduce ins(%a : !matrix) outs(%empty : tensor<4xf32>) dimensions = [1]
    (%in: f32, %acc: f32) {
      %r = func.call @relu(%in) : (f32) -> f32
      %s = arith.addf %r, %acc : f32
      linalg.yield %s : f32
    }
  %copy = scf.forall (%i) in (4) shared_outs(%o = %empty) -> (tensor<4xf32>) {
    %one = tensor.extract_slice %sums[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %copy low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %padded : tensor<6xf32>
}
func.func @main(%a: !matrix, %b: !matrix) -> (tensor<6xf32>, tensor<6xf32>) {
  %0 = call @layer(%a, %b) : (!matrix, !matrix) -> !matrix
  %1 = call @layer(%0, %b) : (!matrix, !matrix) -> !matrix
  %2 = call @rows(%1) : (!matrix) -> tensor<6xf32>
  %3 = call @rows(%0) : (!matrix) -> tensor<6xf32>
  return %2, %3 : tensor<6xf32>, tensor<6xf32>
}
