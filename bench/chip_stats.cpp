#include "bench/chip_stats.hpp"

#include <nlohmann/json.hpp>

#include "bench/files.hpp"

namespace smyle::bench {

ChipLaunch mean_launch(const std::string& path) {
  const auto stats = nlohmann::json::parse(text_of(read_file(path)));
  const auto& total = stats.at("total");
  const double count = total.at("count");
  const auto mean = [&](double sum) { return sum / count; };
  return {mean(total.at("cycles")), mean(total.at("instructions")),
          mean(total.at("events").at("data_misses"))};
}

}  // namespace smyle::bench
