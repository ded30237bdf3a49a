#include "orrery/audio/detail/speaker.hpp"

#include <SDL.h>

#include "orrery/audio/audio.hpp"

namespace orrery::audio {

Speaker::Speaker(Delegate<void(std::span<float>)> fill)
    : fill_(fill), is_started_(SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
  const auto call = [](void* self, Uint8* bytes, int size) {
    static_cast<Speaker*>(self)->fill_(
        {reinterpret_cast<float*>(bytes), static_cast<std::size_t>(size) / sizeof(float)});
  };
  const SDL_AudioSpec wanted{
      .freq = Audio::rate, .format = AUDIO_F32SYS, .channels = 2, .samples = 512, .callback = call, .userdata = this};
  if (is_started_) device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  if (device_ != 0) SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() {
  if (device_ != 0) SDL_CloseAudioDevice(device_);
  if (is_started_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

bool Speaker::is_open() const { return device_ != 0 && SDL_GetAudioDeviceStatus(device_) == SDL_AUDIO_PLAYING; }

}  // namespace orrery::audio
