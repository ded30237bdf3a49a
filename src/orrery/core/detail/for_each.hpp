#pragma once

// ORRERY_FOR_EACH(M, a, (b, c), ) becomes M(a, ) M(b, c, ), for up to 256 entries. Each entry ends with a comma.
#define ORRERY_FOR_EACH(macro, ...) __VA_OPT__(ORRERY_SCAN(ORRERY_FOR_FIRST(macro, __VA_ARGS__)))
#define ORRERY_FOR_FIRST(macro, entry, ...) \
  ORRERY_CALL(macro, ORRERY_BARE(entry), ) __VA_OPT__(ORRERY_FOR_REST ORRERY_PARENTHESES(macro, __VA_ARGS__))
#define ORRERY_FOR_REST() ORRERY_FOR_FIRST
#define ORRERY_PARENTHESES ()
#define ORRERY_CALL(macro, ...) macro(__VA_ARGS__)

// Each scan of the result expands one more entry.
#define ORRERY_SCAN(...) ORRERY_SCAN64(ORRERY_SCAN64(ORRERY_SCAN64(__VA_ARGS__)))
#define ORRERY_SCAN64(...) ORRERY_SCAN16(ORRERY_SCAN16(ORRERY_SCAN16(ORRERY_SCAN16(__VA_ARGS__))))
#define ORRERY_SCAN16(...) ORRERY_SCAN4(ORRERY_SCAN4(ORRERY_SCAN4(ORRERY_SCAN4(__VA_ARGS__))))
#define ORRERY_SCAN4(...) ORRERY_SCAN1(ORRERY_SCAN1(ORRERY_SCAN1(ORRERY_SCAN1(__VA_ARGS__))))
#define ORRERY_SCAN1(...) __VA_ARGS__

// Strips an entry's parentheses, if it has any. Either way ORRERY_OPEN is left in front, and pasting makes it vanish.
#define ORRERY_BARE(entry) ORRERY_DROP(ORRERY_OPEN entry)
#define ORRERY_OPEN(...) ORRERY_OPEN __VA_ARGS__
#define ORRERY_DROP(...) ORRERY_DROP_EXPANDED(__VA_ARGS__)
#define ORRERY_DROP_EXPANDED(...) ORRERY_GONE_##__VA_ARGS__
#define ORRERY_GONE_ORRERY_OPEN
