-- The cavern in LÖVE: the left button digs, the right one builds, Z undoes and space drops a ball.
-- docs/bindings.md says how to run it.
local tileknit = require("tileknit").load(love.filesystem.getSource())

local CELLS = { x = 0, y = 0, width = 48, height = 28 }
local rules, map, merger, quads, world, ground
local images, batches, balls = {}, {}, {}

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
local function rebuild_meshes()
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

-- A larger map would keep a body for each chunk, and merge only merger:stale_chunks(map).
local function rebuild_ground()
    if ground then
        ground:destroy()
    end
    ground = love.physics.newBody(world)
    for _, edge in ipairs(merger:merge_window(map, CELLS).edges) do
        if not edge.cut then
            local shape = love.physics.newEdgeShape(edge.from.x, edge.from.y, edge.to.x, edge.to.y)
            shape:setPreviousVertex(edge.before.x, edge.before.y)
            shape:setNextVertex(edge.after.x, edge.after.y)
            love.physics.newFixture(ground, shape)
        end
    end
end

local function rebuild()
    rebuild_meshes()
    rebuild_ground()
end

function love.load()
    love.graphics.setDefaultFilter("nearest")
    rules = tileknit.rules_unpack(love.filesystem.read("cavern.knit"))
    map = rules:new_map({ bounds = CELLS })
    merger = rules:new_merger()
    world = love.physics.newWorld(0, 600, false)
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
    elseif key == "space" then
        local ball = love.physics.newBody(world, love.mouse.getX(), love.mouse.getY(), "dynamic")
        love.physics.newFixture(ball, love.physics.newCircleShape(6))
        table.insert(balls, ball)
    end
end

function love.update(seconds)
    world:update(math.min(seconds, 1 / 30))
end

function love.draw()
    for _, batch in ipairs(batches) do
        love.graphics.draw(batch)
    end
    for _, ball in ipairs(balls) do
        love.graphics.circle("fill", ball:getX(), ball:getY(), 6)
    end
end
