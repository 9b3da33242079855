#pragma once

#include <array>
#include <string>
#include <vector>

namespace gauntlet::helper {

// The part of the machine's files that programs may read. For any path, the nearest of these at or
// above it decides; visible wins a tie.
struct View {
  std::vector<std::string> visible;
  std::vector<std::string> hidden;  // free of symbolic links
};

// What programs get of the machine's /dev and /proc where they cannot have their own.
inline constexpr std::array kReadableSpecials = {
    "/dev/zero",     "/dev/random",  "/dev/urandom",           "/proc/cpuinfo",
    "/proc/meminfo", "/proc/stat",   "/proc/uptime",           "/proc/loadavg",
    "/proc/version", "/proc/sys/vm", "/proc/sys/kernel/random"};
inline constexpr std::array kWritableSpecials = {"/dev/null", "/dev/full"};

// The system's toolchain folders, added to what the library asks for.
View with_system_folders(View view);

}  // namespace gauntlet::helper
