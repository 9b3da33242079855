#pragma once

#include <functional>
#include <map>
#include <string>

namespace gauntlet::toolchain {

inline constexpr const char* kNotebookExtension = ".ipynb";

// A Jupyter notebook's code cells in order, without what only Jupyter understands. Throws Rejected
// for a damaged one, and Unbuildable for one that is not in Python.
std::string notebook_code(const std::string& name, const std::string& content);

// Replaces each notebook X.ipynb among `files` with X.py. One is dropped instead if some other file
// that `is_program` accepts is more than a module that it imports: that is the program, or its
// export.
void convert_notebooks(std::map<std::string, std::string>& files,
                       const std::function<bool(const std::string&)>& is_program);

}  // namespace gauntlet::toolchain
