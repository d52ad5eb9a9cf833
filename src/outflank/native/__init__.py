"""What makes Python run at the speed of C: the kernel decorator, its cache, and intrinsics."""
