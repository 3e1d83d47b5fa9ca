// a = b + scale c in double precision. A fixed grid of work-items strides over the arrays.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void triad(global double* a, global const double* b, global const double* c, double scale,
                  uint n) {
  for (size_t i = get_global_id(0); i < n; i += get_global_size(0)) a[i] = b[i] + scale * c[i];
}
