-- map.h. A method takes what its C function does, less the error and the sizes of arrays.
local ffi = require("ffi")

local prefix = (...):match(".*%.")
local core = require(prefix .. "core")
local Rules = require(prefix .. "rules")
local C, failure, check, handle = core.C, core.failure, core.check, core.handle

local Map = core.class("map")

local BACKGROUNDS = { backgrounds = true }

-- `make` is a constructor that lacks only its options.
local function new_map(rules, fields, make)
    local options = core.struct("tkn_map_options", fields, BACKGROUNDS)
    local backgrounds, count = core.array(fields and fields.backgrounds or {}, "tkn_terrain_id")
    options.backgrounds, options.background_count = count > 0 and backgrounds or nil, count
    local map = core.own(Map, make(options), C.tkn_map_free, rules)
    core.keep(backgrounds)
    map.rules = rules
    return map
end

function Rules:new_map(fields)
    return new_map(self, fields, function(options)
        return C.tkn_map_new(handle(self), options, failure)
    end)
end

function Rules:open_map(bytes, fields)
    return new_map(self, fields, function(options)
        return C.tkn_map_open(handle(self), bytes, core.size(bytes), options, failure)
    end)
end

function Map:info()
    return core.copy_from(self, C.tkn_map_get_info(handle(self)), "tkn_map_info")
end

-- Reading.

function Map:terrain(plane, at)
    return C.tkn_map_terrain(handle(self), plane, at)
end

function Map:read_terrain(plane, window, values)
    local capacity = core.capacity(values, "tkn_terrain_id")
    check(C.tkn_map_read_terrain(handle(self), plane, window, values, capacity, failure))
    return values
end

function Map:read_derived(tile_layer, window, values)
    local capacity = core.capacity(values, "tkn_terrain_id")
    check(C.tkn_map_read_derived(handle(self), tile_layer, window, values, capacity, failure))
    return values
end

function Map:tile(tile_layer, at)
    return C.tkn_map_tile(handle(self), tile_layer, at)
end

function Map:read_tiles(tile_layer, window, tiles)
    local capacity = core.capacity(tiles, "tkn_tile")
    check(C.tkn_map_read_tiles(handle(self), tile_layer, window, tiles, capacity, failure))
    return tiles
end

function Map:read_sprites(tile_layer, window, sprites)
    return core.fill("tkn_sprite", sprites, function(array, capacity, count)
        return C.tkn_map_read_sprites(handle(self), tile_layer, window, array, capacity, count,
            failure)
    end)
end

function Map:draw(fields, quads)
    local view = core.struct("tkn_view", fields)
    return core.fill("tkn_quad", quads, function(array, capacity, count)
        return C.tkn_map_draw(handle(self), view, array, capacity, count, failure)
    end)
end

-- Editing.

function Map:set(plane, at, terrain)
    check(C.tkn_map_set(handle(self), plane, at, terrain, failure))
end

function Map:set_many(plane, points, terrains)
    local point_array, count = core.array(points, "tkn_point")
    local terrain_array, terrain_count = core.array(terrains, "tkn_terrain_id")
    core.check_rows("terrains", terrain_count, count, 1, 0)
    check(C.tkn_map_set_many(handle(self), plane, point_array, terrain_array, count, failure))
end

function Map:set_array(plane, values)
    local planes = core.planes({ values })
    check(C.tkn_map_set_array(handle(self), plane, planes, failure))
    core.keep(values)
end

local function brush_of(fields)
    return core.struct("tkn_brush", fields)
end

function Map:paint(brush, points)
    local array, count = core.array(points, "tkn_point")
    check(C.tkn_map_paint(handle(self), brush_of(brush), array, count, failure))
end

function Map:paint_under(brush, position)
    check(C.tkn_map_paint_under(handle(self), brush_of(brush), position, failure))
end

function Map:paint_line(brush, from, to)
    check(C.tkn_map_paint_line(handle(self), brush_of(brush), from, to, failure))
end

function Map:paint_box(brush, box)
    check(C.tkn_map_paint_box(handle(self), brush_of(brush), box, failure))
end

function Map:paint_flood(brush, start, within)
    within = within and ffi.new("tkn_box", within)
    check(C.tkn_map_paint_flood(handle(self), brush_of(brush), start, within, failure))
end

function Map:pin(tile_layer, at, tile)
    check(C.tkn_map_pin(handle(self), tile_layer, at, tile, failure))
end

function Map:unpin(tile_layer, at)
    check(C.tkn_map_unpin(handle(self), tile_layer, at, failure))
end

function Map:is_pinned(tile_layer, at)
    return C.tkn_map_is_pinned(handle(self), tile_layer, at)
end

function Map:begin_step()
    C.tkn_map_begin_step(handle(self))
end

function Map:end_step()
    C.tkn_map_end_step(handle(self))
end

function Map:undo()
    check(C.tkn_map_undo(handle(self), failure))
end

function Map:redo()
    check(C.tkn_map_redo(handle(self), failure))
end

function Map:set_seed(seed)
    C.tkn_map_set_seed(handle(self), seed)
end

-- A copy of what the last edit changed, with the lists `tiles` and `chunks`.
function Map:changes()
    local changes = C.tkn_map_changes(handle(self))
    local tiles = core.list(changes.tiles, changes.tile_count, "tkn_tile_change")
    local chunks = core.list(changes.chunks, changes.chunk_count, "tkn_chunk_change")
    local copy = core.copy_from(self, changes, "tkn_changes")
    copy.tiles, copy.chunks = tiles, chunks
    return copy
end

-- Chunks.

function Map:chunk_at(sites, at)
    return core.copy(C.tkn_map_chunk_at(handle(self), sites, at), "tkn_point")
end

function Map:chunk_box(sites, chunk)
    return core.copy(C.tkn_map_chunk_box(handle(self), sites, chunk), "tkn_box")
end

function Map:has_chunk(chunk)
    return C.tkn_map_has_chunk(handle(self), chunk)
end

function Map:list_chunks()
    local count = C.tkn_map_list_chunks(handle(self), nil, 0)
    local chunks = ffi.new("tkn_point[?]", count)
    C.tkn_map_list_chunks(handle(self), chunks, count)
    return core.list(chunks, count, "tkn_point")
end

function Map:load_chunk(chunk, list)
    local planes, count = core.planes(list or {})
    check(C.tkn_map_load_chunk(handle(self), chunk, planes, count, failure))
    core.keep(list)
end

function Map:unload_chunk(chunk)
    check(C.tkn_map_unload_chunk(handle(self), chunk, failure))
end

-- Saving, to and from strings.

function Map:save()
    return ffi.string(core.fill("uint8_t", nil, function(bytes, capacity, size)
        return C.tkn_map_save(handle(self), bytes, capacity, size, failure)
    end))
end

function Map:save_chunk(chunk)
    return ffi.string(core.fill("uint8_t", nil, function(bytes, capacity, size)
        return C.tkn_map_save_chunk(handle(self), chunk, bytes, capacity, size, failure)
    end))
end

function Map:load_saved(bytes)
    check(C.tkn_map_load_saved(handle(self), bytes, core.size(bytes), failure))
end

return Map
