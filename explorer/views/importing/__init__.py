"""How a file was read: each op beside the part of the file that it came from."""
