#pragma once

#include "core/base/interrupt.h"
#include "core/cache/cache.h"
#include "core/toolchain/toolchains.h"
#include "core/workers/workers.h"

namespace gauntlet {

struct HostOptions {
  std::size_t jobs = 0;
  bool reuse_cache = true;
  fs::path cache_root;                   // empty for the default
  std::vector<fs::path> language_files;  // read after the bundled one and the user's own
  SandboxOptions sandbox;
};

// What one command has of this machine. Everything in it starts on first use.
struct Host {
  explicit Host(const HostOptions& options)
      : cache(options.cache_root.empty() ? Cache::default_root() : options.cache_root,
              options.reuse_cache),
        toolchains(options.language_files, cache),
        workers(options.jobs, options.sandbox) {}

  InterruptGuard interrupts;  // first, so that Ctrl-C takes effect after the rest is cleaned up
  Cache cache;
  Toolchains toolchains;
  Workers workers;
};

}  // namespace gauntlet
