#include "draw.h"

/* There is no depth buffer, so faces are cut into tiles of about this many metres, and sorted. */
#define TILE 0.5
#define MOST_TILES 32768
#define NEAREST 0.2

typedef struct {
    SDL_Vertex corners[4];
    double distance;
} Tile;

static Tile tiles[MOST_TILES];
static size_t tile_count;
static SDL_Renderer *target;
static AnyhzView camera;
static int width, height;

static AnyhzVec3 plus(AnyhzVec3 a, AnyhzVec3 b, double times) {
    return (AnyhzVec3){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static double dot(AnyhzVec3 a, AnyhzVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static AnyhzVec3 cross(AnyhzVec3 a, AnyhzVec3 b) {
    return (AnyhzVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static AnyhzVec3 rotate(AnyhzQuat q, AnyhzVec3 v) {
    const AnyhzVec3 axis = {q.x, q.y, q.z};
    return plus(v, cross(axis, plus(cross(axis, v), v, q.w)), 2);
}

static void add_tile(AnyhzVec3 corner, AnyhzVec3 across, AnyhzVec3 along, SDL_Color colour) {
    const AnyhzQuat q = camera.rotation, undo = {-q.x, -q.y, -q.z, q.w};
    Tile tile = {.distance = 0};
    for (int index = 0; index < 4; index++) {
        const AnyhzVec3 point = plus(plus(corner, across, index % 2), along, index / 2);
        const AnyhzVec3 seen = rotate(undo, plus(point, camera.position, -1));
        if (-seen.z < NEAREST) return;
        const double scale = 0.8 * height / -seen.z;
        const double x = width / 2.0 + seen.x * scale, y = height / 2.0 - seen.y * scale;
        tile.corners[index] = (SDL_Vertex){.position = {(float)x, (float)y}, .color = colour};
        tile.distance += dot(seen, seen);
    }
    if (tile_count < MOST_TILES) tiles[tile_count++] = tile;
}

static SDL_Color lit(SDL_Color colour, double light) {
    return (SDL_Color){(Uint8)(colour.r * light), (Uint8)(colour.g * light), (Uint8)(colour.b * light), 255};
}

void draw_begin(SDL_Renderer *renderer, const AnyhzView *view) {
    target = renderer;
    camera = *view;
    tile_count = 0;
    SDL_GetRendererOutputSize(renderer, &width, &height);
}

void draw_box(AnyhzVec3 centre, AnyhzVec3 size, AnyhzQuat rotation, SDL_Color colour) {
    const AnyhzVec3 zero = {0, 0, 0}, sun = {0.3, 0.85, 0.43};
    const double lengths[] = {size.x, size.y, size.z};
    const AnyhzVec3 axes[] = {rotate(rotation, (AnyhzVec3){1, 0, 0}), rotate(rotation, (AnyhzVec3){0, 1, 0}),
                              rotate(rotation, (AnyhzVec3){0, 0, 1})};
    for (int face = 0; face < 6; face++) {
        const int n = face % 3, u = (n + 1) % 3, v = (n + 2) % 3;
        const AnyhzVec3 normal = plus(zero, axes[n], face < 3 ? 1 : -1);
        const AnyhzVec3 middle = plus(centre, normal, lengths[n] / 2);
        if (dot(normal, plus(camera.position, middle, -1)) <= 0) continue;
        const int rows = (int)SDL_ceil(lengths[u] / TILE), columns = (int)SDL_ceil(lengths[v] / TILE);
        const AnyhzVec3 across = plus(zero, axes[u], lengths[u] / rows);
        const AnyhzVec3 along = plus(zero, axes[v], lengths[v] / columns);
        const AnyhzVec3 first = plus(plus(middle, across, -rows / 2.0), along, -columns / 2.0);
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                const double light = 0.72 + 0.25 * dot(normal, sun) + 0.04 * ((row / 2 + column / 2) % 2);
                add_tile(plus(plus(first, across, row), along, column), across, along, lit(colour, light));
            }
        }
    }
}

static int furthest_first(const void *a, const void *b) {
    const double difference = ((const Tile *)b)->distance - ((const Tile *)a)->distance;
    return (difference > 0) - (difference < 0);
}

void draw_end(void) {
    static const int triangles[] = {0, 1, 2, 2, 1, 3};
    SDL_SetRenderDrawColor(target, 150, 195, 235, 255);
    SDL_RenderClear(target);
    SDL_qsort(tiles, tile_count, sizeof tiles[0], furthest_first);
    for (size_t index = 0; index < tile_count; index++) {
        SDL_RenderGeometry(target, NULL, tiles[index].corners, 4, triangles, 6);
    }
    SDL_RenderPresent(target);
}
