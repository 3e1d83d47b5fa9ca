#pragma once

#include <CL/cl_icd.h>

#include <array>

#include "icd/entry.hpp"

namespace smyle::icd {

inline constexpr std::string_view vendor = "Smyle";
inline constexpr std::string_view profile = "FULL_PROFILE";
inline constexpr std::string_view version_text = "OpenCL 3.0 Smyle " SMYLE_VERSION;
inline constexpr cl_version opencl_version = CL_MAKE_VERSION(3, 0, 0);
inline constexpr cl_version extension_version = CL_MAKE_VERSION(1, 0, 0);
inline constexpr std::array<std::string_view, 1> platform_extensions{"cl_khr_icd"};

class Platform : public host::ObjectOf<Platform, cl_platform_id, host::ObjectKind::platform> {};

cl_platform_id the_platform();

// Throws CL_INVALID_DEVICE_TYPE or CL_DEVICE_NOT_FOUND rather than return none.
host::Devices devices_of_type(cl_device_type type);

cl_icd_dispatch make_dispatch_table();
// Fills the slots of the optional features that no device has.
void add_absent_features(cl_icd_dispatch& table);

}  // namespace smyle::icd
