#pragma once

#include "core/sandbox/parent/cpython_api.h"

namespace gauntlet::parent {

// Python's pending exception, set aside. Restoring it drops any that was raised since.
struct Exception {
  PyObject* type = nullptr;
  PyObject* value = nullptr;
  PyObject* traceback = nullptr;

  static Exception take() {
    Exception taken;
    PyErr_Fetch(&taken.type, &taken.value, &taken.traceback);
    return taken;
  }
  void restore() const { PyErr_Restore(type, value, traceback); }
};

}  // namespace gauntlet::parent
