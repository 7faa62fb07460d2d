-- One script a line. Each is run by EVAL here and in Redis, bare and inside pcall.
return 1 + 2 * 3 - 4 / 8
return 2 ^ 3 ^ 2, -2 ^ 2, 2 ^ -1, not 1 == 2
return 7 % 3, -7 % 3, 7 % -3, 5.5 % 2, 1 % 0 ~= 1 % 0
return 1 / 0, -1 / 0, -1 / math.huge
return 2 ^ 53 + 1, 2 ^ 63, 1e308 * 10, 1e-320
return 0x10, 0xff, 1e2, .5, 5., 3e-2, 0XA
return "10" + 5, "3" * "4", "0x10" + 0, " 5 " + 1, "1e1" + 0, -"2"
return 1 .. 2, 1.5 .. "", 1e15 .. "", 1e14 .. "", 0.1 .. "", 1e100 .. "", 123456789012345678 .. ""
return "a" < "b", "a" < "B", "" < "a", "ab" <= "ab", "10" < "9"
return 1 == "1", nil == false, 0 == -0, {} == {}, "a" ~= "a"
return nil or 1, false or nil, 1 and 2, nil and 1, false and nil, 0 and "zero"
return 1 < 2 and "yes" or "no", not nil, not 0, not not ""
return #"", #"张三", #{1, 2, 3}, #{n = 1}, #{1, nil, 3}, #{nil, nil, 3}, #{1, 2, nil}
return "\a\b\f\n\r\t\v\\\"\'", '\65\066\0677', "\q"
return [[a]], [==[b]]c]==], [[x\n]]
local a, b, c = 1, 2 return a, b, c
local a, b = 1, 2, 3 a, b = b, a return a, b
local t, i = {}, 1 i, t[i] = i + 1, 20 return t[1], t[2], i
local t = {} t.a, t.b, t.c = (function() return 1, 2 end)() return t.a, t.b, t.c
local x = 1 do local x = x + 1 do local x = x * 5 return x end end
local x = 1 local function f() return x end x = 2 return f()
local function counter() local n = 0 return function() n = n + 1 return n end end local a, b = counter(), counter() a() a() return a(), b()
local fs = {} for i = 1, 3 do fs[i] = function() return i end end return fs[1](), fs[2](), fs[3]()
local fs, i = {}, 0 while i < 3 do i = i + 1 local j = i fs[i] = function() j = j + 10 return j end end return fs[1](), fs[1](), fs[2]()
local fs, i = {}, 0 repeat local j = i i = i + 1 fs[i] = function() return j end until j == 2 return fs[1](), fs[3]()
local f for i = 1, 9 do local v = i * i f = function() return v end if i == 4 then break end end local z = 0 return f()
local function pair() local v = 0 return function(n) v = n end, function() return v end end local set, get = pair() set(8) return get()
local a = 1 local function f() local function g() local function h() a = a + 1 end h() end g() end f() f() return a
local function f(...) return select('#', ...), ... end return f(nil, nil)
local function f(a, ...) local b, c = ... return a, b, c, (...) end return f(1, 2)
local function f(...) return {...}, {..., 9}, {9, ...} end return f(1, 2, 3)
local function f() return 1, 2, 3 end return f(), f()
local function f() return 1, 2, 3 end return (f())
local function f() end return f(), (f()), #{f()}
return ...
return select(2, "a", "b", "c"), select(-1, "a", "b"), select(9, 1)
return select(0, 1)
return select(-3, 1)
local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end return fib(18)
local function loop(n, sum) if n == 0 then return sum end return loop(n - 1, sum + n) end return loop(100000, 0)
local function deep(n) if n == 0 then return 0 end return 1 + deep(n - 1) end return deep(5000)
local function f() return 1 + f() end return f()
local s = 0 for i = 10, 1, -3 do s = s * 100 + i end return s
local n = 0 for i = 0, 1, 0.1 do n = n + 1 end return n
local n = 0 for i = 1, 0 do n = 1 end for i = "1", "2" do n = n + i end return n
local n = 0 for i = 1, 3 do i = i * 10 n = n + i end return n
for i = "a", 2 do end
for i = 1, {} do end
for i = 1, 2, nil do end
for k in 5 do end
for k in pairs(nil) do end
local t = {} for i, v in ipairs({5, 6, nil, 8}) do t[#t + 1] = i .. ":" .. v end return t
local t = {} for k, v in pairs({10, 20, x = 1, y = 2, zed = 3, [2.5] = 4, [true] = 5}) do t[#t + 1] = tostring(k) end return t
local t = {a = 1, b = 2, c = 3} for k in pairs(t) do t[k] = nil end return next(t)
local function range(n) return function(_, i) if i < n then return i + 1, i * i end end, nil, 0 end local s = 0 for a, b, c in range(4) do s = s + a + b end return s
local n = 0 while true do n = n + 1 if n > 4 then break end end return n
local n = 0 for i = 1, 3 do for j = 1, 3 do if j == 2 then break end n = n + 1 end end return n
local x = 5 if x < 1 then return "a" elseif x < 3 then return "b" elseif x < 9 then return "c" else return "d" end
local t = {1, 2; x = 3, ["y z"] = 4, 5,} return t
local t = {[1] = "a", "b"} return t[1]
local t = {} t[1.0] = "a" t["1"] = "b" t[2 ^ 53] = "c" return t[1], t["1"], t[2 ^ 53]
local t = {} for i = 20, 1, -1 do t[i] = i end return #t
local t = {} for i = 1, 16 do t[i] = i end t[8] = nil t[16] = nil return #t
local t = {} t[nil] = 1
local t = {} t[0 / 0] = 1
local t = {} return t[nil], t[0 / 0]
local o = {n = 1} function o:add(k) self.n = self.n + k return self end return o:add(2):add(3).n
local m = {a = {}} function m.a.f(x) return x * 2 end return m.a.f(4)
local function id(x) return x end return id"s", id[[l]], id{1}[1]
return ("x"):rep(3), ("abc"):upper():lower():len(), #"abc" + 1
local t = setmetatable({}, {__index = function(t, k) return k .. "!" end}) return t.a, t[1], rawget(t, "a")
local base = {hi = 1} local t = setmetatable({}, {__index = setmetatable({}, {__index = base})}) return t.hi, t.no
local log = {} local t = setmetatable({x = 1}, {__newindex = function(t, k, v) log[#log + 1] = k end}) t.x = 2 t.y = 3 return log, t.x, t.y
local store = {} local t = setmetatable({}, {__newindex = store}) t.a = 1 return rawget(t, "a"), store.a
local m = {} for _, op in ipairs{"add", "sub", "mul", "div", "mod", "pow", "unm", "concat"} do m["__" .. op] = function() return op end end local t = setmetatable({}, m) return t + 1, 1 - t, t * t, t / 1, t % 1, 2 ^ t, -t, t .. "x", 1 .. t
local m = {__eq = function() return 1 end} local a, b = setmetatable({}, m), setmetatable({}, m) return a == b, a ~= b, a == {}, a == 1
local m = {__lt = function(a, b) return a.v < b.v end} local a, b = setmetatable({v = 1}, m), setmetatable({v = 2}, m) return a < b, a > b, a <= b, a >= b
local m = {__le = function() return nil end} local a = setmetatable({}, m) return a <= a
local t = setmetatable({}, {__call = function(self, a, b) return a + b, "called" end}) return t(1, 2)
return #setmetatable({1}, {__len = function() return 9 end})
return tostring(setmetatable({}, {__tostring = function() return "me" end}))
local t = setmetatable({}, {__metatable = "locked"}) return getmetatable(t), pcall(setmetatable, t, {})
local t = {} setmetatable(t, {__index = t}) return t.x
local t = {} setmetatable(t, {__newindex = t}) t.x = 1
local t = setmetatable({}, {__index = function(t, k) return t[k] end}) return t.x
return getmetatable("").__index == string, getmetatable(1), getmetatable({})
setmetatable(1, {})
setmetatable({}, 1)
return rawequal("a", "a"), rawequal({}, {}), rawset({}, 1, 2)[1]
return pcall(error)
return pcall(error, "plain")
return pcall(function() error("placed") end)
return pcall(function() error("unplaced", 0) end)
local function inner() error("caller", 2) end return pcall(function() inner() end)
return pcall(function() error({code = 5}) end)
return pcall(function() error({err = "custom"}) end)
return pcall(function() error(42) end)
return pcall(pcall, error, "x")
return pcall(1)
return pcall()
return xpcall(function() return 1, 2 end, error)
return xpcall(function() error("e") end, function(e) return "handled " .. e end)
return xpcall(function() local x = nil + 1 end, function(e) return #e, 2 end)
error("boom")
error()
error(true)
error(12.5)
error({})
error({err = "MINE my text"})
return assert(1, 2, 3)
assert(false)
assert(nil, "why")
assert()
local x return x.y
local t = {} return t.a.b
local t = {a = {}} t.a.b.c = 1
local t = {} t:missing()
local t = {} t.missing()
local s = "x" return s()
local u return (function() return u + 1 end)()
local u = {} return "a" .. u
local b = true return b .. "a"
return 1 + "x"
return {} + 1
local n = 5 return #n
local t = {} return -t
return 1 < "2"
return {} < {}
return nil > 1
local stock = tonumber(redis.call("GET", "none")) if stock <= 0 then return 0 end
return undefined_name
new_global = 1
function global_function() end
string.mine = 1
redis.call = nil
setmetatable(_G, nil)
rawset(_G, "x", 1)
KEYS = 1
KEYS[1] = "mine" return KEYS[1], ARGV[1]
return print
return require
return io
return os.time
return type(os.clock()), _VERSION, _G._G == _G
return dofile
return setfenv
return type(nil), type(1), type(""), type({}), type(type), type(true), type(cjson.null)
return type()
return tostring(nil), tostring(true), tostring(-0), tostring(1e15), tostring(2 ^ 31), tostring(1 / 3), tostring(-1e-7)
return tonumber("12"), tonumber(" 0x1F "), tonumber("1e3"), tonumber(""), tonumber("1 2"), tonumber("abc"), tonumber(nil)
return tonumber(false), tonumber({}), tonumber("inf"), tonumber("1e"), tonumber("-.5"), tonumber("+7"), tonumber("１")
return tonumber("ff", 16), tonumber("777", 8), tonumber("zz", 36), tonumber("2", 2), tonumber(" 11 ", 2), tonumber(10, 16)
return tonumber("1", 99)
return tonumber()
return unpack({1, 2, 3}), unpack({1, 2, 3}, 2), unpack({1}, 0, 2)
return unpack({}, 1, 1e7)
return select('#', unpack({}, 1, 7000))
return next({}), next({7}), next({7}, 1)
return next({}, "absent")
return loadstring("return 1 + ...")(2)
return loadstring("return +")
return loadstring("error('inside')", "=name")()
return pcall(loadstring("local x = nil; x()"))
local parts = {"return ", "4", "2"} return load(function() return table.remove(parts, 1) end)()
return collectgarbage("collect"), type(collectgarbage("count"))
local keep = {} for i = 1, 60000 do local s = "item" .. i if i % 3000 == 0 then keep[#keep + 1] = {s, function() return s end} end local junk = {i, {s}} end local out = {} for i, v in ipairs(keep) do out[i] = v[1] .. v[2]() end return out
return 1 -- comment
return --[[ long ]] 2
return --[==[ ]] ]==] 3;
local a = 1; local b = 2; return a + b;
return return
return 1 +
local 1 = 2
x = = 1
if true then
if true end
for i = 1 do end
for i do end
while do end
return "open
return 'a\300'
return [[open
return [=x
--[[ open
return 1e
return 0x
return 1..2
return 3x
return @
return a != b
return (1
return {1 2}
return {[1] 2}
local t = {} t.1 = 2
local function() end
local f = function(a, 1) end
local f = function() return ... end
break
goto done
return 1 return 2
a.b:c = 1
(1) = 2
f
local a <const> = 1
return 7 // 2
return 1 & 2
end
;
