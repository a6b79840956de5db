// affine, memref, vector and the parallel loops of scf.
#map = affine_map<(d0)[s0] -> (d0 + s0)>
#set = affine_set<(d0) : (d0 - 2 >= 0)>
memref.global "private" constant @table : memref<4xf32> = dense<[1.0, 2.0, 3.0, 4.0]>
memref.global "private" @unused : memref<2xi8> = uninitialized {alignment = 64 : i64}
func.func private @square(%x: f32) -> f32 {
  %0 = arith.mulf %x, %x : f32
  %1 = math.sqrt %0 : f32
  return %1 : f32
}
func.func private @clamp(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %low = arith.cmpf olt, %x, %zero : f32
  cf.cond_br %low, ^low, ^fine
^low:
  return %zero : f32
^fine:
  return %x : f32
}
func.func private @fill(%m: memref<?xf32>, %n: index, %v: f32) {
  affine.for %i = 0 to %n {
    affine.store %v, %m[%i] : memref<?xf32>
  }
  return
}
func.func private @fill_four(%m: memref<?xf32>, %v: f32) {
  affine.for %i = 0 to 4 { affine.store %v, %m[%i] : memref<?xf32> }
  affine.for %i = 0 to 4 {}
  return
}
func.func private @nothing() { return }
func.func private @late_bound(%m: memref<?xf32>, %v: f32) {
  cf.br ^define
^use:
  scf.forall (%i) in (%n) {
    memref.store %v, %m[%i] : memref<?xf32>
  }
  return
^define:
  %n = arith.constant 3 : index
  cf.br ^use
}
func.func @main(%m: memref<?xf32>, %n: index, %v: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = memref.get_global @table : memref<4xf32>
  call @fill(%m, %n, %v) : (memref<?xf32>, index, f32) -> ()
  call @late_bound(%m, %v) : (memref<?xf32>, f32) -> ()
  %sum = affine.for %i = max affine_map<()[s0] -> (0, s0)>()[%n] to 4 step 2 iter_args(%acc = %v) -> (f32) {
    %x = affine.load %t[%i] : memref<4xf32>
    %y = func.call @square(%x) : (f32) -> f32
    %z = func.call @clamp(%y) : (f32) -> f32
    affine.if #set(%i) {
      func.call @nothing() : () -> ()
    } else {
      %j = affine.apply #map(%i)[%n]
      memref.store %z, %m[%j] : memref<?xf32> func.call @nothing() : () -> ()
    }
    %next = arith.addf %acc, %z : f32
    affine.yield %next : f32
  }
  affine.parallel (%i, %j) = (0, 0) to (2, symbol(%n)) {
    func.call @fill_four(%m, %v) : (memref<?xf32>, f32) -> ()
  }
  scf.for %i = %c0 to %n step %c1 {
    func.call @fill(%m, %i, %v) : (memref<?xf32>, index, f32) -> ()
  }
  %total = scf.parallel (%i, %j) = (%c0, %c0) to (%n, %n) step (%c1, %c1) init (%sum) -> f32 {
    %x = memref.load %m[%i] : memref<?xf32>
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %s = func.call @square(%a) : (f32) -> f32
      scf.reduce.return %s : f32
    }
  }
  %view = memref.subview %m[%c1] [4] [1] : memref<?xf32> to memref<4xf32, strided<[1], offset: ?>>
  %vec = vector.transfer_read %view[%c0], %v {in_bounds = [true]}
      : memref<4xf32, strided<[1], offset: ?>>, vector<4xf32>
  %mask = vector.create_mask %n : vector<4xi1>
  %masked = vector.mask %mask { vector.reduction <add>, %vec : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %old = memref.generic_atomic_rmw %m[%c0] : memref<?xf32> {
  ^bb0(%now: f32):
    memref.atomic_yield %total : f32
  }
  vector.print str "done.\n"
  return %masked : f32
}
