-- The cavern in LÖVE: the left button digs, the right one builds, and Z undoes.
-- docs/bindings.md says how to run it.
local tileknit = require("tileknit").load(love.filesystem.getSource())

local CELLS = { x = 0, y = 0, width = 48, height = 28 }
local rules, map, quads
local images, batches = {}, {}

local function read_plane(plane, path)
    local ids, values = {}, {}
    for id = 1, rules.info.terrain_count do
        ids[rules:terrain(id).symbol or id] = id
    end
    for symbol in love.filesystem.read(path):gmatch("%S") do
        table.insert(values, string.char(ids[symbol] or tileknit.EMPTY))
    end
    map:set_array(plane, { values = table.concat(values), width = 48, height = 28 })
end

-- Makes a mesh for each run of quads that share an image.
local function rebuild()
    local count
    quads, count = map:draw({ window = CELLS }, quads)
    batches = {}
    local vertices = {}
    for i = 0, count - 1 do
        local quad = quads[i]
        for _, corner in ipairs({ 0, 1, 2, 0, 2, 3 }) do
            local at = quad.corners[corner]
            table.insert(vertices, { at.x, at.y, at.u, at.v, 1, 1, 1, quad.opacity })
        end
        if i == count - 1 or quads[i + 1].sheet ~= quad.sheet then
            images[quad.sheet] = images[quad.sheet]
                or love.graphics.newImage(rules:sheet(quad.sheet).image)
            table.insert(batches, love.graphics.newMesh(vertices, "triangles", "static"))
            batches[#batches]:setTexture(images[quad.sheet])
            vertices = {}
        end
    end
end

function love.load()
    love.graphics.setDefaultFilter("nearest")
    rules = tileknit.rules_unpack(love.filesystem.read("cavern.knit"))
    map = rules:new_map({ bounds = CELLS })
    read_plane(0, "blocks.txt")
    read_plane(1, "walls.txt")
    rebuild()
end

function love.mousepressed(x, y, button)
    local terrain = button == 1 and tileknit.EMPTY or rules:find_terrain("wood")
    map:paint_under({ terrain = terrain }, { x, y })
    rebuild()
end

function love.keypressed(key)
    if key == "z" and map:info().undo_count > 2 then -- the first two steps filled the planes
        map:undo()
        rebuild()
    end
end

function love.draw()
    for _, batch in ipairs(batches) do
        love.graphics.draw(batch)
    end
end
