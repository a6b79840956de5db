func.func private @show(%t: tensor<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xi32>
  %columns = tensor.dim %t, %c1 : tensor<?x?xi32>
  vector.print %columns : index
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %x = tensor.extract %t[%i, %j] : tensor<?x?xi32>
      vector.print %x : i32
    }
  }
  return
}
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %nine = arith.constant 9 : i32
  %four = arith.constant 4 : i32
  %grid = tensor.generate %c2, %c2 {
  ^bb0(%i: index, %j: index):
    %k = arith.subi %i, %j : index
    %x = arith.index_cast %k : index to i32
    tensor.yield %x : i32
  } : tensor<?x?xi32>
  %padded = tensor.pad %grid low[%c1, 0] high[1, %c2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %nine : i32
  } : tensor<?x?xi32> to tensor<?x?xi32>
  call @show(%padded) : (tensor<?x?xi32>) -> ()

  %sparse = arith.constant sparse<[[0, 1], [1, 2]], [5, -6]> : tensor<2x3xi32>
  %row = tensor.extract_slice %sparse[%c1, 0] [1, 2] [1, 2] : tensor<2x3xi32> to tensor<2xi32>
  %changed = tensor.insert_slice %row into %padded[0, %c1] [2, 1] [3, 1] : tensor<2xi32> into tensor<?x?xi32>
  call @show(%changed) : (tensor<?x?xi32>) -> ()

  %flat = tensor.collapse_shape %sparse [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %tall = tensor.expand_shape %flat [[0, 1]] output_shape [3, 2] : tensor<6xi32> into tensor<3x2xi32>
  %pair = tensor.from_elements %four, %nine : tensor<1x2xi32>
  %same = tensor.splat %four : tensor<1x2xi32>
  %all = tensor.concat dim(0) %tall, %pair, %same : (tensor<3x2xi32>, tensor<1x2xi32>, tensor<1x2xi32>) -> tensor<5x2xi32>
  %sizes = arith.constant dense<[2, 5]> : tensor<2xindex>
  %wide = tensor.reshape %all(%sizes) : (tensor<5x2xi32>, tensor<2xindex>) -> tensor<2x5xi32>
  %open = tensor.cast %wide : tensor<2x5xi32> to tensor<?x?xi32>
  call @show(%open) : (tensor<?x?xi32>) -> ()

  %empty = tensor.empty(%c2) : tensor<?xi32>
  %set = tensor.insert %nine into %empty[%c1] : tensor<?xi32>
  %got = tensor.extract %set[%c1] : tensor<?xi32>
  vector.print %got : i32
  return
}
