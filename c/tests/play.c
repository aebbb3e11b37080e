/* Each part of the interface, against answers that are worked out here. */

#include "check.h"

#define GRAVITY 20.0
#define RADIUS 0.4
#define PI 3.14159265358979323846

/* Plays a frame, and gives its first event of a kind. That has no mover if there was none. */
static AnyhzEvent first(AnyhzMover mover, double dt, int32_t kind) {
    AnyhzEvent event, found = {0};
    AnyhzStatus status;
    OK(anyhz_mover_begin(mover, dt));
    while ((status = anyhz_mover_next_event(mover, &event)) == ANYHZ_YES) {
        if (event.kind == kind && !found.mover) found = event;
    }
    OK(status);
    return found;
}

static AnyhzSolidId add(AnyhzLevel level, AnyhzSolid solid) {
    AnyhzSolidId id;
    OK(anyhz_level_add(level, &solid, &id));
    return id;
}

static double get(AnyhzMover mover, const char *name) {
    double value;
    OK(anyhz_mover_get(mover, name, &value));
    return value;
}

static void a_fall_lands_when_it_should(AnyhzLevel level) {
    const AnyhzMover mover = mover_at(level, vec(0, 2.5, 0));
    AnyhzEvent foreseen;
    AnyhzContact ground;
    YES(anyhz_mover_predict_landing(mover, 1, &foreseen));
    OK(anyhz_mover_is_grounded(mover));
    const AnyhzEvent landing = first(mover, 1, ANYHZ_EVENT_LANDED);
    NEAR(landing.time, sqrt(2 * 2.5 / GRAVITY));
    NEAR(landing.amount, GRAVITY * landing.time);
    CHECK(landing.time == foreseen.time && landing.solid == ANYHZ_FLOOR && landing.normal.y == 1);
    YES(anyhz_mover_ground(mover, &ground));
    CHECK(ground.solid == ANYHZ_FLOOR && state_of(mover).can_jump);
}

static void timed_input_and_reactions_are_the_same_at_any_rate(AnyhzLevel level) {
    uint32_t sums[2];
    const AnyhzMover movers[] = {mover_at(level, vec(0, 0, 0)), mover_at(level, vec(0, 0, 0))};
    for (int index = 0; index < 2; index++) {
        const AnyhzMover mover = movers[index];
        const int frames = index ? 3 : 200;
        int bounces = 0;
        OK(anyhz_mover_set_walk(mover, 1, 0));
        OK(anyhz_mover_advance_to(mover, 0.003));
        OK(anyhz_mover_set_jump(mover, true));
        for (int frame = 1; frame <= frames; frame++) {
            AnyhzEvent event;
            OK(anyhz_mover_begin_until(mover, 2.0 * frame / frames));
            while (anyhz_mover_next_event(mover, &event) == ANYHZ_YES) {
                if (event.kind != ANYHZ_EVENT_LANDED) continue;
                OK(anyhz_mover_jump_with(mover, vec(0, 3, 1)));
                bounces++;
            }
        }
        CHECK(bounces > 2);
        sums[index] = checksum_of(mover);
    }
    CHECK(sums[0] == sums[1]);
}

static void settings_are_read_back_and_act(AnyhzLevel level) {
    const AnyhzSetting build[] = {{ANYHZ_SET_RADIUS, 2}, {ANYHZ_SET_HEIGHT, 5}, {"force.z", -3}};
    const AnyhzMover mover = mover_at(level, vec(0, 0, 0));
    OK(anyhz_mover_configure(mover, build, COUNT(build)));
    CHECK(get(mover, "height") == 5 && get(mover, "force.z") == -3 && get(mover, "force.x") == 0);
    CHECK(get(mover, "air.idle") == ANYHZ_UNSET && get(mover, "moves.air_jump") == 0);
    OK(anyhz_mover_set(mover, "air.idle", 2));
    CHECK(get(mover, "air.idle") == 2);
    OK(anyhz_mover_set(mover, "air.idle", ANYHZ_UNSET));
    CHECK(get(mover, "air.idle") == ANYHZ_UNSET);

    OK(anyhz_mover_set(mover, ANYHZ_SET_FEEL, ANYHZ_FEEL_PLATFORMER));
    CHECK(get(mover, "mode") == ANYHZ_MODE_SIDE_VIEW && get(mover, "moves.wall_jump") == 1);
    OK(anyhz_mover_set(mover, "moves.wall_jump", 0));
    CHECK(get(mover, "moves.wall_jump") == 0);

    OK(anyhz_mover_set(mover, ANYHZ_SET_MOVES_DASH_DURATION, 0.25));
    OK(anyhz_mover_set_walk(mover, 1, 0));
    OK(anyhz_mover_set_button(mover, "dash", true));
    CHECK(strcmp(first(mover, 0.1, ANYHZ_EVENT_MOVE_STARTED).name.text, "dash") == 0);
    YES(anyhz_mover_is_doing(mover, "dash"));
    NEAR(first(mover, 1, ANYHZ_EVENT_MOVE_ENDED).time, 0.25);
}

static void a_level_changes_and_rolls_back(AnyhzLevel level) {
    const AnyhzSolidId lift = add(level, (AnyhzSolid){.size = {4, 1, 4}, .position = {0, 0.5, 0}});
    const AnyhzSolidId coin = add(
        level, (AnyhzSolid){.shape = ANYHZ_SPHERE, .radius = 0.2, .position = {0, 4, 0}, .zone = 8});
    const AnyhzMover mover = mover_at(level, vec(0, 1, 0));
    AnyhzMover snapshot;
    AnyhzVec3 place;
    OK(anyhz_mover_clone(mover, &snapshot));

    OK(anyhz_level_move_to(level, lift, &(AnyhzVec3){0, 2.5, 0}, NULL, 0, 1));
    const AnyhzEvent touch = first(mover, 1.5, ANYHZ_EVENT_ENTERED_ZONE);
    CHECK(touch.solid == coin && touch.zone == 8 && state_of(mover).zones == 8);
    CHECK(fabs(touch.time - 0.5) < 1e-3);
    NEAR(state_of(mover).position.y, 3);
    OK(anyhz_level_remove(level, coin));
    OK(anyhz_level_is_enabled(level, coin));

    OK(anyhz_mover_copy(mover, snapshot, true));
    YES(anyhz_level_is_enabled(level, coin));
    OK(anyhz_level_pose(level, lift, 1, &place, NULL));
    CHECK(place.y == 0.5 && state_of(mover).time == 0);

    AnyhzHit hit;
    const AnyhzCast ray = {.from = {0, 9, 0}, .motion = {0, -16, 0}};
    YES(anyhz_level_cast(level, &ray, 0, &hit));
    NEAR(hit.fraction, 0.5);
    OK(anyhz_level_set_enabled(level, lift, false));
    YES(anyhz_level_cast(level, &ray, 0, &hit));
    CHECK(hit.solid == ANYHZ_FLOOR);
}

static void a_save_opens_in_a_new_level(AnyhzLevel level) {
    const AnyhzLevel other = floor_level();
    const AnyhzMover mover = mover_at(level, vec(0, 0, 0)), heir = mover_at(other, vec(9, 0, 9));
    size_t size;
    add(level, (AnyhzSolid){.size = {1, 9, 9}, .position = {3.5, 0, 0}});
    OK(anyhz_mover_set(mover, "moves.air_jump.count", 3));
    OK(anyhz_mover_set_walk(mover, 1, 0));
    OK(anyhz_mover_advance(mover, 0.1));

    CHECK(anyhz_mover_save(mover, true, NULL, 0, &size) == ANYHZ_SHORT_BUFFER);
    uint8_t *bytes = malloc(size);
    OK(anyhz_mover_save(mover, true, bytes, size, &size));
    OK(anyhz_mover_restore(heir, true, bytes, size));
    free(bytes);
    OK(anyhz_mover_advance(mover, 1));
    OK(anyhz_mover_advance(heir, 1));
    CHECK(checksum_of(heir) == checksum_of(mover) && get(heir, "moves.air_jump.count") == 3);
    NEAR(state_of(heir).position.x, 3 - RADIUS);
    YES(anyhz_mover_wall(heir, NULL));

    OK(anyhz_mover_add_impulse(mover, vec(-3, 5, 0)));
    OK(anyhz_mover_copy(heir, mover, true));
    CHECK(state_of(heir).velocity.y == 5);
    OK(anyhz_level_free(other));
}

static void movers_block_each_other_and_save_together(AnyhzLevel level) {
    const AnyhzMover left = mover_at(level, vec(-1, 0, 0)), right = mover_at(level, vec(1, 0, 0));
    static uint8_t bytes[16384];
    size_t size;
    uint32_t sums[2];
    OK(anyhz_mover_set_walk(left, 1, 0));
    OK(anyhz_mover_set_walk(right, -1, 0));
    OK(anyhz_level_advance(level, 0.05));
    OK(anyhz_level_save(level, bytes, sizeof bytes, &size));

    AnyhzEvent event;
    bool has_met = false;
    OK(anyhz_level_begin_until(level, 0.5));
    while (anyhz_level_next_event(level, &event) == ANYHZ_YES) {
        has_met |= event.kind == ANYHZ_EVENT_CONTACT && event.mover == left && event.solid == right;
    }
    CHECK(has_met && fabs(state_of(right).position.x - RADIUS) < 0.002);
    OK(anyhz_level_checksum(level, &sums[0]));

    OK(anyhz_level_restore(level, bytes, size));
    for (int frame = 0; frame < 9; frame++) OK(anyhz_level_advance(level, 0.05));
    OK(anyhz_level_checksum(level, &sums[1]));
    CHECK(sums[0] == sums[1]);
}

static void movers_come_and_go_within_a_frame(AnyhzLevel level) {
    const AnyhzMover doomed = mover_at(level, vec(0, 0, 0)), witness = mover_at(level, vec(5, 0, 0));
    AnyhzMover newcomer = 0;
    AnyhzEvent event;
    AnyhzStatus status;
    OK(anyhz_mover_start_timer(doomed, "fuse", 0.021));
    OK(anyhz_level_begin(level, 0.1));
    while ((status = anyhz_level_next_event(level, &event)) == ANYHZ_YES) {
        if (event.kind != ANYHZ_EVENT_TIMER_ENDED) continue;
        OK(anyhz_mover_free(doomed));
        newcomer = mover_at(level, vec(0, 3, 0));
    }
    OK(status);
    CHECK(state_of(newcomer).time == 0.1 && state_of(witness).time == 0.1);
    NEAR(state_of(newcomer).velocity.y, -GRAVITY * (0.1 - 0.021));
}

static void root_motion_goes_where_its_keys_say(AnyhzLevel level) {
    const AnyhzKey keys[] = {{1, {5, 1, 5}, 0}, {1.6, {5, 1.2, 1}, 0}};
    const AnyhzMark marks[] = {{"safe", 0.1}};
    const AnyhzMotion roll = {"roll", keys, 2, marks, 1, .is_of_root = true};
    const AnyhzMover mover = mover_at(level, vec(0, 0, 0));
    AnyhzName name;
    double time;
    OK(anyhz_mover_set_yaw(mover, PI / 2));
    OK(anyhz_mover_play_motion(mover, &roll, 2));
    NEAR(first(mover, 0.2, ANYHZ_EVENT_MARKED).time, 0.05);
    YES(anyhz_mover_motion(mover, &name, &time));
    CHECK(strcmp(name.text, "roll") == 0);
    NEAR(time, 0.4);
    OK(anyhz_mover_advance(mover, 0.3));
    NEAR(state_of(mover).position.x, -4);

    OK(anyhz_mover_walk_to(mover, vec(-3, 0, 1)));
    YES(anyhz_mover_destination(mover, NULL));
    NEAR(first(mover, 2, ANYHZ_EVENT_ARRIVED).position.z, 1);
}

static void up_can_be_any_way(AnyhzLevel level) {
    const AnyhzVec3 centre = {0, 50, 0};
    AnyhzSolid planet = {.shape = ANYHZ_SPHERE, .radius = 5, .position = centre};
    add(level, planet);
    planet.radius = 15;
    planet.gravity = (AnyhzGravity){.pull = ANYHZ_PULL_TOWARD, .vector = centre};
    add(level, planet);
    const AnyhzMover settler = mover_at(level, vec(0, 42, 0)), fly = mover_at(level, vec(99, 9, 0));
    OK(anyhz_mover_advance(settler, 1));
    NEAR(state_of(settler).position.y, 45);
    NEAR(state_of(settler).up.y, -1);
    OK(anyhz_mover_set_up(fly, vec(2, 0, 0)));
    OK(anyhz_mover_advance(fly, 0.5));
    NEAR(state_of(fly).velocity.x, -GRAVITY * 0.5);
}

/* A kerb from x = 1, and a wall from x = 3. */
static bool sweep_blocks(void *user, const AnyhzSweep *sweep, AnyhzHit *hit) {
    const AnyhzVec3 lows[] = {{1, 0, -9}, {3, 0, -9}}, highs[] = {{9, 0.2, 9}, {4, 5, 9}};
    bool has_hit = false;
    for (int block = 0; block < 2; block++) {
        if (sweep->high.x < lows[block].x) continue;
        if (anyhz_sweep_box(sweep, lows[block], highs[block], hit) != ANYHZ_YES) continue;
        hit->solid = *(const AnyhzSolidId *)user + block;
        has_hit = true;
    }
    return has_hit;
}

static void an_engine_answers_sweeps(void) {
    AnyhzSolidId first_id = 700;
    const AnyhzEngine engine = {.sweep = sweep_blocks, .user = &first_id};
    AnyhzLevel level;
    OK(anyhz_level_new(&(AnyhzLevelOptions){.has_floor = true, .engine = &engine}, &level));
    const AnyhzMover mover = mover_at(level, vec(0, 0, 0));
    OK(anyhz_mover_set_walk(mover, 1, 0));
    CHECK(first(mover, 1, ANYHZ_EVENT_CONTACT).solid == 701);
    NEAR(state_of(mover).position.x, 3 - RADIUS);
    NEAR(state_of(mover).position.y, 0.2);
    CHECK(anyhz_mover_set(mover, "shape", ANYHZ_BODY_SHAPE_BOX) == ANYHZ_BAD_ARGUMENT);
    OK(anyhz_level_free(level));
}

static bool read_raft(void *user, AnyhzSolidId solid, AnyhzRigidBody *body) {
    (void)user;
    *body = (AnyhzRigidBody){.gravity = {0, -10, 0}, .inverse_mass = 1e-4};
    return solid == 0;
}

static void strike_raft(void *user, AnyhzSolidId solid, const AnyhzVec3 *impulse, const AnyhzVec3 *at) {
    CHECK(solid == 0 && fabs(at->y - 1) < 1e-6);
    *(double *)user += impulse->y;
}

static void a_mover_weighs_on_an_engines_body(AnyhzLevel level) {
    add(level, (AnyhzSolid){.size = {4, 2, 4}, .mass = 1e4});
    const AnyhzMover mover = mover_at(level, vec(0, 1, 0));
    double impulse = 0;
    OK(anyhz_mover_set(mover, "push.mass", 50));
    OK(anyhz_mover_advance(mover, 0.02));
    OK(anyhz_mover_push_bodies(mover, 0.02, read_raft, strike_raft, &impulse));
    CHECK(fabs(impulse + 50 * 10 * 0.02) < 0.1);
}

/* The same numbers, with z and the turns about x and y reversed, make the mirror image. */
static AnyhzState play_in_a_mirror(double sign) {
    const AnyhzVec3 ramp[] = {{-9, 0, -1 * sign}, {9, 0, -1 * sign}, {0, 4, -12 * sign}};
    const uint32_t facing_up[] = {0, sign > 0 ? 1 : 2, sign > 0 ? 2 : 1};
    const AnyhzSolid solids[] = {
        {.size = {9, 1, 9}, .position = {0, -0.5, 0}, .spin = {0, 0.3 * sign, 0},
         .rotation = {0.02 * sign, 0, 0.03, 1}, .belt = {0, 0, sign}},
        {.shape = ANYHZ_MESH, .vertices = ramp, .vertex_count = 3, .indices = facing_up,
         .index_count = 3, .is_one_sided = true},
    };
    const AnyhzSetting settings[] = {{"force.z", -2 * sign}, {"face", ANYHZ_FACE_WALK}};
    AnyhzLevel level;
    AnyhzMover mover;
    AnyhzContact ground;
    OK(anyhz_level_new(&(AnyhzLevelOptions){solids, 2, .is_left_handed = sign < 0}, &level));
    OK(anyhz_mover_new(level, vec(0, 0.5, sign), settings, COUNT(settings), &mover));
    OK(anyhz_mover_steer(mover, 0.1, -sign, 0.2 * sign, 0));
    OK(anyhz_mover_advance(mover, 1.2));
    YES(anyhz_mover_ground(mover, &ground));
    CHECK(ground.solid == 1);
    const AnyhzState state = state_of(mover);
    OK(anyhz_level_free(level));
    return state;
}

static void a_left_handed_level_is_a_mirror_image(void) {
    const AnyhzState right = play_in_a_mirror(1), left = play_in_a_mirror(-1);
    CHECK(left.position.x == right.position.x && left.position.y == right.position.y);
    CHECK(left.position.z == -right.position.z && left.yaw == -right.yaw && left.forward.z > 0.9);
    /* The rotation takes +z to the way that it faces, and a positive yaw is to the right. */
    NEAR(2 * left.drawn_rotation.w * left.drawn_rotation.y, left.forward.x);
    NEAR(sin(left.yaw), left.forward.x);
}

static void the_camera_the_animation_and_the_gun_follow(AnyhzLevel level) {
    const AnyhzSolidId target = add(level, (AnyhzSolid){.size = {9, 9, 1}, .position = {0, 0, -20.5}});
    const AnyhzMover mover = mover_at(level, vec(0, 0, 0));
    AnyhzView view;
    AnyhzName state;
    OK(anyhz_mover_animation(mover, &state, NULL));
    OK(anyhz_mover_set(mover, "animation", 1));
    OK(anyhz_mover_set(mover, "orbit.distance", 3));
    OK(anyhz_mover_turn_camera(mover, PI / 2, 0));
    OK(anyhz_mover_advance(mover, 0.1));
    OK(anyhz_mover_camera(mover, &view));
    NEAR(view.position.x, 3 * cos(view.pitch));

    OK(anyhz_mover_set_target(mover, target, vec(0, 0, -20)));
    OK(anyhz_mover_set_firing(mover, true));
    const AnyhzEvent hurt = first(mover, 0.05, ANYHZ_EVENT_HEALTH);
    CHECK(hurt.solid == target && hurt.amount == 1 - get(mover, "weapons.shot_damage"));

    OK(anyhz_mover_set_walk(mover, 1, 0));
    CHECK(first(mover, 0.5, ANYHZ_EVENT_FOOTSTEP).mover == mover);
    YES(anyhz_mover_animation(mover, &state, NULL));
    CHECK(strcmp(state.text, "run") == 0);
}

static void the_small_functions_are_exact(void) {
    double number;
    AnyhzStep step;
    OK(anyhz_exp_decay(8, 0, 2, 0.5, &number));
    NEAR(number, 8 / exp(1));
    OK(anyhz_decay_toward(vec(8, 0, 0), vec(0, 0, 0), 2, 0.5, &step));
    NEAR(step.distance.x, 4 * (1 - 1 / exp(1)));
    OK(anyhz_move_toward(vec(0, 0, 0), vec(0, 0, 2), 4, 1, &step));
    NEAR(step.distance.z, 1.5);
    OK(anyhz_accelerate(vec(0, 1, 0), vec(0, -4, 0), 2, &step));
    NEAR(step.distance.y, -6);
    OK(anyhz_rate_of_half_life(2, &number));
    NEAR(number, log(2) / 2);
    OK(anyhz_rate_of_per_frame(0.9, 60, &number));
    NEAR(number, -60 * log(0.9));
    OK(anyhz_rate_of_lerp(0.1, 60, &number));
    NEAR(number, -60 * log(0.9));
}

int main(void) {
    void (*const on_a_floor[])(AnyhzLevel) = {
        a_fall_lands_when_it_should,
        timed_input_and_reactions_are_the_same_at_any_rate,
        settings_are_read_back_and_act,
        a_level_changes_and_rolls_back,
        a_save_opens_in_a_new_level,
        movers_block_each_other_and_save_together,
        movers_come_and_go_within_a_frame,
        root_motion_goes_where_its_keys_say,
        up_can_be_any_way,
        a_mover_weighs_on_an_engines_body,
        the_camera_the_animation_and_the_gun_follow,
    };
    CHECK(anyhz_revision() == ANYHZ_REVISION);
    for (size_t test = 0; test < COUNT(on_a_floor); test++) {
        const AnyhzLevel level = floor_level();
        on_a_floor[test](level);
        OK(anyhz_level_free(level));
    }
    an_engine_answers_sweeps();
    a_left_handed_level_is_a_mirror_image();
    the_small_functions_are_exact();
    return 0;
}
