#include "orrery/logic/detail/trees/outline.hpp"

#include <algorithm>
#include <set>

#include "orrery/logic/detail/trees/stock.hpp"

namespace orrery::trees {
namespace {

constexpr std::array<std::string_view, 12> special_attributes{"_failureIf", "_successIf", "_skipIf",      "_while",
                                                              "_onSuccess", "_onFailure", "_onHalted",    "_post",
                                                              "_autoremap", "_uid",       "_description", "_fullpath"};

class Outliner {
 public:
  Outliner(const Document& document, const TreeOptions& options, const Game& game, Errors& errors)
      : document_(document), options_(options), game_(game), errors_(errors) {}

  TreeOutline finish() {
    for (const std::uint32_t root : document_.roots) index(at(root));
    const Element* main = main_tree();
    if (!main) return {};
    enter({.id = main->text("ID")}, *main, no_parent);
    while (!waiting_.empty()) {
      const Waiting next = waiting_.back();
      waiting_.pop_back();
      if (outline_.nodes.size() == most_nodes) {
        errors_.push_back(main->error(concat("with its subtrees in place, it has over ", most_nodes, " nodes")));
        return {};
      }
      add(next);
    }
    for (TreeNode& node : outline_.nodes) {
      if (node.kind == Kind::subtree && node.children.empty()) node.kind = Kind::foreign;
      outline_.has_foreign = outline_.has_foreign || node.kind == Kind::foreign;
    }
    return std::move(outline_);
  }

 private:
  static constexpr std::uint32_t no_parent = UINT32_MAX;

  struct Waiting {
    const Element* element;
    std::uint32_t parent, scope;
    std::uint64_t path;
  };

  const Element& at(std::uint32_t index) const { return document_.elements[index]; }

  void index(const Element& root) {
    if (const std::string_view format = root.text("BTCPP_format"); !format.empty() && format != "4") {
      errors_.push_back(root.error(concat("this is version ", format, " of the format; convert it to 4 in Groot2")));
    }
    for (const std::uint32_t child : root.children) {
      const Element& element = at(child);
      if (element.tag == "TreeNodesModel") {
        for (const std::uint32_t model : element.children) {
          (at(model).tag == "SubTree" ? tree_models_ : models_).emplace(at(model).text("ID"), &at(model));
        }
      } else if (element.tag == "BehaviorTree") {
        if (const auto [first, is_new] = trees_.emplace(element.text("ID"), &element); !is_new) {
          errors_.push_back(element.error(concat("there already is a tree called \"", first->first, "\", at ",
                                                 first->second->file, ':', first->second->line)));
        }
      } else if (element.tag != "include") {
        errors_.push_back(
            element.error(concat("<root> holds BehaviorTree, include and TreeNodesModel, not ", element.tag)));
      }
    }
  }

  std::vector<std::string_view> tree_ids() const {
    std::vector<std::string_view> ids;
    ids.reserve(trees_.size());
    for (const auto& [id, tree] : trees_) ids.push_back(id);
    return ids;
  }

  const Element* find_tree(std::string_view id, const Element& blamed) {
    if (const auto found = trees_.find(id); found != trees_.end()) return found->second;
    errors_.push_back(blamed.error(concat("there is no tree \"", id, '"', did_you_mean(id, tree_ids()))));
    return nullptr;
  }

  const Element* main_tree() {
    const Element& root = at(document_.roots.at(0));
    const std::string_view named = options_.id.empty() ? root.text("main_tree_to_execute") : options_.id;
    if (!named.empty()) return find_tree(named, root);
    const std::vector<std::string_view> tops = top_trees(document_);
    if (tops.size() == 1) return trees_.at(tops[0]);
    errors_.push_back(root.error(tops.empty() ? "it has no tree"
                                              : concat("it has several trees; name one in main_tree_to_execute, or as ",
                                                       root.file, '#', tops[0])));
    return nullptr;
  }

  void enter(TreeScope scope, const Element& tree, std::uint32_t parent) {
    if (tree.children.size() != 1) {
      return errors_.push_back(tree.error("a tree needs exactly one node at its top; put several in a Sequence"));
    }
    if (const auto model = tree_models_.find(scope.id); model != tree_models_.end()) scope.model = model->second;
    waiting_.push_back({&at(tree.children[0]), parent, static_cast<std::uint32_t>(outline_.scopes.size()), scope.path});
    outline_.scopes.push_back(scope);
  }

  void add(const Waiting& waiting) {
    const Element& element = *waiting.element;
    const auto index = static_cast<std::uint32_t>(outline_.nodes.size());
    if (waiting.parent != no_parent) outline_.nodes[waiting.parent].children.push_back(index);
    TreeNode& node =
        outline_.nodes.emplace_back(TreeNode{&element, is_category(element.tag) ? element.text("ID") : element.tag});
    node.scope = waiting.scope;
    const std::uint64_t above =
        index == 0 ? mix(hash_text(element.file.view()), hash_text(outline_.scopes[0].id)) : waiting.path;
    node.path = mix(mix(above, hash_text(node.id)), hash_text(element.text("name")));
    node.path = mix(node.path, namesakes_[node.path]++);
    node.kind = kind_of(node);

    for (const Element::Attribute& attribute : element.attributes) {
      if (!attribute.name.starts_with('_') || std::ranges::count(special_attributes, attribute.name) > 0) continue;
      errors_.push_back(
          element.error(concat("there is no ", attribute.name, did_you_mean(attribute.name, special_attributes))));
    }
    if (node.kind == Kind::subtree) return add_subtree(node, index);
    for (std::size_t child = element.children.size(); child-- > 0;) {
      waiting_.push_back({&at(element.children[child]), index, node.scope, node.path});
    }
  }

  void add_subtree(const TreeNode& node, std::uint32_t index) {
    const Element& element = *node.element;
    check_children(node, 0, 0);
    for (std::uint32_t above = node.scope;; above = outline_.scopes[above].parent) {
      if (outline_.scopes[above].id == node.id) return errors_.push_back(element.error(cycle(node, above)));
      if (above == 0) break;
    }
    if (const Element* tree = find_tree(node.id, element)) {
      enter({node.scope, &element, nullptr, node.id, node.path}, *tree, index);
    }
  }

  std::string cycle(const TreeNode& node, std::uint32_t first) const {
    std::string text{node.id};
    for (std::uint32_t scope = node.scope;; scope = outline_.scopes[scope].parent) {
      text.insert(0, concat(outline_.scopes[scope].id, " -> "));
      if (scope == first) return concat("the tree needs itself: ", text, "; break the cycle");
    }
  }

  Kind kind_of(const TreeNode& node) {
    const Element& element = *node.element;
    if (element.tag == "SubTree") return Kind::subtree;
    if (const Stock* stock = find_stock(node.id)) {
      const std::size_t before = errors_.size();
      check_children(node, stock->least_children, stock->most_children);
      check_stock_ports(node, *stock);
      return errors_.size() == before ? stock->kind : Kind::foreign;
    }
    if (game_.actions.find(node.id)) {
      check_children(node, 0, 0);
      return Kind::action;
    }
    if (trees_.contains(node.id) && !node.id.empty()) return Kind::subtree;

    const auto model = models_.find(node.id);
    if (model == models_.end()) {
      errors_.push_back(element.error(concat("there is no node \"", node.id, '"', did_you_mean(node.id, node_ids()))));
    } else if (!options_.is_check) {
      errors_.push_back(element.error(concat(node.id, " is in the node model, but the game has no such action")));
    } else {
      check_against_model(node, *model->second);
    }
    return Kind::foreign;
  }

  std::vector<std::string_view> node_ids() const {
    std::vector<std::string_view> ids{"SubTree"};
    for (const Stock& stock : stock_nodes()) ids.push_back(stock.id);
    for (const Actions::Entry& entry : game_.actions.entries()) ids.push_back(entry.name.view());
    for (const auto& [id, model] : models_) ids.push_back(id);
    return ids;
  }

  void check_children(const TreeNode& node, std::size_t least, std::size_t most) {
    const std::size_t count = node.element->children.size();
    if (count >= least && count <= most) return;
    const std::string wanted = most == 0       ? "no children"
                               : most == 1     ? "one child"
                               : most == many  ? concat("at least ", least, least == 1 ? " child" : " children")
                               : most == least ? concat(least, " children")
                                               : concat(least, " or ", most, " children");
    errors_.push_back(node.element->error(concat(node.id, " takes ", wanted, ", not ", count)));
  }

  void check_ports(const TreeNode& node, std::span<const std::string_view> ports) {
    for (const Element::Attribute& attribute : node.element->attributes) {
      if (!is_port(*node.element, attribute.name) || std::ranges::count(ports, attribute.name) > 0) continue;
      errors_.push_back(
          node.element->error(concat(node.id, " has no port ", attribute.name, did_you_mean(attribute.name, ports))));
    }
  }

  void check_stock_ports(const TreeNode& node, const Stock& stock) {
    std::vector<std::string_view> ports;
    for (const StockPort& port : stock.listed_ports()) {
      ports.push_back(port.name);
      if (port.is_required && !node.element->find(port.name))
        errors_.push_back(node.element->error(concat(node.id, " needs ", port.name)));
    }
    check_ports(node, ports);
  }

  void check_against_model(const TreeNode& node, const Element& model) {
    const std::size_t least = model.tag == "Control" || model.tag == "Decorator" ? 1 : 0;
    check_children(node, least, model.tag == "Control" ? many : least);
    std::vector<std::string_view> ports;
    ports.reserve(model.children.size());
    for (const std::uint32_t port : model.children) ports.push_back(at(port).text("name"));
    check_ports(node, ports);
  }

  const Document& document_;
  const TreeOptions& options_;
  const Game& game_;
  Errors& errors_;
  std::map<std::string_view, const Element*> trees_, models_, tree_models_;
  std::map<std::uint64_t, std::uint32_t> namesakes_;
  std::vector<Waiting> waiting_;
  TreeOutline outline_;
};

}  // namespace

const std::string* Element::find(std::string_view name) const {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found != attributes.end() ? &found->value : nullptr;
}

std::string_view Element::text(std::string_view name) const {
  const std::string* value = find(name);
  return value ? std::string_view{*value} : "";
}

bool is_category(std::string_view tag) {
  return tag == "Action" || tag == "Condition" || tag == "Control" || tag == "Decorator" || tag == "SubTree";
}

bool is_port(const Element& element, std::string_view attribute) {
  return !attribute.starts_with('_') && attribute != "name" && !(attribute == "ID" && is_category(element.tag));
}

std::vector<std::string_view> top_trees(const Document& document) {
  std::set<std::string_view> used;
  std::vector<std::uint32_t> waiting;
  std::vector<std::string_view> own, included;
  for (const std::uint32_t root : document.roots) {
    for (const std::uint32_t child : document.elements[root].children) {
      if (document.elements[child].tag != "BehaviorTree") continue;
      waiting.push_back(child);
      (root == document.roots[0] ? own : included).push_back(document.elements[child].text("ID"));
    }
  }
  while (!waiting.empty()) {
    const Element& element = document.elements[waiting.back()];
    waiting.pop_back();
    if (element.tag == "SubTree") used.insert(element.text("ID"));
    waiting.insert(waiting.end(), element.children.begin(), element.children.end());
  }
  const std::vector<std::string_view> all = own.empty() ? included : own;
  std::vector<std::string_view> tops = all;
  std::erase_if(tops, [&used](std::string_view id) { return used.contains(id); });
  // Where each uses another, any will show the cycle.
  if (tops.empty() && !all.empty()) tops = {all[0]};
  return tops;
}

TreeOutline outline_of(const Document& document, const TreeOptions& options, const Game& game, Errors& errors) {
  return Outliner{document, options, game, errors}.finish();
}

}  // namespace orrery::trees
