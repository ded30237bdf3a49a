#include "orrery/app/records.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/core/sort.hpp"

namespace orrery {

List<KeptScore> PlayerRecords::on(const ScoreBoard& board) const {
  const double sign = board.order == ScoreOrder::highest ? -1 : 1;
  List<KeptScore> found;
  for (const KeptScore& score : scores) {
    if (score.board == board.name && std::isfinite(score.value)) found.push_back(score);
  }
  sort_by(found, [sign](const KeptScore& score) { return sign * score.value; });
  return found;
}

KeptAchievement PlayerRecords::progress(Name achievement) const {
  const auto* found = std::ranges::find(achievements, achievement, &KeptAchievement::name);
  return found != achievements.end() ? *found : KeptAchievement{achievement};
}

std::string score_text(double value, ScoreFormat format) {
  // What rounds to nothing has no sign.
  const char* sign = value < (format == ScoreFormat::number ? -0.5 : -0.005) ? "-" : "";
  if (format == ScoreFormat::decimal) return fmt::format("{}{:.2f}", sign, std::abs(value));
  if (format == ScoreFormat::time) {
    const double hundredths = std::round(std::abs(value) * 100);
    return fmt::format("{}{}.{:02.0f}", sign, app::clock_text(hundredths / 100), std::fmod(hundredths, 100));
  }
  std::string digits = fmt::format("{:.0f}", std::abs(value));
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return sign + digits;
}

}  // namespace orrery
