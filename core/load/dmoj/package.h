#pragma once

#include "core/problem/problem.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::dmoj {

struct Package {
  fs::path folder;
  fs::path unpacked;  // its archive; empty if it has none
  Node config;        // init.yml

  // A loose file wins over one in the archive.
  fs::path file(const Node& name) const;
  // The program that FILE or [FILE, MORE...] names, built with `flags` if there are any.
  Source program(const Node& files, const Node* flags) const;
};

// The `checker` that a case has, or null for the standard one.
CheckerSpec read_checker(const Package& package, const Node* checker, bool binary);
CheckerSpec read_interactor(const Package& package, const Node& interactive);

// The tests and their batches, with the checker that they share.
void read_cases(const Package& package, Host& host, Problem& problem);

}  // namespace gauntlet::dmoj
