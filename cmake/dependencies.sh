# Sourced by ./dev, from the root of the checkout. install_dependencies installs what is missing,
# and sets llvm_bin and cmake_options. SMYLE_DEPENDENCIES=apt or conda chooses the route.

apt_packages=(
  cmake ninja-build ccache git g++
  llvm-22-dev llvm-22-tools clang-22 libclang-22-dev lld-22 liblld-22-dev
  clang-format-22 clang-tidy-22 libclang-rt-22-dev zlib1g-dev libzstd-dev libisl-dev
  libboost-context-dev libfmt-dev libxxhash-dev libtomlplusplus-dev nlohmann-json3-dev libcli11-dev
  opencl-headers ocl-icd-opencl-dev clinfo pocl-opencl-icd
  libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev libmpfr-dev qemu-user
)

# The C++ library is Debian 12's release, so that both routes compile against the same headers.
# conda-forge has no qemu-mipsel, so the tests that need it skip unless it is on PATH.
conda_packages=(
  cmake=4.4 ninja=1.13 ccache=4.14 {libgcc,libstdcxx}-devel_linux-64=12
  {llvmdev,llvm-tools,clang,clangxx,clangdev,clang-tools,lld}=22.1.0
  zlib=1.3 zstd=1.5 libxml2-devel=2.15 isl=0.25
  libboost-devel=1.91 fmt=9.1 xxhash=0.8 tomlplusplus=3.3 nlohmann_json=3.12 cli11=2.7
  opencl-headers=2025.06.13 ocl-icd=2.3 clinfo=3.0
  gtest=1.17 gmock=1.17 rapidcheck=2023.4.13 benchmark=1.9 mpfr=4.2
)
# PoCL, the tests' oracle, is built on another LLVM and so cannot share the prefix.
conda_pocl_packages=(pocl-cpu=7.1)
conda_root=$PWD/.conda

fail() {
  printf 'dev: %s\n' "$*" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

is_root() { [ "$(id -u)" = 0 ]; }

as_root() {
  if is_root; then "$@"; else sudo "$@"; fi
}

apt_has_everything() {
  local states
  states=$(dpkg-query -W -f '${db:Status-Status}\n' "${apt_packages[@]}" 2>/dev/null) &&
    ! grep -qv '^installed$' <<<"$states"
}

apt_offers_llvm() (
  apt-cache show llvm-22-dev &>/dev/null && exit
  # The system's package lists may be old or absent. A private copy answers without root.
  lists=$(mktemp -d)
  trap 'rm -rf "$lists"' EXIT
  private=(-o Dir::State::Lists="$lists" -o Dir::Cache="$lists")
  { apt-get "${private[@]}" update; apt-cache "${private[@]}" show llvm-22-dev; } &>/dev/null
)

use_apt() {
  if ! apt_has_everything; then
    as_root apt-get update
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y --no-install-recommends "${apt_packages[@]}"
  fi
  llvm_bin=/usr/lib/llvm-22/bin
  cmake_options=(-DCMAKE_PREFIX_PATH=/usr/lib/llvm-22)
}

# Shells often define these as functions, which a script cannot see, and export the program's path.
conda_program() {
  local program
  for program in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    command -v "$program" && return
  done
  fail "LLVM 22 and the other dependencies need one of these, and neither is here:
  - apt with llvm-22-dev on offer (as in Debian 12), and root or sudo
  - conda, mamba or micromamba on PATH, to install them in $conda_root without root"
}

# conda_prefix PREFIX PACKAGES...: makes the prefix anew unless it was made from this very list.
conda_prefix() {
  local prefix=$1 program
  shift
  # The path is recorded too, because a prefix stops working when it is moved.
  [ "$(cat "$prefix/requested" 2>/dev/null)" = "$prefix $*" ] && return
  program=$(conda_program) || exit
  rm -rf "$prefix"
  "$program" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
  echo "$prefix $*" >"$prefix/requested"
}

# use_conda_tools PACKAGES...: the common list, with a sysroot and whatever else is named.
use_conda_tools() {
  conda_prefix "$conda_root/tools" "${conda_packages[@]}" "$@"
  llvm_bin=$conda_root/tools/bin
  export PATH=$llvm_bin:$conda_root/tools/libexec/llvm:$PATH  # FileCheck is in the second.
  cmake_options=(
    -DCMAKE_PREFIX_PATH="$conda_root/tools" -DCMAKE_IGNORE_PREFIX_PATH='/;/usr;/usr/local'
  )
}

use_conda() {
  use_conda_tools sysroot_linux-64=2.34
  conda_prefix "$conda_root/pocl" "${conda_pocl_packages[@]}"
  export SMYLE_BENCH_VENDORS=$conda_root/pocl/etc/OpenCL/vendors${SMYLE_BENCH_VENDORS:+:$SMYLE_BENCH_VENDORS}
  cmake_options+=(-DSMYLE_POCL_VENDORS="$conda_root/pocl/etc/OpenCL/vendors")
}

# The tarball is linked against the oldest C library that it runs on.
use_portable() {
  conda_root=$PWD/build-tarball/conda
  use_conda_tools sysroot_linux-64=2.28 patchelf=0.17
}

default_route() {
  if [ -d "$conda_root" ]; then
    echo conda
  elif apt_has_everything || { have apt-get && { is_root || have sudo; } && apt_offers_llvm; }; then
    echo apt
  else
    echo conda
  fi
}

install_dependencies() {
  case "${SMYLE_DEPENDENCIES:-$(default_route)}" in
    apt) use_apt ;;
    conda) use_conda ;;
    portable) use_portable ;;
    *) fail "SMYLE_DEPENDENCIES is '$SMYLE_DEPENDENCIES'; it must be apt or conda" ;;
  esac
  cmake_options+=(-DCMAKE_C_COMPILER="$llvm_bin/clang" -DCMAKE_CXX_COMPILER="$llvm_bin/clang++")
}
