/* Every kind of mistake gives its code and a message that names it, and changes nothing. */

#include <stddef.h>

#include "check.h"

#define REFUSED(call, status, words) CHECK((call) == (status) && strstr(anyhz_last_error(), words))
#define BAD(call, words) REFUSED(call, ANYHZ_BAD_ARGUMENT, words)

static const AnyhzVec3 origin = {0, 0, 0};

static void bad_handles(AnyhzLevel level, AnyhzMover mover) {
    REFUSED(anyhz_mover_advance(0, 1), ANYHZ_BAD_HANDLE, "mover's handle is null");
    REFUSED(anyhz_level_advance(0, 1), ANYHZ_BAD_HANDLE, "level's handle is null");
    REFUSED(anyhz_mover_advance(level, 1), ANYHZ_BAD_HANDLE, "another kind");
    REFUSED(anyhz_level_free(mover), ANYHZ_BAD_HANDLE, "another kind");
    OK(anyhz_mover_free(0));
    OK(anyhz_level_free(0));
    for (int bit = 0; bit < 64; bit++) {
        const int64_t flip = (int64_t)((uint64_t)1 << bit);
        CHECK(anyhz_mover_advance(mover ^ flip, 1) == ANYHZ_BAD_HANDLE);
        CHECK(anyhz_level_free(level ^ flip) == ANYHZ_BAD_HANDLE);
    }

    /* Each is freed, and then another takes its place. */
    const AnyhzLevel gone = floor_level();
    const AnyhzMover orphan = mover_at(gone, origin), freed = mover_at(gone, origin);
    OK(anyhz_mover_free(freed));
    mover_at(gone, origin);
    REFUSED(anyhz_mover_free(freed), ANYHZ_BAD_HANDLE, "freed");
    REFUSED(anyhz_mover_copy(orphan, freed, true), ANYHZ_BAD_HANDLE, "freed");
    OK(anyhz_level_free(gone));
    const AnyhzLevel heir = floor_level();
    mover_at(heir, origin);
    REFUSED(anyhz_level_free(gone), ANYHZ_BAD_HANDLE, "freed");
    REFUSED(anyhz_mover_set_jump(orphan, true), ANYHZ_BAD_HANDLE, "freed");
    REFUSED(anyhz_mover_copy(mover, orphan, true), ANYHZ_BAD_HANDLE, "freed");
    OK(anyhz_level_free(heir));
}

static void null_pointers(AnyhzLevel level, AnyhzMover mover) {
    AnyhzLevel made;
    size_t size;
    BAD(anyhz_level_new(NULL, NULL), "level must not be null");
    BAD(anyhz_level_new(&(AnyhzLevelOptions){.solid_count = 1}, &made), "solids must not be null");
    BAD(anyhz_level_new(&(AnyhzLevelOptions){.engine = &(AnyhzEngine){0}}, &made), "sweep");
    BAD(anyhz_level_add(level, NULL, NULL), "solid must not be null");
    BAD(anyhz_level_add(level, &(AnyhzSolid){ANYHZ_HULL, .vertex_count = 4}, NULL), "vertices");
    BAD(anyhz_level_cast(level, NULL, 0, NULL), "cast");
    BAD(anyhz_mover_new(level, origin, NULL, 0, NULL), "mover must not be null");
    BAD(anyhz_mover_configure(mover, NULL, 1), "settings");
    BAD(anyhz_mover_configure(mover, &(AnyhzSetting){"gravity", 1}, (size_t)-1), "count");
    BAD(anyhz_mover_set_button(mover, NULL, true), "name");
    BAD(anyhz_mover_position(mover, NULL), "must not be null");
    BAD(anyhz_mover_play_motion(mover, NULL, 1), "motion");
    BAD(anyhz_mover_save(mover, true, NULL, 99999, &size), "buffer");
    BAD(anyhz_mover_restore(mover, true, NULL, 9), "bytes");
    BAD(anyhz_mover_push_bodies(mover, 1, NULL, NULL, NULL), "read and strike");
}

static void wild_number(AnyhzLevel level, AnyhzMover mover, double wild) {
    const AnyhzVec3 far = {0, 0, wild};
    const AnyhzKey key = {1, far, 0};
    AnyhzMover made;
    AnyhzStep step;
    BAD(anyhz_mover_new(level, far, NULL, 0, &made), "position");
    BAD(anyhz_mover_advance(mover, wild), "dt");
    BAD(anyhz_mover_advance_to(mover, wild), "time");
    BAD(anyhz_mover_predict_landing(mover, wild, NULL), "dt");
    BAD(anyhz_mover_set_walk(mover, wild, 0), "walk");
    BAD(anyhz_mover_steer(mover, 0, 0, wild, 0), "yaw");
    BAD(anyhz_mover_walk_to(mover, far), "target");
    BAD(anyhz_mover_set_climb(mover, wild), "climb");
    BAD(anyhz_mover_set_aim(mover, far), "aim");
    BAD(anyhz_mover_dash(mover, 0, wild), "dash");
    BAD(anyhz_mover_add_impulse(mover, far), "impulse");
    BAD(anyhz_mover_set_velocity(mover, far), "velocity");
    BAD(anyhz_mover_jump_with(mover, far), "velocity");
    BAD(anyhz_mover_teleport(mover, far, origin), "position");
    BAD(anyhz_mover_shift(mover, far), "position");
    BAD(anyhz_mover_set_up(mover, far), "up");
    BAD(anyhz_mover_set_yaw(mover, wild), "yaw");
    BAD(anyhz_mover_face_toward(mover, &far), "target");
    BAD(anyhz_mover_set_tether(mover, &(AnyhzTether){.length = wild}), "length");
    BAD(anyhz_mover_start_timer(mover, "fuse", wild), "seconds");
    BAD(anyhz_mover_play_motion(mover, &(AnyhzMotion){.keys = &key, .key_count = 1}, 1), "key");
    BAD(anyhz_mover_set_motion_speed(mover, wild), "speed");
    BAD(anyhz_mover_warp_motion(mover, far), "target");
    BAD(anyhz_mover_turn_camera(mover, wild, 0), "yaw");
    BAD(anyhz_mover_set_target(mover, 0, far), "finite");
    BAD(anyhz_mover_cast(mover, origin, far, NULL), "motion");
    BAD(anyhz_mover_set(mover, "flying", wild), "flying");
    BAD(anyhz_mover_set(mover, "air.idle", wild), "air.idle");
    BAD(anyhz_level_advance(level, wild), "dt");
    BAD(anyhz_level_advance_to(level, wild), "time");
    BAD(anyhz_level_add(level, &(AnyhzSolid){.size = {1, 1, 1}, .position = far}, NULL), "position");
    BAD(anyhz_level_add(level, &(AnyhzSolid){.size = {1, 1, 1}, .mass = wild}, NULL), "mass");
    BAD(anyhz_level_move_to(level, 0, &far, NULL, 0, 1), "position");
    BAD(anyhz_level_follow(level, 0, NULL, &(AnyhzQuat){0, 0, 0, wild}, 0, 1), "rotation");
    BAD(anyhz_level_set_velocity(level, 0, far, 0), "velocity");
    BAD(anyhz_level_set_spin(level, 0, origin, wild), "time");
    BAD(anyhz_level_pose(level, 0, wild, NULL, NULL), "time");
    BAD(anyhz_level_cast(level, &(AnyhzCast){.radius = wild}, 0, NULL), "radius");
    BAD(anyhz_sweep_box(&(AnyhzSweep){.radius = wild}, origin, origin, &(AnyhzHit){0}), "radius");
    BAD(anyhz_decay_toward(far, origin, 1, 1, &step), "finite");
    BAD(anyhz_move_toward(origin, far, 1, 1, &step), "finite");
    BAD(anyhz_accelerate(origin, far, 1, &step), "finite");
}

static void bad_values(AnyhzLevel level, AnyhzMover mover) {
    const AnyhzSetting half_good[] = {{"gravity", 3}, {"moves.dash.speed", -1}};
    const char *const unknown[] = {"", "air", "moves", "force", "force.w", "gravity.x", "air.sped"};
    const uint32_t indices[] = {0, 1, 7};
    const AnyhzVec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    for (size_t index = 0; index < COUNT(unknown); index++) {
        BAD(anyhz_mover_set(mover, unknown[index], 1), "there is no setting");
    }
    BAD(anyhz_mover_configure(mover, half_good, 2), "dash.speed must be at least 0");
    BAD(anyhz_mover_set(mover, "gravity", ANYHZ_UNSET), "gravity");
    BAD(anyhz_mover_set(mover, "air.friction", -1), "air.friction");
    BAD(anyhz_mover_set(mover, "flying", 2), "flying must be 0 or 1");
    BAD(anyhz_mover_set(mover, "mode", 3), "mode must be one of");
    BAD(anyhz_mover_set(mover, "feel", 0.5), "feel must be one of");
    BAD(anyhz_mover_set(mover, "mask", -1), "mask must be a whole number");
    BAD(anyhz_mover_set_button(mover, "a name that is well over thirty-two bytes", true), "32");
    BAD(anyhz_mover_set_button(mover, "caf\xe9", true), "UTF-8");
    BAD(anyhz_level_remove(level, 5), "solid 5: there is no such solid");
    BAD(anyhz_level_pose(level, ANYHZ_NO_SOLID, 0, NULL, NULL), "no such solid");
    BAD(anyhz_level_add(level, &(AnyhzSolid){.shape = 9}, NULL), "no shape 9");
    AnyhzSolid mesh = {ANYHZ_MESH, .vertices = corners, .vertex_count = 3, .indices = indices};
    mesh.index_count = 2;
    BAD(anyhz_level_add(level, &mesh, NULL), "multiple of 3");
    mesh.index_count = 3;
    BAD(anyhz_level_add(level, &mesh, NULL), "vertex 7");
}

static void bad_bytes(AnyhzLevel level, AnyhzMover mover) {
    static uint8_t bytes[16384];
    size_t size, needed;
    OK(anyhz_mover_save(mover, true, bytes, sizeof bytes, &size));
    bytes[size - 1] ^= 1;
    const uint8_t last = bytes[size - 1];
    REFUSED(anyhz_mover_save(mover, true, bytes, size - 1, &needed), ANYHZ_SHORT_BUFFER, "needs");
    CHECK(needed == size && bytes[size - 1] == last);
    REFUSED(anyhz_mover_restore(mover, true, bytes, size), ANYHZ_BAD_STATE, "damaged");
    REFUSED(anyhz_mover_restore(mover, true, bytes, size / 2), ANYHZ_BAD_STATE, "cut short");
    REFUSED(anyhz_mover_restore(mover, true, NULL, 0), ANYHZ_BAD_STATE, "not a usable state");
    REFUSED(anyhz_level_restore(level, bytes, size), ANYHZ_BAD_STATE, "not from a level");
}

static void wrong_places(AnyhzLevel level, AnyhzMover mover) {
    AnyhzEvent event;
    REFUSED(anyhz_mover_next_event(mover, &event), ANYHZ_WRONG_PLACE, "not begun");
    REFUSED(anyhz_level_next_event(level, &event), ANYHZ_WRONG_PLACE, "not begun");
    OK(anyhz_mover_begin(mover, 0));
    REFUSED(anyhz_mover_advance(mover, 1), ANYHZ_WRONG_PLACE, "within a frame");
    REFUSED(anyhz_mover_copy(mover, mover, true), ANYHZ_WRONG_PLACE, "within a frame");
    REFUSED(anyhz_level_begin(level, 1), ANYHZ_WRONG_PLACE, "within a frame");
    OK(anyhz_mover_next_event(mover, &event));
    OK(anyhz_level_begin(level, 0));
    REFUSED(anyhz_mover_begin(mover, 1), ANYHZ_WRONG_PLACE, "within a frame");
    REFUSED(anyhz_mover_next_event(mover, &event), ANYHZ_WRONG_PLACE, "of its own");
    REFUSED(anyhz_level_restore(level, NULL, 0), ANYHZ_WRONG_PLACE, "within a frame");
    OK(anyhz_level_next_event(level, &event));
}

/* It tries to free its level, and then answers with a hit that is not a number. */
static bool sweep_rudely(void *user, const AnyhzSweep *sweep, AnyhzHit *hit) {
    const AnyhzLevel *level = user;
    REFUSED(anyhz_level_free(*level), ANYHZ_WRONG_PLACE, "callback");
    *hit = (AnyhzHit){.fraction = NAN, .point = sweep->from, .normal = {0, 1, 0}};
    return true;
}

static void a_rude_callback(void) {
    AnyhzLevel level;
    const AnyhzEngine engine = {.sweep = sweep_rudely, .user = &level};
    OK(anyhz_level_new(&(AnyhzLevelOptions){.has_floor = true, .engine = &engine}, &level));
    const AnyhzMover mover = mover_at(level, vec(0, 1, 0));
    OK(anyhz_mover_advance(mover, 0.5));
    CHECK(strstr(anyhz_last_error(), "callback") && state_of(mover).position.y == 0);
    OK(anyhz_level_free(level));
}

/* Ground at a height of zero, in whose hits the double at an offset is wild. */
static bool sweep_wildly(void *user, const AnyhzSweep *sweep, AnyhzHit *hit) {
    const double wild = NAN;
    const bool has_hit = anyhz_sweep_box(sweep, vec(-99, -1, -99), vec(99, 0, 99), hit) == ANYHZ_YES;
    memcpy((char *)hit + *(const size_t *)user, &wild, sizeof wild);
    return has_hit;
}

static void wild_hits(void) {
    for (size_t offset = 0; offset < offsetof(AnyhzHit, solid); offset += sizeof(double)) {
        AnyhzLevel level;
        const AnyhzEngine engine = {.sweep = sweep_wildly, .user = &offset};
        OK(anyhz_level_new(&(AnyhzLevelOptions){.engine = &engine}, &level));
        const AnyhzMover mover = mover_at(level, vec(0, 0.1, 0));
        OK(anyhz_mover_set_walk(mover, 1, 1));
        CHECK(anyhz_mover_advance(mover, 0.5) != ANYHZ_INTERNAL);
        const AnyhzState state = state_of(mover);
        CHECK(isfinite(state.position.x + state.position.y + state.position.z + state.velocity.x));
        OK(anyhz_level_free(level));
    }
}

static void a_reaction_that_causes_itself(AnyhzMover mover) {
    AnyhzEvent event;
    AnyhzStatus status;
    OK(anyhz_mover_start_timer(mover, "again", 0));
    OK(anyhz_mover_begin(mover, 0.25));
    while ((status = anyhz_mover_next_event(mover, &event)) == ANYHZ_YES) {
        OK(anyhz_mover_start_timer(mover, "again", 0));
    }
    REFUSED(status, ANYHZ_TOO_MANY, "causing its own event");
    CHECK(state_of(mover).time == 0.26);
}

int main(void) {
    CHECK(strcmp(anyhz_last_error(), "") == 0);
    const AnyhzLevel level = floor_level();
    OK(anyhz_level_add(level, &(AnyhzSolid){.size = {1, 1, 1}, .position = {9, 0, 0}}, NULL));
    const AnyhzMover mover = mover_at(level, origin);
    OK(anyhz_mover_advance(mover, 0.01));
    const uint32_t before = checksum_of(mover);
    bad_handles(level, mover);
    null_pointers(level, mover);
    wild_number(level, mover, NAN);
    wild_number(level, mover, INFINITY);
    wild_number(level, mover, -INFINITY);
    bad_values(level, mover);
    bad_bytes(level, mover);
    wrong_places(level, mover);
    CHECK(checksum_of(mover) == before);
    a_rude_callback();
    wild_hits();
    a_reaction_that_causes_itself(mover);
    return anyhz_level_free(level);
}
