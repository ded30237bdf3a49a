#pragma once

#include <span>

#include "orrery/content/detail/folder.hpp"

namespace orrery {
class Content;
}

// Behaviour trees in BehaviorTree.CPP's XML.
namespace orrery::trees {
struct Document;
}

namespace orrery::content {

/// Without the files that it includes.
trees::Document read_tree_file(const Folder& folder, Name file);

void install_trees(Content& content);

/// Whether XML is of that format, going by its words, so that one that does not parse is known too.
bool is_tree_text(std::string_view text);

/// The files of the folder that have a node model.
std::vector<Name> files_with_models(const Folder& folder);
/// All that is wrong with each tree of a file. Unlike loading, it takes nodes that only a model describes, in the file
/// or in those others.
Errors check_tree_file(const Content& content, Name file, std::span<const Name> models);

/// What a Brain may call each of the file's trees that no other uses. One that does not parse is a Refusal.
std::vector<Name> tree_names_in(const Content& content, Name file);

}  // namespace orrery::content
