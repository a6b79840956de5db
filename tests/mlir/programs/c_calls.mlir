// The llvm dialect, in the style of clang's output.
llvm.mlir.global internal @bias(3 : i32) : i32
llvm.mlir.global private constant @never_read("x")
llvm.func internal @never_called() { llvm.return }
llvm.func internal fastcc @magnitude(%x: i32 {llvm.noundef} loc("m.c":1:1)) -> (i32 {llvm.noundef}) {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %negative = llvm.icmp "slt" %x, %zero : i32
  llvm.cond_br %negative, ^flip, ^keep
^keep:
  llvm.return %x : i32
^flip:
  %y = llvm.sub %zero, %x : i32
  llvm.return %y : i32
}
llvm.func internal @read(%p: !llvm.ptr) -> i32 attributes {no_inline} {
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
llvm.func internal @pass_on(%p: !llvm.ptr) -> i32 {
  %v = llvm.call tail @read(%p) : (!llvm.ptr) -> i32
  llvm.return %v : i32
}
llvm.func private @via_stack(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.array<4096 x i32> {alignment = 4 : i64} : (i32) -> !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  %v = llvm.call @pass_on(%slot) : (!llvm.ptr) -> i32
  llvm.return %v : i32
}
llvm.func internal @give_up() -> i32 {
  llvm.unreachable
}
llvm.func @main() -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %first = llvm.mlir.constant(-2500 : i32) : i32
  %last = llvm.mlir.constant(2500 : i32) : i32
  llvm.br ^loop(%first, %zero : i32, i32)
^use:
  %v = llvm.call @via_stack(%m) {no_unwind} : (i32) -> i32
  %sum = llvm.add %total, %v : i32
  %next = llvm.add %i, %one : i32
  %more = llvm.icmp "slt" %next, %last : i32
  llvm.cond_br %more, ^loop(%next, %sum : i32, i32), ^done
^loop(%i: i32, %total: i32):
  %m = llvm.call fastcc @magnitude(%i) : (i32 {llvm.noundef}) -> (i32 {llvm.noundef})
  %wrong = llvm.icmp "slt" %m, %zero : i32
  llvm.cond_br %wrong, ^fail, ^use
^fail:
  %never = llvm.call @give_up() : () -> i32
  llvm.return %never : i32
^done:
  %address = llvm.mlir.addressof @bias : !llvm.ptr
  %b = llvm.load %address : !llvm.ptr -> i32
  %result = llvm.add %sum, %b : i32
  llvm.return %result : i32
}
