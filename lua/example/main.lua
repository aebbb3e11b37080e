-- Gather the gems. The arrows run, Space jumps, off walls too, X dashes, and Down drops through a plank.
--
-- Copy the two files in the zip's lua folder and the shared library for your system into this folder.

local anyhz = require("anyhz").load(love.filesystem.getSource())

local PIXELS = 32 -- To a tile, which is a metre.
local GEM = 8 -- Kinds of zone are the game's own bits.

local MAP = {
  "##############################",
  "#                            #",
  "#  *                       * #",
  "#####                     ####",
  "#                            #",
  "#        *                   #",
  "#       ###     ===          #",
  "#                            #",
  "#   #                  L     #",
  "#   #        ===             #",
  "#   #                        #",
  "#   #                        #",
  "#   #      ===               #",
  "# * #                        #",
  "#####           ##           #",
  "##### P   *     ##  *        #",
  "##############################",
}

local TILES = {
  ["#"] = { colour = { 0.33, 0.38, 0.5 }, solid = { size = { 1, 1, 1 } } },
  ["="] = { colour = { 0.75, 0.55, 0.3 }, solid = { size = { 1, 0.25, 1 }, is_one_way = true } },
  ["*"] = { colour = { 1, 0.8, 0.2 }, solid = { size = { 0.5, 0.5, 1 }, zone = GEM } },
  L = { colour = { 0.4, 0.8, 0.6 }, solid = { size = { 3, 0.5, 1 } } },
}

local level, player, lift
local drawn, gems, all_gems = {}, 0, 0

local function show_score()
  love.window.setTitle(("Ledges: %d of %d gems"):format(gems, all_gems))
end

local function build()
  local start
  level = anyhz.level()
  for row, line in ipairs(MAP) do
    for column, letter in line:gmatch("()(%S)") do
      -- For anyhz y is up, and for LÖVE it is down.
      local centre, tile = { column - 0.5, #MAP - row + 0.5, 0 }, TILES[letter]
      if tile then
        tile.solid.position = centre
        local solid = level:add(tile.solid)
        drawn[solid] = tile
        all_gems = all_gems + (letter == "*" and 1 or 0)
        lift = letter == "L" and { solid = solid, x = centre[1] } or lift
      else
        start = centre
      end
    end
  end
  return start
end

function love.load()
  local start = build()
  player = level:mover(start, { feel = "platformer" })
  player:on("entered_zone", function(event)
    level:remove(event.solid)
    drawn[event.solid], gems = nil, gems + 1
    show_score()
  end)
  player:on("timer_ended", function(event)
    local is_rising = event.name == "raise"
    level:move_to(lift.solid, { lift.x, is_rising and 12 or 0.8, 0 }, nil, event.time + 1, event.time + 4)
    player:start_timer(is_rising and "lower" or "raise", 4)
  end)
  player:start_timer("lower", 0)
  show_score()
end

-- Presses are passed on as they come, so that a tap within one frame is not lost.
local function give(key, is_down)
  if key == "space" then
    player:set_jump(is_down)
  elseif key == "x" then
    player:set_button("dash", is_down)
  elseif key == "down" and is_down then
    player:drop_through()
  end
end

function love.keypressed(key)
  give(key, true)
end

function love.keyreleased(key)
  give(key, false)
end

function love.update(dt)
  local right, left = love.keyboard.isDown("right"), love.keyboard.isDown("left")
  player:set_walk((right and 1 or 0) - (left and 1 or 0), 0)
  player:advance(dt)
end

local function draw_box(colour, centre, width, height)
  local left, top = centre.x - width / 2, #MAP - centre.y - height / 2
  love.graphics.setColor(colour)
  love.graphics.rectangle("fill", left * PIXELS, top * PIXELS, width * PIXELS, height * PIXELS)
end

function love.draw()
  love.graphics.clear(0.09, 0.1, 0.16)
  for solid, tile in pairs(drawn) do
    draw_box(tile.colour, level:pose(solid), tile.solid.size[1], tile.solid.size[2])
  end
  local state = player:state()
  local colour = player:is_doing("dash") and { 0.4, 0.8, 1 } or { 0.95, 0.35, 0.4 }
  draw_box(colour, state.centre, 2 * player:get("radius"), 2 * (state.centre.y - state.position.y))
end
