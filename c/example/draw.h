/* Boxes in perspective, on SDL's 2D renderer. None of this is needed to use anyhz. */

#ifndef DRAW_H
#define DRAW_H

#include <SDL.h>
#include <anyhz.h>

void draw_begin(SDL_Renderer *renderer, const AnyhzView *view);
void draw_box(AnyhzVec3 centre, AnyhzVec3 size, AnyhzQuat rotation, SDL_Color colour);
void draw_end(void);

#endif
