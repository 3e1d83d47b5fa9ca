// Casts a ray through each pixel at some spheres, and shades the nearest that it hits.
float hit_distance(float4 sphere, float3 origin, float3 direction) {
  float3 to_centre = sphere.xyz - origin;
  float along = dot(to_centre, direction);
  float discriminant = along * along - dot(to_centre, to_centre) + sphere.w * sphere.w;
  return discriminant < 0.0f ? -1.0f : along - sqrt(discriminant);
}

kernel void ray_trace(global const float4* spheres, int sphere_count, global float* image) {
  int x = get_global_id(0), y = get_global_id(1);
  int width = get_global_size(0), height = get_global_size(1);
  float3 eye = (float3)(0.5f, 0.5f, -1.0f);
  float3 direction = normalize((float3)((float)x / width, (float)y / height, 0.5f) - eye);

  int nearest = -1;
  float depth = INFINITY;
  for (int i = 0; i < sphere_count; i++) {
    float t = hit_distance(spheres[i], eye, direction);
    if (t > 0.0f && t < depth) {
      depth = t;
      nearest = i;
    }
  }

  float brightness = 0.1f;
  if (nearest >= 0) {
    float3 normal = normalize(eye + depth * direction - spheres[nearest].xyz);
    brightness += max(dot(normal, (float3)(0.48f, 0.6f, -0.64f)), 0.0f);
  }
  image[y * width + x] = brightness;
}
