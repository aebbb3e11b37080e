/* A frame allocates nothing. The linker sends the static library's allocations through here. */

#include "check.h"

#define FRAMES 240
#define MOVERS 4

static long allocations;

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
int __real_posix_memalign(void **result, size_t alignment, size_t size);

void *__wrap_malloc(size_t size) { return allocations++, __real_malloc(size); }
void *__wrap_calloc(size_t count, size_t size) { return allocations++, __real_calloc(count, size); }
void *__wrap_realloc(void *old, size_t size) { return allocations++, __real_realloc(old, size); }
int __wrap_posix_memalign(void **result, size_t alignment, size_t size) {
    return allocations++, __real_posix_memalign(result, alignment, size);
}

static AnyhzLevel yard(void) {
    static const AnyhzVec3 ramp[] = {{-9, 0, -1}, {9, 0, -1}, {0, 2, -9}};
    static const uint32_t triangle[] = {0, 1, 2};
    const AnyhzSolid solids[] = {
        {.size = {1, 4, 20}, .position = {3, 2, 0}},
        {.size = {2, 0.4, 2}, .position = {-2, 0, 0}, .spin = {0, 1, 0}},
        {.shape = ANYHZ_SPHERE, .radius = 1, .position = {0, 1, 2}, .zone = 1},
        {ANYHZ_MESH, .vertices = ramp, .vertex_count = 3, .indices = triangle, .index_count = 3},
    };
    AnyhzLevel level;
    OK(anyhz_level_new(&(AnyhzLevelOptions){solids, COUNT(solids), .has_floor = true}, &level));
    return level;
}

static AnyhzMover athlete(AnyhzLevel level, double z) {
    const AnyhzSetting settings[] = {
        {"moves.air_jump", 1}, {"moves.dash", 1}, {"moves.wall_jump", 1}, {"orbit", 1}, {"animation", 1},
    };
    AnyhzMover mover;
    OK(anyhz_mover_new(level, vec(0, 0, z), settings, COUNT(settings), &mover));
    return mover;
}

static void give_input_and_read(AnyhzMover mover, int frame) {
    static const AnyhzKey keys[] = {{0.2, {0, 0, -1}, 0}};
    AnyhzView view;
    OK(anyhz_mover_steer(mover, 1, 0, frame * 0.05, 1.0 / 60));
    OK(anyhz_mover_set_jump(mover, frame % 25 < 9));
    OK(anyhz_mover_set_button(mover, "dash", frame % 70 == 30));
    if (frame == 100) OK(anyhz_mover_play_motion(mover, &(AnyhzMotion){"roll", keys, .key_count = 1}, 1));
    OK(anyhz_mover_camera(mover, &view));
    CHECK(isfinite(state_of(mover).position.x));
}

static long play_alone(AnyhzMover mover) {
    long events = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        AnyhzEvent event;
        give_input_and_read(mover, frame);
        OK(anyhz_mover_begin(mover, 1.0 / 60));
        while (anyhz_mover_next_event(mover, &event) == ANYHZ_YES) events++;
    }
    return events;
}

static void play_together(AnyhzLevel level, const AnyhzMover *movers) {
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int index = 0; index < MOVERS; index++) {
            OK(anyhz_mover_walk_to(movers[index], vec(0, 0, frame % 120 < 60 ? 0 : 2 * index)));
        }
        OK(anyhz_level_advance(level, 1.0 / 60));
    }
}

int main(void) {
    const AnyhzLevel level = yard();
    AnyhzMover movers[MOVERS];
    for (int index = 0; index < MOVERS; index++) movers[index] = athlete(level, 2.0 * index);
    CHECK(allocations > 0);

    /* A crowd's lists grow to the most neighbours that it has had, and are then used again. */
    play_together(level, movers);
    allocations = 0;
    play_together(level, movers);
    CHECK(allocations == 0);

    CHECK(play_alone(movers[0]) > 50 && allocations == 0);
    return anyhz_level_free(level);
}
