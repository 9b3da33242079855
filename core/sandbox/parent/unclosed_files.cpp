#include "core/sandbox/parent/unclosed_files.h"

#include <sys/stat.h>
#include <unistd.h>

#include "core/sandbox/parent/exception.h"
#include "core/sandbox/parent/orders.h"

namespace gauntlet::parent {
namespace {

using Finaliser = void (*)(PyObject*);

// Where tp_finalize is in a type, in the versions that the script supports.
constexpr int kFinaliserWord = 49;

// A finaliser is given nothing but its object.
struct Watch {
  Finaliser original;
  PyObject* standard_layers;
};

Watch& watch() {
  static Watch only{};
  return only;
}

Finaliser& finaliser_of(PyObject* type) {
  return reinterpret_cast<Finaliser*>(type)[kFinaliserWord];
}

// An object that has lost its last reference is lent one for its finaliser.
bool is_in_a_cycle(PyObject* file) { return *reinterpret_cast<const ssize_t*>(file) > 1; }

bool is_standard(const PyObject* file) {
  for (ssize_t index = 0; index < PyTuple_Size(watch().standard_layers); ++index) {
    if (PyLong_AsVoidPtr(PyTuple_GetItem(watch().standard_layers, index)) == file) return true;
  }
  return false;
}

bool is_open_for_writing(PyObject* file) {
  const Exception pending = Exception::take();
  PyObject* answer = PyObject_CallMethod(file, "writable", nullptr);  // fails if it is closed
  const bool writable = answer != nullptr && PyObject_IsTrue(answer) == 1;
  Py_DecRef(answer);
  pending.restore();
  return writable;
}

void finalise(PyObject* file) {
  if (is_in_a_cycle(file) && !is_standard(file) && is_open_for_writing(file))
    ::_exit(kAsksForColdRun);
  watch().original(file);
}

}  // namespace

PyObject* watch_files(PyObject* /*module*/, PyObject* arguments) {
  struct stat output {};
  // A run that talks through pipes cannot be repeated.
  if (::fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode)) {
    PyObject* types = PyTuple_GetItem(arguments, 0);
    watch() = {finaliser_of(PyTuple_GetItem(types, 0)), PyTuple_GetItem(arguments, 1)};
    Py_IncRef(watch().standard_layers);
    for (ssize_t index = 0; index < PyTuple_Size(types); ++index) {
      Finaliser& finaliser = finaliser_of(PyTuple_GetItem(types, index));
      if (finaliser == nullptr || finaliser != watch().original) ::_exit(1);
      finaliser = finalise;
    }
  }
  return PyBool_FromLong(1);
}

}  // namespace gauntlet::parent
