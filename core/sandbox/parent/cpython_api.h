#pragma once

// The part of CPython's C interface that we use, which is the same from 3.9 to 3.13. It is declared
// here so that one build serves every interpreter, and weakly so that any other can load us.

#include <sys/types.h>

#include <cstdio>

namespace gauntlet::parent {

struct PyObject;

struct PyMethodDef {
  const char* name;
  PyObject* (*function)(PyObject*, PyObject*);
  int flags;
  const char* doc;
};
constexpr int kTakesTuple = 1;  // METH_VARARGS
constexpr int kTakesOne = 8;    // METH_O

struct PyModuleDef {
  ssize_t references = 1;
  void* base[4] = {};
  const char* name = nullptr;
  const char* doc = nullptr;
  ssize_t size = 0;
  const PyMethodDef* methods = nullptr;
  void* hooks[4] = {};
};
constexpr int kStableAbi = 3;
constexpr int kFileInput = 257;  // Py_file_input

#define IMPORTED extern "C" [[gnu::weak, gnu::visibility("default")]]

IMPORTED const char _Py_NoneStruct;
IMPORTED const char PyCode_Type;
IMPORTED const char PyLong_Type;
IMPORTED const PyObject* const PyExc_KeyboardInterrupt;
IMPORTED const PyObject* const PyExc_SystemExit;

IMPORTED PyObject* PyBool_FromLong(long);
IMPORTED const char* PyBytes_AsString(PyObject*);
IMPORTED void PyDict_Clear(PyObject*);
IMPORTED int PyDict_DelItemString(PyObject*, const char*);
IMPORTED PyObject* PyDict_GetItemString(PyObject*, const char*);
IMPORTED void PyErr_Clear();
IMPORTED int PyErr_ExceptionMatches(const PyObject*);
IMPORTED void PyErr_Fetch(PyObject**, PyObject**, PyObject**);
IMPORTED void PyErr_NormalizeException(PyObject**, PyObject**, PyObject**);
IMPORTED PyObject* PyErr_Occurred();
IMPORTED void PyErr_Print();
IMPORTED void PyErr_Restore(PyObject*, PyObject*, PyObject*);
IMPORTED PyObject* PyEval_EvalCode(PyObject*, PyObject*, PyObject*);
IMPORTED double PyFloat_AsDouble(PyObject*);
IMPORTED PyObject* PyImport_AddModule(const char*);
IMPORTED long PyLong_AsLong(PyObject*);
IMPORTED void* PyLong_AsVoidPtr(PyObject*);
IMPORTED PyObject* PyModule_Create2(PyModuleDef*, int);
IMPORTED PyObject* PyModule_GetDict(PyObject*);
IMPORTED void PyOS_AfterFork_Child();
IMPORTED void PyOS_BeforeFork();
IMPORTED PyObject* PyObject_CallMethod(PyObject*, const char*, const char*, ...);
IMPORTED PyObject* PyObject_CallNoArgs(PyObject*);
IMPORTED PyObject* PyObject_GetAttrString(PyObject*, const char*);
IMPORTED int PyObject_IsInstance(PyObject*, const void*);
IMPORTED int PyObject_IsTrue(PyObject*);
IMPORTED PyObject* PyRun_FileExFlags(std::FILE*, const char*, int, PyObject*, PyObject*, int,
                                     void*);
IMPORTED PyObject* PySys_GetObject(const char*);
IMPORTED PyObject* PyTuple_GetItem(PyObject*, ssize_t);
IMPORTED ssize_t PyTuple_Size(PyObject*);
IMPORTED PyObject* PyUnicode_DecodeFSDefaultAndSize(const char*, ssize_t);
IMPORTED void Py_DecRef(PyObject*);
IMPORTED int Py_FinalizeEx();
IMPORTED void Py_IncRef(PyObject*);
IMPORTED void Py_LeaveRecursiveCall();

#undef IMPORTED

}  // namespace gauntlet::parent
