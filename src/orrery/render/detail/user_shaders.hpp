#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "orrery/core/delegate.hpp"
#include "orrery/render/detail/gl.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/scene/shading.hpp"
#include "orrery/world/content.hpp"

namespace orrery::detail {

/// A pass's source, which follows `shaders::pass_prelude`. Errors give the lines of `source`.
Result<GlObject> compile_pass(std::string_view file, std::string_view source, const char* defines);

/// A user's GLSL, compiled.
class UserShader {
 public:
  static Result<UserShader> compile(Name file, const std::string& source);

  GLuint program() const { return program_; }
  /// Those that name no uniform, or do not suit its type.
  Errors check(std::span<const ShaderParameter> parameters) const;
  /// Sets all of its own uniforms, to zero if they have no parameter. Samplers take units from 2.
  void set(std::span<const ShaderParameter> parameters, Delegate<GLuint(Name image)> texture_of) const;

 private:
  struct Uniform {
    Name name;
    GLint location;
    std::size_t numbers;  ///< 0 for a sampler.
    GLsizei count;        ///< More than 1 for an array.
    bool is_whole;
  };

  UserShader(Name file, std::string source, GlObject program);

  Name file_;
  std::string source_;
  GlObject program_;
  std::vector<Uniform> uniforms_;
};

/// The shaders and images that passes name. What is wrong with them is reported to the Content.
class PassContent {
 public:
  struct Texture {
    GLuint name = 0;  ///< 0 if it is loading or broken.
    Int2 size;
  };

  explicit PassContent(const Content& content) : content_(content) {}

  /// The last version that compiled, or null.
  const UserShader* shader(Name name);
  /// With premultiplied alpha, and the top row first. It repeats.
  Texture texture(Name name);
  /// It rises whenever something is asked for that has not loaded yet.
  std::uint64_t waits() const { return waits_; }

 private:
  template <class Source, class Made>
  struct Held {
    std::shared_ptr<const Source> source;
    std::optional<Made> made;
    Errors errors;
  };

  /// Calls `Result<Made> make(const Source&)` for each new version.
  template <class Source, class Made, class Function>
  const Made* refresh(Held<Source, Made>& held, Name name, Function make);

  const Content& content_;
  std::unordered_map<Name, Held<FileText, UserShader>> shaders_;
  std::unordered_map<Name, Held<Image, std::pair<GlObject, Int2>>> textures_;
  std::uint64_t waits_ = 0;
};

}  // namespace orrery::detail
