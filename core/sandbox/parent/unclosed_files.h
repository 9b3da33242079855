#pragma once

#include "core/sandbox/parent/cpython_api.h"

namespace gauntlet::parent {

// CPython's collector closes the layers of a file in an order that depends on when it has run
// before, and what is buffered is lost if the lowest goes first. It runs at other moments in a warm
// run, so from now on a run whose collector meets a file open for writing asks for a cold one.
//
// The arguments are two tuples: the types of files, and the ids of the standard streams' layers,
// which the interpreter flushes itself.
PyObject* watch_files(PyObject* module, PyObject* arguments);

}  // namespace gauntlet::parent
