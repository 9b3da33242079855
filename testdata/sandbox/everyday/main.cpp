#include <filesystem>
#include <fstream>
#include <future>
#include <iostream>

namespace fs = std::filesystem;

int main() {
  if (!fs::create_directories("/tmp/own/deep")) return 1;
  std::ofstream("/tmp/own/deep/a") << std::ifstream("/dev/stdin").rdbuf();
  fs::copy_file("/tmp/own/deep/a", "/dev/shm/b");
  fs::rename("/dev/shm/b", "/dev/shm/c");
  if (fs::remove_all("/tmp/own") != 3 || !fs::is_empty(fs::current_path())) return 2;
  fs::current_path(fs::canonical("/dev/shm"));
  std::async(std::launch::async, [] { std::cout << std::ifstream("c").rdbuf(); }).get();
}
