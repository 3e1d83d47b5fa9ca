// Moves each vertex of a mesh by a blend of two bones' 4x4 matrices, which are stored by column.
float4 transform(global const float4* matrix, float4 v) {
  return matrix[0] * v.x + matrix[1] * v.y + matrix[2] * v.z + matrix[3] * v.w;
}

kernel void skinning(global const float4* vertices, global const uchar2* bones,
                     global const float* weights, global const float4* matrices,
                     global float4* moved) {
  size_t i = get_global_id(0);
  float4 first = transform(matrices + 4 * bones[i].x, vertices[i]);
  float4 second = transform(matrices + 4 * bones[i].y, vertices[i]);
  moved[i] = mix(first, second, weights[i]);
}
