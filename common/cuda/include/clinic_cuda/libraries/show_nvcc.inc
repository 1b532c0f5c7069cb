// Undoes hide_nvcc.inc, once the library has made its choices.
#if __has_include(<nv/target>)
#include <nv/target>
#endif
#pragma pop_macro("__NVCC__")

// Every lambda is an ordinary one here.
#define __nv_is_extended_device_lambda_closure_type(T) false
#define __nv_is_extended_host_device_lambda_closure_type(T) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(T) false
