#include "orrery/edit/detail/xml_text.hpp"

#include <algorithm>
#include <pugixml.hpp>

#include "orrery/content/detail/report.hpp"
#include "orrery/content/detail/tiled/document.hpp"
#include "orrery/core/ascii.hpp"

namespace orrery::edit::xml {
namespace {

constexpr std::size_t deepest = 256;

/// Finds the places of elements that pugixml has parsed within a copy of the text. As it converts nothing, its names
/// and values lie where the text has them.
struct Locator {
  std::string_view text;
  const char* copy;
  Name file;

  std::string_view original(const char* part) const {
    return text.substr(static_cast<std::size_t>(part - copy), std::string_view{part}.size());
  }

  /// The next closing tag, with no element on the way to it.
  std::size_t closing_tag(std::size_t at) const {
    for (at = text.find('<', at); at != text.npos; at = text.find('<', at)) {
      const std::string_view rest = text.substr(at);
      if (rest.starts_with("</")) return at;
      const bool is_comment = rest.starts_with("<!--");
      at = text.find(is_comment ? "-->" : rest.starts_with("<![") ? "]]>" : "?>", at + (is_comment ? 4 : 2));
    }
    content::refuse(file, 0, "this is not valid XML: the file is probably cut short");
  }

  std::size_t past_tag(std::size_t at) const { return std::min(text.find('>', at), text.size() - 1) + 1; }

  void locate(pugi::xml_node node, Element& element, std::size_t depth) const {
    element.name = original(node.name());
    element.begin = offset_in(text, element.name) - 1;
    if (depth > deepest) {
      content::refuse(file, line_at(text, element.begin), concat("the file is nested more than ", deepest, " deep"));
    }
    element.attributes.reserve(static_cast<std::size_t>(std::distance(node.attributes_begin(), node.attributes_end())));
    std::string_view last = element.name;
    for (pugi::xml_attribute attribute = node.first_attribute(); attribute; attribute = attribute.next_attribute()) {
      last = original(attribute.value());
      element.attributes.push_back({original(attribute.name()), last});
    }
    element.inner_begin = element.inner_end = element.end = past_tag(offset_in(text, last) + last.size());
    if (text[element.end - 2] == '/') return;
    for (pugi::xml_node child = node.first_child(); child; child = child.next_sibling()) {
      if (child.type() == pugi::node_element) locate(child, element.children.emplace_back(), depth + 1);
    }
    element.inner_end = closing_tag(element.children.empty() ? element.inner_begin : element.children.back().end);
    element.end = past_tag(element.inner_end);
  }
};

std::string escaped(std::string_view plain, std::string_view also) {
  std::string result;
  for (const char c : plain) {
    const bool is_blank = c == '\n' || c == '\r' || c == '\t';
    if (static_cast<unsigned char>(c) < ' ' && !is_blank) continue;
    if (c != '&' && c != '<' && c != '>' && also.find(c) == also.npos) {
      result += c;
    } else if (is_blank) {
      result += concat("&#", int{c}, ';');
    } else {
      result += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '"' ? "&quot;" : "&apos;";
    }
  }
  return result;
}

/// What pugixml makes of the text or first attribute of a small document.
std::string decoded(const std::string& markup) {
  pugi::xml_document document;
  document.load_buffer(markup.data(), markup.size(), pugi::parse_default | pugi::parse_ws_pcdata_single,
                       pugi::encoding_utf8);
  std::string result = document.first_child().first_attribute().value();
  for (const pugi::xml_node part : document.first_child()) result += part.value();
  return result;
}

char quote_of(const Element::Attribute& attribute) { return *(attribute.raw.data() - 1); }
std::size_t end_of(std::string_view text, const Element::Attribute& attribute) {
  return offset_in(text, attribute.raw) + attribute.raw.size() + 1;
}
bool closes_itself(const Element& element) { return element.inner_end == element.end; }

/// Between the tags of an element that has but one.
Slot opened(std::string_view text, const Element& element) {
  const std::size_t at = text.find_last_not_of(" \t\r\n", element.end - 3) + 1;
  return {at, element.end - at, ">", concat("</", element.name, '>')};
}

/// The end of the line, if only spaces and comments lie on the way to it.
std::optional<std::size_t> quiet_line_end(std::string_view text, std::size_t at) {
  for (at = text.find_first_not_of(" \t", at); at != text.npos; at = text.find_first_not_of(" \t", at)) {
    if (text[at] == '\r' || text[at] == '\n') return at;
    if (!text.substr(at).starts_with("<!--")) break;
    at = std::min(text.find("-->", at + 4), text.size()) + 3;
  }
  return std::nullopt;
}

}  // namespace

const Element::Attribute* Element::find(std::string_view wanted) const {
  const auto found = std::ranges::find(attributes, wanted, &Attribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

std::optional<std::string> Element::attribute(std::string_view wanted) const {
  const Attribute* found = find(wanted);
  if (!found) return std::nullopt;
  if (std::ranges::none_of(found->raw, [](char c) { return c == '&' || c == '\t' || c == '\r' || c == '\n'; })) {
    return std::string{found->raw};
  }
  return decoded(concat("<a b=", quote_of(*found), found->raw, quote_of(*found), "/>"));
}

const Element* Element::child(std::string_view wanted) const {
  const auto found = std::ranges::find(children, wanted, &Element::name);
  return found == children.end() ? nullptr : &*found;
}

Result<Element> parse(std::string_view text, Name file) {
  return content::guarded(file, [&] {
    content::tiled::check_xml_size(text, file);
    std::string copy{text};
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer_inplace(copy.data(), copy.size(), pugi::parse_minimal, pugi::encoding_utf8);
    if (!result) {
      content::refuse(file, line_at(text, static_cast<std::size_t>(result.offset)),
                      concat("this is not valid XML: ", ascii::lower_case(result.description())));
    }
    Element root;
    Locator{text, copy.data(), file}.locate(document.document_element(), root, 1);
    return root;
  });
}

std::string escaped(std::string_view plain) { return escaped(plain, "\"'\n\r\t"); }
std::string in_quotes(std::string_view plain) { return concat('"', escaped(plain, "\"\n\r\t"), '"'); }

std::string as_text(std::string_view plain, std::string_view line_end) {
  return with_line_starts(escaped(plain, "\r"), line_end);
}

std::string text_within(std::string_view text, const Element& element) {
  const std::string_view inner = text.substr(element.inner_begin, element.inner_end - element.inner_begin);
  if (std::ranges::none_of(inner, [](char c) { return c == '&' || c == '<' || c == '\r'; })) return std::string{inner};
  return decoded(concat("<a>", inner, "</a>"));
}

Splice set_attribute(std::string_view text, const Element& element, std::string_view name, std::string_view value) {
  const Element::Attribute* old = element.find(name);
  const Element::Attribute* model = old || element.attributes.empty() ? old : &element.attributes.back();
  const char quote = model ? quote_of(*model) : '"';
  std::string raw = escaped(value, quote == '"' ? "\"\n\r\t" : "'\n\r\t");
  if (old) return {offset_in(text, old->raw), old->raw.size(), std::move(raw)};
  return {model ? end_of(text, *model) : element.begin + 1 + element.name.size(), 0,
          concat(' ', name, '=', quote, raw, quote)};
}

Splices erase_attribute(std::string_view text, const Element& element, std::string_view name) {
  const Element::Attribute* old = element.find(name);
  if (!old) return {};
  const std::size_t at = text.find_last_not_of(" \t\r\n", offset_in(text, old->name) - 1) + 1;
  return {{at, end_of(text, *old) - at, {}}};
}

Splices rename(const Element& element, std::string_view name) {
  Splices splices{{element.begin + 1, element.name.size(), std::string{name}}};
  if (!closes_itself(element)) splices.push_back({element.inner_end + 2, element.name.size(), std::string{name}});
  return splices;
}

Slot slot_for_child(std::string_view text, const Element& parent, std::size_t index, std::string_view indent) {
  const std::vector<Element>& children = parent.children;
  index = std::min(index, children.size());
  const Element& model = children.empty() ? parent : children[index == 0 ? 0 : index - 1];
  const std::optional<std::string_view> outer = lone_indent(text, model.begin);
  const std::string_view line_end = line_end_of(text);
  const std::string step = concat(line_end, outer.value_or(""), children.empty() && outer ? indent : "");

  const std::size_t after = index == 0 ? parent.inner_begin : children[index - 1].end;
  if (!closes_itself(parent)) {
    // Comments stay with their elements: those on this line with the last, and those below with the next.
    if (const std::optional<std::size_t> at = quiet_line_end(text, after)) return {*at, 0, step, {}, step};
  }
  Slot slot = closes_itself(parent) ? opened(text, parent) : Slot{after};
  slot.line_start = step;
  if (outer) slot.before += step;
  if (outer && children.empty()) slot.after.insert(0, concat(line_end, *outer));
  return slot;
}

Splice insert_child(std::string_view text, const Element& parent, std::size_t index, std::string_view markup) {
  const Slot slot = slot_for_child(text, parent, index, indent_step(text));
  return slot.filled(with_line_starts(markup, slot.line_start));
}

Splice set_text(std::string_view text, const Element& element, std::string_view plain) {
  std::string inner = as_text(plain, line_end_of(text));
  if (closes_itself(element)) return opened(text, element).filled(inner);
  return {element.inner_begin, element.inner_end - element.inner_begin, std::move(inner)};
}

Splice erase(std::string_view text, const Element& element) {
  const std::optional<std::string_view> indent = lone_indent(text, element.begin);
  const std::size_t end = std::min(text.find_first_not_of(" \t", element.end), text.size());
  const std::size_t start = element.begin - indent.value_or("").size();
  if (!indent || start == 0 || end == text.size() || (text[end] != '\r' && text[end] != '\n')) {
    return {element.begin, element.end - element.begin, {}};
  }
  // It takes the line end above it, so that something can be put after it in the same edit.
  const std::size_t at = start - (text.substr(0, start).ends_with("\r\n") ? 2 : 1);
  return {at, end - at, {}};
}

std::string markup_of(std::string_view text, const Element& element) {
  return without_indent(text.substr(element.begin, element.end - element.begin),
                        lone_indent(text, element.begin).value_or(""));
}

}  // namespace orrery::edit::xml
