#include "orrery/render/detail/user_shaders.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "orrery/render/detail/pass_shaders.hpp"
#include "orrery/render/detail/pictures.hpp"
#include "orrery/render/detail/shaders.hpp"

namespace orrery::detail {
namespace {

/// Drivers write "0:12(5): error: ...", "ERROR: 0:12: ..." or "0(12) : error ...".
Error error_in(std::string_view file, std::string_view text) {
  Error error{.file = std::string{file}};
  const std::size_t mark = std::min(text.find("0:"), text.find("0("));
  if (mark < sizeof "WARNING: ") {
    std::from_chars(text.data() + mark + 2, text.data() + text.size(), error.line);
    if (const std::size_t colon = text.find(": ", mark); colon != std::string_view::npos) text.remove_prefix(colon + 2);
  }
  if (text.starts_with("error: ")) text.remove_prefix(std::string_view{"error: "}.size());
  error.message = text;
  return error;
}

/// How many numbers a type takes, and whether they are whole. Others are not supported.
std::optional<std::pair<std::size_t, bool>> numbers_in(GLenum type) {
  constexpr std::array<GLenum, 5> floats{GL_SAMPLER_2D, GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4};
  constexpr std::array<GLenum, 5> ints{GL_SAMPLER_2D, GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4};
  for (std::size_t count = 0; count < floats.size(); ++count) {
    if (type == floats[count] || type == ints[count]) return std::pair{count, type == ints[count]};
  }
  return type == GL_BOOL ? std::optional{std::pair{std::size_t{1}, true}} : std::nullopt;
}

bool is_the_engines(std::string_view name) {
  return name.starts_with("orrery_") || name == "size" || name == "origin" || name == "time" || name == "strength";
}

bool has_word(std::string_view source, std::string_view word) {
  const auto is_in_word = [source](std::size_t at) {
    return at < source.size() && (std::isalnum(static_cast<unsigned char>(source[at])) != 0 || source[at] == '_');
  };
  for (std::size_t at = source.find(word); at != std::string_view::npos; at = source.find(word, at + 1)) {
    if ((at == 0 || !is_in_word(at - 1)) && !is_in_word(at + word.size())) return true;
  }
  return false;
}

}  // namespace

Result<GlObject> compile_pass(std::string_view file, std::string_view source, const char* defines) {
  const std::string vertex = concat("#define place orrery_place\n", shaders::cover_vertex);
  const std::string fragment = concat(shaders::pass_prelude, "#line 1\n", source, '\n');
  Result<GlObject> program = GlObject::try_program(vertex.c_str(), fragment.c_str(), defines);
  if (program) return program;

  Errors errors;
  for (std::string_view log = program.errors()[0].message; !log.empty();) {
    const std::string_view text = log.substr(0, log.find('\n'));
    log.remove_prefix(std::min(text.size() + 1, log.size()));
    if (Error error = error_in(file, text); !text.empty() && !error.message.starts_with("warning")) {
      errors.push_back(std::move(error));
    }
  }
  if (errors.empty()) errors.push_back({.file = std::string{file}, .message = "it does not compile"});
  return errors;
}

Result<UserShader> UserShader::compile(Name file, const std::string& source) {
  if (!has_word(source, "effect")) {
    return Error{.file = std::string{file.view()}, .message = "a pass's shader must define vec4 effect(vec2 uv)"};
  }
  Result<GlObject> program = compile_pass(file.view(), source, "#define ORRERY_FADES\n");
  if (!program) return program.errors();
  return UserShader{file, source, *std::move(program)};
}

UserShader::UserShader(Name file, std::string source, GlObject program)
    : file_(file), source_(std::move(source)), program_(std::move(program)) {
  GLint count = 0;
  glGetProgramiv(program_, GL_ACTIVE_UNIFORMS, &count);
  for (GLint index = 0; index < count; ++index) {
    std::array<char, 256> text{};
    GLint length = 0;
    GLenum type = 0;
    glGetActiveUniform(program_, index, text.size(), nullptr, &length, &type, text.data());
    std::string_view name = text.data();
    if (name.ends_with("[0]")) name.remove_suffix(3);
    if (const auto numbers = numbers_in(type); numbers && !is_the_engines(name)) {
      uniforms_.push_back({name, glGetUniformLocation(program_, text.data()), numbers->first, length, numbers->second});
    }
  }
}

Errors UserShader::check(std::span<const ShaderParameter> parameters) const {
  Errors errors;
  for (const ShaderParameter& parameter : parameters) {
    const auto refuse = [&](std::string message) {
      errors.push_back({.file = std::string{file_.view()},
                        .place = concat("parameter \"", parameter.name, '"'),
                        .message = std::move(message)});
    };
    const auto uniform = std::ranges::find(uniforms_, parameter.name, &Uniform::name);
    if (is_the_engines(parameter.name.view())) {
      refuse("the engine sets this uniform; call yours something else");
    } else if (uniform == uniforms_.end()) {
      // The driver drops a uniform that is declared but not used, which is no fault.
      if (has_word(source_, parameter.name.view())) continue;
      std::vector<std::string_view> names(uniforms_.size());
      std::ranges::transform(uniforms_, names.begin(), [](const Uniform& known) { return known.name.view(); });
      refuse(concat("the shader has no such uniform", did_you_mean(parameter.name.view(), names)));
    } else if (uniform->numbers == 0) {
      if (parameter.image.empty()) refuse("a sampler2D takes an image");
    } else if (uniform->count == 1 && parameter.value.size() != uniform->numbers) {
      refuse(concat("its uniform takes a value of length ", uniform->numbers, ", not ", parameter.value.size()));
    }
  }
  return errors;
}

void UserShader::set(std::span<const ShaderParameter> parameters, Delegate<GLuint(Name)> texture_of) const {
  const std::array set_floats{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
  const std::array set_ints{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
  static const ShaderParameter none;
  int unit = 2;
  for (const Uniform& uniform : uniforms_) {
    const auto found = std::ranges::find(parameters, uniform.name, &ShaderParameter::name);
    const ShaderParameter& parameter = found == parameters.end() ? none : *found;
    if (uniform.numbers == 0) {
      const GLuint texture = parameter.image.empty() ? 0 : texture_of(parameter.image);
      bind_sampler(program_, std::string{uniform.name.view()}.c_str(), unit++, texture);
      continue;
    }
    std::vector<float> floats{parameter.value.begin(), parameter.value.end()};
    floats.resize(uniform.numbers * uniform.count);
    if (uniform.is_whole) {
      std::vector<GLint> ints(floats.size());
      std::ranges::transform(floats, ints.begin(), math::to_int);
      set_ints[uniform.numbers - 1](uniform.location, uniform.count, ints.data());
    } else {
      set_floats[uniform.numbers - 1](uniform.location, uniform.count, floats.data());
    }
  }
}

template <class Source, class Made, class Function>
const Made* PassContent::refresh(Held<Source, Made>& held, Name name, Function make) {
  Fetched<Source> fetched = content_.fetch<Source>(name);
  if (fetched.is_loading) ++waits_;
  if (fetched.value && fetched.value != held.source) {
    held.source = std::move(fetched.value);
    Result<Made> made = make(*held.source);
    held.errors = made.errors();
    if (made) held.made = *std::move(made);
  }
  content_.report(held.errors);
  return held.made ? &*held.made : nullptr;
}

const UserShader* PassContent::shader(Name name) {
  return refresh(shaders_[name], name, [name](const FileText& file) { return UserShader::compile(name, file.text); });
}

PassContent::Texture PassContent::texture(Name name) {
  const auto* made = refresh(textures_[name], name, [name](const Image& image) -> Result<std::pair<GlObject, Int2>> {
    try {
      require_drawable(name.view(), image);
    } catch (const Fault& fault) {
      return Error{.message = fault.what()};
    }
    std::vector<Color> texels(image.pixels.size());
    std::ranges::transform(image.pixels, texels.begin(), premultiplied);
    return std::pair{flat_texture(image.size, texels.data(), GL_REPEAT), image.size};
  });
  return made ? Texture{made->first, made->second} : Texture{};
}

}  // namespace orrery::detail
