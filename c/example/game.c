/* Gather the coins, and keep away from the guard.
 *
 * W, A, S and D walk, Space jumps twice, Shift dashes, and the arrows turn the camera.
 */

#include <stdio.h>
#include <stdlib.h>

#include "draw.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Kinds of zone are the game's own bits. */
#define COIN 8
#define COIN_AT(x, y, z) {.size = {0.6, 0.6, 0.15}, .position = {x, y, z}, .spin = {0, 3, 0}, .zone = COIN}

enum { GROUND, LIFT, COINS = 4 };

static const AnyhzSolid solids[] = {
    [GROUND] = {.size = {24, 1, 30}, .position = {0, -0.5, -6}},
    [LIFT] = {.size = {3, 0.4, 3}, .position = {6, 0.1, -12}},
    {.size = {3, 0.3, 6}, .position = {0, 0.15, -8}},
    {.size = {3, 0.3, 5}, .position = {0, 0.45, -8.5}},
    {.size = {3, 0.3, 4}, .position = {0, 0.75, -9}},
    {.size = {4, 5, 4}, .position = {6, 2.5, -15.5}},
    {.size = {5, 0.4, 1.5}, .position = {-6, 1.6, -11}, .spin = {0, 0.8, 0}},
    COIN_AT(0, 1, -3),
    COIN_AT(0, 1.9, -9),
    COIN_AT(-6, 3, -11),
    COIN_AT(6, 6, -15.5),
};

static const AnyhzVec3 start = {0, 0, 2}, at_rest = {0, 0, 0};

static AnyhzLevel level;
static AnyhzMover player, guard;
static SDL_Window *window;
static int coins;
static bool is_down[SDL_NUM_SCANCODES];

static AnyhzStatus must(AnyhzStatus status) {
    if (status < 0) {
        fprintf(stderr, "anyhz: %s\n", anyhz_last_error());
        exit(EXIT_FAILURE);
    }
    return status;
}

static void show_score(void) {
    char title[64];
    snprintf(title, sizeof title, "Courtyard: %d of %d coins", coins, COINS);
    SDL_SetWindowTitle(window, title);
}

static void build(void) {
    const AnyhzSetting hero[] = {
        {ANYHZ_SET_MOVES_AIR_JUMP, 1},     {ANYHZ_SET_MOVES_DASH, 1},
        {ANYHZ_SET_FACE, ANYHZ_FACE_WALK}, {ANYHZ_SET_ORBIT_DISTANCE, 7},
        {ANYHZ_SET_JUMP_CUT, 0.5},         {ANYHZ_SET_GLIDE_TERMINAL_VELOCITY, 50},
    };
    const AnyhzSetting plodder[] = {{ANYHZ_SET_GROUND_SPEED, 1.5}, {ANYHZ_SET_FACE, ANYHZ_FACE_WALK}};
    must(anyhz_level_new(&(AnyhzLevelOptions){.solids = solids, .solid_count = COUNT(solids)}, &level));
    must(anyhz_mover_new(level, start, hero, COUNT(hero), &player));
    must(anyhz_mover_new(level, (AnyhzVec3){-8, 0, -18}, plodder, COUNT(plodder), &guard));
    must(anyhz_mover_turn_camera(player, 0, -0.3));
    must(anyhz_mover_start_timer(guard, "think", 0));
    must(anyhz_mover_start_timer(player, "raise", 0));
}

static void send_lift(double height, double now, const char *next) {
    const AnyhzVec3 stop = {solids[LIFT].position.x, height, solids[LIFT].position.z};
    must(anyhz_level_move_to(level, LIFT, &stop, NULL, now + 1, now + 3));
    must(anyhz_mover_start_timer(player, next, 3));
}

/* The game's rules run here, at the true instant of each event. */
static void react(const AnyhzEvent *event) {
    AnyhzVec3 place;
    const bool is_timer = event->kind == ANYHZ_EVENT_TIMER_ENDED;
    must(anyhz_mover_position(player, &place));
    if (event->kind == ANYHZ_EVENT_ENTERED_ZONE && event->mover == player && event->zone == COIN) {
        must(anyhz_level_remove(level, event->solid));
        coins++;
        show_score();
    } else if (event->kind == ANYHZ_EVENT_CONTACT && event->mover == guard && event->solid == player) {
        must(anyhz_mover_add_impulse(player, (AnyhzVec3){-9 * event->normal.x, 5, -9 * event->normal.z}));
    } else if (is_timer && SDL_strcmp(event->name.text, "think") == 0) {
        if (place.y < -20) must(anyhz_mover_teleport(player, start, at_rest));
        if (place.y >= 0) must(anyhz_mover_walk_to(guard, place));
        must(anyhz_mover_start_timer(guard, "think", 0.25));
    } else if (is_timer && SDL_strcmp(event->name.text, "raise") == 0) {
        send_lift(4.8, event->time, "lower");
    } else if (is_timer) {
        send_lift(solids[LIFT].position.y, event->time, "raise");
    }
}

static void play_until(double time) {
    double now;
    AnyhzView view;
    AnyhzEvent event;
    must(anyhz_level_time(level, &now));
    const double dt = SDL_max(time - now, 0);
    const int turn = is_down[SDL_SCANCODE_LEFT] - is_down[SDL_SCANCODE_RIGHT];
    const int tilt = is_down[SDL_SCANCODE_UP] - is_down[SDL_SCANCODE_DOWN];
    must(anyhz_mover_turn_camera(player, 2.5 * turn * dt, 1.5 * tilt * dt));
    must(anyhz_mover_camera(player, &view));
    must(anyhz_mover_steer(player, is_down[SDL_SCANCODE_D] - is_down[SDL_SCANCODE_A],
                           is_down[SDL_SCANCODE_S] - is_down[SDL_SCANCODE_W], view.yaw, dt));
    must(anyhz_mover_set_jump(player, is_down[SDL_SCANCODE_SPACE]));
    must(anyhz_mover_set_button(player, "dash", is_down[SDL_SCANCODE_LSHIFT]));

    must(anyhz_level_begin_until(level, now + dt));
    while (must(anyhz_level_next_event(level, &event)) == ANYHZ_YES) react(&event);
}

static void draw_mover(AnyhzMover mover, SDL_Color colour) {
    AnyhzState it;
    must(anyhz_mover_state(mover, &it));
    const AnyhzVec3 visor = {it.eye.x + it.forward.x * 0.3, it.eye.y - 0.1, it.eye.z + it.forward.z * 0.3};
    draw_box(it.centre, (AnyhzVec3){0.7, 1.8, 0.5}, it.drawn_rotation, colour);
    draw_box(visor, (AnyhzVec3){0.5, 0.2, 0.2}, it.drawn_rotation, (SDL_Color){30, 30, 40, 255});
}

static void draw(SDL_Renderer *renderer, double now) {
    const SDL_Color grass = {130, 190, 110, 255}, stone = {215, 205, 190, 255}, gold = {250, 205, 40, 255};
    AnyhzView view;
    must(anyhz_mover_camera(player, &view));
    draw_begin(renderer, &view);
    for (AnyhzSolidId id = 0; id < (AnyhzSolidId)COUNT(solids); id++) {
        AnyhzVec3 position;
        AnyhzQuat rotation;
        if (must(anyhz_level_is_enabled(level, id)) != ANYHZ_YES) continue;
        must(anyhz_level_pose(level, id, now, &position, &rotation));
        draw_box(position, solids[id].size, rotation, id == GROUND ? grass : solids[id].zone ? gold : stone);
    }
    draw_mover(player, (SDL_Color){60, 110, 240, 255});
    draw_mover(guard, (SDL_Color){230, 70, 60, 255});
    draw_end();
}

int main(int argc, char *argv[]) {
    SDL_Renderer *renderer;
    (void)argc, (void)argv;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) < 0 ||
        SDL_CreateWindowAndRenderer(960, 540, SDL_WINDOW_RESIZABLE, &window, &renderer) < 0) {
        fprintf(stderr, "SDL: %s\n", SDL_GetError());
        return EXIT_FAILURE;
    }
    build();
    show_score();
    const Uint64 began = SDL_GetPerformanceCounter();
    for (bool is_running = true; is_running;) {
        const double now = (double)(SDL_GetPerformanceCounter() - began) / (double)SDL_GetPerformanceFrequency();
        SDL_Event event;
        while (SDL_PollEvent(&event)) {
            is_running &= event.type != SDL_QUIT;
            if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) continue;
            /* Each key acts at its own timestamp, so a tap within one frame is not lost. */
            play_until(now - (SDL_GetTicks() - event.key.timestamp) / 1000.0);
            is_down[event.key.keysym.scancode] = event.type == SDL_KEYDOWN;
        }
        play_until(now);
        draw(renderer, now);
    }
    must(anyhz_level_free(level));
    SDL_Quit();
    return EXIT_SUCCESS;
}
