// The Fourier transform of unevenly spaced samples, summed directly for each frequency.
kernel void fourier(global const float* times, global const float* samples, int n,
                    float frequency_step, global float2* spectrum) {
  int k = get_global_id(0);
  float real = 0.0f, imaginary = 0.0f;
  for (int i = 0; i < n; i++) {
    float phase = -2.0f * M_PI_F * k * frequency_step * times[i];
    real += samples[i] * cos(phase);
    imaginary += samples[i] * sin(phase);
  }
  spectrum[k] = (float2)(real, imaginary);
}
