"""Reading and printing text, driven by hooks of the dialects. It knows no dialect."""
