#pragma once

#include <string>
#include <string_view>

// The frame of every HTML report. A page loads nothing from anywhere. Its style has classes for
// verdicts (<span class="verdict WA">), figures (<td class="figure">) and warnings, and a
// <table class="sortable"> sorts by a click on a heading, by its cells' data-key or else their
// text.
namespace gauntlet::judge {

// All up to and including the page's heading.
std::string page_start(std::string_view title, std::string_view subtitle);
std::string page_end();

}  // namespace gauntlet::judge
