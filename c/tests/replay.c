/* Plays the script that crates/anyhz-c/examples/script.rs prints. It is built as C and as C++. */

#include <inttypes.h>

#include "check.h"

/* More than the script has of anything. */
#define ROOM 1024

static uint64_t hash = 0xcbf29ce484222325U;

static AnyhzVec3 vertices[ROOM];
static uint32_t indices[ROOM];
static AnyhzSolid solids[ROOM];
static char names[ROOM][64];
static AnyhzSetting settings[ROOM];
static size_t vertex_count, index_count, vertices_used, indices_used, solid_count, setting_count;

static AnyhzLevel level;
static AnyhzMover mover;
static bool has_own_move;

static void mix(uint64_t word) {
    for (int shift = 0; shift < 64; shift += 8) {
        hash = (hash ^ ((word >> shift) & 0xff)) * 0x100000001b3U;
    }
}

static void mix_vector(AnyhzVec3 vector) {
    uint64_t words[3];
    memcpy(words, &vector, sizeof words);
    for (int part = 0; part < 3; part++) mix(words[part]);
}

static AnyhzVec3 vec_at(const double *n) { return vec(n[0], n[1], n[2]); }

static void add_solid(const double *n) {
    const AnyhzQuat rotation = {n[10], n[11], n[12], n[13]};
    AnyhzSolid *solid = &solids[solid_count++];
    solid->shape = (int32_t)n[0];
    solid->size = vec_at(n + 1);
    solid->radius = n[4];
    solid->height = n[5];
    solid->is_one_sided = n[6] != 0;
    solid->position = vec_at(n + 7);
    solid->rotation = rotation;
    solid->velocity = vec_at(n + 14);
    solid->spin = vec_at(n + 17);
    solid->belt = vec_at(n + 20);
    solid->friction_scale = n[23];
    solid->has_friction_scale = true;
    solid->zone = (uint32_t)n[24];
    solid->is_one_way = n[25] != 0;
    solid->vertices = vertices + vertices_used;
    solid->vertex_count = vertex_count - vertices_used;
    solid->indices = indices + indices_used;
    solid->index_count = index_count - indices_used;
    vertices_used = vertex_count;
    indices_used = index_count;
}

static void add_setting(const char *name, double value) {
    snprintf(names[setting_count], sizeof names[0], "%s", name);
    settings[setting_count].name = names[setting_count];
    settings[setting_count++].value = value;
}

static void start(bool with_own_move) {
    static AnyhzLevelOptions options;
    options.solids = solids;
    options.solid_count = solid_count;
    OK(anyhz_level_free(level));
    OK(anyhz_level_new(&options, &level));
    OK(anyhz_mover_new(level, vec(0, 0, 0), settings, setting_count, &mover));
    setting_count = 0;
    has_own_move = with_own_move;
}

static void react(const AnyhzEvent *event) {
    if (event->kind == ANYHZ_EVENT_PRESSED) OK(anyhz_mover_start_timer(mover, "hop", 0.15));
    if (event->kind == ANYHZ_EVENT_TIMER_ENDED) OK(anyhz_mover_add_impulse(mover, vec(0, 4, 0)));
    if (event->kind == ANYHZ_EVENT_ENTERED_ZONE && event->zone == 1) {
        OK(anyhz_mover_jump_with(mover, vec(1, 9, 0)));
    }
}

static void advance_to(double time) {
    AnyhzEvent event;
    AnyhzStatus status;
    OK(anyhz_mover_begin_until(mover, time));
    while ((status = anyhz_mover_next_event(mover, &event)) == ANYHZ_YES) {
        mix((uint64_t)llround(event.time * 1e9));
        if (has_own_move) react(&event);
    }
    OK(status);
}

static void end_frame(void) {
    const AnyhzState state = state_of(mover);
    mix_vector(state.position);
    mix_vector(state.velocity);
}

static void reload(void) {
    static uint8_t bytes[16384];
    size_t size;
    OK(anyhz_mover_save(mover, true, bytes, sizeof bytes, &size));
    OK(anyhz_mover_restore(mover, true, bytes, size));
}

#define IS(word) (strcmp(verb, word) == 0)

static AnyhzStatus give(const char *verb, const char *name, const double *n) {
    const AnyhzTether rope = {vec_at(n), n[3], n[4], {0, 0, 0}};
    if (IS("walk")) return anyhz_mover_set_walk(mover, n[0], n[1]);
    if (IS("steer")) return anyhz_mover_steer(mover, n[0], n[1], n[2], n[3]);
    if (IS("jump")) return anyhz_mover_set_jump(mover, n[0] != 0);
    if (IS("crouch")) return anyhz_mover_set_crouch(mover, n[0] != 0);
    if (IS("dash")) return anyhz_mover_dash(mover, n[0], n[1]);
    if (IS("climb")) return anyhz_mover_set_climb(mover, n[0]);
    if (IS("aim")) return anyhz_mover_set_aim(mover, vec_at(n));
    if (IS("impulse")) return anyhz_mover_add_impulse(mover, vec_at(n));
    if (IS("button")) return anyhz_mover_set_button(mover, name, n[0] != 0);
    if (IS("drop")) return anyhz_mover_drop_through(mover);
    if (IS("teleport")) return anyhz_mover_teleport(mover, vec_at(n), vec_at(n + 3));
    CHECK(IS("tether"));
    return anyhz_mover_set_tether(mover, &rope);
}

int main(void) {
    char verb[64], name[64];
    double n[32] = {0};
    size_t count;
    while (scanf("%63s %63s %zu", verb, name, &count) == 3) {
        CHECK(count <= COUNT(n));
        CHECK(vertex_count < ROOM && index_count < ROOM && solid_count < ROOM && setting_count < ROOM);
        for (size_t index = 0; index < count; index++) {
            uint64_t bits;
            CHECK(scanf("%" SCNx64, &bits) == 1);
            memcpy(&n[index], &bits, sizeof bits);
        }
        if (IS("vertex")) vertices[vertex_count++] = vec_at(n);
        else if (IS("index")) indices[index_count++] = (uint32_t)n[0];
        else if (IS("solid")) add_solid(n);
        else if (IS("set")) add_setting(name, n[0]);
        else if (IS("start")) start(n[0] != 0);
        else if (IS("until")) advance_to(n[0]);
        else if (IS("frame")) end_frame();
        else if (IS("reload")) reload();
        else if (IS("expect")) break;
        else OK(give(verb, name, n));
    }
    printf("path %016" PRIx64 "\n", hash);
    CHECK(IS("expect") && hash == strtoull(name, NULL, 16));
    return anyhz_level_free(level);
}
