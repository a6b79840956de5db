"""The comparison of two programs as plain data, and as text, HTML and a plot."""
