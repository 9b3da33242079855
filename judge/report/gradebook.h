#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/intake/roster.h"
#include "judge/results/results.h"

namespace gauntlet::judge {

// A gradebook as Canvas exports it, Blackboard's, Moodle's offline worksheet, or any roster with a
// column for the grade.
class Gradebook {
 public:
  // The column is the one called `column`. If that is empty it is the one called `title` or
  // "Grade", or Canvas's only assignment if that has no grades yet. Any doubt is a UserError.
  Gradebook(const fs::path& file, const std::string& column, const std::string& title);

  const std::string& column_title() const;

  struct Filled {
    std::string text;  // the file's own bytes but for the cells filled in
    std::size_t grades = 0;
    std::vector<std::string> warnings;  // on each submission that got no grade
  };

  // Totals are scaled to the gradebook's own maximum. JE empties the cell. The cell of a student
  // who has several submissions or one in doubt stays as it is. So does, unless the teacher has
  // overridden it, an excuse, and an earlier grade of one who handed nothing in.
  Filled fill(const std::vector<Results>& runs) const;

 private:
  std::size_t find_column(const std::string& column, const std::string& title) const;
  std::string maximum_for(const Sheet::Row& row) const;
  std::string grade_text(const Sheet::Row& row, double score, std::optional<double> most) const;

  Roster roster_;
  std::size_t column_;
};

}  // namespace gauntlet::judge
