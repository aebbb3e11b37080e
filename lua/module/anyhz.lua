--- anyhz for LuaJIT: a character controller that is the same at any frame rate.
---
--- A method has the name of its C function, less `anyhz_mover_` or `anyhz_level_`. It returns what
--- that writes, or nil if there is no such thing, and raises an error in place of a bad status.

local ffi = require("ffi")
local generated = require(... .. "_generated")

ffi.cdef(generated.declarations)

-- Most calls can reach a game's callback, and LuaJIT aborts if compiled code is called back.
jit.off(true, true)

local constants = generated.constants
local AXES = { "x", "y", "z" }
local FILES = { Windows = "anyhz_c.dll", OSX = "libanyhz_c.dylib" }

--- The library, once it is loaded.
local C

--- What only C pointers refer to, which the collector does not follow.
local kept = {}

--- A way to free each handle whose owner has been collected. A finalizer cannot do that itself: it
--- may run within a callback, or between a failure and the reading of its message.
local abandoned = {}

--- How many callbacks are running, and a list of the first error that one has raised.
local depth, pending = 0, nil

local anyhz = { FLOOR = constants.FLOOR, UNNUMBERED = constants.UNNUMBERED, UNSET = constants.UNSET }

---@class anyhz.Level
---@field id integer
---@field movers table<integer, anyhz.Mover> All but clones, by their numbers as solids.
---@field engine table? The game's `sweep`, and the structs that it is given.
local Level = {}
Level.__index = Level

---@class anyhz.Mover
---@field id integer Its number as a solid, in the events of other movers.
---@field level anyhz.Level
---@field listeners table<string, fun(event: table)[]>
local Mover = {}
Mover.__index = Mover

-- Arguments and results

local function tidy()
  if next(kept) then
    kept = {}
  end
  while abandoned[1] do
    table.remove(abandoned)()
  end
end

local function take_pending()
  local failure = pending
  pending = nil
  return failure
end

---@param status integer
---@return boolean
local function check(status)
  local failure = status < 0 and { "anyhz: " .. ffi.string(C.anyhz_last_error()) }
  if depth == 0 then
    failure = take_pending() or failure
    tidy()
  end
  if failure then
    error(failure[1], 0)
  end
  return status == constants.YES
end

local function same(value)
  return value
end

local function copier(kind)
  return function(value)
    return ffi.new(kind, value)
  end
end

--- How a field of each type is read. A part of a struct does not keep the whole from being collected,
--- and a 64-bit number is no use as a table's key.
local READERS = {
  AnyhzVec3 = copier("AnyhzVec3"),
  AnyhzQuat = copier("AnyhzQuat"),
  AnyhzMover = tonumber,
  AnyhzSolidId = function(solid)
    return solid ~= constants.NO_SOLID and tonumber(solid) or nil
  end,
  AnyhzName = function(name)
    return ffi.string(name.text)
  end,
}

--- Gives a function that copies a struct of this kind into a table.
---@param kind string
---@return fun(raw: ffi.cdata*): table
local function reader(kind)
  local fields = {}
  for type_name, name in generated.declarations:match("{([^}]*)} " .. kind .. ";"):gmatch("(%S+) (%S+);") do
    fields[name] = READERS[type_name] or same
  end
  return function(raw)
    local result = {}
    for name, read in pairs(fields) do
      result[name] = read(raw[name])
    end
    return result
  end
end

local read_event, read_hit, read_step = reader("AnyhzEvent"), reader("AnyhzHit"), reader("AnyhzStep")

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

--- The same for structs, whose keys are checked.
local function struct_array(kind, list)
  local items, count = array(kind, list)
  for index, item in ipairs(list or {}) do
    fill(items[index - 1], item[1] == nil and item or {}, {})
  end
  return items, count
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
  if ffi.istype("AnyhzVec3", value) then
    value = { value.x, value.y, value.z }
  end
  if type(value) == "table" and next(value) then
    for key, member in pairs(value) do
      flatten(name .. "." .. (AXES[key] or key), member, list)
    end
    return
  elseif type(value) == "string" then
    local choices = generated.choices[name] or {}
    value = choices[value] or error(("anyhz: %s cannot be %q"):format(name, value), 0)
  elseif type(value) ~= "number" then
    value = value and 1 or 0
  elseif value < 0 and (name == "mask" or name == "layers") then
    value = value + 2 ^ 32 -- The results of `bit` are signed.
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
    table.insert(abandoned, function()
      free(id)
    end)
  end)
  return setmetatable(object, class)
end

-- Callbacks

--- What each `user` pointer that C holds stands for, by its number.
local users, user_count = setmetatable({}, { __mode = "v" }), 0

--- A pointer by which callbacks find a table, for as long as something else keeps that.
local function user_pointer(user)
  user_count = user_count + 1
  users[user_count] = user
  return ffi.cast("void *", user_count)
end

--- Gives a function that gives `call` as a C function. That is made once and only if it is wanted,
--- since LuaJIT has room for few. An error cannot pass through C, so it waits for `check`.
local function callback(kind, call)
  local function guarded(user, ...)
    depth = depth + 1
    local has_worked, answer = pcall(call, users[tonumber(ffi.cast("intptr_t", user))], ...)
    depth = depth - 1
    pending = pending or not has_worked and { answer } or nil
    return has_worked and answer and true or false
  end
  local made
  return function()
    made = made or ffi.cast(kind, guarded)
    return made
  end
end

-- C's structs are on its stack, so the game is given copies, which it is safe to keep.
local sweeper = callback("AnyhzSweeper", function(engine, sweep, hit)
  ffi.copy(engine.asked, sweep, ffi.sizeof(engine.asked))
  ffi.copy(engine.hit, hit, ffi.sizeof(engine.hit))
  local has_hit = engine.sweep(engine.asked, engine.hit)
  hit[0] = engine.hit
  return has_hit
end)

local body_reader = callback("AnyhzBodyReader", function(bodies, solid, raw)
  local body = bodies.read(tonumber(solid))
  return body and fill(raw, body, {})
end)

local body_striker = callback("AnyhzBodyStriker", function(bodies, solid, impulse, point)
  bodies.strike(tonumber(solid), READERS.AnyhzVec3(impulse[0]), READERS.AnyhzVec3(point[0]))
end)

--- What C is given for a game's engine, and what its level keeps.
local function describe_engine(given)
  assert(type(given.sweep) == "function", "anyhz: an engine needs a sweep function")
  local engine = { sweep = given.sweep, asked = ffi.new("AnyhzSweep"), hit = ffi.new("AnyhzHit") }
  local raw = fill(ffi.new("AnyhzEngine"), given, { sweep = true })
  raw.sweep, raw.user, kept[raw] = sweeper(), user_pointer(engine), true
  return raw, engine
end

-- Events

local function event_of(raw)
  local event = read_event(raw)
  event.kind = generated.events[raw.kind]
  return event
end

local function tell(mover, raw)
  for _, kind in ipairs({ generated.events[raw.kind] or "", "any" }) do
    for _, listener in ipairs(mover.listeners[kind] or {}) do
      listener(event_of(raw))
    end
  end
end

--- Plays a frame to its end, whatever a listener or an engine raises, and then raises the first.
local function play(owner, begun, next_event, movers)
  if begun < 0 then
    check(begun)
  end
  local raw, failure = ffi.new("AnyhzEvent"), nil
  local status = next_event(owner.id, raw)
  while status == constants.YES do
    local of_engine = take_pending()
    failure = failure or of_engine
    local has_worked, message = pcall(tell, movers and movers[tonumber(raw.mover)] or owner, raw)
    failure = failure or not has_worked and { message }
    status = next_event(owner.id, raw)
  end
  local of_engine = take_pending()
  failure = failure or of_engine
  if failure then
    error(failure[1], 0)
  end
  -- A listener may have freed it, or its level.
  check(status ~= constants.BAD_HANDLE and status or constants.OK)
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
  local read = READERS[kind] and same or reader(kind)
  return function(call, id)
    local result = ffi.new(kind)
    local is_there = check(call(id, result))
    return (is_there or not is_optional) and read(result) or nil
  end
end

local function scalar(kind)
  return function(...)
    return number(kind, ...)
  end
end

define(Mover, "anyhz_mover_", [[
  set_walk steer walk_to set_climb set_aim set_jump set_crouch set_button dash drop_through
  add_impulse set_velocity jump_with refill_moves shift set_up set_yaw start_timer stop_timer announce
  stop_motion set_motion_speed warp_motion turn_camera recentre_camera set_firing set_throwing
  set_target world_changed is_grounded is_doing is_button_held
]], plain)
define(Mover, "anyhz_mover_", "time get grenade_progress", scalar("double"))
define(Mover, "anyhz_mover_", "checksum", scalar("uint32_t"))
define(Mover, "anyhz_mover_", "position velocity", struct("AnyhzVec3"))
define(Mover, "anyhz_mover_", "state", struct("AnyhzState"))
define(Mover, "anyhz_mover_", "camera", struct("AnyhzView"))
define(Mover, "anyhz_mover_", "ground wall ceiling", struct("AnyhzContact", true))
define(Mover, "anyhz_mover_", "destination grapple_anchor", struct("AnyhzVec3", true))
define(Mover, "anyhz_mover_", "tether", struct("AnyhzTether", true))
define(Level, "anyhz_level_", "remove set_enabled is_enabled", plain)
define(Level, "anyhz_level_", "time", scalar("double"))
define(Level, "anyhz_level_", "checksum", scalar("uint32_t"))

-- The module

--- Gives one of the library's functions, whose bad arguments are told with its name.
---@param symbol string
local function bind(functions, symbol)
  local raw = anyhz.C[symbol]
  functions[symbol] = function(...)
    local has_worked, result = pcall(raw, ...)
    return has_worked and result or error(("anyhz: %s: %s"):format(symbol:gsub("^anyhz_", ""), result), 0)
  end
  return functions[symbol]
end

--- Loads the library from a folder, or with none from wherever the system looks.
---@param folder string?
function anyhz.load(folder)
  anyhz.C = ffi.load(folder and folder .. "/" .. (FILES[ffi.os] or "libanyhz_c.so") or "anyhz_c")
  C = setmetatable({}, { __index = bind })
  assert(C.anyhz_revision() >= constants.REVISION, "anyhz: the library is older than this module")
  return anyhz
end

---@param options { floor: number?, solids: table[]?, engine: table?, is_left_handed: boolean? }?
---@return anyhz.Level
function anyhz.level(options)
  assert(C, "anyhz: call anyhz.load first")
  check(constants.OK) -- Levels that have been collected make room.
  options = options or {}
  local given, level = options.solids or {}, { movers = {} }
  local raw = fill(ffi.new("AnyhzLevelOptions"), options, { solids = true, engine = true })
  if options.engine then
    raw.engine, level.engine = describe_engine(options.engine)
  end
  local solids, id = ffi.new("AnyhzSolid[?]", #given), ffi.new("AnyhzLevel[1]")
  kept[solids] = given
  for index, solid in ipairs(given) do
    describe(solids[index - 1], solid)
  end
  raw.solids, raw.solid_count, raw.has_floor = solids, #given, options.floor and true or false
  check(C.anyhz_level_new(raw, id))
  level.id = tonumber(id[0])
  return own(level, Level, C.anyhz_level_free)
end

--- For an engine's `sweep` over tiles. If the sweep meets this box before the hit so far, that becomes
--- the hit.
---@param low table
---@param high table
---@return boolean
function anyhz.sweep_box(sweep, low, high, hit)
  return check(C.anyhz_sweep_box(sweep, low, high, hit))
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
    return read_step(step)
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
  local status = C.anyhz_mover_new(self.id, position, list, count, id)
  if pending and depth == 0 then
    -- Its engine has raised an error, so the game will never hear of it.
    C.anyhz_mover_free(id[0])
  end
  check(status)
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

for _, name in ipairs({ "set_velocity", "set_spin" }) do
  Level[name] = function(self, solid, vector, from)
    check(C["anyhz_level_" .. name](self.id, solid, vector, from or self:time()))
  end
end

for _, name in ipairs({ "move_to", "follow" }) do
  Level[name] = function(self, solid, position, rotation, from, to)
    position, rotation = optional("AnyhzVec3", position), optional("AnyhzQuat", rotation)
    from = from or self:time()
    check(C["anyhz_level_" .. name](self.id, solid, position, rotation, from, to or from))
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
  return check(C.anyhz_level_cast(self.id, raw, time or self:time(), hit)) and read_hit(hit) or nil
end

--- The same, with movers too.
---@param cast { from: table, motion: table, radius: number?, mask: integer? }
function Level:cast_shot(cast)
  local raw, hit = fill(ffi.new("AnyhzCast"), cast, {}), ffi.new("AnyhzHit")
  return check(C.anyhz_level_cast_shot(self.id, raw, hit)) and read_hit(hit) or nil
end

---@param dt number
function Level:advance(dt)
  play(self, C.anyhz_level_begin(self.id, dt), C.anyhz_level_next_event, self.movers)
end

---@param time number
function Level:advance_to(time)
  play(self, C.anyhz_level_begin_until(self.id, time), C.anyhz_level_next_event, self.movers)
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
---@return fun() stop Takes the listener away again.
function Mover:on(kind, listener)
  local is_known = kind == "any"
  for _, name in pairs(generated.events) do
    is_known = is_known or name == kind
  end
  assert(is_known, "anyhz: there is no event " .. tostring(kind))
  assert(listener, "anyhz: the listener is nil")
  -- A list is replaced and never changed, as an event may be going through it.
  self.listeners[kind] = { unpack(self.listeners[kind] or {}) }
  table.insert(self.listeners[kind], listener)
  return function()
    local others = {}
    for _, other in ipairs(self.listeners[kind]) do
      others[#others + 1] = other ~= listener and other or nil
    end
    self.listeners[kind] = others
  end
end

---@param dt number
function Mover:advance(dt)
  play(self, C.anyhz_mover_begin(self.id, dt), C.anyhz_mover_next_event)
end

---@param time number
function Mover:advance_to(time)
  play(self, C.anyhz_mover_begin_until(self.id, time), C.anyhz_mover_next_event)
end

---@param settings table
function Mover:configure(settings)
  check(C.anyhz_mover_configure(self.id, settings_of(settings)))
end

---@param name string
function Mover:set(name, value)
  self:configure({ [name] = value })
end

---@param position table
---@param velocity table? Zero by default.
function Mover:teleport(position, velocity)
  check(C.anyhz_mover_teleport(self.id, position, velocity or {}))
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
  raw.keys, raw.key_count = struct_array("AnyhzKey", motion.keys)
  raw.marks, raw.mark_count = struct_array("AnyhzMark", motion.marks)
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

--- Gives a physics engine the mover's pushes and weight, for a step that it is about to take.
---@param dt number
---@param read fun(solid: integer): table? The fields of an AnyhzRigidBody, if the solid is one.
---@param strike fun(solid: integer, impulse: table, point: table)
function Mover:push_bodies(dt, read, strike)
  local bodies = { read = read, strike = strike }
  check(C.anyhz_mover_push_bodies(self.id, dt, body_reader(), body_striker(), user_pointer(bodies)))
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
  return check(C.anyhz_mover_cast(self.id, from, motion, hit)) and read_hit(hit) or nil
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
