#include "orrery/editor/detail/gui.hpp"

#include <SDL.h>
#include <imgui.h>
#include <imgui_internal.h>

#include "orrery/editor/detail/back_ends.hpp"
#include "orrery/editor/detail/marks.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/editor/detail/window_input.hpp"
#include "orrery/render/detail/font_file.hpp"
#include "orrery/render/detail/target.hpp"

namespace orrery::editor {
namespace {

unsigned spared_widget = 0;

void set_look(ImGuiStyle& style) {
  style.WindowPadding = {8, 8};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {6, 5};
  style.IndentSpacing = 12;
  style.ScrollbarSize = 11;
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
  style.PopupRounding = style.ChildRounding = 5;

  ImGui::StyleColorsDark(&style);
  const auto set = [&style](std::initializer_list<ImGuiCol> parts, Color color) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(im(color));
  };
  const Color lit = lerp(ink::raised, ink::info, 0.2F), pressed = lerp(ink::raised, ink::info, 0.36F);
  set({ImGuiCol_Text}, ink::text);
  set({ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}, ink::dim);
  set({ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_FrameBg}, ink::ground);
  set({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg}, {0, 0, 0, 0});
  set({ImGuiCol_PopupBg}, lerp(ink::panel, ink::raised, 0.4F));
  set({ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_Tab,
       ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg},
      ink::raised);
  set({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered}, lit);
  set({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg}, pressed);
  set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_TableBorderLight,
       ImGuiCol_TableBorderStrong},
      ink::line);
  set({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_DragDropTarget}, ink::accent);
  set({ImGuiCol_PlotLines}, ink::info);
  set({ImGuiCol_ModalWindowDimBg}, {0, 0, 0, 140});
}

void add_font(ImGuiIO& io, [[maybe_unused]] float density) {
  constexpr float size = 15;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.RasterizerMultiply = 1.15F;
  auto* bytes = const_cast<char*>(detail::font_file.data());
  const auto count = static_cast<int>(detail::font_file.size());
#if IMGUI_VERSION_NUM < 19200
  // Latin, Greek and Cyrillic; punctuation; arrows and mathematics; shapes and dingbats; the mark for what is missing.
  static constexpr auto ranges = std::to_array<ImWchar>(
      {0x20, 0x52f, 0x1e00, 0x1eff, 0x2010, 0x20bf, 0x2190, 0x22ff, 0x25a0, 0x27bf, 0xfffd, 0xfffd, 0});
  io.Fonts->AddFontFromMemoryTTF(bytes, count, size * density, &config, ranges.data());
  io.FontGlobalScale = 1 / density;
#else
  io.Fonts->AddFontFromMemoryTTF(bytes, count, size, &config);
#endif
}

}  // namespace

struct Gui::State {
  Window& window;
  WindowInput input{};
  detail::Target target{};
};

Gui::Gui(Window& window) : state_(new State{window}) {
  require(!ImGui::GetCurrentContext(), "the editor needs Dear ImGui to itself");
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigDragClickToInputText = true;
  set_look(ImGui::GetStyle());
  add_font(io, window.pixel_density());
  ImGui_ImplSDL2_InitForOpenGL(SDL_GL_GetCurrentWindow(), SDL_GL_GetCurrentContext());
  require(ImGui_ImplOpenGL3_Init("#version 330 core"), "Dear ImGui cannot draw with this OpenGL");
}

Gui::~Gui() {
  forget_marks();
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

void Gui::begin_frame(float seconds) {
  ImGui_ImplOpenGL3_NewFrame();
  state_->input.begin_frame();
  ImGui::GetIO().DeltaTime = math::max(seconds, 1e-4F);
  ImGui::NewFrame();
  forget_marks();
}

void Gui::end_frame() {
  ImGui::Render();
  if (!draws_pixels) return;
  const Int2 size = state_->window.size();
  state_->target.begin({math::max(size.x, 1), math::max(size.y, 1)}, ink::ground);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  if (state_->window.has_display()) state_->target.copy_to_window();
}

Image Gui::screenshot() const { return state_->target.read(); }
void Gui::listen(bool is_on) { state_->input.listen(is_on); }
bool Gui::has_waiting_input() const { return state_->input.has_waiting(); }
void Gui::let_go() {
  if (active_widget() != spared_widget) ImGui::ClearActiveID();
}

unsigned Gui::active_widget() { return ImGui::GetActiveID(); }

void Gui::spare_active_widget() { spared_widget = active_widget(); }
bool Gui::is_under_popup() { return GImGui->OpenPopupStack.Size > GImGui->BeginPopupStack.Size; }

std::string Gui::guarded(const std::function<void()>& draw) {
#if IMGUI_VERSION_NUM < 19130
  const ImGuiWindow* own = ImGui::GetCurrentWindow();
  const auto recover = [own] {
    for (ImGui::ErrorCheckEndWindowRecover(nullptr); ImGui::GetCurrentWindow() != own;
         ImGui::ErrorCheckEndWindowRecover(nullptr)) {
      (ImGui::GetCurrentWindow()->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? ImGui::EndChild() : ImGui::End();
    }
  };
#else
  ImGuiErrorRecoveryState before;
  ImGui::ErrorRecoveryStoreState(&before);
  const auto recover = [&before] {
    ImGui::GetIO().ConfigErrorRecoveryEnableAssert = false;
    ImGui::ErrorRecoveryTryToRecoverState(&before);
  };
#endif
  try {
    draw();
  } catch (const std::exception& error) {
    recover();
    return error.what();
  }
  return {};
}

}  // namespace orrery::editor
