#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "orrery/world/game.hpp"

namespace orrery::test {

/// The input for a tick, given its number.
using Script = std::function<TickInput(std::uint64_t tick)>;

/// The first players join.
TickInput joining(std::uint32_t players = 1);

void run_ticks(const Game& game, World& world, int ticks, const Script& script = {});

/// Fails with the fields that differ.
testing::AssertionResult same_state(const World& a, const World& b);

/// A new world, loaded from a save of this one. The test fails if anything is dropped.
World through_a_save(const World& world);

/// Runs `world` for some ticks and checks each against three others: a fresh world that the state was restored into,
/// one that was loaded from a save, and the world itself after it has been rolled back.
testing::AssertionResult resumes_exactly(const Game& game, World& world, int ticks, const Script& script = {});

/// The message of the Fault that `action` throws, or "no fault".
std::string fault_of(const std::function<void()>& action);

}  // namespace orrery::test
