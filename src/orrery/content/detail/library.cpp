#include "orrery/content/detail/library.hpp"

namespace orrery::content {

void SharedNames::insert(Name name) {
  const std::scoped_lock lock{mutex_};
  names_.insert(name);
}

bool SharedNames::contains(Name name) const {
  const std::scoped_lock lock{mutex_};
  return names_.contains(name);
}

const Library& Library::of(const Content& content) {
  const Result<const Library*> library = content.load<Library>({});
  require(static_cast<bool>(library), "the game has no folder of content: call use_folder first");
  return **library;
}

Name linked_file(const Content& content, const Node& path, std::string_view what) {
  if (path.text().empty()) path.expected(concat("the path of the ", what));
  const Folder& folder = Library::of(content).folder;
  const Name file = resolve(path.file(), path.text());
  if (!folder.has(file_of(file)))
    path.refuse(concat(what, ' ', in_quotes(path.text()), ": ", folder.why_missing(file_of(file), path.file())));
  return file;
}

Suffixed split_suffix(Name name, std::string_view key) {
  const std::string_view text = name.view();
  const std::size_t at = text.rfind(concat('#', key, '='));
  if (at == text.npos) return {name};
  return {text.substr(0, at), text.substr(at + key.size() + 2)};
}

Name file_of(Name name) {
  const std::string_view text = name.view();
  std::size_t end = text.size();
  for (const char* key : {"#layer=", "#page=", "#tileset=", "#values=", "#level=", "#world=", "#depth="}) {
    end = math::min(end, text.find(key));
  }
  return end == text.size() ? name : Name{text.substr(0, end)};
}

Error empty_name(std::string_view what) {
  return {.message = concat("the name of ", what, " is empty; name its file")};
}

Int2 linked_image_size(const Content& content, const Node& path, Name image) {
  const Result<const ImageSize*> size = content.load<ImageSize>(image);
  if (!size) path.refuse(concat("image ", in_quotes(path.text()), ": ", size.errors().front().message));
  return (*size)->pixels;
}

}  // namespace orrery::content
