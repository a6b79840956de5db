// -----// IR Dump After SymbolDCE (symbol-dce) //----- //
module {
  func.func private @mean(%arg0: i32, %arg1: i32) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.addi %c1_i32, %c1_i32 : i32
    %1 = arith.addi %arg0, %arg1 : i32
    %2 = arith.divsi %1, %0 : i32
    return %2 : i32
  }
  func.func @main(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0 = call @mean(%arg0, %arg1) : (i32, i32) -> i32
    %1 = arith.subi %arg2, %0 : i32
    %2 = arith.subi %arg2, %0 : i32
    %3 = arith.cmpi sgt, %1, %c0_i32 : i32
    %4 = arith.select %3, %2, %c0_i32 : i32
    return %4 : i32
  }
}

// -----// IR Dump After SCCP (sccp) //----- //
module {
  func.func private @mean(%arg0: i32, %arg1: i32) -> i32 {
    %c2_i32 = arith.constant 2 : i32
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.addi %arg0, %arg1 : i32
    %1 = arith.divsi %0, %c2_i32 : i32
    return %1 : i32
  }
  func.func @main(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0 = call @mean(%arg0, %arg1) : (i32, i32) -> i32
    %1 = arith.subi %arg2, %0 : i32
    %2 = arith.subi %arg2, %0 : i32
    %3 = arith.cmpi sgt, %1, %c0_i32 : i32
    %4 = arith.select %3, %2, %c0_i32 : i32
    return %4 : i32
  }
}

// -----// IR Dump After Inliner (inline) //----- //
module {
  func.func @main(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c2_i32 = arith.constant 2 : i32
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.addi %arg0, %arg1 : i32
    %1 = arith.divsi %0, %c2_i32 : i32
    %2 = arith.subi %arg2, %1 : i32
    %3 = arith.subi %arg2, %1 : i32
    %4 = arith.cmpi sgt, %2, %c0_i32 : i32
    %5 = arith.select %4, %3, %c0_i32 : i32
    return %5 : i32
  }
}

// -----// IR Dump After Canonicalizer (canonicalize) //----- //
module {
  func.func @main(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c2_i32 = arith.constant 2 : i32
    %0 = arith.addi %arg0, %arg1 : i32
    %1 = arith.divsi %0, %c2_i32 : i32
    %2 = arith.subi %arg2, %1 : i32
    %3 = arith.subi %arg2, %1 : i32
    %4 = arith.cmpi sgt, %2, %c0_i32 : i32
    %5 = arith.select %4, %3, %c0_i32 : i32
    return %5 : i32
  }
}

// -----// IR Dump After ReduceStrength (reduce-strength) //----- //
module {
  func.func @main(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.addi %arg0, %arg1 : i32
    %1 = arith.shrsi %0, %c1_i32 : i32
    %2 = arith.subi %arg2, %1 : i32
    %3 = arith.subi %arg2, %1 : i32
    %4 = arith.cmpi sgt, %2, %c0_i32 : i32
    %5 = arith.select %4, %3, %c0_i32 : i32
    return %5 : i32
  }
}

// -----// IR Dump After CSE (cse) //----- //
module {
  func.func @main(%arg0: i32, %arg1: i32, %arg2: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.addi %arg0, %arg1 : i32
    %1 = arith.shrsi %0, %c1_i32 : i32
    %2 = arith.subi %arg2, %1 : i32
    %3 = arith.cmpi sgt, %2, %c0_i32 : i32
    %4 = arith.select %3, %2, %c0_i32 : i32
    return %4 : i32
  }
}

