-- Colours, pictures and text.
local g, floor, art = love.graphics, math.floor, {}
art.PALETTE = { [0] = { 240, 80, 60 }, { 80, 220, 100 }, { 70, 130, 250 }, { 250, 210, 60 } }

function art.sprite(k)
  local data, c = love.image.newImageData(16, 16), art.PALETTE[k] or { k * 37 % 256, k * 101 % 256, k * 173 % 256 }
  data:mapPixel(function(x, y)
    local d, s = (2 * x - 15) ^ 2 + (2 * y - 15) ^ 2, y < 8 and 255 or 510
    return c[1] / s, c[2] / s, c[3] / s, d <= 100 and 1 or d <= 256 and 128 / 255 or 0
  end)
  return data
end

function art.use_font()
  local file = assert(io.open(assert(os.getenv("PEERS_FONT"), "PEERS_FONT is not set"), "rb"))
  g.setFont(g.newFont(love.filesystem.newFileData(file:read("*a"), "font.ttf"), 12))
  file:close()
end

-- The first sixteen sprites, and a quad for each.
function art.sheet()
  local data, quads = love.image.newImageData(64, 64), {}
  for k = 0, 15 do
    data:paste(art.sprite(k), k % 4 * 16, floor(k / 4) * 16)
    quads[k] = g.newQuad(k % 4 * 16, floor(k / 4) * 16, 16, 16, 64, 64)
  end
  return data, quads
end

function art.line(i, frame)
  return ("line %04d frame %06d score %011d"):format(i, frame, i * 7919 + frame * 104729)
end

return art
