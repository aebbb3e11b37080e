/* Calls in a random order, within frames and between them, with handles that may have been freed. None
 * may find a fault in the library or leave a NaN, and one that fails must leave the mover as it was. */

#include "check.h"

enum { SEEDS = 24, CALLS = 400, PLACES = 5 };

static uint64_t seed;
static AnyhzLevel levels[2];
static AnyhzMover movers[PLACES];
static uint8_t of_mover[1 << 18], of_level[1 << 18];
static size_t mover_size, level_size;

static int below(int end) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (int)((seed >> 33) % (uint64_t)end);
}

static double within(double reach) { return reach * (below(2001) - 1000) / 1000; }

static AnyhzVec3 somewhere(void) {
    const double x = within(2), y = 1 + within(1), z = within(2);
    return vec(x, y, z);
}

static AnyhzStatus act(AnyhzLevel level, AnyhzMover mover) {
    static const char *const moves[] = {"moves.mantle", "moves.air_jump", "push", "orbit", "animation"};
    AnyhzMover *place = &movers[below(PLACES)];
    const AnyhzVec3 point = somewhere();
    const AnyhzSolid box = {.size = {1, 1, 1}, .position = point, .zone = (uint32_t)below(2)};
    const bool flag = below(2);
    const int solid = below(4);
    double now = 0;
    anyhz_level_time(level, &now);
    switch (below(20)) {
    case 0: return anyhz_mover_new(level, point, NULL, 0, place);
    case 1: return anyhz_mover_clone(mover, place);
    case 2: return flag ? anyhz_mover_free(mover) : anyhz_mover_new(level, point, NULL, 0, place);
    case 3: return anyhz_mover_copy(mover, *place, flag);
    case 4: return anyhz_mover_save(mover, flag, of_mover, sizeof of_mover, &mover_size);
    case 5: return anyhz_mover_restore(mover, flag, of_mover, mover_size);
    case 6: return anyhz_level_save(level, of_level, sizeof of_level, &level_size);
    case 7: return anyhz_level_restore(level, of_level, level_size);
    case 8: return anyhz_level_add(level, &box, NULL);
    case 9: return anyhz_level_remove(level, solid);
    case 10: return anyhz_level_move_to(level, solid, &point, NULL, now, now + 0.5);
    case 11: return anyhz_mover_set(mover, moves[below((int)COUNT(moves))], flag);
    case 12: return anyhz_mover_set_jump(mover, flag);
    case 13: return anyhz_mover_set_walk(mover, point.x, point.z);
    case 14: return anyhz_mover_teleport(mover, point, point);
    case 15: return anyhz_mover_start_timer(mover, "fuse", 0.01);
    case 16: return anyhz_mover_set_throwing(mover, flag);
    case 17: return anyhz_mover_predict_landing(mover, 0.2, NULL);
    case 18: return anyhz_mover_begin(mover, 0.05);
    default: return anyhz_level_begin(level, 0.03);
    }
}

static void step(void) {
    const AnyhzLevel level = levels[below(4) == 0];
    const AnyhzMover mover = movers[below(PLACES)];
    uint32_t before;
    const bool was_there = anyhz_mover_checksum(mover, &before) == ANYHZ_OK;
    const AnyhzStatus status = act(level, mover);
    CHECK(status != ANYHZ_INTERNAL && status != ANYHZ_SHORT_BUFFER);
    CHECK(status >= 0 || !was_there || checksum_of(mover) == before);

    AnyhzEvent event;
    AnyhzVec3 at;
    CHECK(anyhz_level_next_event(level, &event) != ANYHZ_INTERNAL);
    for (int place = 0; place < PLACES; place++) {
        CHECK(anyhz_mover_next_event(movers[place], &event) != ANYHZ_INTERNAL);
        CHECK(anyhz_mover_position(movers[place], &at) < 0 || isfinite(at.x + at.y + at.z));
    }
}

int main(int count, char **arguments) {
    const uint64_t seeds = count > 1 ? strtoull(arguments[1], NULL, 10) : SEEDS;
    for (uint64_t start = 0; start < seeds; start++) {
        seed = start;
        levels[0] = floor_level();
        levels[1] = floor_level();
        for (int place = 0; place < PLACES; place++) movers[place] = mover_at(levels[0], somewhere());
        for (int call = 0; call < CALLS; call++) step();
        OK(anyhz_level_free(levels[0]));
        OK(anyhz_level_free(levels[1]));
    }
    return EXIT_SUCCESS;
}
