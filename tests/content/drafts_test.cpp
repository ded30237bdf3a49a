#include "orrery/content/drafts.hpp"

#include "fixture.hpp"
#include "orrery/content/content_loader.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/scene/prefab.hpp"

namespace orrery::test {
namespace {

class Drafts : public InFolder {
 protected:
  void draft(Name file, const char* text) const {
    set_draft(game, file, text ? std::make_shared<const std::string>(text) : nullptr);
  }

  static std::optional<Reload> catch_up(ContentLoader& loader) {
    loader.look_now(60);
    return loader.update(0, []() -> const World* { return nullptr; });
  }

  std::string rock() const {
    return to_string(*game.content.get<Prefab>("rock").bundle.entities[0].components[0].as<Health>());
  }
};

TEST_F(Drafts, StandInForFilesUntilTheyAreDropped) {
  write("prefabs/rock.toml", "Health.points = 11");
  ContentLoader loader{game};
  EXPECT_THAT(rock(), testing::HasSubstr("11"));
  draft("./prefabs/rock.toml", "Health.points = 22");
  EXPECT_TRUE(catch_up(loader));
  EXPECT_FALSE(loader.is_behind());
  EXPECT_THAT(rock(), testing::HasSubstr("22"));

  draft("prefabs/rock.toml", "Health.pionts = 33");
  EXPECT_THAT(to_string(catch_up(loader).value_or(Reload{}).errors), testing::HasSubstr("did you mean points"));
  EXPECT_THAT(rock(), testing::HasSubstr("22"));
  drop_draft(game, "prefabs/rock.toml");
  catch_up(loader);
  EXPECT_THAT(rock(), testing::HasSubstr("11"));
}

TEST_F(Drafts, MakeAndHideFiles) {
  write("prefabs/broken.toml", "Health.pionts = 1");
  draft("prefabs/broken.toml", nullptr);
  EXPECT_EQ(to_string(check_folder(game)), "");
  draft("prefabs/new.toml", "Health.pionts = 1");
  EXPECT_THAT(to_string(check_folder(game)), testing::HasSubstr("prefabs/new.toml"));
}

TEST_F(Drafts, ReplacedPiecesAreFreedButForTheFirst) {
  write("prefabs/rock.toml", "Health.points = 1");
  std::weak_ptr<const Prefab> first, second;
  {
    ContentLoader loader{game, {.threads = 1}};
    rock();
    first = game.content.fetch<Prefab>("rock").value;
    draft("prefabs/rock.toml", "Health.points = 2");
    catch_up(loader);
    second = game.content.fetch<Prefab>("rock").value;
    draft("prefabs/rock.toml", "Health.points = 3");
    catch_up(loader);
    EXPECT_FALSE(second.expired());
    loader.release_replaced();
  }
  EXPECT_FALSE(first.expired());
  EXPECT_TRUE(second.expired());
}

}  // namespace
}  // namespace orrery::test
