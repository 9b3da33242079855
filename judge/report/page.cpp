#include "judge/report/page.h"

#include <kainjow/mustache.hpp>

#include "core/base/install.h"
#include "core/base/text.h"
#include "judge/report/assets.h"

namespace gauntlet::judge {

std::string page_start(std::string_view title, std::string_view subtitle) {
  const kainjow::mustache::object values = {{"title", printable_line(title)},
                                            {"subtitle", printable(subtitle)},
                                            {"version", std::string(version())},
                                            {"style", std::string(assets::page_css)}};
  return kainjow::mustache::mustache(std::string(assets::page_html)).render(values);
}

std::string page_end() {
  return "</main>\n<script>\n" + std::string(assets::page_js) + "</script>\n</body>\n</html>\n";
}

}  // namespace gauntlet::judge
