-- play.c, through the binding. Its argument is the library's folder.
local bit = require("bit")
local ffi = require("ffi")
local tileknit = require("tileknit").load(arg[1])

local WIDTH, HEIGHT = 24, 20
local VIEW = { x = -8, y = -8, width = 44, height = 40 }

local rules, map, stash, sprites, quads, hash
local tiles = ffi.new("tkn_tile[?]", 65536)

local function mixed(sum, value)
    return bit.tobit(bit.rol(sum, 5) + sum + value + 1)
end

local function add(value)
    hash = mixed(hash, value)
end

local function hash_point(sum, x, y, z)
    return mixed(mixed(mixed(sum, x), y), z)
end

local function add_tiles(window)
    for i = 0, rules:tile_count(window) - 1 do
        add(tileknit.tile_number(tiles[i]))
        add(tileknit.tile_transform(tiles[i]))
    end
end

local function add_sprites(list, count)
    sprites = list
    for i = 0, count - 1 do
        hash = hash_point(hash, list[i].x, list[i].y, list[i].dx)
        add(list[i].tile)
    end
end

local function blotches(x, y, wide)
    local values = ffi.new(wide and "uint16_t[?]" or "uint8_t[?]", WIDTH * HEIGHT)
    for i = 0, WIDTH * HEIGHT - 1 do
        values[i] = math.floor(((i % WIDTH) ^ 2 + 3 * math.floor(i / WIDTH) ^ 2) / 61) % 3
    end
    return { [wide and "wide_values" or "values"] = values, width = WIDTH, height = HEIGHT,
        x = x, y = y }
end

local function add_map()
    local changes = map:changes()
    local sum = changes.everything and 1 or 0
    for _, change in ipairs(changes.tiles) do
        local at = change.at
        sum = sum + mixed(hash_point(change.tile_layer, at.x, at.y, at.z), change.tile)
    end
    for _, change in ipairs(changes.chunks) do
        sum = sum + hash_point(change.tile_layer, change.chunk.x, change.chunk.y, change.chunk.z)
    end
    for _, chunk in ipairs(map:list_chunks()) do
        sum = sum + hash_point(0, chunk.x, chunk.y, chunk.z)
    end
    add(sum)
    add(map:info().undo_count)
    for layer = 0, rules.info.tile_layer_count - 1 do
        if rules:tile_layer(layer).sprites then
            add_sprites(map:read_sprites(layer, VIEW, sprites))
        else
            map:read_tiles(layer, VIEW, tiles)
            add_tiles(VIEW)
        end
    end
    local terrain = map:read_terrain(0, VIEW, ffi.new("tkn_terrain_id[?]", 44 * 40))
    for i = 0, 44 * 40 - 1 do
        add(terrain[i])
    end
end

local function read_file(path)
    local file = assert(io.open(path, "rb"))
    return file:read("*a"), file:close()
end

local function seed_of(number)
    return ffi.cast("uint64_t", ffi.cast("int64_t", number))
end

local steps, edits = {}, {}

function steps.layout(quarters)
    rules = tileknit.rules_from_layout(quarters == 1 and "rpgmaker-a2" or "blob-47",
        { quarter_tiles = quarters == 1, collision = tileknit.COLLISION_FULL })
    add(rules.info.tile_layer_count)
end

function steps.unpack()
    rules = tileknit.rules_unpack((read_file("rules.knit")))
    add(rules.info.tile_layer_count)
end

function steps.solve(layer, seed, wide)
    local planes = { blotches(0, 0, wide == 1), blotches(2, 1, wide == 1) }
    planes[rules.info.plane_count + 1] = nil
    local request = { tile_layer = layer, planes = planes, seed = seed_of(seed) }
    if (rules:tile_layer(layer) or {}).sprites then
        add_sprites(rules:solve_sprites(request, sprites))
    else
        rules:solve(request, tiles)
        add_tiles(rules:solve_extent(request))
    end
end

local function add_quads(list, count)
    quads = list
    for i = 0, count - 1 do
        for corner = 0, 3 do
            local at = quads[i].corners[corner]
            hash = hash_point(hash, at.x, at.y, quads[i].foot)
            add(math.floor(at.u * 4096) * 4096 + math.floor(at.v * 4096) + quads[i].sheet)
        end
    end
end

function steps.draw(first, count, x, y)
    local view = { first_layer = first, layer_count = count, window = VIEW, origin = { x, y } }
    add_quads(map:draw(view, quads))
end

local function read_layer(layer)
    local request = { tile_layer = layer, window = VIEW }
    if rules:tile_layer(layer).sprites then
        request.sprites, request.sprite_count = map:read_sprites(layer, VIEW)
    else
        request.tiles = map:read_tiles(layer, VIEW, tiles)
    end
    return request
end

function steps.quads(layer)
    local list, count = rules:make_quads(read_layer(layer))
    list[0].foot = 999
    tileknit.sort_quads(list, count)
    add_quads(list, count)
end

local function add_box(box)
    add(hash_point(hash_point(0, box.x, box.y, box.z), box.width, box.height, box.depth))
end

function steps.ask(layer, x, y)
    local at = rules:locate(tileknit.SITES_CELLS, { x, y })
    local around = rules:neighbors(tileknit.SITES_CELLS, at)
    for i = #around, 1, -1 do
        hash = hash_point(hash, around[i].x, around[i].y, around[i].z)
    end
    add(rules:position(tileknit.SITES_VERTICES, at).x)
    add(rules:tile_place(layer, at).y)
    add(rules:tile_foot(layer, at))
    local cell = { at.x, at.y, 1, 1 }
    add_box(rules:terrain_needed(layer, cell))
    add_box(rules:tiles_touched(layer, cell))
    add(map:read_derived(layer, cell, ffi.new("tkn_terrain_id[1]"))[0])
    add(map:terrain(0, at))
    add(map:is_pinned(layer, at) and 1 or 0)
    add(map:has_chunk(map:chunk_at(tileknit.SITES_CELLS, at)) and 1 or 0)
    local info = rules:tile_info(rules:tile_at_time(map:tile(layer, at), 150))
    for _, piece in ipairs(info and info.pieces or {}) do
        hash = hash_point(hash, piece.from.x, piece.from.y, piece.x)
    end
end

local function add_xy(x, y)
    add(x * 64)
    add(y * 64)
end

local function add_flags(first, second)
    add((first and 1 or 0) + (second and 2 or 0))
end

local function add_merged(merged)
    for _, outline in ipairs(merged.outlines) do
        add_flags(outline.hole, outline.one_way)
        for _, edge in ipairs(outline.edges) do
            for _, at in ipairs({ edge.before, edge.from, edge.to, edge.after }) do
                add_xy(at.x, at.y)
            end
            add_flags(edge.cut, edge.one_way)
        end
    end
    for _, box in ipairs(merged.rectangles) do
        add_xy(box.x, box.y)
        add_xy(box.width, box.height)
        add_flags(box.one_way)
    end
end

function steps.merge(rectangles, physics_layer, tagged, named)
    local merger = rules:new_merger()
    local options = { rectangles = rectangles == 1, physics_layer = physics_layer,
        tag = tagged == 1 and "glacé" or nil, layer = named == 1 and "plants" or nil }
    add_merged(merger:merge_window(map, VIEW, options))
    for _, chunk in ipairs(merger:stale_chunks(map)) do
        add_merged(merger:merge_chunk(map, chunk, options))
    end
    for layer = 0, rules.info.tile_layer_count - 1 do
        add_merged(merger:merge_tiles({ read_layer(layer) }, { 0, 0, 9, 9 }, options))
    end
    for _, at in ipairs(rules:tile_polygon(map:tile(0, { 2, 2 }), 0, 0, 2, -3)) do
        add_xy(at.x, at.y)
    end
end

function edits.new(seed, streamed, width, height, background)
    map = rules:new_map({ seed = seed, streamed = streamed == 1, backgrounds = { background },
        bounds = { width = width, height = height } })
end

function edits.load(x, y)
    local box = map:chunk_box(tileknit.SITES_CELLS, { x, y })
    map:load_chunk({ x, y }, { blotches(box.x, box.y, false), blotches(box.x + 9, box.y, true) })
end

function edits.flood(plane, terrain, x, y, side)
    map:paint_flood({ plane = plane, terrain = terrain }, { x, y },
        side > 0 and { 0, 0, side, side } or nil)
end

function edits.paint(plane, terrain, x, y, x2, y2)
    map:paint({ plane = plane, terrain = terrain }, { { x, y }, { x = x2, y = y2 } })
end

function edits.line(plane, terrain, x, y, x2, y2)
    map:paint_line({ plane = plane, terrain = terrain }, { x, y }, { x2, y2 })
end

function edits.many(plane, x, y, terrain, x2, y2, terrain2)
    map:set_many(plane, { { x, y }, { x2, y2 } }, { terrain, terrain2 })
end

function edits.under(plane, id, ...) map:paint_under({ plane = plane, terrain = id }, { ... }) end
function edits.box(plane, id, ...) map:paint_box({ plane = plane, terrain = id }, { ... }) end
function edits.set(plane, x, y, terrain) map:set(plane, { x, y }, terrain) end
function edits.fill(plane, x, y, wide) map:set_array(plane, blotches(x, y, wide == 1)) end
function edits.pin(layer, x, y, tile) map:pin(layer, { x, y }, tile % 2 ^ 32) end
function edits.unpin(layer, x, y) map:unpin(layer, { x, y }) end
function edits.undo() map:undo() end
function edits.redo() map:redo() end
function edits.begin() map:begin_step() end
edits["end"] = function() map:end_step() end
function edits.seed(seed) map:set_seed(seed_of(seed)) end
function edits.reopen() map = rules:open_map(map:save()) end
function edits.unload(x, y) map:unload_chunk({ x, y }) end
function edits.stash(x, y) stash = map:save_chunk({ x, y }) end
function edits.restore() map:load_saved(stash) end

for line in io.lines() do
    local verb, numbers = line:match("%a+"), {}
    for word in line:gmatch("%-?%d+") do
        table.insert(numbers, tonumber(word))
    end
    hash = 0
    local done, message = pcall(steps[verb] or edits[verb], unpack(numbers))
    assert(done or message:find("tileknit: "), message)
    if done and edits[verb] then
        add_map()
    end
    print(done and bit.tohex(hash) or "refused")
    collectgarbage()
end
