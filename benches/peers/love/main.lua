-- The protocol and the motion. Arrays start at 0, as the items do.
local scenes = require "games"
for name, scene in pairs(require "polish") do scenes[name] = scene end
local LIMITS = { text = { 980, 704 }, glow = { 64, 72 }, rpg = { 1584, 944 } }
local WITHOUT_BODIES = { tiles = true, particles = true, still = true }

function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  os.exit(2)
end

local function scatter(count, w, h)
  local state, x, y, vx, vy = 12345, {}, {}, {}, {}
  local function eighths(below)
    state = state * 48271 % 2147483647
    return state % below / 8
  end
  for i = 0, count - 1 do
    x[i] = eighths(w * 8) + 0.0625
    y[i] = eighths(h * 8) + 0.0625
    vx[i] = eighths(65) - 4
    vy[i] = eighths(65) - 4
  end
  return x, y, vx, vy
end

-- The stock loop sleeps for 1 ms in every frame; this one does not.
function love.run()
  local g, arguments = love.graphics, love.arg.parseGameArguments(arg)
  local name, count, frames = arguments[1], tonumber(arguments[2]), tonumber(arguments[3])
  assert(scenes[name] and count and frames and frames > 0, "the arguments are SCENE COUNT FRAMES")
  local bodies, w, h = WITHOUT_BODIES[name] and 0 or count, unpack(LIMITS[name] or { 1264, 704 })
  if name == "horde" then bodies = count + math.floor(count / 5) end
  local x, y, vx, vy = scatter(bodies, w, h)

  g.setDefaultFilter("nearest")
  g.setLineWidth(2)
  g.setLineStyle("rough")
  local draw, warm_up, wall, cpu = scenes[name](count, x, y), math.min(frames, 20), 0, 0
  for frame = 1, warm_up + frames do
    love.event.pump()
    for _ in love.event.poll() do end
    for i = 0, bodies - 1 do
      local nx, ny = x[i] + vx[i], y[i] + vy[i]
      if nx < 0 or nx > w then vx[i] = -vx[i] else x[i] = nx end
      if ny < 0 or ny > h then vy[i] = -vy[i] else y[i] = ny end
    end
    g.clear(24 / 255, 28 / 255, 40 / 255)
    draw(frame)
    g.present()
    if frame == warm_up then wall, cpu = love.timer.getTime(), os.clock() end
  end
  wall, cpu = (love.timer.getTime() - wall) * 1000 / frames, (os.clock() - cpu) * 1000 / frames
  print(('{"ms_per_frame":%.4f,"cpu_ms_per_frame":%.4f}'):format(wall, cpu))
  io.stdout:flush()
  if os.getenv("PEERS_HOLD") then love.timer.sleep(1) end
  return function() return 0 end
end
