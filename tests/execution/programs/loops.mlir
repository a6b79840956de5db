#tile = affine_map<(d0)[s0] -> (d0 + 3, s0)>
#even = affine_set<(d0)[s0] : (d0 mod 2 == 0, s0 - d0 - 1 >= 0, d0 <= 4)>
func.func @main() {
  %n = arith.constant 7 : index
  %zero = arith.constant 0 : i64
  %m = memref.alloca() : memref<8x2xi64>
  affine.for %i = 0 to %n step 3 {
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min #tile(%i)[%n] {
      %v = arith.index_cast %j : index to i64
      affine.store %v, %m[symbol(%n) - %j, %j mod 2] : memref<8x2xi64>
      affine.if #even(%j)[%n] {
        vector.print %j : index
      }
    }
  }
  %sum = affine.for %i = max affine_map<()[s0] -> (s0 - 9, 1)>()[%n] to 7
      iter_args(%so_far = %zero) -> (i64) {
    %v = affine.load %m[-%i + 7, (%i + 4) mod 2] : memref<8x2xi64>
    %w = affine.if #even(%i)[%n] -> i64 {
      affine.yield %v : i64
    } else {
      affine.yield %so_far : i64
    }
    %next = arith.addi %so_far, %w : i64
    affine.yield %next : i64
  }
  vector.print %sum : i64
  affine.for %i = -5 to -2 {
    %a = affine.apply affine_map<(i)[n] -> (i floordiv 2 * 100 + i ceildiv 2 * 10 + i mod 3 - n)>(%i)[%n]
    %low = affine.min #tile(%i)[%n]
    %high = affine.max #tile(%i)[%n]
    vector.print %a : index
    vector.print %low : index
    vector.print %high : index
  }
  affine.for %i = 3 to 3 { }

  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1.0 : f64
  %r:2 = scf.parallel (%x, %y) = (%c0, %c2) to (%n, %n) step (%c2, %c2) init (%zero, %one) -> (i64, f64) {
    %p = arith.muli %x, %y : index
    %q = arith.index_cast %p : index to i64
    %f = arith.sitofp %q : i64 to f64
    scf.reduce(%q, %f : i64, f64) {
    ^bb0(%a: i64, %b: i64):
      %s = arith.addi %a, %b : i64
      scf.reduce.return %s : i64
    }, {
    ^bb0(%a: f64, %b: f64):
      %s = arith.maximumf %a, %b : f64
      scf.reduce.return %s : f64
    }
  }
  vector.print %r#0 : i64
  vector.print %r#1 : f64
  scf.parallel (%x) = (%c2) to (%n) step (%c2) {
    vector.print %x : index
  }
  return
}
