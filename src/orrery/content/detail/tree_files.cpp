#include "orrery/content/detail/tree_files.hpp"

#include <algorithm>
#include <pugixml.hpp>

#include "orrery/content/detail/library.hpp"
#include "orrery/content/detail/pack/packed_files.hpp"
#include "orrery/content/detail/tree_limits.hpp"
#include "orrery/core/ascii.hpp"
#include "orrery/logic/detail/trees/document.hpp"

namespace orrery::content {
namespace {

using trees::Document;
using trees::Element;

constexpr std::int64_t most_tree_bytes = 16 << 20;
constexpr std::size_t most_tree_files = 1000;

void keep_few_elements(const Document& document, Name file) {
  if (document.elements.size() > 4 * trees::most_nodes)
    refuse(file, 0, concat("it has more than ", 4 * trees::most_nodes, " elements; split it"));
}

Document parse_tree_file(const Folder& folder, Name file) {
  const std::string text = folder.read_text(file, most_tree_bytes);
  pugi::xml_document parsed;
  const pugi::xml_parse_result result = parsed.load_buffer(text.data(), text.size());
  LineCounter lines{text};
  if (!result) {
    refuse(file, lines.line_at(static_cast<std::size_t>(result.offset)),
           concat("this is not valid XML: ", ascii::lower_case(result.description()),
                  "; mend it, or save it again from Groot2"));
  }
  if (const pugi::xml_node root = parsed.document_element(); root.name() != std::string_view{"root"}) {
    refuse(file, lines.line_at(static_cast<std::size_t>(root.offset_debug())),
           R"(a tree's file starts with <root BTCPP_format="4">)");
  }

  Document document{.roots = {0}};
  for (std::vector<std::pair<pugi::xml_node, std::uint32_t>> waiting{{parsed.document_element(), 0}};
       !waiting.empty();) {
    const auto [node, parent] = waiting.back();
    waiting.pop_back();
    const auto index = static_cast<std::uint32_t>(document.elements.size());
    keep_few_elements(document, file);
    if (index != 0) document.elements[parent].children.push_back(index);
    Element& element = document.elements.emplace_back(Element{.tag = node.name(), .file = file});
    element.line = lines.line_at(static_cast<std::size_t>(node.offset_debug()));
    for (const pugi::xml_attribute attribute : node.attributes()) {
      constexpr std::size_t most_attributes = 256;
      if (element.find(attribute.name()))
        refuse(file, element.line, concat(element.tag, " has ", attribute.name(), " twice"));
      if (element.attributes.size() == most_attributes)
        refuse(file, element.line, concat(element.tag, " has too many attributes"));
      element.attributes.push_back({attribute.name(), attribute.value()});
    }
    for (pugi::xml_node child = node.last_child(); child; child = child.previous_sibling()) {
      if (child.type() == pugi::node_element) waiting.emplace_back(child, index);
    }
  }
  return document;
}

/// Returns the index of its root.
std::uint32_t add_elements(Document& document, const Folder& folder, Name file) {
  Document own = read_tree_file(folder, file);
  const auto first = static_cast<std::uint32_t>(document.elements.size());
  for (Element& element : own.elements) {
    for (std::uint32_t& child : element.children) child += first;
    document.elements.push_back(std::move(element));
  }
  keep_few_elements(document, file);
  return first + own.roots[0];
}

/// Each file comes once, however often it is included.
Document read_trees(const Folder& folder, Name file) {
  Document document;
  std::vector<Name> files{file};
  for (std::size_t next = 0; next < files.size(); ++next) {
    const std::uint32_t root = document.roots.emplace_back(add_elements(document, folder, files[next]));
    for (const std::uint32_t index : document.elements[root].children) {
      const Element& element = document.elements[index];
      if (element.tag != "include") continue;
      const Name included = resolve(element.file, element.text("path"));
      if (element.find("ros_pkg"))
        throw Refusal{{element.error("ros_pkg is not supported; give a path from this file")}};
      if (element.text("path").empty()) throw Refusal{{element.error("an include needs a path")}};
      if (!folder.has(included)) {
        throw Refusal{{element.error(
            concat("include ", in_quotes(element.text("path")), ": ", folder.why_missing(included, element.file)))}};
      }
      if (std::ranges::count(files, included) == 0) files.push_back(included);
      if (files.size() > most_tree_files) refuse(file, 0, concat("it includes more than ", most_tree_files, " files"));
    }
  }
  return document;
}

trees::Tree load_tree(const Content& content, Name name) {
  const std::string_view text = name.view(), id = text.substr(std::min(text.size() - 1, text.find('#')) + 1);
  const Library& library = Library::of(content);
  const Document document = read_trees(library.folder, resolve({}, text.substr(0, text.find('#'))));
  Result<trees::Tree> tree = compile_tree(document, {.id = id}, *library.game, content);
  if (!tree) throw Refusal{tree.errors()};
  return *std::move(tree);
}

std::vector<std::string_view> runnable_trees(const Document& document) {
  std::vector<std::string_view> ids = top_trees(document);
  const std::string_view main = document.elements[document.roots[0]].text("main_tree_to_execute");
  if (!main.empty() && std::ranges::count(ids, main) == 0) ids.push_back(main);
  return ids;
}

}  // namespace

Document read_tree_file(const Folder& folder, Name file) {
  std::optional<Document> packed = folder.packed() ? folder.packed()->piece<Document>(file) : std::nullopt;
  return packed ? *std::move(packed) : parse_tree_file(folder, file);
}

void install_trees(Content& content) { install_loader(content, load_tree, "a behaviour tree"); }

bool is_tree_text(std::string_view text) {
  return std::ranges::any_of(std::array{"<BehaviorTree", "<TreeNodesModel", "BTCPP_format"},
                             [text](const char* word) { return text.find(word) != text.npos; });
}

std::vector<Name> files_with_models(const Folder& folder) {
  std::vector<Name> files = folder.walk();
  std::erase_if(files, [&folder](Name file) {
    if (extension_of(file) != ".xml" && extension_of(file) != ".btproj") return true;
    const Result<std::string> text = guarded(file, [&] { return folder.read_text(file, most_tree_bytes); });
    return !text || text->find("<TreeNodesModel") == std::string::npos;
  });
  return files;
}

Errors check_tree_file(const Content& content, Name file, std::span<const Name> models) {
  const Library& library = Library::of(content);
  Document document = read_trees(library.folder, file);
  for (const Name other : models) {
    // What is wrong with that file is reported when it is checked itself.
    const Result<std::uint32_t> root = guarded(other, [&] { return add_elements(document, library.folder, other); });
    if (!root) continue;
    std::erase_if(document.elements[*root].children,
                  [&](std::uint32_t index) { return document.elements[index].tag != "TreeNodesModel"; });
    document.elements[*root].attributes.clear();
    document.roots.push_back(*root);
  }
  Report report;
  for (const std::string_view id : runnable_trees(document))
    report.add(compile_tree(document, {id, true}, *library.game, content).errors());
  return report.errors();
}

std::vector<Name> tree_names_in(const Content& content, Name file) {
  const Document document = read_trees(Library::of(content).folder, file);
  std::vector<Name> names;
  for (const std::string_view id : runnable_trees(document)) names.emplace_back(concat(file, '#', id));
  return names;
}

}  // namespace orrery::content
