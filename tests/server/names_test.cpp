#include "orrery/server/detail/accounts/names.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "orrery/server/detail/accounts/logins.hpp"
#include "orrery/server/detail/unicode.hpp"

namespace orrery::test {
namespace {

using namespace serving;
using testing::HasSubstr;

std::string fault_of(std::string_view typed) {
  return fault_of_name(tidy_name(typed), std::vector<std::string>{"Red King"});
}

TEST(Names, PeoplesNamesAreAllowed) {
  for (const char* name : {"Al", "Zoë O’Neill", "bot-17", "J.R. Hartley", "Дмитрий", "山田", "अर्जुन", "น้ำฝน", "محمد",
                           "Sigmund", "Badminton", "Observer", "Red Queen"}) {
    EXPECT_EQ(fault_of(name), "") << name;
  }
  EXPECT_EQ(tidy_name("  Zoe\u0308 \u00a0O’Neill "), "Zoë O'Neill");
}

TEST(Names, WhatCannotBeSeenOrTypedIsRefused) {
  for (const std::string& name :
       std::vector<std::string>{"", " ", "A", "--", "_Ann", "Ann\n", std::string{"A\0nn", 4}, "Ann\xff", "An\u200bn",
                                "Ann\xe2\x80\xae", "Ann\u3164", "Ann\ufe0f", "\u0301Ann", "Anx\u0301\u0302\u0303\u0304",
                                "<b>Ann</b>", "Ann\"; --", "Ann😀", std::string(25, 'a'), std::string(100'000, 'a')}) {
    EXPECT_THAT(fault_of(name), HasSubstr("a name")) << name.substr(0, 30);
  }
}

TEST(Names, LookAlikesShareAKey) {
  for (const char* name :
       {"BILL O'DEA", "bill_odea", "BiII 0Dea", "Bíll Odéa", "Віll Оdеа", "Ｂｉｌｌ Ｏｄｅａ", "𝐁ill Odea"}) {
    EXPECT_EQ(name_key(name), name_key("Bill O'Dea")) << name;
  }
  EXPECT_NE(name_key("bot12"), name_key("bot21"));
  EXPECT_NE(name_key("कमल"), name_key("कोमल"));
}

TEST(Names, ReservedOnesAreSeenThroughDisguises) {
  for (const char* name : {"admin", "ADMIN", "a.d.m.i.n", "4dm1n", "adrnin", "аdmіn", "Admin7", "Admin 2", "GM Bob",
                           "the_server", "Game Master", "redking", "The R3D-K1NG"}) {
    EXPECT_THAT(fault_of(name), HasSubstr("reserved")) << name;
  }
}

TEST(Names, AnyBytesGiveSoundTextAndTidyingKeepsTheKey) {
  EXPECT_TRUE(rc::check([](const std::string& typed) {
    const std::string name = tidy_name(typed), key = name_key(typed);
    RC_ASSERT(mended(name) == name && mended(key) == key);
    RC_ASSERT(name_key(name) == key);
    RC_ASSERT(key.find(' ') == key.npos);
  }));
}

TEST(Passwords, ShortObviousAndUntypableOnesAreRefused) {
  for (const std::string& password :
       std::vector<std::string>{"", "seven77", "ééééøøø", "Password", "aaaaaaaaaa", "ANNABELLE", "two words\n",
                                "two words\xff", std::string(256, 'a') + 'b'}) {
    EXPECT_THAT(fault_of_password(password, "Annabelle"), HasSubstr("password")) << password;
  }
  EXPECT_EQ(fault_of_password("'; DROP 🐎 battery", "Annabelle"), "");
}

}  // namespace
}  // namespace orrery::test
