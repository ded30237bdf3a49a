#include "orrery/core/events.hpp"

#include <gtest/gtest.h>

#include <string>

namespace orrery {
namespace {

struct Hit {
  int damage = 0;
};

int twice(int value) { return 2 * value; }

struct Armour {
  explicit Armour(Events& events) : subscription(events.listen<Hit, &Armour::absorb>(*this, -1)) {}
  void absorb(Hit& hit) const { hit.damage -= thickness; }
  int reduce(int damage) const { return damage - thickness; }

  int thickness = 3;
  Subscription subscription;
};

TEST(Delegate, CallsFunctionsMembersAndLambdas) {
  using Transform = Delegate<int(int)>;
  Events events;
  const Armour armour{events};
  int a = 1, b = 10, c = 100;
  EXPECT_FALSE(Transform{});
  EXPECT_EQ(Transform{twice}(4), 8);
  EXPECT_EQ(Transform::of<&Armour::reduce>(armour)(4), 1);
  EXPECT_EQ(Transform{[&](int value) { return value + a + b + c; }}(1000), 1111);
}

TEST(Events, ListenersChangeTheEventInOrderAndGoWithTheirOwner) {
  Events events;
  const Subscription doubling = events.listen<Hit>([](Hit& hit) { hit.damage *= 2; });
  {
    const Armour armour{events};
    EXPECT_EQ(events.fire(Hit{10}).damage, 14);
  }
  EXPECT_EQ(events.fire(Hit{10}).damage, 20);
}

TEST(Events, ASubscriptionMayOutliveItsEvents) {
  Subscription subscription;
  int heard = 0;
  {
    Events events;
    subscription = events.listen<Hit>([&heard](const Hit&) { ++heard; });
    events.fire(Hit{});
  }
  subscription.cancel();
  EXPECT_EQ(heard, 1);
}

TEST(Events, ListenersMayComeAndGoWhileBeingCalled) {
  struct Scene {
    Events events;
    Subscription a, b, c, d;
    std::string log;

    Subscription logger(char name) {
      return events.listen<Hit>([this, name](const Hit&) { log += name; });
    }
  } scene;
  scene.a = scene.events.listen<Hit>([&scene](const Hit&) {
    scene.a.cancel();
    scene.d = scene.logger('D');
    scene.c.cancel();
    scene.log += 'A';
  });
  scene.b = scene.logger('B');
  scene.c = scene.logger('C');
  scene.events.fire(Hit{});
  EXPECT_EQ(scene.log, "AB");
  scene.events.fire(Hit{});
  EXPECT_EQ(scene.log, "ABBD");
}

TEST(Events, QueuedOnesWaitForDelivery) {
  Events events;
  std::string log;
  const Subscription one = events.listen<Hit>([&](const Hit& hit) {
    log += std::to_string(hit.damage);
    events.queue(std::string{"later"});
  });
  const Subscription many =
      events.listen<std::string>([&](std::span<const std::string> all) { log += all[0] + std::to_string(all.size()); });
  events.queue(std::string{"first"});
  events.queue(Hit{7});
  events.queue(Hit{8});
  EXPECT_EQ(log, "");
  events.deliver();
  EXPECT_EQ(log, "first178");
  events.deliver();
  events.deliver();
  EXPECT_EQ(log, "first178later2");
}

}  // namespace
}  // namespace orrery
