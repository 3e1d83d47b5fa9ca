#include "bench/chip_stats.hpp"

#include <nlohmann/json.hpp>

#include "bench/files.hpp"

namespace smyle::bench {

ChipLaunch last_launch(const std::string& path) {
  const auto stats = nlohmann::json::parse(text_of(read_file(path)));
  const auto& launches = stats.at("launches");
  const auto& launch = launches.at(launches.size() - 1);
  return {launch.at("cycles"), launch.at("instructions")};
}

}  // namespace smyle::bench
