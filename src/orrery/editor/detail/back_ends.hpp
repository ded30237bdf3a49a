#pragma once

#include <imgui.h>

// Where Dear ImGui's back ends are, and what they are called, depends on its version and its packager.
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#elif __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#endif
