// A function of several blocks, called once at the top of a function and once inside a loop.

// It has two returns, so its body cannot simply be pasted in the place of a call.
func.func private @collatz(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %low_bit = arith.andi %n, %one : i64
  %is_odd = arith.cmpi eq, %low_bit, %one : i64
  cf.cond_br %is_odd, ^odd, ^even
^odd:
  %three = arith.constant 3 : i64
  %tripled = arith.muli %n, %three : i64
  %up = arith.addi %tripled, %one : i64
  return %up : i64
^even:
  %down = arith.shrui %n, %one : i64
  return %down : i64
}

// From 7 the sequence goes 22, 11, 34, 17, 52.
func.func @main() -> i64 {
  %start = arith.constant 7 : i64
  %first = func.call @collatz(%start) : (i64) -> i64
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  // The body of an scf.for is a single block.
  %last = scf.for %i = %c0 to %c4 step %c1 iter_args(%now = %first) -> (i64) {
    %next = func.call @collatz(%now) : (i64) -> i64
    scf.yield %next : i64
  }
  return %last : i64
}
