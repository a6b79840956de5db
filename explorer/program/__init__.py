"""The facade that users hold: `Program`, the ways to get one, and what its methods return."""
