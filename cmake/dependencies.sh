# Sourced by ./dev. install_dependencies sets llvm_bin and cmake_options.

apt_packages=(
  cmake ninja-build ccache git g++
  llvm-22-dev llvm-22-tools clang-22 libclang-22-dev lld-22 liblld-22-dev
  clang-format-22 clang-tidy-22 zlib1g-dev libzstd-dev
  libboost-context-dev libfmt-dev libxxhash-dev libtomlplusplus-dev nlohmann-json3-dev libcli11-dev
  opencl-headers ocl-icd-opencl-dev clinfo
  libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev libmpfr-dev qemu-user
)

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_has_everything() {
  local states
  states=$(dpkg-query -W -f '${db:Status-Status}\n' "${apt_packages[@]}" 2>/dev/null) &&
    ! grep -qv '^installed$' <<<"$states"
}

install_dependencies() {
  if ! apt_has_everything; then
    as_root apt-get update
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y --no-install-recommends "${apt_packages[@]}"
  fi
  llvm_bin=/usr/lib/llvm-22/bin
  cmake_options=(
    -DCMAKE_C_COMPILER="$llvm_bin/clang" -DCMAKE_CXX_COMPILER="$llvm_bin/clang++"
    -DCMAKE_PREFIX_PATH=/usr/lib/llvm-22
  )
}
