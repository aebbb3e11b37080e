// Threads can each have a level, or share one, and each has its own last error.

#include <algorithm>
#include <string>
#include <thread>
#include <vector>

#include "check.h"

static uint32_t run(AnyhzMover mover, const std::string &mistake) {
    CHECK(anyhz_mover_set(mover, mistake.c_str(), 1) == ANYHZ_BAD_ARGUMENT);
    for (int frame = 0; frame < 300; frame++) {
        OK(anyhz_mover_set_walk(mover, 1, frame % 7 - 3));
        OK(anyhz_mover_advance(mover, 0.01));
    }
    CHECK(strstr(anyhz_last_error(), mistake.c_str()) != nullptr);
    return checksum_of(mover);
}

// An engine that answers from a level that other threads' engines are asking too.
static bool sweep_by_asking(void *user, const AnyhzSweep *sweep, AnyhzHit *) {
    const AnyhzCast down = {vec(sweep->from.x, 9, 0), vec(0, -99, 0), 0, 0};
    for (int ask = 0; ask < 20; ask++) {
        YES(anyhz_level_cast(*static_cast<const AnyhzLevel *>(user), &down, 0, nullptr));
    }
    return false;
}

int main() {
    AnyhzLevel shared = floor_level();
    // A mover starts at its level's time, so all are made before any has moved.
    std::vector<AnyhzMover> movers(5);
    std::generate(movers.begin(), movers.end(), [=] { return mover_at(shared, vec(0, 0, 0)); });
    const uint32_t expected = run(movers.back(), "alone");

    std::vector<std::thread> threads;
    while (threads.size() < 4) {
        const AnyhzMover mover = movers[threads.size()];
        threads.emplace_back([=, &shared] {
            const AnyhzEngine engine = {sweep_by_asking, &shared, true, true};
            const AnyhzLevelOptions options = {nullptr, 0, &engine, 0, true, false};
            AnyhzLevel own;
            OK(anyhz_level_new(&options, &own));
            CHECK(run(mover, std::to_string(mover)) == expected);
            CHECK(run(mover_at(own, vec(0, 0, 0)), std::to_string(own)) == expected);
            OK(anyhz_level_free(own));
        });
    }
    for (std::thread &thread : threads) thread.join();
    return anyhz_level_free(shared);
}
