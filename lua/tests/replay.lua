-- Plays the script that crates/anyhz-c/examples/script.rs prints. The argument is the library's folder.

local bit, ffi = require("bit"), require("ffi")
local anyhz = require("anyhz").load(arg[1])

local word = ffi.new("union { double number; uint64_t bits; }")
local hash = 0xcbf29ce484222325ULL
local solids, vertices, indices, settings = {}, {}, {}, {}
local level, mover

local function bits_of(digits)
  digits = ("0"):rep(16 - #digits) .. digits
  return tonumber(digits:sub(1, 8), 16) * 0x100000000ULL + tonumber(digits:sub(9), 16)
end

local function mix(bits)
  for shift = 0, 56, 8 do
    hash = bit.bxor(hash, bit.band(bit.rshift(bits, shift), 0xff)) * 0x100000001b3ULL
  end
end

local function part(n, first, count)
  return { unpack(n, first, first + (count or 3) - 1) }
end

local function add_own_move()
  mover:on("pressed", function() mover:start_timer("hop", 0.15) end)
  mover:on("timer_ended", function() mover:add_impulse({ 0, 4, 0 }) end)
  mover:on("entered_zone", function(event)
    if event.zone == 1 then mover:jump_with({ 1, 9, 0 }) end
  end)
end

local verbs = {
  vertex = function(n) table.insert(vertices, n) end,
  index = function(n) table.insert(indices, n[1]) end,
  set = function(n, name) settings[name] = n[1] end,
  ["until"] = function(n) mover:advance_to(n[1]) end,
  reload = function() mover:restore(mover:save()) end,
  walk = function(n) mover:set_walk(unpack(n)) end,
  steer = function(n) mover:steer(unpack(n)) end,
  jump = function(n) mover:set_jump(n[1] ~= 0) end,
  crouch = function(n) mover:set_crouch(n[1] ~= 0) end,
  dash = function(n) mover:dash(unpack(n)) end,
  climb = function(n) mover:set_climb(n[1]) end,
  aim = function(n) mover:set_aim(n) end,
  impulse = function(n) mover:add_impulse(n) end,
  button = function(n, name) mover:set_button(name, n[1] ~= 0) end,
  drop = function() mover:drop_through() end,
  teleport = function(n) mover:teleport(part(n, 1), part(n, 4)) end,
  tether = function(n) mover:set_tether({ anchor = part(n, 1), length = n[4], steering = n[5] }) end,
}

function verbs.solid(n)
  table.insert(solids, {
    shape = ({ "box", "sphere", "capsule", "cylinder", "hull", "mesh" })[n[1] + 1],
    size = part(n, 2), radius = n[5], height = n[6], is_one_sided = n[7] ~= 0,
    position = part(n, 8), rotation = part(n, 11, 4),
    velocity = part(n, 15), spin = part(n, 18), belt = part(n, 21),
    friction_scale = n[24], zone = n[25], is_one_way = n[26] ~= 0,
    vertices = vertices, indices = indices,
  })
  vertices, indices = {}, {}
end

function verbs.start(n)
  level = anyhz.level({ solids = solids })
  mover, settings = level:mover({ 0, 0, 0 }, settings), {}
  mover:on("any", function(event) mix(0ULL + math.floor(event.time * 1e9 + 0.5)) end)
  if n[1] ~= 0 then add_own_move() end
end

function verbs.frame()
  for _, vector in ipairs({ mover:position(), mover:velocity() }) do
    for _, axis in ipairs({ "x", "y", "z" }) do
      word.number = vector[axis]
      mix(word.bits)
    end
  end
end

for line in io.lines() do
  local verb, name, rest = line:match("(%S+) (%S+) %d+(.*)")
  if verb == "expect" then
    print("path " .. bit.tohex(hash))
    os.exit(hash == bits_of(name))
  end
  local numbers = {}
  for digits in rest:gmatch("%x+") do
    word.bits = bits_of(digits)
    table.insert(numbers, word.number)
  end
  verbs[verb](numbers, name)
end
error("the script was cut short")
