#include <enet/enet.h>
#include <gmock/gmock.h>
#include <poll.h>

#include <nlohmann/json.hpp>

#include "orrery/server/detail/log.hpp"
#include "orrery/server/detail/metrics.hpp"

namespace orrery::test {
namespace {

using namespace serving;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Log, AnyTextStaysOneStringOfOneLine) {
  std::string line;
  const Log log{[&](std::string_view written) { line = written; }};
  const std::string said{"\"},{\"level\":\"x\n\r\x1b[2J\0\\é\xe2\x80\xae", 27};
  log.warn("said", {{"text", said}, {"broken", "a\xff"}, {"count", INT64_MAX}, {"share", 0.5}});
  EXPECT_TRUE(std::ranges::all_of(line, [](char letter) { return letter >= ' ' && letter <= '~'; })) << line;
  nlohmann::json read = nlohmann::json::parse(line);
  EXPECT_THAT(read["time"].get<std::string>(), testing::MatchesRegex("2[0-9]{3}-..-..T..:..:..\\....Z"));
  read.erase("time");
  EXPECT_EQ(read, (nlohmann::json{{"level", "warn"},
                                  {"event", "said"},
                                  {"text", said},
                                  {"broken", "a�"},
                                  {"count", INT64_MAX},
                                  {"share", 0.5}}));
}

struct Scraping : testing::Test {
  void TearDown() override { std::ranges::for_each(sockets, enet_socket_destroy); }

  ENetSocket say(const std::string& request) {
    const std::string address = page->address();
    ENetAddress to{.port = static_cast<std::uint16_t>(std::stoi(address.substr(address.find(':') + 1)))};
    enet_address_set_host_ip(&to, "127.0.0.1");
    const ENetSocket socket = sockets.emplace_back(enet_socket_create(ENET_SOCKET_TYPE_STREAM));
    EXPECT_EQ(enet_socket_connect(socket, &to), 0);
    EXPECT_EQ(send(socket, request.data(), request.size(), 0), std::ssize(request));
    page->update(metrics, now);
    return socket;
  }

  /// Until the page closes it.
  std::string hear(ENetSocket socket) {
    std::string heard;
    for (int turn = 0; turn < 1000; ++turn) {
      page->update(metrics, now);
      pollfd waiting{socket, POLLIN};
      if (poll(&waiting, 1, 10) == 0) continue;
      std::array<char, 4096> bytes{};
      const ssize_t count = recv(socket, bytes.data(), bytes.size(), 0);
      if (count <= 0) return heard;
      heard.append(bytes.data(), count);
    }
    return "still open";
  }

  std::unique_ptr<MetricsPage> page = *MetricsPage::open(":0");
  Metrics metrics{.players = 3, .logins = 7};
  double now = 0;
  std::vector<ENetSocket> sockets;
};

TEST_F(Scraping, GivesPrometheusText) {
  for (const double seconds : {0.001, 0.004, 2.0}) metrics.tick_seconds.add(seconds);
  const std::string heard = hear(say("GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n"));
  EXPECT_THAT(heard, StartsWith("HTTP/1.1 200 OK\r\n"));
  EXPECT_THAT(heard, HasSubstr(concat("Content-Length: ", heard.size() - heard.find("\r\n\r\n") - 4, '\r')));
  for (const char* lines :
       {"# TYPE orrery_players gauge\norrery_players 3\n",
        "# TYPE orrery_logins_total counter\norrery_logins_total 7\n", "orrery_tick_seconds_bucket{le=\"0.001\"} 1\n",
        "orrery_tick_seconds_bucket{le=\"1\"} 2\n",
        "orrery_tick_seconds_bucket{le=\"+Inf\"} 3\norrery_tick_seconds_sum 2.005\norrery_tick_seconds_count 3\n"}) {
    EXPECT_THAT(heard, HasSubstr(lines));
  }
}

TEST_F(Scraping, BadAndIdleReadersKeepNoOneOut) {
  EXPECT_THAT(hear(say("GET /other HTTP/1.1\r\n\r\n")), StartsWith("HTTP/1.1 404"));
  EXPECT_THAT(hear(say("\xff\n\n")), StartsWith("HTTP/1.1 501"));
  EXPECT_EQ(hear(say(std::string(20'000, 'G'))), "");
  const ENetSocket first = say("GET ");
  for (int count = 0; count < 40; ++count) say("GET ");
  const ENetSocket last = sockets.back();
  EXPECT_EQ(hear(first), "");
  EXPECT_THAT(hear(say("GET /metrics HTTP/1.0\r\n\r\n")), HasSubstr("orrery_players 3"));
  now += 6;
  EXPECT_EQ(hear(last), "");
}

TEST_F(Scraping, IsForThisMachineAlone) {
  EXPECT_THAT(page->address(), StartsWith("127.0.0.1:"));
  EXPECT_THAT(to_string(MetricsPage::open("0.0.0.0:0").errors()), HasSubstr("this machine alone"));
  EXPECT_THAT(to_string(MetricsPage::open(page->address()).errors()), HasSubstr("cannot listen"));
}

}  // namespace
}  // namespace orrery::test
