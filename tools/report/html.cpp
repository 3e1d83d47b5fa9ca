#include "tools/report/html.hpp"

#include "support/embedded.hpp"

SMYLE_EMBEDDED(page_style)

namespace smyle::tools {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (std::string_view("<>&\"'").find(letter) == std::string_view::npos) {
      safe += letter;
    } else {
      safe += fmt::format("&#{};", int{letter});
    }
  }
  return safe;
}

Html table(const std::vector<std::string>& headings, const Html& rows) {
  Html head;
  std::string left_columns;
  for (size_t i = 0; i < headings.size(); ++i) {
    const bool is_left = headings[i].starts_with('<');
    if (is_left) left_columns += fmt::format(" left-{}", i + 1);
    head += html("<th>{}</th>", headings[i].substr(is_left ? 1 : 0));
  }
  return html(
      "<div class='scroll'><table "
      "class='{}'><thead><tr>{}</tr></thead><tbody>\n{}</tbody></table></div>\n",
      left_columns, head, rows);
}

Html section(std::string_view title, std::string_view note, const Html& body) {
  return html("<section><h2>{}</h2><p>{}</p>\n{}</section>\n", title, note, body);
}

Html tile(std::string_view label, std::string_view figure, std::string_view note) {
  return html("<div><span>{}</span><b>{}</b><span>{}</span></div>", label, figure, note);
}

std::string page(std::string_view title, std::string_view subtitle, const Html& body) {
  return html(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Smyle: {0}</title>
<style>
{1}</style>
</head>
<body>
<header><h1>{0}</h1><p>{2}</p></header>
{3}</body>
</html>
)",
              title, Html{std::string(text_of(page_style()))}, subtitle, body)
      .markup;
}

}  // namespace smyle::tools
