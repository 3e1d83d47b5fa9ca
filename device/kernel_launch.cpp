#include "device/kernel_launch.hpp"

#include "device/group_runner.hpp"
#include "device/hardware.hpp"
#include "scheduler/ndrange.hpp"

namespace smyle::device {
namespace {

struct Division {
  uint32_t teams;
  uint32_t team_size;
  uint32_t groups_each;
  uint32_t teams_with_one_more;
};

Division division;

// With few groups, as many cores of a cluster share each one as have items to run.
uint32_t choose_team_size(const LaunchBlock& launch, uint32_t groups) {
  const uint32_t items = launch.range.local_size[scheduler::split_dimension(launch.range)];
  uint32_t size = 1;
  while (2 * size <= launch.max_team && 2 * size <= items && groups <= launch.cores / (2 * size)) {
    size *= 2;
  }
  return size;
}

}  // namespace

void lead_kernel(LaunchBlock& launch) {
  const uint32_t groups = scheduler::group_total(launch.range);
  const uint32_t team_size = choose_team_size(launch, groups);
  const uint32_t teams = groups < launch.cores ? groups : launch.cores;
  division = {teams, team_size, groups / teams, groups % teams};
  launch.cores_used = launch.exact_cores ? launch.cores : teams * team_size;
  if (launch.cores_used > 1) {
    release();
    control<Control::power_on>(1, launch.cores_used - 1);
  }
  follow_kernel(launch, 0);
}

void follow_kernel(const LaunchBlock& launch, uint32_t core) {
  const auto [teams, team_size, each, with_more] = division;
  const uint32_t team = team_size == 1 ? core : core / team_size;
  if (team >= teams) return;
  GroupRunner runner(launch, team, core & (team_size - 1), team_size);
  runner.run(team * each + (team < with_more ? team : with_more), each + (team < with_more));
}

}  // namespace smyle::device
