-- Each scene gives the function that draws one frame.
local art = require "art"
local g, floor, scenes = love.graphics, math.floor, {}
local PALETTE, sprite, use_font = art.PALETTE, art.sprite, art.use_font

local function shape(kind, x, y, c)
  g.setColor(c[1] / 255, c[2] / 255, c[3] / 255, 160 / 255)
  if kind == 0 then
    g.circle("fill", x + 8, y + 8, 8)
  elseif kind == 1 then
    g.line(x, y + 2, x + 16, y + 14)
  else
    g.rectangle("fill", x, y, 16, 16)
  end
end

local function layered(layers)
  return function(n, x, y)
    local images = {}
    for k = 1, layers do images[k] = sprite(k - 1) end
    local batch = g.newSpriteBatch(g.newArrayImage(images), n, "stream")
    return function()
      batch:clear()
      for i = 0, n - 1 do batch:addLayer(i % layers + 1, x[i], y[i]) end
      g.draw(batch)
    end
  end
end

scenes.mixed, scenes.textures = layered(4), layered(256)

function scenes.empty()
  return function() end
end

function scenes.sprites(n, x, y)
  local batch = g.newSpriteBatch(g.newImage(sprite(0)), n, "stream")
  return function()
    batch:clear()
    for i = 0, n - 1 do batch:add(x[i], y[i]) end
    g.draw(batch)
  end
end

function scenes.shapes(n, x, y)
  return function()
    for i = 0, n - 1 do shape(i % 3, x[i], y[i], PALETTE[i % 4]) end
  end
end

function scenes.text(n, x, y)
  use_font()
  return function(frame)
    for i = 0, n - 1 do g.print(art.line(i, frame), floor(x[i]), floor(y[i])) end
  end
end

function scenes.turned(n, x, y)
  local image = g.newImage(sprite(0))
  image:setFilter("linear")
  local batch = g.newSpriteBatch(image, n, "stream")
  return function(frame)
    batch:clear()
    for i = 0, n - 1 do
      local c, scale = PALETTE[i % 4], 0.5 + i % 16 / 10
      batch:setColor(c[1] / 255, c[2] / 255, c[3] / 255)
      batch:add(x[i] + 8, y[i] + 8, i % 64 * 0.1 + frame * 0.02, scale, scale, 8, 8)
    end
    g.draw(batch)
  end
end

function scenes.interleaved(n, x, y)
  use_font()
  local images = {}
  for k = 0, 3 do images[k] = g.newImage(sprite(k)) end
  return function()
    for i = 0, n - 1 do
      if i % 3 == 0 then
        g.draw(images[i % 4], x[i], y[i])
      elseif i % 3 == 1 then
        shape(floor(i / 3) % 3, x[i], y[i], PALETTE[i % 4])
        g.setColor(1, 1, 1)
      else
        g.print(("%04d"):format(i), floor(x[i]), floor(y[i]))
      end
    end
  end
end

-- The batch is filled again only when the camera enters another cell.
function scenes.tiles(side)
  local map, sheet, quads = {}, art.sheet()
  for y = 0, side - 1 do
    for x = 0, side - 1 do map[y * side + x] = (x * 7 + y * 13 + x * y) % 16 end
  end
  local batch, room = g.newSpriteBatch(g.newImage(sheet), 81 * 46, "dynamic"), math.max(side * 16 - 1296, 1)
  local column, row
  return function(frame, left, top)
    left, top = left or 4 * frame % room, top or 3 * frame % room
    if column ~= floor(left / 16) or row ~= floor(top / 16) then
      column, row = floor(left / 16), floor(top / 16)
      batch:clear()
      for y = row, math.min(row + 45, side - 1) do
        for x = column, math.min(column + 80, side - 1) do batch:add(quads[map[y * side + x]], x * 16, y * 16) end
      end
    end
    g.draw(batch, -left, -top)
  end
end

function scenes.particles(n)
  local system = g.newParticleSystem(g.newImage(sprite(0)), n)
  system:setParticleLifetime(2)
  system:setPosition(640, 300)
  system:setSpread(2 * math.pi)
  system:setSpeed(20, 160)
  system:setLinearAcceleration(0, 40)
  system:setSizes(8 / 16, 2 / 16)
  system:setColors(1, 1, 1, 1, 1, 0, 0, 0)
  local function step()
    system:update(1 / 60)
    system:emit(floor(n / 120))
  end
  for _ = 1, 120 do step() end
  return function()
    step()
    g.draw(system)
  end
end

return scenes
