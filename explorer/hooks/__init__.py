"""The dialect interface: one class of hooks for each thing that generic code asks a dialect."""
