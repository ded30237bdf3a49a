#include "orrery/edit/field_path.hpp"

#include <gtest/gtest.h>

#include "orrery/core/read_value.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/particle_effect.hpp"

namespace orrery::edit {
namespace {

template <class T>
void expect_to_read_back(const T& value) {
  EXPECT_EQ(orrery::to_string(*read_value<T>(to_value(type_of<T>(), &value))), orrery::to_string(value));
}

TEST(FieldPath, AValueReadsBackAsItWas) {
  expect_to_read_back(Light{.color = {1, 2, 3, 4},
                            .radius = 0.1F,
                            .offset = {-3, 1e5F},
                            .direction = Rotation::from_degrees(-30),
                            .shape = "a b.png",
                            .shadows = true});
  expect_to_read_back(ShadowCaster{.points = {{1, 2}, {3, 4}}});
  expect_to_read_back(ParticleEffect{.particles = {{.burst = 3}, {}}});
  const Light plain;
  EXPECT_TRUE(to_value(type_of<Light>(), &plain).items.empty());
}

TEST(FieldPath, LeadsToAFieldOrNowhere) {
  const ShadowCaster caster{.points = {{1, 2}, {3, 4}}};
  const FieldPath path{"points", std::size_t{1}, "y"};
  EXPECT_EQ(to_string(path), "points[1].y");
  EXPECT_EQ(field_at(type_of<ShadowCaster>(), &caster, path).value, &caster.points[1].y);
  for (const FieldPath& wrong :
       {FieldPath{"points", std::size_t{2}}, FieldPath{"radius", std::size_t{0}}, FieldPath{"pionts"}})
    EXPECT_EQ(field_at(type_of<ShadowCaster>(), &caster, wrong).type, nullptr);
}

}  // namespace
}  // namespace orrery::edit
