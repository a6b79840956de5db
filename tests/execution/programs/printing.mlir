func.func @main() {
  %floats = arith.constant dense<[[1.5, 1.0e10], [0x7F800000, -1.23456789e-5]]> : vector<2x2xf32>
  vector.print %floats : vector<2x2xf32>
  %splat = arith.constant dense<200> : vector<3xi8>
  vector.print %splat : vector<3xi8>
  %packed = arith.constant dense<"0x01000200FDFF"> : vector<3xi16>
  vector.print %packed : vector<3xi16>
  %bits = arith.constant dense<[true, false]> : vector<2xi1>
  vector.print %bits : vector<2xi1>
  %yes = index.bool.constant true
  vector.print %yes : i1
  %size = index.sizeof
  vector.print %size : index
  vector.print str "two\nlines\n"
  return
}
