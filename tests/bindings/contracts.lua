-- What the binding adds to C: names, guards and lifetimes. Its argument is the library's folder.
local ffi = require("ffi")
local tileknit = require("tileknit").load(arg[1])

local file = assert(io.open("rules.knit", "rb"))
local packed = file:read("*a")
file:close()

local function assert_refuses(words, call)
    local done, message = pcall(call)
    assert(not done and message:find(words, 1, true), message or "no error: " .. words)
    assert(message:find("contracts.lua:%d+: tileknit: "), message)
end

local rules = tileknit.rules_unpack(packed)
local map = rules:new_map()

assert(tileknit.version == arg[2])
assert(rules:find_terrain("grès") == 2 and rules:find_terrain("gres") == nil)
assert(rules:terrain(2).name == "grès" and rules:terrain(2).symbol == "s" and not rules:terrain(3))
assert(rules:plane(1).name == "walls" and rules:sheet(0).image == "sheet.png")
assert(rules:tile_layer(1).y_sort == true and rules:tile_layer(0).y_sort == false)
assert(rules:tile_name(1) == nil and tileknit.FLIP_X == 2 ^ 31)

local function tile_of(terrain)
    local filled = rules:new_map({ backgrounds = { terrain } })
    local tile = filled:tile(1, { 0, 0 })
    filled:free()
    return tile
end

local ledge = tile_of(2)
local data = rules:tile_data(ledge)
assert(table.concat(data.tags, " ") == "glacé thin" and data.polygons[1].one_way)
assert(#data.polygons == 1 and data.polygons[1].points[3].y == 4)
assert(data.properties.friction == 0.25 and data.properties.sound == "grès")
assert(rules:tile_property(ledge, "burns") == false and rules:tile_property(ledge, "none") == nil)
assert(rules:tile_has_tag(ledge, "glacé") and not rules:tile_has_tag(ledge, "glace"))
assert(rules:tile_data(tileknit.NO_TILE) == nil and #rules:tile_polygon(ledge, 1, 1, 0, 0) == 0)

-- A hole in solid ground has four sides with a body, one cell long.
local solid = tileknit.rules_from_layout("blob-47", { collision = tileknit.COLLISION_FULL })
local merger, ground = solid:new_merger(), solid:new_map({ backgrounds = { 1 } })
solid:free()
ground:set(0, { 5, 4 }, tileknit.EMPTY)
local sides = {}
for _, edge in ipairs(merger:merge_chunk(ground, merger:stale_chunks(ground)[1]).edges) do
    table.insert(sides, not edge.cut and edge.from.x .. "," .. edge.from.y or nil)
end
table.sort(sides)
assert(table.concat(sides, " ") == "80,64 80,80 96,64 96,80")

local four = ffi.new("tkn_tile[4]")
for words, call in pairs({
    ["blob-47"] = function() tileknit.rules_from_layout("blob47x") end,
    ["cut short"] = function() tileknit.rules_unpack(packed:sub(1, 40)) end,
    ["a string of bytes"] = function() tileknit.rules_unpack(nil) end,
    ["no field sead"] = function() rules:new_map({ sead = 1 }) end,
    ["more backgrounds"] = function() rules:new_map({ backgrounds = { 1, 1, 1 } }) end,
    ["with a colon"] = function() map.undo() end,
    ["room for 9"] = function() map:read_tiles(0, { 0, 0, 3, 3 }, four) end,
    ["an array"] = function() map:read_tiles(0, { 0, 0, 1, 1 }, four + 1) end,
    ["3 values"] = function() map:set_array(0, { values = "abc", width = 2, height = 2 }) end,
    ["1 terrains"] = function() map:set_many(0, { { 0, 0 }, { 1, 1 } }, { 1 }) end,
    ["4 tiles"] = function() rules:make_quads({ window = { 0, 0, 3, 3 }, tiles = four }) end,
    ["the same rules"] = function() merger:merge_chunk(map, { 0, 0 }) end,
    ["no field tags"] = function() merger:merge_chunk(ground, { 0, 0 }, { tags = "thin" }) end,
    ["6 are"] = function() merger:merge_tiles({ { window = { 0, 0, 2, 3 }, tiles = four } }) end,
    ["1 quads"] = function() tileknit.sort_quads(ffi.new("tkn_quad[1]"), 2) end,
}) do
    assert_refuses(words, call)
end
assert(map:info().undo_count == 0)

-- A map keeps its rules, whether those are freed or collected.
rules:free()
local other = tileknit.rules_from_layout("blob-47"):new_map({ backgrounds = { 1 } })
other.rules = nil
collectgarbage()
collectgarbage()
map:set(0, { 0, 0 }, 1)
assert(map:tile(1, { 0, 0 }) ~= tileknit.NO_TILE)
assert(tileknit.tile_number(other:tile(0, { 0, 0 })) == 46)
map:free()
map:free()
assert_refuses("the map had been freed", function() map:undo() end)
assert_refuses("the rules had been freed", function() rules:new_map() end)

-- Long enough to be compiled, with the collector at work. The hole's left neighbour is the mask
-- with its left, top and bottom, 107, which is number 28 of the reduced masks.
for i = 1, 3000 do
    other:set_array(0, { values = string.char(0, i % 2), width = 1, height = 1, x = 3 * i })
    assert(tileknit.tile_number(other:tile(0, { 3 * i - 1, 0 })) == 28)
    assert(#other:changes().tiles == 9)
end
