#include "tools/report/html.hpp"

#include <algorithm>

#include "platform-sim/chip/quantity.hpp"
#include "support/embedded.hpp"

SMYLE_EMBEDDED(page_style)

namespace smyle::tools {
namespace {

std::string with_micro_sign(std::string text) {
  const size_t at = text.find(" u");
  return at == std::string::npos ? text : text.replace(at + 1, 1, "\u00b5");
}

}  // namespace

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

double share(double part, double whole) {
  return whole > 0 ? std::clamp(part / whole, 0.0, 1.0) : 0;
}

std::string percent(double part, double whole) {
  return fmt::format("{:.1f}%", 100 * share(part, whole));
}

std::string seconds_text(double seconds) {
  return with_micro_sign(format_quantity(seconds, sim::Unit::seconds, 3));
}

std::string joules_text(double joules) {
  return with_micro_sign(format_quantity(joules, sim::Unit::joules, 3));
}

std::string words_of(std::string key) {
  if (key == "l1i") return "L1 instruction cache";
  if (key == "l1d") return "L1 data cache";
  for (const std::string_view letters : {"l2", "dram", "fpu", "ldm", "csm"}) {
    if (!key.starts_with(letters)) continue;
    std::ranges::transform(letters, key.begin(), [](char letter) { return std::toupper(letter); });
  }
  std::ranges::replace(key, '_', ' ');
  return key;
}

}  // namespace smyle::tools
