// Three regions to flatten: one of a single block, one of several, and one marked no_inline.
func.func @main() -> i64 {
  %six = arith.constant 6 : i64
  %limit = arith.constant 30 : i64

  %square = scf.execute_region -> i64 {
    %product = arith.muli %six, %six : i64
    scf.yield %product : i64
  }

  %capped = scf.execute_region -> i64 {
    %too_big = arith.cmpi sgt, %square, %limit : i64
    cf.cond_br %too_big, ^cap, ^keep
  ^cap:
    scf.yield %limit : i64
  ^keep:
    scf.yield %square : i64
  }

  // This one stays until flatten_regions(force=True).
  %total = scf.execute_region -> i64 no_inline {
    %sum = arith.addi %capped, %six : i64
    scf.yield %sum : i64
  }
  return %total : i64
}
