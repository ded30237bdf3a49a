// The functions that simulation code must not call. Each wrapper notes the call, and then makes it.
// CMakeLists.txt reads the names from the lines that begin with ORRERY_WRAP.
// A name that a game might give to a global of its own, such as y0 or times, must stay out: it would be wrapped too.

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <ctime>

#include "orrery/world/detail/guard_state.hpp"

// clang-format off
#define ORRERY_PARAMETERS_0() ()
#define ORRERY_PARAMETERS_1(A) (A a)
#define ORRERY_PARAMETERS_2(A, B) (A a, B b)
#define ORRERY_PARAMETERS_3(A, B, C) (A a, B b, C c)
#define ORRERY_ARGUMENTS_0 ()
#define ORRERY_ARGUMENTS_1 (a)
#define ORRERY_ARGUMENTS_2 (a, b)
#define ORRERY_ARGUMENTS_3 (a, b, c)

#define ORRERY_WRAP(symbol, shown, advice, Result, count, types)                        \
  Result real_##symbol types asm("__real_" #symbol);                                    \
  Result wrap_##symbol types asm("__wrap_" #symbol);                                    \
  Result wrap_##symbol ORRERY_PARAMETERS_##count types {                                \
    static constexpr Forbidden call{shown, advice.why, advice.replacement};             \
    if (guard_state.simulating && !guard_state.first_call) guard_state.first_call = &call; \
    return real_##symbol ORRERY_ARGUMENTS_##count;                                      \
  }

// The forms for double, float and long double.
#define ORRERY_WRAP_MATH(name, shape, replacement)                    \
  shape(name, #name, inexact(replacement), double)                    \
  shape(name##f, #name " (as " #name "f)", inexact(replacement), float) \
  shape(name##l, #name " (as " #name "l)", inexact(replacement), long double)

#define UNARY(symbol, shown, advice, T) ORRERY_WRAP(symbol, shown, advice, T, 1, (T))
#define BINARY(symbol, shown, advice, T) ORRERY_WRAP(symbol, shown, advice, T, 2, (T, T))
#define PAIRED(symbol, shown, advice, T) ORRERY_WRAP(symbol, shown, advice, void, 3, (T, T*, T*))
#define OF_COMPLEX(symbol, shown, advice, T) ORRERY_WRAP(symbol, shown, advice, T, 1, (__complex__ T))
#define COMPLEX(symbol, shown, advice, T) UNARY(symbol, shown, advice, __complex__ T)
#define COMPLEX_BINARY(symbol, shown, advice, T) BINARY(symbol, shown, advice, __complex__ T)
// clang-format on

namespace orrery::detail {
namespace {

struct Advice {
  const char* why;
  const char* replacement;
};

constexpr Advice inexact(const char* replacement) { return {"rounds differently on other platforms", replacement}; }
constexpr Advice chance{"draws numbers from outside the world", "world.random()"};
constexpr Advice clocks{"reads a clock", "world.tick() or a Timer"};

constexpr const char* from_exp = "a formula of math::exp";
constexpr const char* from_log = "a formula of math::log";
constexpr const char* own_series = "a table, or a series of your own";
constexpr const char* planar = "Vec2, Rotation and the functions of math::";

using SystemTime = std::chrono::system_clock::time_point;
using SteadyTime = std::chrono::steady_clock::time_point;

}  // namespace

// clang-format off
// NOLINTBEGIN(readability-identifier-naming): the names are those of other libraries' symbols.
ORRERY_WRAP_MATH(sin, UNARY, "math::sin")
ORRERY_WRAP_MATH(cos, UNARY, "math::cos")
ORRERY_WRAP_MATH(sincos, PAIRED, "math::sin and math::cos where the code has sin and cos of one angle")
ORRERY_WRAP_MATH(tan, UNARY, "math::tan")
ORRERY_WRAP_MATH(asin, UNARY, "math::asin")
ORRERY_WRAP_MATH(acos, UNARY, "math::acos")
ORRERY_WRAP_MATH(atan, UNARY, "math::atan")
ORRERY_WRAP_MATH(atan2, BINARY, "math::atan2")
ORRERY_WRAP_MATH(exp, UNARY, "math::exp")
ORRERY_WRAP_MATH(exp2, UNARY, "math::pow(2, x) where the code has exp2(x) or pow(2, x)")
ORRERY_WRAP_MATH(exp10, UNARY, "math::pow(10, x) where the code has exp10(x) or pow(10, x)")
ORRERY_WRAP_MATH(expm1, UNARY, "math::exp(x) - 1")
ORRERY_WRAP_MATH(log, UNARY, "math::log")
ORRERY_WRAP_MATH(log2, UNARY, "math::log(x) / math::log(2)")
ORRERY_WRAP_MATH(log10, UNARY, "math::log(x) / math::log(10)")
ORRERY_WRAP_MATH(log1p, UNARY, "math::log(1 + x)")
ORRERY_WRAP_MATH(pow, BINARY, "math::pow")
ORRERY_WRAP_MATH(cbrt, UNARY, "math::pow(x, 1.0F / 3)")
ORRERY_WRAP_MATH(hypot, BINARY, "length(Vec2{x, y})")
ORRERY_WRAP_MATH(sinh, UNARY, from_exp)
ORRERY_WRAP_MATH(cosh, UNARY, from_exp)
ORRERY_WRAP_MATH(tanh, UNARY, from_exp)
ORRERY_WRAP_MATH(asinh, UNARY, from_log)
ORRERY_WRAP_MATH(acosh, UNARY, from_log)
ORRERY_WRAP_MATH(atanh, UNARY, from_log)
ORRERY_WRAP_MATH(erf, UNARY, own_series)
ORRERY_WRAP_MATH(erfc, UNARY, own_series)
ORRERY_WRAP_MATH(tgamma, UNARY, own_series)
ORRERY_WRAP_MATH(lgamma, UNARY, own_series)

ORRERY_WRAP_MATH(cabs, OF_COMPLEX, "length(Vec2{x, y})")
ORRERY_WRAP_MATH(carg, OF_COMPLEX, "math::atan2")
ORRERY_WRAP_MATH(cexp, COMPLEX, planar)
ORRERY_WRAP_MATH(clog, COMPLEX, planar)
ORRERY_WRAP_MATH(cpow, COMPLEX_BINARY, planar)
ORRERY_WRAP_MATH(csqrt, COMPLEX, planar)
ORRERY_WRAP_MATH(csin, COMPLEX, planar)
ORRERY_WRAP_MATH(ccos, COMPLEX, planar)
ORRERY_WRAP_MATH(ctan, COMPLEX, planar)
ORRERY_WRAP_MATH(casin, COMPLEX, planar)
ORRERY_WRAP_MATH(cacos, COMPLEX, planar)
ORRERY_WRAP_MATH(catan, COMPLEX, planar)
ORRERY_WRAP_MATH(csinh, COMPLEX, planar)
ORRERY_WRAP_MATH(ccosh, COMPLEX, planar)
ORRERY_WRAP_MATH(ctanh, COMPLEX, planar)
ORRERY_WRAP_MATH(casinh, COMPLEX, planar)
ORRERY_WRAP_MATH(cacosh, COMPLEX, planar)
ORRERY_WRAP_MATH(catanh, COMPLEX, planar)

ORRERY_WRAP(rand, "rand", chance, int, 0, ())
ORRERY_WRAP(rand_r, "rand_r", chance, int, 1, (unsigned*))
ORRERY_WRAP(srand, "srand", chance, void, 1, (unsigned))
ORRERY_WRAP(random, "random", chance, long, 0, ())
ORRERY_WRAP(srandom, "srandom", chance, void, 1, (unsigned))
ORRERY_WRAP(drand48, "drand48", chance, double, 0, ())
ORRERY_WRAP(lrand48, "lrand48", chance, long, 0, ())
ORRERY_WRAP(mrand48, "mrand48", chance, long, 0, ())
ORRERY_WRAP(srand48, "srand48", chance, void, 1, (long))
ORRERY_WRAP(getrandom, "getrandom", chance, ssize_t, 3, (void*, std::size_t, unsigned))
ORRERY_WRAP(getentropy, "getentropy", chance, int, 2, (void*, std::size_t))

ORRERY_WRAP(time, "time", clocks, std::time_t, 1, (std::time_t*))
ORRERY_WRAP(clock, "clock", clocks, std::clock_t, 0, ())
ORRERY_WRAP(gettimeofday, "gettimeofday", clocks, int, 2, (void*, void*))
ORRERY_WRAP(clock_gettime, "clock_gettime", clocks, int, 2, (clockid_t, void*))
ORRERY_WRAP(timespec_get, "timespec_get", clocks, int, 2, (void*, int))

#ifdef __GLIBC__
#if __GLIBC_PREREQ(2, 36)
ORRERY_WRAP(arc4random, "arc4random", chance, std::uint32_t, 0, ())
ORRERY_WRAP(arc4random_uniform, "arc4random_uniform", chance, std::uint32_t, 1, (std::uint32_t))
ORRERY_WRAP(arc4random_buf, "arc4random_buf", chance, void, 2, (void*, std::size_t))
#endif
#endif

// These live in the C++ library, which is usually shared, so that its own calls are out of the linker's reach.
#ifdef __GLIBCXX__
ORRERY_WRAP(_ZNSt13random_device9_M_getvalEv, "std::random_device", chance, unsigned, 1, (void*))
ORRERY_WRAP(_ZNSt6chrono3_V212system_clock3nowEv, "std::chrono::system_clock::now", clocks, SystemTime, 0, ())
ORRERY_WRAP(_ZNSt6chrono3_V212steady_clock3nowEv, "std::chrono::steady_clock::now", clocks, SteadyTime, 0, ())
#else
ORRERY_WRAP(_ZNSt3__113random_deviceclEv, "std::random_device", chance, unsigned, 1, (void*))
ORRERY_WRAP(_ZNSt3__16chrono12system_clock3nowEv, "std::chrono::system_clock::now", clocks, SystemTime, 0, ())
ORRERY_WRAP(_ZNSt3__16chrono12steady_clock3nowEv, "std::chrono::steady_clock::now", clocks, SteadyTime, 0, ())
#endif
// NOLINTEND(readability-identifier-naming)
// clang-format on

}  // namespace orrery::detail
