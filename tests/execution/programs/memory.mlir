!row = memref<?xi32>
memref.global "private" constant @primes : memref<4xi32> = dense<[2, 3, 5, 7]>
memref.global "private" @calls : memref<i32> = dense<0> {alignment = 8}
memref.global "private" @later : memref<2xf32> = uninitialized
memref.global "private" constant @blob : memref<2xi16> = dense_resource<pair>

func.func private @count() -> i32 {
  %calls = memref.get_global @calls : memref<i32>
  %one = arith.constant 1 : i32
  %old = memref.load %calls[] : memref<i32>
  %new = arith.addi %old, %one : i32
  memref.store %new, %calls[] : memref<i32>
  return %new : i32
}
func.func private @bump(%row: !row) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = memref.dim %row, %c0 : !row
  scf.for %i = %c0 to %size step %c1 {
    %x = memref.load %row[%i] : !row
    %n = func.call @count() : () -> i32
    %y = arith.muli %x, %n : i32
    memref.store %y, %row[%i] : !row
  }
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %primes = memref.get_global @primes : memref<4xi32>
  %row = memref.alloc(%c4) : !row
  memref.copy %primes, %row : memref<4xi32> to !row
  call @bump(%row) : (!row) -> ()
  %fixed = memref.cast %row : !row to memref<4xi32>
  %last = memref.load %fixed[%c3] : memref<4xi32>
  vector.print %last : i32
  %same = memref.load %primes[%c3] : memref<4xi32>
  vector.print %same : i32
  memref.dealloc %row : !row

  %half = arith.constant 0.5 : f32
  %later = memref.get_global @later : memref<2xf32>
  memref.store %half, %later[%c1] : memref<2xf32>
  %scoped = memref.alloca_scope -> f32 {
    %grid = memref.alloca(%c3) : memref<2x?xf32>
    %v = memref.load %later[%c1] : memref<2xf32>
    memref.store %v, %grid[%c1, %c0] : memref<2x?xf32>
    %rank = memref.rank %grid : memref<2x?xf32>
    vector.print %rank : index
    %w = memref.load %grid[%c1, %c0] : memref<2x?xf32>
    memref.alloca_scope.return %w : f32
  }
  vector.print %scoped : f32
  %blob = memref.get_global @blob : memref<2xi16>
  %second = memref.load %blob[%c1] : memref<2xi16>
  vector.print %second : i16
  return
}
{-# dialect_resources: { builtin: { other: "0x020000000000", pair: "0x020000000100FEFF" } } #-}
