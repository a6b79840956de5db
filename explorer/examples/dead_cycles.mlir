// Functions that all have a caller, yet of which only some can be reached from main.

func.func @main() -> i64 {
  %five = arith.constant 5 : i64
  %result = func.call @double(%five) : (i64) -> i64
  return %result : i64
}

// Both live and dead code call this one.
func.func private @double(%x: i64) -> i64 {
  %sum = arith.addi %x, %x : i64
  return %sum : i64
}

// ping and pong call each other, so counting callers would keep both.
func.func private @ping(%x: i64) -> i64 {
  %doubled = func.call @double(%x) : (i64) -> i64
  %result = func.call @pong(%doubled) : (i64) -> i64
  return %result : i64
}

func.func private @pong(%x: i64) -> i64 {
  %squared = func.call @square(%x) : (i64) -> i64
  %result = func.call @ping(%squared) : (i64) -> i64
  return %result : i64
}

// Only the dead cycle calls this one.
func.func private @square(%x: i64) -> i64 {
  %product = arith.muli %x, %x : i64
  return %product : i64
}

// This one is its own only caller.
func.func private @echo(%x: i64) -> i64 {
  %result = func.call @echo(%x) : (i64) -> i64
  return %result : i64
}
