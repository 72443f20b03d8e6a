-- tileknit for LuaJIT and LÖVE. docs/bindings.md is its manual.
--
--     local tileknit = require("tileknit").load()
--     local map = tileknit.rules_from_layout("blob-47"):new_map()
--     map:set(0, { 3, 4 }, 1)
local bit = require("bit")
local ffi = require("ffi")

local prefix = ...
local core = require(prefix .. ".core")

local FILE_NAMES = { Windows = "tileknit.dll", OSX = "libtileknit.dylib" }

local tileknit = {}

-- Opens the shared library in a folder, or else wherever the system looks. Later calls do nothing.
function tileknit.load(folder)
    if core.C then
        return tileknit
    end
    local name = FILE_NAMES[ffi.os] or "libtileknit.so"
    core.C = ffi.load(folder and folder .. "/" .. name or name)
    local rules = require(prefix .. ".rules")
    tileknit.rules_from_layout, tileknit.rules_unpack = rules.from_layout, rules.unpack
    require(prefix .. ".map")
    require(prefix .. ".collision")
    tileknit.version = ffi.string(core.C.tkn_version())
    -- tileknit.EMPTY is TKN_EMPTY, and so on.
    return setmetatable(tileknit, { __index = function(_, key) return core.C["TKN_" .. key] end })
end

-- Counted from 0; -1 for no tile.
function tileknit.tile_number(tile)
    return bit.band(tile, core.C.TKN_TILE_NUMBER_BITS) - 1
end

function tileknit.tile_transform(tile)
    return bit.bor(bit.rshift(tile, 29), bit.band(bit.rshift(tile, 25), 8),
        bit.band(bit.rshift(tile, 23), 16), bit.band(bit.rshift(tile, 21), 32))
end

function tileknit.sort_quads(quads, count)
    core.check_rows("quads", core.capacity(quads, "tkn_quad"), count, 1, 0)
    core.C.tkn_sort_quads(quads, math.max(count, 0))
end

return tileknit
