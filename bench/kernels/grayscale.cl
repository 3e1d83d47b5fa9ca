// The luma of each RGBA pixel, by the weights of ITU-R BT.601.
kernel void grayscale(global const uchar4* pixels, global uchar* gray) {
  size_t i = get_global_id(0);
  float4 colour = convert_float4(pixels[i]);
  gray[i] = convert_uchar_sat(0.299f * colour.x + 0.587f * colour.y + 0.114f * colour.z + 0.5f);
}
