// The library as a CPython module, for configs/warm/python.py. Only what Python code cannot do is
// here: waiting as a parent, running a program with no frame beneath it, as `python FILE` does, and
// watching its files.

#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <initializer_list>
#include <optional>

#include "core/sandbox/parent/clocks.h"
#include "core/sandbox/parent/cpython_api.h"
#include "core/sandbox/parent/exception.h"
#include "core/sandbox/parent/fork_server.h"
#include "core/sandbox/parent/unclosed_files.h"

namespace gauntlet::parent {
namespace {

// A longer run shuts down in full, as freeing what it has built is part of a cold run's time.
constexpr std::int64_t kLongestQuickRunUs = 20'000;
constexpr int kCannotOpen = 2;
constexpr int kCannotFlush = 120;

bool is_none(const PyObject* object) { return static_cast<const void*>(object) == &_Py_NoneStruct; }

PyObject* main_globals() { return PyModule_GetDict(PyImport_AddModule("__main__")); }

PyObject* call(PyObject* globals, const char* name) {
  return PyObject_CallNoArgs(PyDict_GetItemString(globals, name));
}

bool flush_streams() {
  const Exception pending = Exception::take();
  bool flushed = true;
  for (const char* name : {"stderr", "stdout"}) {
    PyObject* stream = PySys_GetObject(name);
    PyObject* result = stream != nullptr ? PyObject_CallMethod(stream, "flush", nullptr) : nullptr;
    flushed = flushed && result != nullptr;
    Py_DecRef(result);
    PyErr_Clear();
  }
  pending.restore();
  return flushed;
}

// Takes a pending SystemExit that has no message to print, and gives its status.
std::optional<int> take_plain_exit() {
  if (PyErr_ExceptionMatches(PyExc_SystemExit) == 0) return std::nullopt;
  Exception exit = Exception::take();
  PyErr_NormalizeException(&exit.type, &exit.value, &exit.traceback);
  PyObject* code = PyObject_GetAttrString(exit.value, "code");
  std::optional<int> status;
  if (is_none(code)) {
    status = 0;
  } else if (code != nullptr && PyObject_IsInstance(code, &PyLong_Type) == 1) {
    status = static_cast<int>(PyLong_AsLong(code));
    if (PyErr_Occurred() != nullptr) status.reset();
  }
  Py_DecRef(code);
  exit.restore();
  if (status) PyErr_Clear();
  return status;
}

// Whether the script finds that shutting the interpreter down could not be noticed.
bool can_end_at_once(PyObject* script) {
  const bool at_once = own_cpu_us() < kLongestQuickRunUs && is_none(call(script, "gettrace")) &&
                       is_none(call(script, "getprofile")) && [&] {
                         PyObject* answer = call(script, "end_at_once");
                         return answer != nullptr && PyObject_IsTrue(answer) == 1;
                       }();
  PyErr_Clear();
  return at_once;
}

// `program` is the script's code, or else the name of its file.
PyObject* evaluate(PyObject* program, PyObject* globals) {
  if (PyObject_IsInstance(program, &PyCode_Type) == 1)
    return PyEval_EvalCode(program, globals, globals);
  const char* path = PyBytes_AsString(program);
  std::FILE* file = std::fopen(path, "rbe");
  if (file != nullptr)
    return PyRun_FileExFlags(file, path, kFileInput, globals, globals, 1, nullptr);
  std::perror(path);
  ::_exit(kCannotOpen);
}

// The interpreter calls this as sys.excepthook, when the script's own frame is gone.
PyObject* run(PyObject* /*module*/, PyObject* /*exception*/) {
  PyObject* script = main_globals();
  Py_IncRef(script);
  PyObject* program = call(script, "begin");
  if (program == nullptr) ::_exit(1);
  Py_LeaveRecursiveCall();  // the call that brought us here
  PyObject* globals = main_globals();
  Py_IncRef(globals);
  const bool returned = evaluate(program, globals) != nullptr;
  const bool interrupted = !returned && PyErr_Occurred() == PyExc_KeyboardInterrupt;
  const bool flushed = flush_streams();

  const std::optional<int> exit_status = returned ? std::nullopt : take_plain_exit();
  const bool raised = !returned && !exit_status;
  int status = exit_status.value_or(raised ? 1 : 0);
  if (raised) {
    // Printing may end the process, and the script must not keep any module alive by then.
    PyDict_Clear(script);
    Py_DecRef(globals);
    PyErr_Print();
  } else if (flushed && can_end_at_once(script)) {
    std::fflush(nullptr);
    ::_exit(status);
  } else {
    PyDict_Clear(script);
    Py_DecRef(globals);
  }
  if (!exit_status) {
    for (const char* name : {"__file__", "__cached__"}) {
      if (PyDict_DelItemString(main_globals(), name) != 0) PyErr_Clear();
    }
  }
  if (Py_FinalizeEx() != 0) status = kCannotFlush;
  if (interrupted) {
    std::signal(SIGINT, SIG_DFL);
    ::kill(::getpid(), SIGINT);
    status = 128 + SIGINT;
  }
  std::exit(status);
}

PyObject* wait(PyObject* /*module*/, PyObject* cpu_seconds) {
  PyOS_BeforeFork();
  const std::string_view order = serve(PyFloat_AsDouble(cpu_seconds));
  PyOS_AfterFork_Child();
  return PyUnicode_DecodeFSDefaultAndSize(order.data(), static_cast<ssize_t>(order.size()));
}

}  // namespace

extern "C" [[gnu::visibility("default")]] PyObject* PyInit_gauntlet() {
  static constexpr PyMethodDef kMethods[] = {{"wait", wait, kTakesOne},
                                             {"run", run, kTakesTuple},
                                             {"watch_files", watch_files, kTakesTuple},
                                             {}};
  static PyModuleDef module{.name = "gauntlet", .methods = kMethods};
  return PyModule_Create2(&module, kStableAbi);
}

}  // namespace gauntlet::parent
