#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>

namespace orrery::test {

enum class Engine { sqlite, postgresql };

/// A fresh, empty database. PostgreSQL's are in a server of this process's own, which ends when the process does.
class TestDatabase {
 public:
  explicit TestDatabase(Engine engine);
  TestDatabase(const TestDatabase&) = delete;
  ~TestDatabase();

  /// For `ServerOptions::database`.
  std::string url() const;
  /// PostgreSQL's server crashes, with all of this process's databases. SQLite's file is locked, so that it can still
  /// be read, but each write fails after a second.
  void go_away();
  /// A Database notices within a quarter of a second of real time.
  void come_back();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery::test

/// Runs a `testing::TestWithParam<Engine>` on both.
#define ON_BOTH_DATABASES(Suite)                                                                                  \
  INSTANTIATE_TEST_SUITE_P(On, Suite,                                                                             \
                           ::testing::Values(::orrery::test::Engine::sqlite, ::orrery::test::Engine::postgresql), \
                           [](const auto& each) { return each.index == 0 ? "SQLite" : "PostgreSQL"; })
