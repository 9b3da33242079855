#pragma once

#include <string_view>

namespace gauntlet::toolchain {

// Which `main` a compiled Java class has, in rising order of the launcher's preference.
enum class MainMethod {
  kNone,     // also for a damaged file
  kRelaxed,  // not static, or without arguments: Java 25 starts these too
  kClassic,  // static void main(String[])
};

MainMethod main_method(std::string_view class_file);

}  // namespace gauntlet::toolchain
