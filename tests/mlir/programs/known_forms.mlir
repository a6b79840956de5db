// Every custom form of builtin, func, cf, scf and arith.
!pair = tuple<i32, f32>
!int = i32
#seven = 7 : i32
#callbacks = [@"odd name \22\\/é", {deep = [@declared]}]
module @outer attributes {note.text = "a // b", note.set = affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 <= 9)>} {
  func.func private @declared(i32 {note.a}, !pair) -> (i32 {note.b = 1 : i8}, f32)
  func.func private @"odd name \22\\/é"() attributes {no_inline, note.unit} { return }
  func.func nested @curried(%f: (i32) -> i32) -> ((i32) -> i32) { return %f : (i32) -> i32 }
  func.func private @twice(%a: !int {note.arg = @declared}) -> i32 attributes {no_inline = false} {
    %0 = arith.addi %a, %a overflow<nsw, nuw> {note.x = -1.5e-3 : f32} : i32
    return {note.r} %0#0 : !int
  }
  func.func @arithmetic(%a: i32, %x: f32, %v: vector<4xf32>, %t: tensor<?x2xi8, "enc">, %s: vector<[4]xi8>) {
    %k = arith.constant #seven
    %big = arith.constant 0xFF : i64
    %plain = arith.constant 12
    %nan = arith.constant 0x7FC00000 : f32
    %no = arith.constant {note.list = #callbacks} false
    %table = arith.constant dense<[[1, -2],  // a comment in a constant
                                   [3, 4]]> : tensor<2 x 2 x i32>
    %z = arith.constant dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>
    %blob = arith.constant dense_resource<blob> : tensor<2xi32>
    %0 = arith.divsi %a, %k exact : i32
    %1 = arith.trunci %a overflow<nsw> : i32 to i8
    %2 = arith.truncf %x downward fastmath<fast> : f32 to f16
    %3 = arith.cmpf oeq, %v, %v fastmath<nnan,ninf> : vector<4xf32>
    %4 = arith.select %3, %v, %v : vector<4xi1>, vector<4xf32>
    %5 = arith.select %no, %v, %4 : vector<4xf32>
    %6 = arith.cmpi uge, %t, %t : tensor<?x2xi8, "enc">
    %7 = arith.select %6, %t, %t : tensor<?x2xi1, "enc">, tensor<?x2xi8, "enc">
    %8 = arith.cmpi ne, %s, %s : vector<[4]xi8>
    %sum, %carry = arith.addui_extended %a, %a : i32, i1
    %wide:2 = arith.mulsi_extended %sum, %a : i32
    %9 = arith.negf %x : f32
    %10 = arith.index_cast %wide#1 : i32 to index
    %11:2 = builtin.unrealized_conversion_cast %10, %9 : index, f32 to i64, !pair {note.c}
    %12 = builtin.unrealized_conversion_cast to i1
    func.call @declared(%wide, %11#1) : (i32, !pair) -> (i32, f32)
    %f = constant {note.f} @twice : (i32) -> i32
    %g = call @curried(%f) : ((i32) -> i32) -> ((i32) -> i32)
    %13 = call_indirect %g(%a) {note.i} : (i32) -> i32
    %14 = call @twice(%13) {no_inline} : (i32) -> i32
    call @"odd name \22\\/é"() : () -> ()
    return
  }
  func.func private @later(%a: i32, %c: i1) -> i32 {
    cf.assert %c, "line\nbreak \"quoted\"" {note.a}
    cf.br ^define
  ^use:
    %r = arith.muli %late#1, %late#0 : i32
    cf.cond_br %c weights([1, 9]), ^exit(%r : i32), ^pick {note.b}
  ^define:
    %late:2 = arith.mului_extended %a, %a : i32
    cf.br ^use
  ^pick:
    cf.switch %a : i32, [default: ^only, -3: ^exit(%a : i32), 0x10: ^exit(%r : i32)] {note.s}
  ^only:
    cf.switch %a : i32, [default: ^exit(%a : i32)]
  ^exit(%out: i32 loc("there":1:2)):
    return %out : i32
  }
  func.func public @structured(%a: i32, %c: i1, %i: index) -> i32 {
    scf.for unsigned %j = %a to %a step %a : i32 { }
    %r = scf.for %j = %i to %i step %i iter_args(%r = %a) -> i32 {
      %n = func.call @later(%r, %c) : (i32, i1) -> i32
      scf.yield %n : i32
    } {note.loop}
    scf.if %c { func.call @later(%r, %c) : (i32, i1) -> i32 } else { }
    scf.if %c { scf.yield } {note.if}
    scf.while : () -> () {
      %n = func.call @later(%r, %c) : (i32, i1) -> i32
      scf.condition(%c) {note.c}
    } do { scf.yield } attributes {note.w}
    scf.index_switch %i {note.s} case -1 { scf.yield } default { }
    %e:2 = scf.execute_region -> (i32, i1) {
      %n = func.call @twice(%r) : (i32) -> i32
      scf.yield %n, %c : i32, i1
    } {no_inline, note.e}
    %n = call @later(%e#0, %e#1) : (i32, i1) -> i32
    return %n : i32
  }
  module @inner attributes {sym_visibility = "private"} {
    func.func private @twice(%a: i32) -> i32 { return %a : i32 }
    func.func @user(%a: i32) -> i32 {
      %0 = call @twice(%a) : (i32) -> i32
      return %0 : i32
    }
  }
  module attributes {sym_visibility = "public"} { func.func @in_unnamed() { return } }
  func.func @names_inner() attributes {note.path = @inner::@user} { return }
}
{-#
  dialect_resources: { builtin: { blob: "0x040000000100000002000000" } }
#-}
