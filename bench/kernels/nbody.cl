// The pull of some massive bodies on each particle. The bodies pass through local memory in tiles.
kernel void nbody(global const float4* particles, global const float4* bodies, int body_count,
                  global float4* accelerations, local float4* tile) {
  int item = get_local_id(0), size = get_local_size(0);
  float4 position = particles[get_global_id(0)];
  float4 acceleration = (float4)(0.0f);

  for (int start = 0; start < body_count; start += size) {
    tile[item] = bodies[start + item];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < size; j++) {
      float4 offset = tile[j] - position;
      float inverse =
          rsqrt(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z + 0.01f);
      acceleration.xyz += offset.xyz * (tile[j].w * inverse * inverse * inverse);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  accelerations[get_global_id(0)] = acceleration;
}
