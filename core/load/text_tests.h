#pragma once

#include "core/dataset/problem_rows.h"
#include "core/load/load.h"

// Problems whose tests are text: rows of a data set, and function tests in a problem file.
namespace gauntlet {

// A row with the overrides applied. Its tests stay text.
RowProblem load_row(const ProblemRows& rows, std::size_t index, const Overrides& overrides);

// The problem with its reference as a file in the cache, if it has one and no other was given.
Problem with_solution_file(RowProblem row, Cache& cache);

// The row that `overrides` choose, or the file's only one.
Problem load_chosen_row(const fs::path& file, const Overrides& overrides, Cache& cache);

// Gives each test that is text its files, in the cache.
void write_out_tests(Problem& problem, Cache& cache);

// A program that is text, as a file in the cache.
Source source_of(const ProgramText& program, Cache& cache);

}  // namespace gauntlet
