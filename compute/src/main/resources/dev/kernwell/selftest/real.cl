#if BYTES == 8
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define real double
#define FROM_BITS(BITS) as_double(BITS)
#define TO_BITS(VALUE) as_long(VALUE)
#else
#define real float
#define FROM_BITS(BITS) as_float((int) (BITS))
#define TO_BITS(VALUE) as_int(VALUE)
#endif
