#include "tests/languages/builds.h"

namespace gauntlet::test {

void Builds::restart(const std::string& languages, const SandboxOptions& sandbox) {
  host_.reset();
  host_ = std::make_unique<Host>(
      HostOptions{.jobs = 2,
                  .cache_root = workspace.path("cache"),
                  .language_files = {workspace.write("languages.yaml", "languages: " + languages)},
                  .sandbox = sandbox});
}

Source Builds::source(const std::string& name, std::string_view text) const {
  return {workspace.write(name, text)};
}

Source Builds::folder(const std::string& name,
                      const std::map<std::string, std::string>& files) const {
  for (const auto& [file, text] : files) workspace.write(name + "/" + file, text);
  return {workspace.path(name)};
}

Host& Builds::host() {
  if (!host_) restart();
  return *host_;
}

Build Builds::build(const Source& source) {
  return host().toolchains.build(source, host().workers.first());
}

std::string Builds::outcome(const Source& source, const std::string& input) {
  const Build built = build(source);
  if (built.status == Build::Status::kRejected) return "CE: " + built.message;
  if (built.status != Build::Status::kReady) return "JE: " + built.message;
  const RunRequest request{.program = &built.program,
                           .limits = built.program.effective({.time = std::chrono::seconds(20)}),
                           .input = workspace.write("input", input)};
  const RunResult result = host().workers.first().sandbox().run(request);
  if (result.succeeded()) return read_file(result.output);
  return "failed: " + describe_ending(result, request.limits) + "\n" + result.error_head;
}

std::size_t Builds::cached(const std::string& area) {
  const fs::path entries = host().cache.root() / area;
  return fs::exists(entries) ? list_folder(entries).size() : 0;
}

}  // namespace gauntlet::test
