#include "orrery/render/check_shading.hpp"

#include "orrery/platform/window.hpp"
#include "orrery/render/detail/pass_runner.hpp"

namespace orrery {
namespace {

Errors check_shader(const Content& content, const RenderPass& pass) {
  const Result<const FileText*> file = content.load<FileText>(pass.shader);
  if (!file) return file.errors();
  std::optional<Window> window;
  if (!Window::is_on_this_thread()) {
    Result<Window> opened = Window::open({.size = {1, 1}, .hidden = true});
    if (!opened) return opened.errors();
    window.emplace(*std::move(opened));
  }
  const Result<detail::UserShader> shader = detail::UserShader::compile(pass.shader, (*file)->text);
  return shader ? shader->check(pass.parameters) : shader.errors();
}

}  // namespace

Errors check_passes(const Content& content, Name file, std::span<const RenderPass> passes) {
  Errors all;
  for (std::size_t index = 0; index < passes.size(); ++index) {
    const RenderPass& pass = passes[index];
    const auto add = [&](Errors errors) {
      for (Error& error : errors) {
        if (error.file.empty()) error = {std::string{file.view()}, 0, concat("pass ", index + 1), error.message};
        all.push_back(std::move(error));
      }
    };
    const auto size_of = [&](Name name) {
      if (name.empty()) return Int2{};
      const Result<const Image*> image = content.load<Image>(name);
      add(image.errors());
      return image ? (*image)->size : Int2{};
    };
    add(detail::check_fields(pass, size_of(pass.table)));
    for (const ShaderParameter& parameter : pass.parameters) size_of(parameter.image);
    if (!pass.shader.empty()) add(check_shader(content, pass));
  }
  return all;
}

}  // namespace orrery
