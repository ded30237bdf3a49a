#include "orrery/edit/detail/xml_text.hpp"

#include <gmock/gmock.h>

namespace orrery::edit::xml {
namespace {

using testing::HasSubstr;

TEST(XmlText, FindsElementsAmongAllElseThatXmlHolds) {
  const std::string text =
      "\xEF\xBB\xBF<?xml version='1.0'?>\r\n<!DOCTYPE a [<!ENTITY e '<b>'>]>\r\n"
      "<a x='1>2' y = \"&lt;&#233;\" z=''><!-- </a> --><b\r\n/><c>t<![CDATA[</c>]]><?pi </c> ?></c ></a>";
  const Element root = *parse(text, "a.xml");
  EXPECT_EQ(root.end, text.size());
  EXPECT_EQ(root.attribute("x"), "1>2");
  EXPECT_EQ(root.attribute("y"), "<é");
  EXPECT_EQ(root.attribute("z"), "");
  EXPECT_EQ(root.attribute("w"), std::nullopt);
  ASSERT_EQ(root.children.size(), 2U);
  EXPECT_EQ(markup_of(text, root.children[0]), "<b\n/>");
  EXPECT_EQ(text_within(text, *root.child("c")), "t</c>");
}

TEST(XmlText, RefusesWhatIsBrokenOrTooDeep) {
  EXPECT_THAT(to_string(parse("<a>\n<b></a>", "a.xml").errors()), HasSubstr("a.xml:2: this is not valid XML"));
  EXPECT_FALSE(parse("", "a.xml"));
  std::string deep;
  for (int i = 0; i < 200'000; ++i) deep += i < 100'000 ? "<a>" : "</a>";
  EXPECT_THAT(to_string(parse(deep, "a.xml").errors()), HasSubstr("nested more than"));
}

TEST(XmlText, AttributesKeepTheirQuotes) {
  const std::string text = "<a x='1' y='2' />";
  const Element a = *parse(text, "a.xml");
  EXPECT_EQ(spliced(text, {set_attribute(text, a, "x", "it's \"<\"\n")}), "<a x='it&apos;s \"&lt;\"&#10;' y='2' />");
  EXPECT_EQ(spliced(text, {set_attribute(text, a, "z", "3")}), "<a x='1' y='2' z='3' />");
  EXPECT_EQ(spliced(text, erase_attribute(text, a, "x")), "<a y='2' />");
}

TEST(XmlText, NewLinesFollowTheirNeighbours) {
  const std::string text = "<a>\r\n\t<b/> <!-- of b -->\r\n\t<!-- of c -->\r\n\t<c></c>\r\n</a>\r\n";
  const Element a = *parse(text, "a.xml");
  EXPECT_EQ(spliced(text, {insert_child(text, a, 1, "<d>\n\t<e/>\n</d>")}),
            "<a>\r\n\t<b/> <!-- of b -->\r\n\t<d>\r\n\t\t<e/>\r\n\t</d>\r\n\t<!-- of c -->\r\n\t<c></c>\r\n</a>\r\n");
  EXPECT_THAT(spliced(text, {insert_child(text, a.children[0], 0, "<d/>")}),
              HasSubstr("\t<b>\r\n\t\t<d/>\r\n\t</b> <!--"));
  EXPECT_THAT(spliced(text, {insert_child(text, a.children[1], 0, "<d/>")}), HasSubstr("\t<c>\r\n\t\t<d/>\r\n\t</c>"));
  EXPECT_THAT(spliced(text, rename(a.children[1], "see")), HasSubstr("<see></see>"));
  EXPECT_THAT(spliced(text, {erase(text, a.children[1]), insert_child(text, a, 2, "<d/>")}),
              HasSubstr("of c -->\r\n\t<d/>\r\n</a>"));
}

}  // namespace
}  // namespace orrery::edit::xml
