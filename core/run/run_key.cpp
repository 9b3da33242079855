#include "core/run/run_key.h"

namespace gauntlet {

Digest key_of(const RunRequest& request, const std::vector<Pin>& pins, Scope scope) {
  // Naming every member makes a new one fail to compile until it has its place here.
  const auto& [program, arguments, limits, wall, lightly_watched, input, files, folders, collect,
               keep] = request;
  std::vector<std::string> fields = {program == nullptr             ? ""
                                     : scope == Scope::kThisMachine ? program->key
                                                                    : program->sources,
                                     limits.key(),
                                     wall ? std::to_string(wall->count()) : "",
                                     lightly_watched ? "light" : "",
                                     content_of(input, pins),
                                     keep ? keep->name : ""};
  for (const std::vector<std::string>* words : {&arguments, &folders, &collect}) {
    fields.push_back(std::to_string(words->size()));
    fields.insert(fields.end(), words->begin(), words->end());
  }
  for (const GivenFile& file : files)
    fields.insert(fields.end(), {file.name, content_of(file.source, pins)});
  return hash_fields(fields);
}

}  // namespace gauntlet
