#include "orrery/server/detail/metrics.hpp"

#include <enet/enet.h>

#include <algorithm>
#include <cstdlib>
#include <list>
#include <utility>

#include "orrery/core/ascii.hpp"
#include "orrery/net/detail/address.hpp"

namespace orrery::serving {
namespace {

constexpr std::size_t most_readers = 16, most_request_bytes = 8192, most_page_bytes = 1 << 16;
constexpr double most_reading_seconds = 5;

std::string heading(std::string_view name, std::string_view type, std::string_view help) {
  return concat("# HELP orrery_", name, ' ', help, "\n# TYPE orrery_", name, ' ', type, '\n');
}

std::string bucket_name(std::string_view name, std::size_t at) {
  return concat(name, "_bucket{le=\"", at < Histogram::bounds.size() ? concat(Histogram::bounds[at]) : "+Inf", "\"}");
}

std::string to_text(std::string_view name, const Histogram& histogram, std::string_view help) {
  std::string text = heading(name, "histogram", help);
  std::uint64_t count = 0;
  for (std::size_t at = 0; at < histogram.counts.size(); ++at) {
    count += histogram.counts[at];
    text += concat("orrery_", bucket_name(name, at), ' ', count, '\n');
  }
  return concat(text, "orrery_", name, "_sum ", histogram.sum, "\norrery_", name, "_count ", count, '\n');
}

std::string to_text(const Metrics& metrics) {
  std::string text;
  const auto add = [&](std::string_view name, std::uint64_t value, std::string_view help) {
    text +=
        concat(heading(name, name.ends_with("_total") ? "counter" : "gauge", help), "orrery_", name, ' ', value, '\n');
  };
  add("connections", metrics.connections, "Clients that are connected.");
  add("players", metrics.players, "Characters in the world.");
  add("entities", metrics.entities, "Entities in the world.");
  add("database_jobs", metrics.database_jobs, "Jobs that wait for the database.");
  add("database_away", metrics.is_database_away ? 1 : 0, "1 while the database cannot be used.");
  add("sent_bytes_total", metrics.bytes_sent, "Bytes sent to clients, with all headers.");
  add("received_bytes_total", metrics.bytes_received, "Bytes received from clients, with all headers.");
  add("transactions_total", metrics.transactions, "Writes of the world that were committed.");
  add("hand_overs_total", metrics.hand_overs, "Characters passed to another server.");
  add("clients_dismissed_total", metrics.clients_dismissed, "Connections that the server closed.");
  add("logins_total", metrics.logins, "Logins, by password, ticket or signing up.");
  add("logins_refused_total", metrics.logins_refused, "Attempts to log in or sign up that were refused.");
  add("replays_verified_total", metrics.replays_verified, "Submitted replays that gave a score.");
  add("replays_refused_total", metrics.replays_refused, "Submitted replays that were refused.");
  return concat(text, to_text("tick_seconds", metrics.tick_seconds, "The work of the tick's thread for each tick."),
                to_text("commit_seconds", metrics.commit_seconds, "The time that each write of the world took."));
}

std::string response(std::string_view status, std::string_view body) {
  return concat("HTTP/1.1 ", status,
                "\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\nContent-Length: ", body.size(),
                "\r\nConnection: close\r\n\r\n", body);
}

/// Empty until the request is whole.
std::string response_to(std::string_view request, const Metrics& metrics) {
  if (request.find("\r\n\r\n") == request.npos && request.find("\n\n") == request.npos) return {};
  if (!request.starts_with("GET ")) return response("501 Not Implemented", "Use GET.\n");
  const std::string_view path = request.substr(4, request.find_first_of(" ?\r\n", 4) - 4);
  if (path != "/metrics" && path != "/") return response("404 Not Found", "The page is /metrics.\n");
  return response("200 OK", to_text(metrics));
}

/// Sets an ENetBuffer's members by name, since their order differs between systems.
ENetBuffer buffer_of(char* data, std::size_t size) {
  ENetBuffer buffer;
  buffer.data = data;
  buffer.dataLength = size;
  return buffer;
}

class Reader {
 public:
  Reader(ENetSocket socket, double now) : socket_(socket), since_(now) {
    enet_socket_set_option(socket_, ENET_SOCKOPT_NONBLOCK, 1);
  }
  Reader(const Reader&) = delete;
  ~Reader() { enet_socket_destroy(socket_); }

  /// Returns whether there is more to do.
  bool serve(const Metrics& metrics, double now) {
    if (now - since_ > most_reading_seconds) return false;
    if (unsent_.empty()) {
      std::array<char, most_request_bytes> bytes;
      ENetBuffer buffer = buffer_of(bytes.data(), bytes.size());
      const int count = enet_socket_receive(socket_, nullptr, &buffer, 1);
      if (count <= 0) return count == 0;
      request_.append(bytes.data(), count);
      unsent_ = response_to(request_, metrics);
      if (unsent_.empty()) return request_.size() < most_request_bytes;
    }
    const ENetBuffer buffer = buffer_of(unsent_.data(), unsent_.size());
    const int count = enet_socket_send(socket_, nullptr, &buffer, 1);
    return count >= 0 && !unsent_.erase(0, count).empty();
  }

 private:
  ENetSocket socket_;
  double since_;
  std::string request_, unsent_;
};

class Page : public MetricsPage {
 public:
  Page() {
    require(enet_initialize() == 0, "ENet could not start");
    socket_ = enet_socket_create(ENET_SOCKET_TYPE_STREAM);
  }
  Page(const Page&) = delete;
  ~Page() override {
    readers_.clear();
    enet_socket_destroy(socket_);
    enet_deinitialize();
  }

  bool listen(const net::Address& address, ENetAddress numbers) {
    enet_socket_set_option(socket_, ENET_SOCKOPT_REUSEADDR, 1);
    if (enet_socket_set_option(socket_, ENET_SOCKOPT_NONBLOCK, 1) != 0 || enet_socket_bind(socket_, &numbers) != 0 ||
        enet_socket_listen(socket_, -1) != 0 || enet_socket_get_address(socket_, &numbers) != 0) {
      return false;
    }
    address_ = concat(address.host, ':', numbers.port);
    return true;
  }

  std::string address() const override { return address_; }

  void update(const Metrics& metrics, double now) override {
    readers_.remove_if([&](Reader& reader) { return !reader.serve(metrics, now); });
    for (std::size_t count = 0; count < most_readers; ++count) {
      const ENetSocket accepted = enet_socket_accept(socket_, nullptr);
      if (accepted == ENET_SOCKET_NULL) break;
      if (readers_.size() == most_readers) readers_.pop_front();  // Idlers must not keep a scraper out.
      if (!readers_.emplace_back(accepted, now).serve(metrics, now)) readers_.pop_back();
    }
  }

 private:
  ENetSocket socket_ = ENET_SOCKET_NULL;
  std::string address_;
  std::list<Reader> readers_;
};

struct Place {
  net::Address address;
  ENetAddress numbers;
};

Result<Place> place_of(const std::string& address) {
  const std::string whole = ascii::trimmed(address).starts_with(':') ? concat(net::loopback, address) : address;
  const Result<net::Address> parsed = net::parse_address(whole, net::AddressUse::listen);
  if (!parsed) return parsed.errors();
  ENetAddress numbers{.port = parsed->port};
  if (!parsed->host.starts_with("127.") || enet_address_set_host_ip(&numbers, parsed->host.c_str()) != 0) {
    return Error{.message = concat("the metrics page has no password, so it is for this machine alone; write :",
                                   parsed->port, " or 127.0.0.1:", parsed->port)};
  }
  return Place{*parsed, numbers};
}

/// As much of the response as comes.
std::string fetch(const ENetAddress& from) {
  require(enet_initialize() == 0, "ENet could not start");
  const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_STREAM);
  enet_socket_set_option(socket, ENET_SOCKOPT_RCVTIMEO, static_cast<int>(1000 * most_reading_seconds));
  std::string request = "GET /metrics HTTP/1.0\r\n\r\n", page;
  ENetBuffer buffer = buffer_of(request.data(), request.size());
  if (enet_socket_connect(socket, &from) == 0 && enet_socket_send(socket, nullptr, &buffer, 1) > 0) {
    std::array<char, 4096> bytes;
    buffer = buffer_of(bytes.data(), bytes.size());
    for (int count = 0;
         page.size() < most_page_bytes && (count = enet_socket_receive(socket, nullptr, &buffer, 1)) > 0;)
      page.append(bytes.data(), count);
  }
  enet_socket_destroy(socket);
  enet_deinitialize();
  return page;
}

}  // namespace

void Histogram::add(double seconds) {
  ++counts[std::ranges::lower_bound(bounds, seconds) - bounds.begin()];
  sum += seconds;
}

Result<std::unique_ptr<MetricsPage>> MetricsPage::open(const std::string& address) {
  const Result<Place> place = place_of(address);
  if (!place) return place.errors();
  auto page = std::make_unique<Page>();
  if (!page->listen(place->address, place->numbers)) {
    return Error{.message = concat("the metrics page cannot listen at ", place->address.text(),
                                   "; another program may have that port, so choose another")};
  }
  return std::unique_ptr<MetricsPage>{std::move(page)};
}

Result<Metrics> read_page(const std::string& address) {
  const Result<Place> place = place_of(address);
  if (!place) return place.errors();
  const std::string page = fetch(place->numbers);
  if (page.find("\norrery_tick_seconds_count ") == page.npos)
    return Error{.message = concat("there is no server's metrics page at ", place->address.text())};
  const auto value = [&page](const std::string& name) {
    const std::size_t at = page.find(concat("\norrery_", name, ' '));
    return at == page.npos ? 0 : std::strtod(&page[page.find(' ', at)], nullptr);
  };
  const auto count = [&](const std::string& name) {
    return static_cast<std::uint64_t>(std::clamp(value(name), 0.0, 1e18));
  };

  Metrics metrics;
  metrics.players = count("players");
  metrics.entities = count("entities");
  metrics.tick_seconds.sum = value("tick_seconds_sum");
  std::uint64_t below = 0;
  for (std::size_t at = 0; at < metrics.tick_seconds.counts.size(); ++at) {
    const std::uint64_t so_far = count(bucket_name("tick_seconds", at));
    metrics.tick_seconds.counts[at] = so_far - std::exchange(below, so_far);
  }
  return metrics;
}

}  // namespace orrery::serving
