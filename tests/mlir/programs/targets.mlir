// llvm, gpu, omp, acc, async, emitc and transform.
module attributes {gpu.container_module, transform.with_named_sequence} {
  llvm.mlir.global private constant @greeting("hi.there\00") {addr_space = 0 : i32}
  llvm.func @puts(!llvm.ptr {llvm.noalias}) -> i32
  llvm.func internal @stop() attributes {sym_visibility = "private"} { llvm.return }
  llvm.func @choose(%k: i32, %s: !llvm.struct<(ptr, array<2 x i64>)>) -> i32 {
    %p = llvm.mlir.addressof @greeting : !llvm.ptr
    %n = llvm.call @puts(%p) : (!llvm.ptr) -> i32
    llvm.call @stop() : () -> ()
    llvm.call_intrinsic "llvm.donothing"() : () -> ()
    %less = llvm.icmp "slt" %n, %k : i32
    llvm.cond_br %less, ^many,
                 ^out(%n : i32)
  ^many:
    llvm.switch %k : i32, ^out(%k : i32) [
      1: ^never,
      2: ^out(%n : i32)
    ]
  ^never:
    llvm.unreachable
  ^out(%r: i32):
    llvm.return %r : i32
  }
  gpu.module @kernels {
    func.func private @helper(%x: f32) -> f32 { return %x : f32 }
    gpu.func @kernel(%m: memref<4xf32>, %x: f32) workgroup(%w : memref<4xf32, #gpu.address_space<workgroup>>) kernel {
      %i = gpu.thread_id x
      gpu.barrier
      %y = func.call @helper(%x) : (f32) -> f32
      memref.store %y, %m[%i] : memref<4xf32>
      gpu.return
    }
  }
  func.func private @helper(%x: f32) -> f32 {
    %y = arith.negf %x : f32
    return %y : f32
  }
  func.func private @launch(%m: memref<4xf32>, %x: f32, %p: !llvm.ptr, %q: !llvm.ptr, %k: i32) {
    %c1 = arith.constant 1 : index
    gpu.launch_func @kernels::@kernel blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%m : memref<4xf32>, %x : f32)
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %y = func.call @helper(%x) : (f32) -> f32
      memref.store %y, %m[%tx] : memref<4xf32>
      gpu.terminator
    }
    omp.parallel {
      omp.atomic.read %p = %q : !llvm.ptr, !llvm.ptr, i32
      omp.terminator
    }
    acc.parallel num_gangs({%k : i32}) {
      acc.yield
    }
    %token, %value = async.execute -> !async.value<f32> {
      %y = func.call @helper(%x) : (f32) -> f32
      async.yield %y : f32
    }
    %after = async.execute [%token] (%value as %got: !async.value<f32>) {
      memref.store %got, %m[%c1] : memref<4xf32>
      async.yield
    }
    return
  }
  func.func @main(%m: memref<4xf32>, %x: f32, %p: !llvm.ptr, %q: !llvm.ptr, %k: i32) {
    call @launch(%m, %x, %p, %q, %k) : (memref<4xf32>, f32, !llvm.ptr, !llvm.ptr, i32) -> ()
    call @launch(%m, %x, %p, %q, %k) : (memref<4xf32>, f32, !llvm.ptr, !llvm.ptr, i32) -> ()
    return
  }
  emitc.include <"stdio.h">
  emitc.func @c_helper(%a: i32) -> i32 {
    return %a : i32
  }
  emitc.func @c_main(%a: i32, %c: i1) -> i32 {
    %0 = add %a, %a : (i32, i32) -> i32
    verbatim "// text"
    call_opaque "use.it"(%0) : (i32) -> ()
    if %c {
      verbatim "x();"
    }
    %1 = call @c_helper(%0) : (i32) -> i32
    return %1 : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.yield
  }
}
