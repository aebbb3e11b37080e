--- anyhz for LuaJIT: a character controller that is the same at any frame rate.
---
--- A method has the name of its C function, less `anyhz_mover_` or `anyhz_level_`. It returns what
--- that writes, or nil if there is no such thing, and raises an error in place of a bad status.

local ffi = require("ffi")
local generated = require(... .. "_generated")

ffi.cdef(generated.declarations)

local constants = generated.constants
local FILES = { Windows = "anyhz_c.dll", OSX = "libanyhz_c.dylib" }

--- The library, once it is loaded.
local C

--- What only C pointers refer to, which the collector does not follow.
local kept = {}

local anyhz = { FLOOR = constants.FLOOR, UNSET = constants.UNSET }

---@class anyhz.Level
---@field id integer
---@field movers table<integer, anyhz.Mover> All but clones, by their numbers as solids.
local Level = {}
Level.__index = Level

---@class anyhz.Mover
---@field id integer Its number as a solid, in the events of other movers.
---@field level anyhz.Level
---@field listeners table<string, fun(event: table)[]>
local Mover = {}
Mover.__index = Mover

-- Arguments and results

---@param status integer
---@return boolean
local function check(status)
  if next(kept) then
    kept = {}
  end
  if status < 0 then
    error("anyhz: " .. ffi.string(C.anyhz_last_error()), 0)
  end
  return status == constants.YES
end

---@param kind string
---@param value table?
local function optional(kind, value)
  return value and ffi.new(kind, value)
end

--- Calls a function whose last argument is a pointer to a number.
---@return number
local function number(kind, call, ...)
  local arguments, count = { ... }, select("#", ...) + 1
  local result = ffi.new(kind .. "[1]")
  arguments[count] = result
  check(call(unpack(arguments, 1, count)))
  return tonumber(result[0]) --[[@as number]]
end

--- Fills in a struct. The FFI alone would pass over a key that is misspelt.
---@param fields table<string, any>
local function fill(struct, fields, handled)
  for key, value in pairs(fields) do
    if not handled[key] then
      struct[key] = value
    end
  end
  return struct
end

local function constant(prefix, word)
  return constants[prefix .. word:upper()] or error("anyhz: there is no " .. word, 0)
end

--- A C array, with its length. It and its texts are kept until the next call has been checked.
local function array(kind, list)
  list = list or {}
  local items = ffi.new(kind .. "[?]", #list, list)
  kept[items] = list
  return items, #list
end

local function describe(solid, given)
  fill(solid, given, { shape = true, vertices = true, indices = true, gravity = true })
  solid.shape = constant("", given.shape or "box")
  solid.vertices, solid.vertex_count = array("AnyhzVec3", given.vertices)
  solid.indices, solid.index_count = array("uint32_t", given.indices)
  solid.has_pivot, solid.has_friction_scale = given.pivot ~= nil, given.friction_scale ~= nil
  if given.gravity then
    fill(solid.gravity, given.gravity, { pull = true })
    solid.gravity.pull = constant("PULL_", given.gravity.pull)
    solid.gravity.has_scale = given.gravity.scale ~= nil
  end
  return solid
end

local function flatten(name, value, list)
  if type(value) == "table" and next(value) then
    for key, member in pairs(value) do
      flatten(name .. "." .. key, member, list)
    end
    return
  elseif type(value) == "string" then
    local choices = generated.choices[name] or {}
    value = choices[value] or error(("anyhz: %s cannot be %q"):format(name, value), 0)
  elseif type(value) ~= "number" then
    value = value and 1 or 0
  end
  -- A feel replaces all else, so it goes first.
  table.insert(list, name == "feel" and 1 or #list + 1, { name, value })
end

local function settings_of(given)
  local list = {}
  for name, value in pairs(given or {}) do
    flatten(name, value, list)
  end
  return array("AnyhzSetting", list)
end

local function save(write)
  local size = ffi.new("size_t[1]")
  local status = write(nil, 0, size)
  if status ~= constants.SHORT_BUFFER then
    check(status)
  end
  local buffer = ffi.new("uint8_t[?]", size[0])
  check(write(buffer, size[0], size))
  return ffi.string(buffer, size[0])
end

--- Frees a handle once its owner is collected.
local function own(object, class, free)
  local id = object.id
  object.finalizer = ffi.gc(ffi.new("char[1]"), function()
    free(id)
  end)
  return setmetatable(object, class)
end

-- Events

local function event_of(raw)
  return {
    kind = generated.events[raw.kind],
    time = raw.time,
    position = ffi.new("AnyhzVec3", raw.position),
    point = ffi.new("AnyhzVec3", raw.point),
    normal = ffi.new("AnyhzVec3", raw.normal),
    solid = raw.solid ~= constants.NO_SOLID and tonumber(raw.solid) or nil,
    zone = raw.zone,
    amount = raw.amount,
    name = ffi.string(raw.name.text),
  }
end

local function tell(mover, raw)
  for _, kind in ipairs({ generated.events[raw.kind] or "", "any" }) do
    for _, listener in ipairs(mover.listeners[kind] or {}) do
      listener(event_of(raw))
    end
  end
end

--- Plays a frame that has begun to its end, whatever a listener raises, and then raises the first.
local function play(owner, next_event, movers)
  local raw, failure = ffi.new("AnyhzEvent"), nil
  local status = next_event(owner.id, raw)
  while status == constants.YES do
    local has_worked, message = pcall(tell, movers and movers[tonumber(raw.mover)] or owner, raw)
    failure = failure or not has_worked and { message }
    status = next_event(owner.id, raw)
  end
  if failure then
    error(failure[1], 0)
  end
  -- A listener may have freed it.
  check(owner.finalizer and status or constants.OK)
end

-- Methods that only pass their arguments on

local function define(class, prefix, names, wrap)
  for name in names:gmatch("%S+") do
    local symbol = prefix .. name
    class[name] = function(self, ...)
      return wrap(C[symbol], self.id, ...)
    end
  end
end

local function plain(call, ...)
  return check(call(...))
end

local function struct(kind, is_optional)
  return function(call, id)
    local result = ffi.new(kind)
    local is_there = check(call(id, result))
    return (is_there or not is_optional) and result or nil
  end
end

local function scalar(kind)
  return function(...)
    return number(kind, ...)
  end
end

define(Mover, "anyhz_mover_", [[
  set_walk steer walk_to set_climb set_aim set_jump set_crouch set_button dash drop_through
  add_impulse set_velocity jump_with teleport shift set_up set_yaw start_timer stop_timer announce
  stop_motion set_motion_speed warp_motion turn_camera recentre_camera set_firing set_throwing
  set_target is_grounded is_doing is_button_held
]], plain)
define(Mover, "anyhz_mover_", "time get grenade_progress", scalar("double"))
define(Mover, "anyhz_mover_", "checksum", scalar("uint32_t"))
define(Mover, "anyhz_mover_", "position velocity", struct("AnyhzVec3"))
define(Mover, "anyhz_mover_", "state", struct("AnyhzState"))
define(Mover, "anyhz_mover_", "camera", struct("AnyhzView"))
define(Mover, "anyhz_mover_", "ground wall ceiling", struct("AnyhzContact", true))
define(Mover, "anyhz_mover_", "destination grapple_anchor", struct("AnyhzVec3", true))
define(Mover, "anyhz_mover_", "tether", struct("AnyhzTether", true))
define(Level, "anyhz_level_", "remove set_enabled is_enabled set_velocity set_spin", plain)
define(Level, "anyhz_level_", "time", scalar("double"))
define(Level, "anyhz_level_", "checksum", scalar("uint32_t"))

-- The module

--- Loads the library from a folder, or with none from wherever the system looks.
---@param folder string?
function anyhz.load(folder)
  C = ffi.load(folder and folder .. "/" .. (FILES[ffi.os] or "libanyhz_c.so") or "anyhz_c")
  assert(C.anyhz_revision() >= constants.REVISION, "anyhz: the library is older than this module")
  anyhz.C = C
  return anyhz
end

---@param options { floor: number?, solids: table[]?, is_left_handed: boolean? }?
---@return anyhz.Level
function anyhz.level(options)
  assert(C, "anyhz: call anyhz.load first")
  options = options or {}
  local given = options.solids or {}
  local raw = fill(ffi.new("AnyhzLevelOptions"), options, { solids = true })
  local solids, id = ffi.new("AnyhzSolid[?]", #given), ffi.new("AnyhzLevel[1]")
  kept[solids] = given
  for index, solid in ipairs(given) do
    describe(solids[index - 1], solid)
  end
  raw.solids, raw.solid_count, raw.has_floor = solids, #given, options.floor ~= nil
  check(C.anyhz_level_new(raw, id))
  return own({ id = tonumber(id[0]), movers = {} }, Level, C.anyhz_level_free)
end

for _, name in ipairs({ "exp_decay", "rate_of_half_life", "rate_of_per_frame", "rate_of_lerp" }) do
  anyhz[name] = function(...)
    return number("double", C["anyhz_" .. name], ...)
  end
end

for _, name in ipairs({ "decay_toward", "move_toward", "accelerate" }) do
  anyhz[name] = function(...)
    local arguments, step = { ... }, ffi.new("AnyhzStep")
    arguments[#arguments + 1] = step
    check(C["anyhz_" .. name](unpack(arguments)))
    return step
  end
end

-- Levels

local function adopt(level, id)
  return own({ id = tonumber(id), level = level, listeners = {} }, Mover, C.anyhz_mover_free)
end

---@param position table
---@param settings table?
---@return anyhz.Mover
function Level:mover(position, settings)
  local id = ffi.new("AnyhzMover[1]")
  local list, count = settings_of(settings)
  check(C.anyhz_mover_new(self.id, position, list, count, id))
  local mover = adopt(self, id[0])
  self.movers[mover.id] = mover
  return mover
end

---@param solid table
---@return integer
function Level:add(solid)
  local id = ffi.new("AnyhzSolidId[1]")
  check(C.anyhz_level_add(self.id, describe(ffi.new("AnyhzSolid"), solid), id))
  return tonumber(id[0]) --[[@as integer]]
end

for _, name in ipairs({ "move_to", "follow" }) do
  Level[name] = function(self, solid, position, rotation, from, to)
    position, rotation = optional("AnyhzVec3", position), optional("AnyhzQuat", rotation)
    check(C["anyhz_level_" .. name](self.id, solid, position, rotation, from, to))
  end
end

---@param solid integer
---@param time number?
function Level:pose(solid, time)
  local position, rotation = ffi.new("AnyhzVec3"), ffi.new("AnyhzQuat")
  check(C.anyhz_level_pose(self.id, solid, time or self:time(), position, rotation))
  return position, rotation
end

---@param cast { from: table, motion: table, radius: number?, mask: integer? }
---@param time number?
function Level:cast(cast, time)
  local raw, hit = fill(ffi.new("AnyhzCast"), cast, {}), ffi.new("AnyhzHit")
  return check(C.anyhz_level_cast(self.id, raw, time or self:time(), hit)) and hit or nil
end

---@param dt number
function Level:advance(dt)
  check(C.anyhz_level_begin(self.id, dt))
  play(self, C.anyhz_level_next_event, self.movers)
end

---@param time number
function Level:advance_to(time)
  check(C.anyhz_level_begin_until(self.id, time))
  play(self, C.anyhz_level_next_event, self.movers)
end

---@return string
function Level:save()
  return save(function(...)
    return C.anyhz_level_save(self.id, ...)
  end)
end

---@param bytes string
function Level:restore(bytes)
  check(C.anyhz_level_restore(self.id, bytes, #bytes))
end

--- Frees it and its movers now, and not when it is collected.
function Level:free()
  if self.finalizer then
    check(C.anyhz_level_free(self.id))
    ffi.gc(self.finalizer, nil)
    self.finalizer = nil
  end
end

-- Movers

--- Calls `listener` with the mover standing at the instant of each event of a kind, or of "any".
---@param kind string
---@param listener fun(event: table)
function Mover:on(kind, listener)
  local is_known = kind == "any"
  for _, name in pairs(generated.events) do
    is_known = is_known or name == kind
  end
  assert(is_known, "anyhz: there is no event " .. tostring(kind))
  self.listeners[kind] = self.listeners[kind] or {}
  table.insert(self.listeners[kind], listener)
end

---@param dt number
function Mover:advance(dt)
  check(C.anyhz_mover_begin(self.id, dt))
  play(self, C.anyhz_mover_next_event)
end

---@param time number
function Mover:advance_to(time)
  check(C.anyhz_mover_begin_until(self.id, time))
  play(self, C.anyhz_mover_next_event)
end

---@param settings table
function Mover:configure(settings)
  check(C.anyhz_mover_configure(self.id, settings_of(settings)))
end

---@param point table?
function Mover:face_toward(point)
  check(C.anyhz_mover_face_toward(self.id, optional("AnyhzVec3", point)))
end

---@param tether { anchor: table, length: number, steering: number? }?
function Mover:set_tether(tether)
  check(C.anyhz_mover_set_tether(self.id, tether and fill(ffi.new("AnyhzTether"), tether, {})))
end

---@param motion table
---@param speed number?
function Mover:play_motion(motion, speed)
  local raw = fill(ffi.new("AnyhzMotion"), motion, { keys = true, marks = true })
  raw.keys, raw.key_count = array("AnyhzKey", motion.keys)
  raw.marks, raw.mark_count = array("AnyhzMark", motion.marks)
  check(C.anyhz_mover_play_motion(self.id, raw, speed or 1))
end

for _, method in ipairs({ "motion", "animation" }) do
  Mover[method] = function(self)
    local name, amount = ffi.new("AnyhzName"), ffi.new("double[1]")
    if check(C["anyhz_mover_" .. method](self.id, name, amount)) then
      return ffi.string(name.text), amount[0]
    end
  end
end

---@param name string
---@return number?
function Mover:timer(name)
  local left = ffi.new("double[1]")
  return check(C.anyhz_mover_timer(self.id, name, left)) and left[0] or nil
end

---@param index integer From 1.
function Mover:grenade(index)
  local position = ffi.new("AnyhzVec3")
  return check(C.anyhz_mover_grenade(self.id, index - 1, position)) and position or nil
end

---@param from table
---@param motion table
function Mover:cast(from, motion)
  local hit = ffi.new("AnyhzHit")
  return check(C.anyhz_mover_cast(self.id, from, motion, hit)) and hit or nil
end

---@param seconds number
---@return table?
function Mover:predict_landing(seconds)
  local raw = ffi.new("AnyhzEvent")
  return check(C.anyhz_mover_predict_landing(self.id, seconds, raw)) and event_of(raw) or nil
end

---@return anyhz.Mover
function Mover:clone()
  return adopt(self.level, number("AnyhzMover", C.anyhz_mover_clone, self.id))
end

---@param source anyhz.Mover
---@param with_level boolean? True by default, as in `save` and `restore`.
function Mover:copy(source, with_level)
  check(C.anyhz_mover_copy(self.id, source.id, with_level ~= false))
end

---@param with_level boolean?
---@return string
function Mover:save(with_level)
  return save(function(...)
    return C.anyhz_mover_save(self.id, with_level ~= false, ...)
  end)
end

---@param bytes string
---@param with_level boolean?
function Mover:restore(bytes, with_level)
  check(C.anyhz_mover_restore(self.id, with_level ~= false, bytes, #bytes))
end

--- Takes it out of its level and frees it.
function Mover:free()
  if self.finalizer and self.level.finalizer then
    check(C.anyhz_mover_free(self.id))
    ffi.gc(self.finalizer, nil)
    self.finalizer, self.level.movers[self.id] = nil, nil
  end
end

return anyhz
