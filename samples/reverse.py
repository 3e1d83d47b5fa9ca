# Reverses each block of 64 numbers through local memory, with PyOpenCL.
import numpy as np
import pyopencl as cl

SOURCE = """
kernel void reverse(global int* numbers) {
  local int block[64];
  block[get_local_id(0)] = numbers[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  numbers[get_global_id(0)] = block[63 - get_local_id(0)];
}
"""

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
numbers = np.arange(4096, dtype=np.int32)
buffer = cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=numbers)
cl.Program(context, SOURCE).build().reverse(queue, numbers.shape, (64,), buffer)
result = np.empty_like(numbers)
cl.enqueue_copy(queue, result, buffer)
assert (result.reshape(-1, 64) == numbers.reshape(-1, 64)[:, ::-1]).all()
print("reversed 64 blocks")
