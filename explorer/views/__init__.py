"""Pure functions from IR and steps to plain data, DOT, SVG and HTML."""
