-- The scenes from real games. Each gives the function that draws one frame.
local art, basic = require "art", require "scenes"
local g, floor, scenes = love.graphics, math.floor, setmetatable({}, { __index = basic })

-- A counting sort by eighths of a pixel, which is many times as fast as table.sort.
local function sorter(n, y, height)
  local order, starts = {}, {}
  return function()
    for key = 0, height * 8 + 1 do starts[key] = 0 end
    for i = 0, n - 1 do
      local key = floor(y[i] * 8) + 1
      starts[key] = starts[key] + 1
    end
    for key = 1, height * 8 + 1 do starts[key] = starts[key] + starts[key - 1] end
    for i = 0, n - 1 do
      local key = floor(y[i] * 8)
      order[starts[key]], starts[key] = i, starts[key] + 1
    end
    return order
  end
end

local function actors(n, x, y, height, cell)
  local sheet, quads = art.sheet()
  local batch, sort = g.newSpriteBatch(g.newImage(sheet), n, "stream"), sorter(n, y, height)
  return function(frame)
    local order = sort()
    batch:clear()
    for place = 0, n - 1 do
      local i = order[place]
      batch:add(quads[cell(i, frame)], x[i], y[i])
    end
    g.draw(batch)
  end
end

function scenes.sorted(n, x, y)
  return actors(n, x, y, 704, function(i) return i % 4 end)
end

-- The sheets and the digits are layers of one array image, so that all is one batch.
function scenes.sheets(n, x, y)
  art.use_font()
  local layers, cells, digits, canvas = {}, {}, {}, g.newCanvas(2048, 2048)
  for k = 0, 7 do
    local small, cell = art.sprite(k), love.image.newImageData(32, 32)
    cell:mapPixel(function(u, v) return small:getPixel(floor(u / 2), floor(v / 2)) end)
    layers[k + 1] = love.image.newImageData(2048, 2048)
    for at = 0, 4095 do layers[k + 1]:paste(cell, at % 64 * 32, floor(at / 64) * 32) end
  end
  canvas:renderTo(function()
    g.clear(1, 1, 1, 0)
    for digit = 0, 9 do
      g.print(digit, digit * 8, 0)
      digits[digit] = g.newQuad(digit * 8, 0, 7, 12, 2048, 2048)
    end
  end)
  layers[9] = canvas:newImageData()
  for at = 0, 4095 do cells[at] = g.newQuad(at % 64 * 32, floor(at / 64) * 32, 32, 32, 2048, 2048) end
  local batch = g.newSpriteBatch(g.newArrayImage(layers), 5 * n, "stream")
  return function()
    batch:clear()
    for i = 0, n - 1 do
      batch:addLayer(i * i % 1009 % 8 + 1, cells[i * 37 % 4096], x[i], y[i])
      for place = 0, 3 do
        batch:addLayer(9, digits[floor(i / 10 ^ (3 - place)) % 10], floor(x[i]) + 7 * place, floor(y[i]) + 32)
      end
    end
    g.draw(batch)
  end
end

-- With premultiplied colours, a tint with no alpha adds light.
function scenes.glow(n, x, y)
  local sheet, quads = art.sheet()
  sheet:mapPixel(function(_, _, red, green, blue, alpha) return red * alpha, green * alpha, blue * alpha, alpha end)
  local batch, each = g.newSpriteBatch(g.newImage(sheet), n, "stream"), math.ceil(n / 200)
  g.setBlendMode("alpha", "premultiplied")
  return function()
    batch:clear()
    for i = 0, n - 1 do
      local clip, own = floor(i / each), i % each
      batch:setColor(1, 1, 1, 1 - own % 2)
      batch:add(quads[own % 4], clip % 20 * 64 + x[i] - 8, floor(clip / 20) * 72 + y[i] - 8)
    end
    for clip = 0, math.ceil(n / each) - 1 do
      g.setScissor(clip % 20 * 64, floor(clip / 20) * 72, 64, 72)
      batch:setDrawRange(clip * each + 1, each)
      g.draw(batch)
    end
    g.setScissor()
  end
end

-- A batch holds what is around the camera, and is filled again when the camera leaves that.
function scenes.still(n)
  local side, sheet, quads = floor(math.sqrt(n)), art.sheet()
  local cells, room = require("ffi").new("uint8_t[?]", n), math.max(floor(side / 2) * 16 - 1296, 1)
  local COLUMNS, ROWS, MARGIN = math.min(202, side), math.min(132, side), 20
  local batch, column, row = g.newSpriteBatch(g.newImage(sheet), COLUMNS * ROWS, "dynamic"), -side, -side
  for i = 0, n - 1 do cells[i] = i % 16 end
  local function place(i)
    local jitter = i * i % 1009
    return i % side * 8 + jitter % 8, floor(i / side) * 8 + floor(jitter / 8) % 8
  end
  return function(frame)
    local left, top = 4 * frame % room, 3 * frame % room
    local first_column, first_row = math.max(floor(left / 8) - 2, 0), math.max(floor(top / 8) - 2, 0)
    if first_column < column or first_row < row or left + 1280 > (column + COLUMNS) * 8 or top + 720 > (row + ROWS) * 8 then
      column = math.max(math.min(first_column - MARGIN, side - COLUMNS), 0)
      row = math.max(math.min(first_row - MARGIN, side - ROWS), 0)
      batch:clear()
      for v = row, row + ROWS - 1 do
        for i = v * side + column, v * side + column + COLUMNS - 1 do batch:add(quads[cells[i]], place(i)) end
      end
    end
    for hundred = 0, floor(n / 100) - 1 do
      local i = hundred * 100 + (frame + hundred * 37) % 100
      local u, v = i % side - column, floor(i / side) - row
      cells[i] = (hundred + frame) % 16
      if v >= 0 and v < ROWS and u >= 0 and u < COLUMNS then batch:set(v * COLUMNS + u + 1, quads[cells[i]], place(i)) end
    end
    g.draw(batch, -left, -top)
  end
end

function scenes.rpg(n, x, y)
  art.use_font()
  local tiles, fountain, sheet, quads = basic.tiles(200), basic.particles(10000), art.sheet()
  local crowd = actors(n, x, y, 944, function(i, frame) return i % 4 * 4 + floor((floor(i / 4) + frame) / 8) % 4 end)
  local icons = g.newImage(sheet)
  local boxes = { { 8, 8, 320, 80, 0, 0, 0, 200 }, { 16, 16, 240, 10, 240, 80, 60, 255 }, { 16, 30, 180, 10, 70, 130, 250, 255 } }
  return function(frame)
    local left, top = 4 * frame % 320, 3 * frame % 240
    tiles(frame, left, top)
    g.translate(-left, -top)
    crowd(frame)
    fountain()
    for i = 0, n - 1, 20 do g.print((i * 37 + frame) % 1000, floor(x[i]), floor(y[i]) - 14) end
    g.origin()
    for _, box in ipairs(boxes) do
      g.setColor(box[5] / 255, box[6] / 255, box[7] / 255, box[8] / 255)
      g.rectangle("fill", box[1], box[2], box[3], box[4])
    end
    g.setColor(1, 1, 1)
    for icon = 0, 9 do g.draw(icons, quads[icon], 16 + icon * 20, 46) end
    g.print(art.line(0, frame), 16, 66)
  end
end

-- The sheet has a white copy of each cell on its right.
function scenes.horde(n, x, y)
  art.use_font()
  local sheet, both, quads = art.sheet(), love.image.newImageData(128, 64), {}
  both:paste(sheet, 0, 0)
  sheet:mapPixel(function(_, _, _, _, _, alpha) return 1, 1, 1, alpha end)
  both:paste(sheet, 64, 0)
  for k = 0, 31 do quads[k] = g.newQuad(floor(k / 16) * 64 + k % 4 * 16, floor(k % 16 / 4) * 16, 16, 16, 128, 64) end
  local bullet, sort = g.newImage(art.sprite(0)), sorter(n, y, 704)
  bullet:setFilter("linear")
  local enemies, bullets = g.newSpriteBatch(g.newImage(both), n, "stream"), g.newSpriteBatch(bullet, floor(n / 5) + 1, "stream")
  return function(frame)
    local order = sort()
    enemies:clear()
    for place = 0, n - 1 do
      local i = order[place]
      local white = (i * 7919 % 1009 + floor(frame / 6)) % 10 == 0 and 16 or 0
      enemies:add(quads[white + i % 4 * 4 + floor((floor(i / 4) + frame) / 8) % 4], x[i] - 8, y[i] - 8)
    end
    g.draw(enemies)
    bullets:clear()
    for i = 0, floor(n / 5) - 1 do bullets:add(x[n + i], y[n + i], i % 64 * 0.1 + frame * 0.02, 0.5, 0.5, 8, 8) end
    g.draw(bullets)
    for i = 0, n - 1, 50 do
      local hits = frame * 0.0237 + i * 0.01237
      g.print((i + floor(hits) * 37) % 1000, floor(x[i]), floor(y[i]), 0, 2 - hits % 1)
    end
  end
end

return scenes
