"""The champion engine: a learned evaluation, a selective search and an exact solver."""
