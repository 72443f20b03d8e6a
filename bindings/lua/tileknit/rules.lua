-- rules.h, pack.h, grid.h, solve.h and draw.h.
local ffi = require("ffi")

local prefix = (...):match(".*%.")
local core = require(prefix .. "core")
local C, failure, check, handle = core.C, core.failure, core.check, core.handle

local Rules = core.class("rules")

local function own(pointer)
    local rules = core.own(Rules, pointer, C.tkn_rules_free)
    rules.info = core.copy(C.tkn_rules_get_info(pointer), "tkn_rules_info")
    return rules
end

function Rules.from_layout(layout, options)
    options = core.struct("tkn_layout_options", options)
    return own(C.tkn_rules_from_layout(layout, options, failure))
end

-- From a string that holds what `tileknit pack` wrote.
function Rules.unpack(bytes)
    return own(C.tkn_rules_unpack(bytes, core.size(bytes), nil, failure))
end

-- These four give nil past the last.

function Rules:tile_layer(index)
    return core.copy_from(self, C.tkn_rules_tile_layer(handle(self), index), "tkn_tile_layer")
end

function Rules:sheet(index)
    return core.copy_from(self, C.tkn_rules_sheet(handle(self), index), "tkn_sheet_info")
end

function Rules:plane(index)
    return core.copy_from(self, C.tkn_rules_plane(handle(self), index), "tkn_plane_description")
end

function Rules:terrain(id)
    return core.copy_from(self, C.tkn_rules_terrain(handle(self), id), "tkn_terrain")
end

function Rules:find_terrain(name)
    local id = C.tkn_rules_find_terrain(handle(self), name)
    return id >= 0 and id or nil
end

function Rules:tile_info(tile)
    local info = ffi.new("tkn_tile_info")
    if not C.tkn_tile_get_info(handle(self), tile, info) then
        return nil
    end
    local copy = core.copy(info, "tkn_tile_info")
    copy.pieces = core.list(info.pieces, info.piece_count, "tkn_piece")
    return copy
end

function Rules:tile_name(tile)
    return core.copy_from(self, C.tkn_tile_name(handle(self), tile), "char*")
end

function Rules:tile_place(tile_layer, at)
    return core.copy(C.tkn_tile_place(handle(self), tile_layer, at), "tkn_position")
end

function Rules:tile_foot(tile_layer, at)
    return C.tkn_tile_foot(handle(self), tile_layer, at)
end

function Rules:tile_at_time(tile, milliseconds)
    return C.tkn_tile_at_time(handle(self), tile, milliseconds)
end

function Rules:terrain_needed(tile_layer, tiles)
    return core.copy(C.tkn_terrain_needed(handle(self), tile_layer, tiles), "tkn_box")
end

function Rules:tiles_touched(tile_layer, terrain)
    return core.copy(C.tkn_tiles_touched(handle(self), tile_layer, terrain), "tkn_box")
end

-- The rules' grid.

local function grid_of(rules)
    return ffi.new("tkn_grid", C.tkn_rules_get_info(handle(rules)).grid)
end

-- The cell or vertex at a position in pixels, or nil.
function Rules:locate(sites, position)
    local at = ffi.new("tkn_point")
    return C.tkn_grid_locate(grid_of(self), sites, position, at) and core.copy(at, "tkn_point")
        or nil
end

function Rules:position(sites, at)
    return core.copy(C.tkn_grid_position(grid_of(self), sites, at), "tkn_position")
end

local around = ffi.new("tkn_point[?]", C.TKN_MAX_CORNERS)

function Rules:neighbors(sites, at)
    return core.list(around, C.tkn_grid_neighbors(grid_of(self), sites, at, around), "tkn_point")
end

-- Solving and drawing the caller's own arrays.

-- How many tiles a window has.
function Rules:tile_count(window)
    local box = ffi.new("tkn_box", window)
    return math.max(box.width, 0) * math.max(box.height, 0) * math.max(box.depth, 1)
        * self.info.tiles_per_cell ^ 2
end

local PLANES = { planes = true }

-- Gives the request, and what it points to.
local function request_of(fields)
    local request = core.struct("tkn_request", fields, PLANES)
    local planes, count = core.planes(fields.planes or {})
    request.planes, request.plane_count = count > 0 and planes or nil, count
    return request, { planes, fields }
end

function Rules:solve_extent(fields)
    local request, kept = request_of(fields)
    local extent = C.tkn_solve_extent(handle(self), request)
    core.keep(kept)
    return core.copy(extent, "tkn_box")
end

-- Fills an array of tkn_tile and returns it.
function Rules:solve(fields, tiles)
    local request, kept = request_of(fields)
    request.capacity = core.capacity(tiles, "tkn_tile")
    request.tiles = tiles
    check(C.tkn_solve(handle(self), request, failure))
    core.keep(kept)
    return tiles
end

function Rules:solve_sprites(fields, sprites)
    local request, kept = request_of(fields)
    return core.fill("tkn_sprite", sprites, function(array, capacity, count)
        local status = C.tkn_solve_sprites(handle(self), request, array, capacity, count, failure)
        core.keep(kept)
        return status
    end)
end

function Rules:make_quads(fields, quads)
    local request = core.draw_request(self, fields)
    return core.fill("tkn_quad", quads, function(array, capacity, count)
        local status = C.tkn_make_quads(handle(self), request, array, capacity, count, failure)
        core.keep(fields)
        return status
    end)
end

return Rules
