// Hides the installed header, which only nvcc can build.
#pragma GCC error "unsupported: CUB"
