// The prices of European call and put options.
float normal_distribution(float x) { return 0.5f * erfc(-x * M_SQRT1_2_F); }

kernel void black_scholes(global const float* prices, global const float* strikes,
                          global const float* years, global float* calls, global float* puts,
                          float rate, float volatility) {
  size_t i = get_global_id(0);
  float price = prices[i], strike = strikes[i], time = years[i];
  float spread = volatility * sqrt(time);
  float d1 = (log(price / strike) + (rate + 0.5f * volatility * volatility) * time) / spread;
  float discounted = strike * exp(-rate * time);
  float call = price * normal_distribution(d1) - discounted * normal_distribution(d1 - spread);
  calls[i] = call;
  puts[i] = call - price + discounted;
}
