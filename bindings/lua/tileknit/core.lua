-- What every part of the binding needs: errors, lifetimes, and data going to and from C.
local ffi = require("ffi")

local declarations = require((...):match("(.*)%.") .. ".declarations")
ffi.cdef(declarations)

local core = { failure = ffi.new("tkn_error") }

local folder = debug.getinfo(1, "S").source:match("^(.*).core%.lua$")

local function is_ours(source)
    return source:match("^(.*)%.lua$") == folder or source:match("^(.*)[/\\]") == folder
end

-- Blames the first caller outside the binding.
function core.fail(message)
    local level = 2
    while debug.getinfo(level + 1, "S") and is_ours(debug.getinfo(level, "S").source) do
        level = level + 1
    end
    error("tileknit: " .. message, level)
end

function core.check(status)
    if status ~= 0 then
        core.fail(ffi.string(core.failure.message))
    end
end

-- Lifetimes. C frees an object once it has been let go, and so has all that was made from it.
-- They are counted, since finalizers run in no particular order when a program ends.

local function release(life)
    life.users = life.users - 1
    if life.users == 0 then
        life.free(life.pointer)
        life.pointer = nil
        for _, needed in ipairs(life.needs) do
            release(needed)
        end
    end
end

function core.class(name)
    local class = { kind = name }
    class.__index = class

    -- Optional: the garbage collector does the same, but cannot see how much memory C holds.
    function class:free()
        if self.guard then
            ffi.gc(self.guard, nil)
            self.guard = nil
            release(self.life)
        end
    end

    return class
end

-- Takes what a constructor returned, and the objects that must outlive it.
function core.own(class, pointer, free, ...)
    core.check(pointer == nil and 1 or 0)
    local life = { pointer = pointer, free = free, users = 1, needs = {} }
    for i, needed in ipairs({ ... }) do
        life.needs[i] = needed.life
        needed.life.users = needed.life.users + 1
    end
    local guard = ffi.gc(ffi.new("char[1]"), function() release(life) end)
    return setmetatable({ guard = guard, life = life }, class)
end

function core.handle(object)
    local life = type(object) == "table" and object.life or core.fail("call methods with a colon")
    return life.pointer or core.fail("the " .. object.kind .. " had been freed")
end

-- Going to C.

-- A struct from a table of its fields, less those that the caller will `convert` itself. Unlike
-- ffi.new, this refuses a misspelt name.
function core.struct(name, fields, convert)
    local struct = ffi.new(name)
    for key, value in pairs(fields or {}) do
        if not (convert and convert[key]) then
            if not ffi.offsetof(name, key) then
                core.fail(name .. " has no field " .. tostring(key))
            end
            struct[key] = value
        end
    end
    if ffi.offsetof(name, "struct_size") then
        struct.struct_size = ffi.sizeof(name)
    end
    return struct
end

-- How many items an FFI array holds. A bare pointer does not say.
function core.capacity(array, item)
    if type(array) ~= "cdata" or not tostring(ffi.typeof(array)):find("%]>$") then
        core.fail("expected an array from ffi.new(\"" .. item .. "[?]\", count)")
    end
    return math.floor(ffi.sizeof(array) / ffi.sizeof(item))
end

function core.size(bytes)
    return type(bytes) == "string" and #bytes
        or core.fail("expected a string of bytes, and got " .. type(bytes))
end

-- A Lua list or an FFI array, as an FFI array and its length.
function core.array(items, item)
    if type(items) == "table" then
        return ffi.new(item .. "[?]", #items, items), #items
    end
    return items, core.capacity(items, item)
end

-- C trusts that rows fit their array, so that is checked here.
function core.check_rows(what, length, width, rows, stride)
    stride = tonumber(stride)
    local needed = (rows - 1) * (stride > 0 and stride or width) + width
    if width > 0 and rows > 0 and length < needed then
        core.fail(("there are %d %s, where %.0f are needed"):format(length, what, needed))
    end
end

local VALUES = { values = true, wide_values = true }

-- A list of planes. It points into their values, so keep those until the call is over.
function core.planes(list)
    local planes = ffi.new("tkn_plane[?]", #list)
    for i, given in ipairs(list) do
        local plane = core.struct("tkn_plane", given, VALUES)
        local values, length = given.values
        if given.wide_values then
            length = core.capacity(given.wide_values, "uint16_t")
        else
            length = type(values) == "string" and #values or core.capacity(values, "uint8_t")
        end
        plane.values, plane.wide_values = values, given.wide_values
        core.check_rows("values", length, plane.width, plane.height * math.max(plane.depth, 1),
            plane.stride)
        planes[i - 1] = plane
    end
    return planes, #list
end

-- It points into the tiles or sprites, so keep the fields until the call is over.
function core.draw_request(rules, fields)
    local request = core.struct("tkn_draw_request", fields)
    if fields.tiles then
        local split = rules.info.tiles_per_cell
        core.check_rows("tiles", core.capacity(fields.tiles, "tkn_tile"),
            request.window.width * split, request.window.height * split, request.stride)
    end
    if fields.sprites then
        core.check_rows("sprites", core.capacity(fields.sprites, "tkn_sprite"),
            tonumber(request.sprite_count), 1, 0)
    end
    return request
end

-- Compiled code may drop a value after its last use in Lua, though C still points into it.
function core.keep(value)
    core.kept = value
    core.kept = nil
end
jit.off(core.keep)

-- Coming from C.

local count = ffi.new("size_t[1]")

-- For the functions that say how much room they need: `fill(array, capacity, count)` gives a
-- status. Returns the array, which is a new one if that was nil or too small, and the count.
function core.fill(item, array, fill)
    local capacity = array and core.capacity(array, item) or 0
    core.check(fill(array, capacity, count))
    local needed = tonumber(count[0])
    if not array or needed > capacity then
        capacity = needed + math.floor(needed / 2)
        array = ffi.new(item .. "[?]", capacity)
        core.check(fill(array, capacity, count))
    end
    return array, needed
end

local structs = {}
for name, body in declarations:gmatch("typedef struct ([%w_]+) (%b{})") do
    structs[name] = {}
    for kind, stars, field, length in body:gmatch("([%w_]+) (%**)([%w_]+)%[?(%d*)%]?;") do
        table.insert(structs[name],
            { name = field, kind = kind .. stars, length = tonumber(length) })
    end
end

-- A C value as plain Lua, which outlives what it came from. Of pointers, only text is followed.
function core.copy(value, kind)
    if kind == "char*" then
        return value ~= nil and ffi.string(value) or nil
    elseif kind == "size_t" then
        return tonumber(value)
    elseif kind:find("*", 1, true) or value == nil then
        return nil
    elseif not structs[kind] then
        return value
    end
    local copy = {}
    for _, field in ipairs(structs[kind]) do
        if field.length then
            copy[field.name] = core.list(value[field.name], field.length, field.kind)
        else
            copy[field.name] = core.copy(value[field.name], field.kind)
        end
    end
    return copy
end

function core.list(items, length, kind)
    local list = {}
    for i = 1, tonumber(length) do
        list[i] = core.copy(items[i - 1], kind)
    end
    core.keep(items)
    return list
end

-- The same, of something that lives in an object.
function core.copy_from(object, value, kind)
    local copy = core.copy(value, kind)
    core.keep(object)
    return copy
end

return core
