"""The exercises: one module per notebook, with `NOTEBOOK` and `EXERCISES`."""
