#include "judge/mutants/fault.h"

#include "judge/mutants/fault_list.h"

namespace gauntlet::judge {

std::vector<Fault> find_faults(std::string_view program, Syntax syntax) {
  const Code code(program, syntax);
  return syntax == Syntax::kCpp ? find_cpp_faults(code) : find_python_faults(code);
}

std::string plant(std::string program, const Fault& fault) {
  for (auto edit = fault.edits.rbegin(); edit != fault.edits.rend(); ++edit) {
    program.replace(edit->begin, edit->end - edit->begin, edit->text);
  }
  return program;
}

}  // namespace gauntlet::judge
