/* The frames of crates/anyhz-c/examples/frame.rs, which says what it takes and prints. */

#include <time.h>

#include "../tests/check.h"

#define FRAMES 4000
#define ROUNDS 40

static AnyhzSolid solids[401] = {[400] = {.size = {400, 1, 400}, .position = {0, -0.5, 0}}};
static double walks[FRAMES][2];

static double seconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int main(int argc, char *argv[]) {
    CHECK(argc == 3);
    const double hz = atof(argv[1]);
    const int hold = atoi(argv[2]);
    for (int it = 0; it < 400; it++) {
        const int row = it / 20;
        solids[it].size = vec(1.5, it % 3 == 0 ? 4 : 0.5, 1.5);
        solids[it].position = vec(it % 20 * 4 - 38, 0, row * 4 - 38);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        const double it = (frame - frame % hold) / hz;
        walks[frame][0] = cos(it);
        walks[frame][1] = sin(1.3 * it);
    }

    double least = INFINITY, sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        AnyhzLevel level;
        OK(anyhz_level_new(&(AnyhzLevelOptions){.solids = solids, .solid_count = COUNT(solids)}, &level));
        const AnyhzMover mover = mover_at(level, vec(0, 0, 0));
        const double start = seconds();
        for (int frame = 0; frame < FRAMES; frame++) {
            AnyhzEvent event;
            AnyhzVec3 position;
            OK(anyhz_mover_set_walk(mover, walks[frame][0], walks[frame][1]));
            OK(anyhz_mover_begin(mover, 1 / hz));
            while (anyhz_mover_next_event(mover, &event) == ANYHZ_YES) {
            }
            OK(anyhz_mover_position(mover, &position));
            sum += position.x;
        }
        least = fmin(least, seconds() - start);
        OK(anyhz_level_free(level));
    }
    printf("%f %.6f\n", least * 1e9 / FRAMES, sum);
    return 0;
}
