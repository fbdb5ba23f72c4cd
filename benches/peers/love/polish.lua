-- Masked cards, and trails.
local art, ffi = require "art", require "ffi"
local g, floor, scenes = love.graphics, math.floor, {}

function scenes.cards(n, x, y)
  local portraits, canvases = {}, {}
  for k = 0, 3 do portraits[k] = g.newImage(art.sprite(k)) end
  for i = 0, n - 1 do canvases[i] = { g.newCanvas(60, 84), stencil = true } end
  art.use_font()
  local function shape() g.rectangle("fill", 0, 0, 60, 84, 8) end
  return function()
    for i = 0, n - 1 do
      local c = art.PALETTE[i % 4]
      g.setCanvas(canvases[i])
      g.clear()
      g.stencil(shape, "replace", 1, true)
      g.setStencilTest("equal", 1)
      g.setColor(c[1] / 255, c[2] / 255, c[3] / 255)
      g.rectangle("fill", 0, 0, 60, 84)
      g.setColor(1, 1, 1)
      g.draw(portraits[i % 4], 14, -10, 0, 4)
      g.print(("%04d"):format(i), 6, 64)
    end
    g.setStencilTest()
    g.setCanvas()
    g.setBlendMode("alpha", "premultiplied")
    g.setColor(0.8, 0.8, 0.8, 0.8)
    for i = 0, n - 1 do g.draw(canvases[i][1], floor(x[i]), floor(y[i])) end
    g.setBlendMode("alpha")
  end
end

function scenes.trails(n, x, y)
  local POINTS = 20
  ffi.cdef "typedef struct { float x, y; uint8_t r, g, b, a; } TrailVertex;"
  local format = { { "VertexPosition", "float", 2 }, { "VertexColor", "byte", 4 } }
  local mesh, map = g.newMesh(format, n * POINTS * 2, "triangles", "stream"), {}
  for i = 0, n - 1 do
    for step = 0, POINTS - 2 do
      for _, corner in ipairs { 1, 2, 3, 2, 4, 3 } do map[#map + 1] = (i * POINTS + step) * 2 + corner end
    end
  end
  mesh:setVertexMap(map)
  local data = love.data.newByteData(n * POINTS * 2 * ffi.sizeof "TrailVertex")
  local vertices = ffi.cast("TrailVertex*", data:getFFIPointer())
  local function wave(step) return math.abs(step % 16 - 8) end
  local function put(vertex, px, py, c, left)
    vertex.x, vertex.y, vertex.r, vertex.g, vertex.b, vertex.a = px, py, c[1], c[2], c[3], 255 * left
  end
  return function(frame)
    for i = 0, n - 1 do
      local c, phase = art.PALETTE[i % 4], frame + i
      for step = 0, POINTS - 1 do
        local left, rise = 1 - step / (POINTS - 1), wave(phase + step + 1) - wave(phase + step - 1)
        local reach = 3 * left / math.sqrt(64 + rise * rise)
        local px, py, first = x[i] - 4 * step, y[i] + wave(phase + step), (i * POINTS + step) * 2
        put(vertices[first], px + rise * reach, py + 8 * reach, c, left)
        put(vertices[first + 1], px - rise * reach, py - 8 * reach, c, left)
      end
    end
    mesh:setVertices(data)
    g.draw(mesh)
  end
end

return scenes
