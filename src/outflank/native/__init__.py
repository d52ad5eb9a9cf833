"""What makes Python run at the speed of C.

Start with `kernels`, the decorators that compile a function, and `types`, its annotations. `cache`
keeps the machine code. The rest is what kernels call: `intrinsics`, `vectors`, `random`, `threads`.
"""
