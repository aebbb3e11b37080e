-- What the module adds to the C library. The argument is the library's folder.

local anyhz = require("anyhz").load(arg[1])

local tests = {}

local function near(found, wanted)
  assert(math.abs(found - wanted) < 1e-6, found .. " is not " .. wanted)
end

local function refused(words, call, ...)
  local has_worked, message = pcall(call, ...)
  assert(not has_worked and tostring(message):find(words, 1, true), message)
end

function tests.settings_are_tables(level)
  local mover = level:mover({ 0, 0, 0 }, {
    gravity = 7, feel = "platformer", shape = "capsule", force = { 2, z = 3 },
    moves = { dash = false, air_jump = { count = 2 }, sprint = {} },
  })
  for name, value in pairs({
    gravity = 7, shape = 0, ["force.x"] = 2, ["force.z"] = 3, ["moves.dash"] = 0,
    ["moves.air_jump.count"] = 2, ["moves.sprint"] = 1, ["moves.wall_jump"] = 1, ["air.idle"] = anyhz.UNSET,
  }) do
    assert(mover:get(name) == value, name)
  end
end

function tests.mistakes_are_errors_that_name_them(level, mover)
  refused('no setting "air.sped"', mover.configure, mover, { air = { sped = 1 } })
  refused('mode cannot be "flat"', mover.configure, mover, { mode = "flat" })
  refused("walk", mover.set_walk, mover, 0 / 0, 0)
  refused("no event landing", mover.on, mover, "landing", print)
  refused("positon", level.add, level, { size = { 1, 1, 1 }, positon = { 0, 0, 0 } })
  refused("no cone", level.add, level, { shape = "cone" })
  refused("name the shape", level.add, level, { radius = 2 })
  refused("pos", mover.play_motion, mover, { name = "roll", keys = { { time = 1, pos = { 0, 0, 1 } } } })
  refused("listener", mover.on, mover, "landed", nil)
  refused("mover_set_jump", mover.set_jump, mover, nil)
  refused("has_any_shape", level.mover, anyhz.level({ engine = { sweep = type } }), {}, { shape = "box" })
  refused("not a usable state", mover.restore, mover, "nonsense")
  level:free()
  mover:free()
  refused("freed", mover.position, mover)
end

function tests.a_frame_is_played_out_though_a_listener_fails(_, mover)
  mover:on("jumped", function() mover:advance(1) end)
  mover:set_jump(true)
  refused("within a frame", mover.advance, mover, 0.25)
  assert(mover:time() == 0.25 and mover:ground() == nil)
end

function tests.a_listener_can_free_its_mover(level, mover)
  mover:on("jumped", function() mover:free() end)
  mover:set_jump(true)
  mover:advance(1)
  assert(next(level.movers) == nil)
end

function tests.a_listener_can_free_its_level(level, mover)
  mover:on("jumped", function() level:free() end)
  mover:set_jump(true)
  mover:advance(1)
  refused("freed", mover.time, mover)
end

function tests.a_listener_can_stop_itself(_, mover)
  local heard, stop = {}, nil
  stop = mover:on("timer_ended", function()
    table.insert(heard, "first")
    stop()
  end)
  mover:on("timer_ended", function() table.insert(heard, "second") end)
  mover:start_timer("soon", 0.1)
  mover:start_timer("late", 0.2)
  mover:advance(1)
  assert(table.concat(heard, " ") == "first second second")
end

function tests.a_part_of_a_result_outlasts_the_rest(level, mover)
  local eye = mover:state().eye
  local height, other = eye.y, level:mover({ 0, 50, 0 })
  for _ = 1, 100 do
    collectgarbage()
    other:state()
    assert(eye.y == height)
  end
end

function tests.solids_are_plain_numbers(level, mover)
  local names = { [anyhz.FLOOR] = "floor", [level:add({ size = { 1, 1, 1 }, position = { x = 5 } })] = "box" }
  assert(names[mover:ground().solid] == "floor")
  assert(names[mover:cast({ 0, 0, 0 }, { 9, 0, 0 }).solid] == "box")
end

function tests.the_collector_leaves_an_errors_message_alone(_, mover)
  local doomed = anyhz.level()
  for _ = 1, 2000 do
    doomed:mover({ 0, 0, 0 })
  end
  doomed:free()
  doomed.movers = {}
  for _ = 1, 5000 do
    refused("no setting", mover.configure, mover, { sped = 1 })
  end
end

local function steps(sweep, hit)
  local has_hit = false
  for x = math.floor(sweep.low.x), math.floor(sweep.high.x) do
    has_hit = anyhz.sweep_box(sweep, { x, -1, -9 }, { x + 1, x < 6 and x / 8 or 9, 9 }, hit) or has_hit
  end
  return has_hit
end

function tests.an_engine_gives_the_path_that_the_same_solids_do()
  local own = anyhz.level()
  for x = 0, 6 do
    local top = x < 6 and x / 8 or 9
    own:add({ size = { 1, top + 1, 18 }, position = { x + 0.5, (top - 1) / 2, 0 } })
  end
  local movers = { own:mover({ x = 0.5 }), anyhz.level({ engine = { sweep = steps } }):mover({ x = 0.5 }) }
  collectgarbage()
  -- The first mover's frames would let the compiler in before anything had been called back.
  for _, mover in ipairs(movers) do
    mover:set_walk(1, 0)
    for _ = 1, 2000 do
      mover:advance(0.001)
    end
    near(mover:position().x, 6 - mover:get("radius"))
    near(mover:position().y, 5 / 8)
  end
end

function tests.an_engines_error_waits_for_the_end_of_the_call()
  local level, meddle, heard
  level = anyhz.level({ floor = 0, engine = { sweep = function() return meddle and meddle() end } })
  local mover = level:mover({ 0, 0, 0 })
  mover:on("timer_ended", function() heard = mover:time() end)
  mover:start_timer("fuse", 0.25)
  mover:set_walk(1, 0)
  meddle = function() level:free() end
  refused("callback", mover.advance, mover, 0.5)
  assert(heard == 0.25 and mover:time() == 0.5)
  refused("callback", level.mover, level, { 5, 0, 0 })
  meddle = nil
  level:advance(0.5)
  anyhz.level({ floor = 0 }):mover({ 0, 0, 0 }).level:restore(level:save())
end

function tests.a_mover_weighs_on_a_rigid_body(level, mover)
  local raft, weight = level:add({ size = { 4, 2, 4 }, mass = 1e4 }), 0
  mover:configure({ push = { mass = 50 } })
  mover:teleport({ 0, 1, 0 }, { 0, 0, 0 })
  mover:advance(0.02)
  mover:push_bodies(0.02, function(solid)
    return solid == raft and { gravity = { y = -10 }, inverse_mass = 1e-4 }
  end, function(_, impulse)
    weight = weight - impulse.y / 0.02
  end)
  assert(math.abs(weight - 500) < 5, weight)
end

function tests.movers_meet_and_save_together(level, mover)
  local other, met = level:mover({ x = 2 }), nil
  mover:on("contact", function(event) met = level.movers[event.solid] end)
  mover:set_walk(1, 0)
  local saved = level:save()
  level:advance(0.5)
  local checksum = level:checksum()
  level:restore(saved)
  level:advance_to(0.5)
  assert(met == other and level:checksum() == checksum)
end

function tests.a_clone_rolls_the_level_back(level, mover)
  local lift = level:add({ shape = "cylinder", radius = 2, height = 2, position = { 5, 0, 0 } })
  local snapshot = mover:clone()
  level:move_to(lift, { 5, 4, 0 }, nil, 0, 1)
  mover:advance(0.5)
  near(level:pose(lift).y, 2)
  near(level:cast({ from = { 5, 9, 0 }, motion = { 0, -9, 0 } }).point.y, 3)
  mover:copy(snapshot)
  assert(level:pose(lift, 1).y == 0 and mover:cast({ 0, 0, 0 }, { 9, 0, 0 }).solid == lift)
end

function tests.root_motion_and_gravity(level, mover)
  local mark
  mover:on("marked", function(event) mark = event.name end)
  mover:play_motion({ name = "roll", keys = { { 0.5, { 0, 0, -3 } } }, marks = { { "safe", 0.1 } } })
  mover:advance(0.25)
  local name, time = mover:motion()
  assert(name == "roll" and time == 0.25 and mark == "safe" and mover:is_doing("roll"))
  near(mover:position().z, -1.5)

  level:add({ size = { 9, 9, 9 }, position = { 0, 50, 0 }, gravity = { pull = "along", vector = { x = 1 } } })
  local drifter = level:mover({ 0, 50, 0 })
  drifter:advance(0.1)
  near(drifter:state().up.x, -1)
end

function tests.what_is_left_out_has_its_plain_meaning(level, mover)
  mover:teleport({ 1, 2, 3 })
  mover:set("force", mover:position())
  mover:set("mask", bit.bnot(2))
  assert(mover:get("force.z") == 3 and mover:get("mask") == 0xFFFFFFFD)
  local box = level:add({ size = { 1, 1, 1 } })
  level:move_to(box, { 7, 0, 0 })
  assert(level:pose(box).x == 7)
  assert(not anyhz.level({ floor = false }):mover({ 0, 0, 0 }):is_grounded())
end

function tests.a_shot_finds_a_mover_but_not_the_one_who_fires(level)
  local enemy, shot = level:mover({ 5, 0, 0 }), { from = { 0, 1, 0 }, motion = { 9, 0, 0 } }
  assert(level:cast(shot) == nil)
  assert(level:cast_shot(shot).solid == enemy.id)
  near(level:cast_shot(shot).point.x, 4.6)
end

function tests.movers_at_two_times_are_refused(level, mover)
  local fresh = mover:save(false)
  level:mover({ 5, 0, 0 })
  level:advance(10)
  mover:restore(fresh, false)
  refused("one of its movers at 10s", level.advance, level, 1)
end

function tests.a_tile_is_not_taken_for_a_solid_of_the_level()
  local function sweep_tile(sweep, hit)
    return anyhz.sweep_box(sweep, { -1, -1, -1 }, { 1, 0, 1 }, hit)
  end
  local level = anyhz.level({ engine = { sweep = sweep_tile, has_any_shape = true } })
  assert(level:mover({ 0, 0, 0 }, { feel = "platformer" }):ground().solid == anyhz.UNNUMBERED)
end

function tests.the_small_functions()
  near(anyhz.exp_decay(8, 0, anyhz.rate_of_half_life(1), 2), 2)
  near(anyhz.accelerate({ 0, 1, 0 }, { 0, -4, 0 }, 2).distance.y, -6)
end

function tests.the_collector_frees_levels()
  for count = 1, 5000 do
    anyhz.level()
    if count % 1000 == 0 then collectgarbage() end
  end
end

for name, test in pairs(tests) do
  local level = anyhz.level({ floor = 0 })
  test(level, level:mover({ 0, 0, 0 }))
  print("ok " .. name)
end
