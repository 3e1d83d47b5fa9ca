// Builds pages that have no script and fetch nothing. Only Html is markup: any other text that is
// put into a page is escaped.
#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

namespace smyle::tools {

struct Html {
  std::string markup;

  Html& operator+=(const Html& more) {
    markup += more.markup;
    return *this;
  }
};

std::string escaped(std::string_view text);
inline std::string escaped(const Html& html) { return html.markup; }

template <typename Number>
  requires std::is_arithmetic_v<Number>
Number escaped(Number number) {
  return number;
}

template <typename... Values>
Html html(fmt::format_string<decltype(escaped(std::declval<Values>()))...> pattern,
          const Values&... values) {
  return {fmt::format(pattern, escaped(values)...)};
}

template <typename... Cells>
Html table_row(const Cells&... cells) {
  Html row{"<tr>"};
  ((row += html("<td>{}</td>", cells)), ...);
  return row += Html{"</tr>\n"};
}

// A heading that starts with '<' aligns its column to the left, as the first column always is.
Html table(const std::vector<std::string>& headings, const Html& rows);

Html section(std::string_view title, std::string_view note, const Html& body);
Html tile(std::string_view label, std::string_view figure, std::string_view note = "");
std::string page(std::string_view title, std::string_view subtitle, const Html& body);

}  // namespace smyle::tools
