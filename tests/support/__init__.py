"""What the tests share: the cases, and the independent tools that judge results."""
