/* What the tests share, for C and C++. */

#ifndef CHECK_H
#define CHECK_H

#include <anyhz.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define CHECK(claim) check((claim), #claim, __FILE__, __LINE__)
#define OK(call) CHECK((call) == ANYHZ_OK)
#define YES(call) CHECK((call) == ANYHZ_YES)
#define NEAR(found, wanted) CHECK(fabs((found) - (wanted)) < 1e-6)

static inline void check(bool holds, const char *claim, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\nThe last error: %s\n", file, line, claim, anyhz_last_error());
        exit(EXIT_FAILURE);
    }
}

static inline AnyhzVec3 vec(double x, double y, double z) {
    AnyhzVec3 vector = {x, y, z};
    return vector;
}

static inline AnyhzLevel floor_level(void) {
    static AnyhzLevelOptions zero;
    AnyhzLevelOptions options = zero;
    AnyhzLevel made;
    options.has_floor = true;
    OK(anyhz_level_new(&options, &made));
    return made;
}

static inline AnyhzMover mover_at(AnyhzLevel level, AnyhzVec3 position) {
    AnyhzMover made;
    OK(anyhz_mover_new(level, position, NULL, 0, &made));
    return made;
}

static inline AnyhzState state_of(AnyhzMover mover) {
    AnyhzState state;
    OK(anyhz_mover_state(mover, &state));
    return state;
}

static inline uint32_t checksum_of(AnyhzMover mover) {
    uint32_t checksum;
    OK(anyhz_mover_checksum(mover, &checksum));
    return checksum;
}

#endif
