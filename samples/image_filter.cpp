// Sharpens a colour image with a 3x3 filter. Vector types treat a pixel's four channels at once.
#include <algorithm>
#include <array>

#include "samples/session.hpp"

using namespace smyle::samples;

constexpr auto source = R"(
kernel void image_filter(global const uchar4* image, global uchar4* filtered, int width,
                         int height, constant int* weights) {
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;  // The range is rounded up to whole work-groups.

  int4 sum = 0;
  for (int tap = 0; tap < 9; ++tap) {
    // Past an edge, the nearest pixel is repeated.
    const int column = clamp(x + tap % 3 - 1, 0, width - 1);
    const int row = clamp(y + tap / 3 - 1, 0, height - 1);
    sum += weights[tap] * convert_int4(image[row * width + column]);
  }
  filtered[y * width + x] = convert_uchar4_sat(sum);
})";

namespace {

using Pixel = std::array<cl_uchar, 4>;

constexpr int width = 250;
constexpr int height = 125;
const std::vector<cl_int> weights = {0, -1, 0, -1, 5, -1, 0, -1, 0};

Pixel filter_on_host(const std::vector<Pixel>& image, int x, int y) {
  Pixel result{};
  for (size_t channel = 0; channel < result.size(); ++channel) {
    int sum = 0;
    auto weight = weights.begin();
    for (const int row : {std::max(y - 1, 0), y, std::min(y + 1, height - 1)}) {
      for (const int column : {std::max(x - 1, 0), x, std::min(x + 1, width - 1)}) {
        sum += *weight++ * image[row * width + column][channel];
      }
    }
    result[channel] = std::clamp(sum, 0, 255);
  }
  return result;
}

}  // namespace

int main() {
  std::vector<Pixel> image;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      image.push_back({cl_uchar(x), cl_uchar(x ^ y), cl_uchar(x * y / 16), 255});
    }
  }

  const Session session;
  const Kernel kernel = session.build_kernel(source, "image_filter");
  const Buffer image_buffer = session.upload(image);
  const Buffer weight_buffer = session.upload(weights);
  const Buffer filtered_buffer = session.allocate(image.size() * sizeof(Pixel));
  set_arguments(kernel, image_buffer, filtered_buffer, width, height, weight_buffer);
  session.enqueue(kernel, {round_up(width, 16), round_up(height, 8)}, {16, 8});
  const auto filtered = session.download<Pixel>(filtered_buffer, image.size());

  size_t wrong = 0;
  for (int i = 0; i < width * height; ++i) {
    wrong += filtered[i] != filter_on_host(image, i % width, i / width);
  }
  return report("image_filter", wrong, filtered.size());
}
