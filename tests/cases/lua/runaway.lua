-- One script a line. Each must be stopped, or fail, quickly. `make bench` times them in wasm.
while true do end
repeat local x = 1 until false
for i = 1, math.huge do local t = {i} end
while true do pcall(function() while true do end end) end
local function f() xpcall(f, f) f() end f()
local function f() return f() end return f()
local function f() return 1 + f() end return f()
local t = setmetatable({}, {__index = function(t, k) return t[k] end}) return t.x
local t = setmetatable({}, {__add = function(a, b) return (a + b) end}) return t + 1
local t = setmetatable({}, {__tostring = function(t) return (tostring(t)) end}) return tostring(t)
local function f(s) return (s:gsub(".", f)) end return f("ab")
local function f() table.sort({3, 2, 1}, f) end f()
local function f() assert(pcall(f)) end f()
local t = {} for i = 1, 999 do t = {t} end local function f() cjson.decode(cjson.encode(t)) string.gsub(("a"):rep(390), ("a?"):rep(390), f) end f()
local function f() loadstring("return " .. ("("):rep(190) .. "1" .. (")"):rep(190)) string.gsub("a", "a", f) end f()
return assert(loadstring("return " .. ("("):rep(5000) .. "1" .. (")"):rep(5000)))
return assert(loadstring("return " .. ("{"):rep(5000)))
return assert(loadstring("return 'a'" .. (" .. 'a'"):rep(30000)))
return assert(loadstring("return " .. ("not "):rep(30000) .. "1"))
return string.rep("x", 1e10)
return string.rep("abc", 2 ^ 62)
local s = "x" while true do s = s .. s end
local s = "" while true do s = s .. "0123456789" end
local t = {} while true do t[#t + 1] = ("x"):rep(1e6) .. #t end
local t = {} for i = 1, math.huge do t[i] = i end
local t = {} for i = 1, math.huge do t["k" .. i] = {} end
local list while true do list = {list} end
local f while true do local g = f f = function() return g end end
local s, t = ("x"):rep(1e6), {} for i = 1, 1e4 do t[i] = s end return table.concat(t)
return unpack({}, 1, 1e9)
local function f(...) return f(1, ...) end f()
return string.format("%999999999d", 1)
while true do string.format("%99.99f", 1e308) end
return (("a"):rep(40)):find(("a*"):rep(40) .. "b")
return (("a"):rep(40)):match(("a?"):rep(40) .. ("a"):rep(40) .. "b")
return (("a"):rep(1e6)):find(".-.-.-b")
return (("a"):rep(1e6)):find(("a"):rep(1e5) .. "b", 1, true)
return (("("):rep(1e6)):find("%b()")
return (("x"):rep(1e5)):gsub(".", ("y"):rep(1e5))
local s = ("x"):rep(1e7) while true do s:upper() end
local s = ("x"):rep(1e7) while true do s:reverse() end
local s = ("x"):rep(1e6) while true do redis.sha1hex(s) end
local a, b = ("x"):rep(1e7), ("x"):rep(1e7) while a == b do end
local s, t = ("x"):rep(1e6), {} while true do t[s .. "y"] = 1 end
local t = {} for i = 1, 1e5 do t[i] = -i end while true do table.sort(t) end
local t = {} while true do table.insert(t, 1, 0) end
local t = {} for i = 1, 1e5 do t[i] = i / 3 end while true do cjson.decode(cjson.encode(t)) end
local t = {} for i = 1, 40 do t = {t, t} end return cjson.encode(t)
local t = {} for i = 1, 40 do t = {t, t} end return t
local s, t = ("x"):rep(1e7), {} for i = 1, 1e3 do t[i] = s end return t
while true do tostring(1e-300) end
while true do tonumber("1.2345678901234567e-300") end
while true do local x = math.sin(1e300) + 2 ^ 0.3 end
while true do loadstring("return 1") end
while true do pcall(error, "x") end
while true do collectgarbage() end
while true do redis.call("GET", "none") end
while true do redis.pcall("nonsense") end
while true do redis.call("COMMAND") end
while true do redis.call("INFO") end
while true do redis.call("PFSELFTEST") end
for i = 1, math.huge do redis.call("ZADD", "scratch", i / 7, i) end
for i = 1, math.huge do redis.call("SET", "scratch" .. i, i, "EX", 100) end
for i = 1, math.huge do redis.call("SETBIT", "scratch" .. i, 1e9, 1) end
for i = 1, math.huge do redis.call("PFADD", "scratch", i) redis.call("PFCOUNT", "scratch") end
for i = 1, math.huge do redis.call("INCRBYFLOAT", "scratch", "1e-4000") end
for i = 1, 2e4 do redis.call("SADD", "scratch", i) end while true do redis.call("SUNIONSTORE", "scratch2", "scratch") end
for i = 1, 2e4 do redis.call("RPUSH", "scratch", i) end while true do redis.call("LRANGE", "scratch", 0, -1) end
for i = 1, 2e4 do redis.call("RPUSH", "scratch", i) end while true do redis.call("SORT", "scratch", "LIMIT", 0, 1) end
redis.call("SET", "scratch", ("x"):rep(1e7)) while true do redis.call("GET", "scratch") end
redis.call("SADD", "scratch", 1) while true do redis.call("SRANDMEMBER", "scratch", -1e6) end
local f = coroutine.wrap(function() while true do coroutine.yield() end end) while true do f() end
local function f() return coroutine.wrap(f)() end f()
coroutine.resume(coroutine.create(function() while true do end end))
local function deep(n) if n > 0 then deep(n - 1) end coroutine.yield() end local t = {} while true do local f = coroutine.wrap(deep) f(15000) t[#t + 1] = f end
local t = {} for i = 1, 9 do t[i] = t end return cmsgpack.pack(t)
return cmsgpack.unpack(("\145"):rep(1e6))
local s = ("b"):rep(1e7) while true do struct.size(s) end
