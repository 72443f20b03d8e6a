-- collision.h and tile_data.h.
local ffi = require("ffi")

local prefix = (...):match(".*%.")
local core = require(prefix .. "core")
local Rules = require(prefix .. "rules")
local C, failure, handle = core.C, core.failure, core.handle

local function value_of(property)
    if property.type == C.TKN_PROPERTY_FLAG then
        return property.number ~= 0
    elseif property.type == C.TKN_PROPERTY_TEXT then
        return core.copy(property.text, "char*") or ""
    end
    return property.number
end

-- With the lists `polygons` and `tags`, and `properties` by name; nil if the tile has none.
function Rules:tile_data(tile)
    local data = C.tkn_tile_get_data(handle(self), tile)
    if data == nil then
        return nil
    end
    local copy = core.copy(data, "tkn_tile_data")
    copy.tags = core.list(data.tags, data.tag_count, "char*")
    copy.polygons = core.list(data.polygons, data.polygon_count, "tkn_polygon")
    for i, polygon in ipairs(copy.polygons) do
        polygon.points = core.list(data.polygons[i - 1].points, polygon.point_count, "tkn_xy")
    end
    copy.properties = {}
    for i = 0, copy.property_count - 1 do
        copy.properties[ffi.string(data.properties[i].name)] = value_of(data.properties[i])
    end
    core.keep(self)
    return copy
end

-- Text, a number or a boolean; nil if the tile has none of that name.
function Rules:tile_property(tile, name)
    local property, value = C.tkn_tile_property(handle(self), tile, name), nil
    if property ~= nil then
        value = value_of(property)
    end
    core.keep(self)
    return value
end

function Rules:tile_has_tag(tile, tag)
    return C.tkn_tile_has_tag(handle(self), tile, tag)
end

-- A list of points, which is empty past the last polygon.
function Rules:tile_polygon(tile, index, tile_layer, x, y)
    local points, count = core.fill("tkn_xy", nil, function(array, capacity, needed)
        needed[0] = C.tkn_tile_polygon(handle(self), tile, index, tile_layer, x, y, array, capacity)
        return 0
    end)
    return core.list(points, count, "tkn_xy")
end

local Merger = core.class("merger")

function Rules:new_merger()
    local made = C.tkn_merger_new(handle(self), failure)
    local merger = core.own(Merger, made, C.tkn_merger_free, self)
    merger.rules = self
    return merger
end

-- Gives the lists `edges`, `outlines` and `rectangles`. An outline has its own `edges` too.
local function merge(merger, fields, call)
    local merged = call(handle(merger), core.struct("tkn_merge_options", fields))
    core.keep(fields)
    core.check(merged == nil and 1 or 0)
    local copy = {
        edges = core.list(merged.edges, merged.edge_count, "tkn_edge"),
        outlines = core.list(merged.outlines, merged.outline_count, "tkn_outline"),
        rectangles = core.list(merged.rectangles, merged.rectangle_count, "tkn_rectangle"),
    }
    core.keep(merger)
    for _, outline in ipairs(copy.outlines) do
        outline.edges = {}
        for i = 1, outline.edge_count do
            outline.edges[i] = copy.edges[outline.first_edge + i]
        end
    end
    return copy
end

function Merger:merge_window(map, window, fields)
    return merge(self, fields, function(merger, options)
        return C.tkn_merge_window(merger, handle(map), window or {}, options, failure)
    end)
end

function Merger:merge_chunk(map, chunk, fields)
    return merge(self, fields, function(merger, options)
        return C.tkn_merge_chunk(merger, handle(map), chunk, options, failure)
    end)
end

-- `list` has requests like those of make_quads.
function Merger:merge_tiles(list, window, fields)
    return merge(self, fields, function(merger, options)
        local layers = ffi.new("tkn_draw_request[?]", #list)
        for i, layer in ipairs(list) do
            layers[i - 1] = core.draw_request(self.rules, layer)
        end
        local merged = C.tkn_merge_tiles(merger, layers, #list, window or {}, options, failure)
        core.keep(list)
        return merged
    end)
end

function Merger:stale_chunks(map)
    local count = ffi.new("size_t[1]")
    local chunks = C.tkn_merger_stale_chunks(handle(self), handle(map), count, failure)
    core.check(chunks == nil and 1 or 0)
    local list = core.list(chunks, count[0], "tkn_point")
    core.keep(self)
    return list
end

return Merger
