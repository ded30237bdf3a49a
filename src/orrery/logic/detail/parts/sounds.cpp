#include "orrery/logic/detail/parts/common.hpp"

namespace orrery::parts {
namespace {

void sound_from(const ActionCall& call, const Speaker& speaker) {
  if (speaker.everywhere || !call.world.has<Transform>(call.self)) {
    play_sound(call.world, speaker.file, speaker.volume);
  } else {
    play_sound(call.world, speaker.file, call.self, speaker.volume);
  }
}

void play_track(const ActionCall& call, const Jukebox& track) {
  call.world.edit<Music>(level_of(call)) = {track.file, track.volume, track.fade_seconds};
}

template <class T>
void check_file_of(Game& game) {
  add_check<T>(game,
               [](const T& own, const script::Compiling& compiling) { return check_file_exists(compiling, own.file); });
}

}  // namespace

void add_sounds(Game& game) {
  part<Speaker>(game, "Plays a sound when told to.").input("play", "Plays it once.", [](const ActionCall& call) {
    sound_from(call, call.world.get<Speaker>(call.self));
  });
  auto loop = part<SoundLoop>(game, "Plays a sound round and round. See [Audio](audio.md).");
  add_switching(loop);
  part<Jukebox>(game, "Changes its level's music when told to.")
      .input("play", "Fades to its track.",
             [](const ActionCall& call) { play_track(call, call.world.get<Jukebox>(call.self)); })
      .input("stop", "Goes back to the music that the level has without it.",
             [](const ActionCall& call) { call.world.remove<Music>(level_of(call)); });
  add_action(game, "play_sound", "Plays a sound once, from `self` unless it is for `everywhere`.", sound_from);
  add_action(game, "play_music", "Changes the level's music. With no file, it is silence.", play_track);
  require_argument(game, "play_sound", "file");
  check_file_of<Speaker>(game);
  check_file_of<Jukebox>(game);
}

}  // namespace orrery::parts
