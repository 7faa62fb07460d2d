-- One script a line. Each is run by EVAL here and in Redis, bare and inside pcall.
return ("hello"):sub(2, 4), ("hello"):sub(-3), ("hello"):sub(0), ("hello"):sub(4, 2), ("hello"):sub(-99, 99), ("hello"):sub(1, 7 / 2)
return ("abc"):byte(), ("abc"):byte(-1), ("abc"):byte(10), ("abc"):byte(1, -1)
return string.char(), string.char(72, 0, 255)
return string.char(256)
return ("ab"):rep(3), ("ab"):rep(0), ("ab"):rep(-1), (""):rep(1e6), ("aBc1"):upper(), ("aBc1"):lower(), ("abc"):reverse()
return string.len(123), string.upper(1e20), string.rep(1, "2")
return string.rep()
return ("x"):rep({})
return string.sub("x")
return string.upper(nil)
return ("a.b"):find("."), ("a.b"):find(".", 1, true), ("a.b"):find("x"), ("abc"):find("", 10), ("abc"):find("c", -1)
return ("key:12:x"):find("(%d+):(%a)")
return ("user:42"):match("^(%a+):(%d+)$")
return ("  trim  "):match("^%s*(.-)%s*$"), ("abc"):match("()b()"), ("abc"):match("b", 3)
return ("2026-12-26"):match("(%d%d%d%d)%-(%d%d)%-(%d%d)")
return ("f(a(b)c)d"):match("%b()"), ("THE (quick) fox"):find("%f[%a]%a+", 2)
return ("abab"):match("(ab)%1"), ("say 'hi' \"x\""):match("(['\"])(.-)%1")
return ("a]b-c^"):match("[]]"), ("a]b-c^"):match("[b%-]+"), ("a^"):match("[^%a]"), ("a-z"):match("[a-]+"), ("xyz"):match("[w-y]+")
return ("aaa"):match("a-"), ("aaa"):match("a-$"), ("aaa"):match("a?a?"), ("b"):match("a*"), ("b"):match("a+"), ("a$b"):match("a$b")
local out = {} for _, c in ipairs{"a", "c", "d", "l", "p", "s", "u", "w", "x", "z", "A", "S", "W"} do local n = 0 for b = 0, 255 do if string.char(b):find("%" .. c) then n = n + b + 1 end end out[#out + 1] = n end return out
return ("x"):find("%")
return ("x"):find("[a")
return ("x"):find("(x")
return ("x"):find("x)")
return ("x"):match("x)")
return ("x"):find("%1")
return ("x"):find("%b")
return ("x"):find("%fx")
return ("x"):match(("()"):rep(33))
local t = {} for w in ("one two  three"):gmatch("%S+") do t[#t + 1] = w end return t
local t = {} for k, v in ("a=1, b=2"):gmatch("(%w+)=(%w+)") do t[#t + 1] = v .. k end return t
local t = {} for w in ("a,,b"):gmatch("[^,]*") do t[#t + 1] = w end return t
local t = {} for w in ("^a^a"):gmatch("^a") do t[#t + 1] = w end return t
return ("hello world"):gsub("o", "0")
return ("hello world"):gsub("(%w+) (%w+)", "%2 %1 %0 %%")
return ("abc"):gsub("", "-")
return ("abc"):gsub("%w", "%1%1", 2)
return ("aaa"):gsub("^a", "b")
return ("$a $b $c"):gsub("%$(%w)", {a = 1, b = false})
return ("1 2 3"):gsub("%d", function(d) if d ~= "2" then return d * 2 end end)
return ("abc"):gsub("()", "%1")
return ("abc"):gsub("b*", "x")
return ("x"):gsub("x", "%2")
return ("x"):gsub("x", {x = {}})
return ("x"):gsub("x", true)
return ("x"):gsub("x", 5), ("x"):gsub("x", "%y")
return string.format("%d %5d %-5d| %05d %+d % d %.3d %i", 1, 2, 3, -4, 5, 6, 7, 8.9)
return string.format("%x %X %#x %o %#o %u %c%c", 255, 255, 255, 8, 8, 3, 72, 105)
return string.format("%d %x %d", 2 ^ 53, -1, -2 ^ 40)
return string.format("%f %.2f %8.3f %-8.1f| %08.2f %.0f %.0f %#.0f", 1.5, 2.675, 3.14159, 2, -1.5, 0.5, 1.5, 3)
return string.format("%e %.2E %g %g %g %g %.3g %#g %G", 12345.678, 0.00012, 100000, 1e6, 1e-4, 1e-5, 1234, 1.5, 1e-10)
return string.format("%.14g %.17g %.20f %f", 0.1, 0.1, 0.1, 1e22)
return string.format("%f %5.1f %e", 1 / 0, -1 / 0, 1 / 0)
return string.format("%s %5s %-5s| %.2s %s %%", "a", "b", "c", "defg", 1.5)
return string.format("%q", 'a"b\\c\nd\0e\r')
return string.format("%d", "12"), string.format("%s", ("x"):rep(200)):len(), string.format("%5s", "张")
return string.format("%d", "x")
return string.format("%d")
return string.format("%s", nil)
return string.format("%s", {})
return string.format("%y", 1)
return string.format("%100d", 1)
return string.format("%------d", 1)
return string.format("%", 1)
local t = {1, 2} table.insert(t, 3) table.insert(t, 1, 0) table.insert(t, 7, 9) return t
table.insert({}, 1, 2, 3)
table.insert(nil, 1)
local t = {1, 2, 3, 4} return table.remove(t), table.remove(t, 1), table.remove(t, 9), t
return table.remove({})
return table.concat({1, "b", 2.5}), table.concat({1, 2, 3}, ", "), table.concat({1, 2, 3}, "-", 2, 3), table.concat({}, "x"), table.concat({1}, "x", 3, 2)
return table.concat({1, {}})
return table.concat({1, 2}, ",", 1, 3)
return table.getn({1, 2}), table.maxn({1, [7.5] = 2, x = 3}), table.maxn({})
table.setn({}, 1)
return table.unpack
local t = {5, 3, 9, 1, 7, 2, 8} table.sort(t) return t
local t = {"b", "A", "a", "B", "10", "9"} table.sort(t, function(a, b) return a > b end) return t
local t = {} for i = 1, 60 do t[i] = {i * 7 % 5, i} end table.sort(t, function(a, b) return a[1] < b[1] end) local o = {} for i, v in ipairs(t) do o[i] = v[2] end return o
table.sort({1, "a"})
table.sort({3, 1, 2, 5, 4}, function() return true end)
table.sort({1, 2}, 3)
local s = 0 table.foreach({a = 1, b = 2}, function(k, v) s = s + v end) return s, table.foreachi({4, 5}, function(i, v) if i == 2 then return v end end)
return math.floor(-2.5), math.ceil(-2.5), math.abs(-3), math.sqrt(2), math.max(1, 9, 3), math.min(4, -1), math.huge, math.pi
return math.fmod(7, 3), math.fmod(-7, 3), math.mod(7.5, 2), math.modf(-3.25)
return math.pow(2, 10), math.ldexp(1, 4), math.frexp(48)
return string.format("%.12g %.12g %.12g %.12g %.12g", math.exp(1), math.log(10), math.log10(1000), math.deg(1), math.rad(90))
return string.format(("%.12g "):rep(10), math.sin(1), math.cos(1), math.tan(1), math.asin(0.5), math.acos(0.5), math.atan(2), math.atan2(1, -2), math.sinh(1), math.cosh(1), math.tanh(1))
return math.floor("3.7"), math.max("2", 1)
return math.floor()
return math.max()
return math.floor("x")
return math.round
math.randomseed(42) return math.random(1000000), math.random(1000000), math.random(), math.random(5, 9), math.random(-3, 3)
math.randomseed(1782000000) local t = {} for i = 1, 30 do t[i] = math.random(100) end return t
return math.random(0)
return math.random(5, 1)
return math.random(1, 2, 3)
return bit.band(0xff, 0x0f, 7), bit.bor(1, 2, 4), bit.bxor(5, 3), bit.bnot(0), bit.tobit(2 ^ 32 + 5), bit.tobit(2 ^ 31), bit.tobit(1.5), bit.tobit(-2.5)
return bit.lshift(1, 31), bit.lshift(1, 33), bit.rshift(-1, 28), bit.arshift(-256, 4), bit.rol(0x12345678, 8), bit.ror(1, 1), bit.bswap(0x12345678)
return bit.tohex(255), bit.tohex(-1, -4), bit.tohex(0x1234, 2), bit.tohex(1, 20), bit.band("12", 4)
return bit.band()
return bit.bor(1, "x")
return cjson.encode({1, 2.5, "a", true, cjson.null}), cjson.encode({}), cjson.encode("a/b\n\1\127张"), cjson.encode(nil), cjson.encode(1e15), cjson.encode(2 ^ 53)
return cjson.encode({id = 7, name = "tea", price = 12.5, tags = {"a", "b"}, checked = false})
return cjson.encode({[1] = 1, [3] = 3}), cjson.encode({1, x = 2}), cjson.encode({[0] = 1}), cjson.encode({[1.5] = 1})
return cjson.encode({[100] = 1})
return cjson.encode({[true] = 1})
return cjson.encode(type)
return cjson.encode(1 / 0)
local t = {} t[1] = t return cjson.encode(t)
return cjson.encode()
return cjson.decode('{"a":[1,2,{"b":null}],"c":"\\u5f20\\ud83d\\ude00\\n\\/","d":-1.5e2,"e":true}')
return cjson.decode(' [ ] '), cjson.decode('"x"'), cjson.decode("12"), cjson.decode("null") == cjson.null, cjson.decode("0x10")
return cjson.encode(cjson.decode('{"sku":"1001","num":2,"price":99.9,"selected":true,"list":[]}'))
return cjson.decode("")
return cjson.decode("{")
return cjson.decode("[1,]")
return cjson.decode("[1 2]")
return cjson.decode('{"a" 1}')
return cjson.decode("{a:1}")
return cjson.decode('{"a":1,}')
return cjson.decode('"open')
return cjson.decode('"\\x"')
return cjson.decode('"\\ud800"')
return cjson.decode("1 1")
return cjson.decode("tru")
return cjson.decode(false)
return cjson.decode(("["):rep(1001))
return 3.99
return -3.99
return 1e30
return 0 / 0
return true
return false
return nil
return "a\0b"
return type
return cjson.null
return {1, 2, {3, "x", {}}, nil, 5}
return {1.9, true, false, "s", x = 1}
return {ok = "FINE"}
return {ok = "a\r\nb"}
return {err = "BAD thing"}
return {err = "word"}
return {err = "-DASH thing"}
return {err = 5, ok = 6, 7}
return {1, {err = "E inner"}, {ok = "inner"}}
return {double = 3.5}
return {big_number = "123456789012345678901234567890"}
return {verbatim_string = {format = "txt", string = "hi"}}
return {map = {a = 1, b = {2}}}
return {set = {a = true, b = true}}
return setmetatable({}, {__index = function() return "x" end})
return redis.status_reply("DONE")
return redis.status_reply(1)
return redis.error_reply("foo")
return redis.error_reply("MY own error")
return redis.error_reply("-MY own error\r\n")
return redis.error_reply("")
return redis.error_reply()
error(redis.error_reply("RAISED here"))
return redis.sha1hex(""), redis.sha1hex("zscope"), redis.sha1hex(12), redis.sha1hex({})
return redis.sha1hex()
return redis.log(redis.LOG_DEBUG, "a", 1, {})
return redis.log(1)
return redis.log("x", "y")
return redis.log(9, "y")
return redis.replicate_commands(), redis.breakpoint(), redis.debug("x"), redis.REDIS_VERSION, redis.REDIS_VERSION_NUM
return redis.LOG_WARNING, redis.REPL_ALL, redis.REPL_REPLICA, redis.set_repl(redis.REPL_ALL)
return redis.set_repl(9)
return redis.set_repl()
return redis.setresp(2)
return redis.setresp(4)
return redis.setresp()
return redis.acl_check_cmd("get", "k")
return redis.acl_check_cmd("nonsense")
return redis.call("PING"), redis.call("SET", KEYS[1], ARGV[1]), redis.call("GET", KEYS[1]), redis.call("GET", "none"), redis.call("LPOP", "none", 2)
return redis.call("ZADD", "z", 1.5, "a", 2 ^ 53, "b", 1 / 0, "c"), redis.call("ZRANGE", "z", 0, -1, "WITHSCORES"), redis.call("ZMSCORE", "z", "a", "none")
local t = {} for i, n in ipairs{0.1, 1 / 3, 1e15, 1e17, 2 ^ 63, 1e21, 1e-7, -1 / math.huge, 3 * 10 ^ 8, 1782000000000, -1 / 0, 123456.789} do t[i] = redis.call("ECHO", n) end return t
local zero = 0 return redis.call("ECHO", -zero)
return redis.call("INCRBY", "n", 2 ^ 53) + 1
return redis.call("INCRBY", "n", 1.5)
redis.call("SET", "s", 1) return redis.call("LPOP", "s")
redis.call("SET", "s", 1) return redis.pcall("LPOP", "s")
redis.call("SET", "s", 1) local reply = redis.pcall("LPOP", "s") return type(reply), reply.err
return pcall(redis.call, "INCR")
return redis.call()
return redis.pcall()
return redis.call("nonsense")
return redis.pcall("nonsense")
return redis.call("GET")
return redis.call("OBJECT")
return redis.call("OBJECT", "nonsense")
return redis.call("GET", {})
return redis.pcall("GET", nil)
return redis.call("GET", true)
return redis.call("MULTI")
return redis.call("WATCH", "k")
return redis.call("EVAL", "return 1", 0)
return redis.call("CONFIG", "GET", "save")
return redis.call("BLPOP", "none", 0), redis.call("BZPOPMIN", "none", 0), redis.call("BLMOVE", "none", "b", "LEFT", "LEFT", 0), redis.call("WAIT", 1, 0)
redis.call("SELECT", 3) return redis.call("SET", "elsewhere", 1), redis.call("DBSIZE")
return redis.call("TYPE", "none").ok, #redis.call("TIME")
local t = {} for i = 1, 300 do t[i] = i end return redis.call("RPUSH", "l", unpack(t)), redis.call("LRANGE", "l", -2, -1)
return {tostring(0/0),tostring(-(0/0)),tostring(math.abs(0/0)),tostring(math.sqrt(-1)),tostring(math.log(-1)),tostring(math.huge-math.huge),tostring(math.huge*0),tostring(1%0),tostring(math.fmod(1,0)),tostring((-1)^0.5),tostring(math.acos(2)),tostring(math.asin(2)),tostring(math.log10(-1)),tostring(math.sin(1/0)),tostring(math.cos(1/0)),tostring(math.tan(1/0)),tostring(tonumber('nan')),tostring(tonumber('-nan')),tostring(-(0/0)+1),tostring(1-(0/0)),tostring(1- -(0/0)),string.format('%f %g %5.1e %+f',0/0,-(0/0),0/0,-(0/0)), (0/0)..'', cjson.decode('[nan]')[1]..''}
return cmsgpack.pack()
return cmsgpack.pack(nil,true,1,-1,-33,128,256,65536,2^32,-129,-32769,-2^31-1,1.5,0.1,1/0,0/0,2^63,-2^63,2^64,-0.0,type,cjson.null,{},{1,2},{a=1},{[2]=1},1e300)
local t={} t[1]=t return cmsgpack.pack(t)
local t={} t.a=t return cmsgpack.pack(t)
return cmsgpack.pack(setmetatable({},{__index=function() return 1 end}))
return cmsgpack.unpack()
return {cmsgpack.unpack('')}
return {cmsgpack.unpack('\1\2')}
return {cmsgpack.unpack(12)}
return cmsgpack.unpack('\146\1')
return cmsgpack.unpack('\193')
return cmsgpack.unpack('\196\1a')
return cmsgpack.unpack('\212\0\0')
return cmsgpack.unpack('\129\192\1')
return tostring(cmsgpack.unpack('\207\255\255\255\255\255\255\255\255'))
return cmsgpack.unpack('\221\255\255\255\255')
return cmsgpack.unpack('\219\255\255\255\255')
return type(cmsgpack.unpack(('\145'):rep(5000)..'\1'))
return select('#',cmsgpack.unpack(('\1'):rep(7999)))
return select('#',cmsgpack.unpack(('\1'):rep(8001)))
return {cmsgpack.unpack_one('\1\2\3')}
return {cmsgpack.unpack_one('\1\2\3',2)}
return {cmsgpack.unpack_one('\1\2\3',3)}
return {cmsgpack.unpack_one('\1\2\3',4)}
return {cmsgpack.unpack_one('\1\2\3',-1)}
return {cmsgpack.unpack_limit('\1\2\3',2)}
return {cmsgpack.unpack_limit('\1\2\3',0)}
return {cmsgpack.unpack_limit('\1\2\3',0,1)}
return {cmsgpack.unpack_limit('\1\2\3',-1,1)}
return {cmsgpack.unpack_limit('\1\2\3')}
return {cmsgpack.unpack_limit()}
return struct.pack('>bBhHiIlLTi3c2c0sxfd',-1,2,3,4,5,6,7,8,9,-2,'abc','de','f',1.5,2.5)
return {struct.size('!bi'),struct.size('!bd'),struct.size('!2bd'),struct.size('!bi16'),struct.size('bc3 x'),struct.size('i32'),struct.size('!bi3'),struct.size('i0')}
return struct.size('s')
return struct.size('c0')
return struct.size('i33')
return struct.size('!3')
return struct.size('!0')
return struct.size('q')
return struct.size('=')
return struct.size('c99999999999')
return struct.pack('c3','a')
return struct.pack('b')
return struct.pack('s')
return struct.pack('bb',1)
return struct.pack('i12i12I8I8i8i8',-2,2^63,2^64,1e30,-1e30,0/0)
return struct.pack('s','a\0b')
return {struct.unpack('bc0','\2abc')}
return {struct.unpack('c0','\2abc')}
return {struct.unpack('sc0','2\0abc')}
return {struct.unpack('bc0','\255abc')}
return {struct.unpack('bc0','\5abc')}
return {struct.unpack('s','abc')}
return {struct.unpack('i','abc')}
return {struct.unpack('b','abc',0)}
return {struct.unpack('b','abc',-1)}
return {struct.unpack('','abc',9)}
return {struct.unpack('b','abc',9)}
return {struct.unpack('i9i0I9','\1\0\0\0\0\0\0\0\255\1\0\0\0\0\0\0\0\255')}
return {struct.unpack('i12','\1\0\0\0\1\0\0\0\0\0\0\0')}
return coroutine.yield()
return coroutine.create(type)
return coroutine.wrap(1)
return coroutine.resume(1)
return coroutine.status({})
return {select('#',coroutine.running())}
return {coroutine.resume(coroutine.create(function() return pcall(coroutine.yield,1) end))}
return {coroutine.resume(coroutine.create(function() for x in coroutine.yield do end end))}
return {coroutine.resume(coroutine.create(function() for x in function() coroutine.yield(1) end do end end))}
local c c=coroutine.create(function() return coroutine.resume(c) end) return {coroutine.resume(c)}
local c c=coroutine.create(function() return coroutine.wrap(function() return coroutine.status(c),coroutine.resume(c) end)() end) return {coroutine.resume(c)}
local f=coroutine.wrap(function() end) f() f()
coroutine.wrap(function() error('x') end)()
coroutine.wrap(function() error(12,0) end)()
coroutine.wrap(function() redis.call('nope') end)()
return coroutine.wrap(function() return redis.call('ping') end)()
return tostring(0/0), tostring(-(0/0)), tostring(math.floor(0/0)), tostring(math.max(0/0, 1)), tostring(math.exp(-(0/0))), tostring(2 ^ -(0/0)), tostring(5 % -(0/0))
return redis.call("ECHO", 0/0), redis.call("ECHO", -(0/0))
redis.setresp(3) return {true, false}
redis.setresp(3) redis.call("HSET", "h", "a", 1, "b", 2) redis.call("SADD", "s", "x", "y") return redis.call("HGETALL", "h"), redis.call("SMEMBERS", "s"), redis.call("SMEMBERS", "none")
redis.setresp(3) redis.call("ZADD", "z", 1.5, "a", 1/0, "b") return redis.call("ZRANGE", "z", 0, -1, "WITHSCORES"), redis.call("ZMSCORE", "z", "none", "a"), redis.call("GET", "none")
redis.setresp(3) return redis.call("INFO", "cluster"), redis.pcall("ZRANGE", "z"), redis.pcall("ZRANGE", "z", "a", "b", "WITHSCORES")
redis.setresp(3) redis.setresp(2) return redis.call("GET", "none"), redis.call("HGETALL", "none"), false
return cmsgpack._NAME, cmsgpack._VERSION, cmsgpack.unpack(cmsgpack.pack({1, {a = "b", [3] = 2.5}, "", -200, 70000}, 0.1, nil, false, -2 ^ 40, 2 ^ 32 - 1, -128, -32768, -2 ^ 31, 127, 255, 65535, -32))
local t = {} for _, n in ipairs{15, 16, 31, 32, 255, 256, 65535, 65536} do local a, m = {}, {} for i = 1, math.min(n, 300) do a[i], m["k" .. i] = i, i end local s = cmsgpack.pack(("x"):rep(n), a, m) local x, y, z = cmsgpack.unpack(s) t[#t + 1] = redis.sha1hex(s) .. #x .. #y .. z.k9 end return t
return cmsgpack.unpack("\147\1\192\3"), cmsgpack.pack({1, nil, 3}, {[1.5] = 1}, {[0] = 1})
return struct.unpack(">bBhHiIlLTi3c2sxfd", struct.pack(">bBhHiIlLTi3c2sxfd", -1, -1, -3, -4, -5, -6, -7, -8, 9, -2, "abc", "f", 0.1, 0.1))
return struct.pack("<!4 b i2 b d >b i3 c3 h", 1, 2, 3, 4.5, 5, 6, "abc", 7), struct.unpack("!b i", "a...bcde"), struct.unpack("<h", "abcd", 3)
return struct.pack("q", 1)
local function count(n) return coroutine.wrap(function() for i = 1, n do coroutine.yield(i, i * i) end end) end local t = {} for i, square in count(4) do t[i] = square end return t
local c = coroutine.create(function(a, ...) local b, d = coroutine.yield(a + 1, ...) local e = {coroutine.yield(b, d)} return #e, ... end) return {coroutine.resume(c, 1, "x")}, coroutine.status(c), {coroutine.resume(c, 2)}, {coroutine.resume(c, 3, 4, 5)}, coroutine.status(c), coroutine.resume(c)
local get, set local f = coroutine.wrap(function() local n = 1 get, set = function() return n end, function(v) n = v end coroutine.yield() n = n + 1 coroutine.yield(get()) return n end) f() set(10) local function deeper(a, b, c) local r = f() return r end local r = deeper() collectgarbage() set(get() * 2) return r, f(), get()
local outer = 0 local f = coroutine.wrap(function() while true do outer = outer + 1 coroutine.yield() end end) f() outer = outer * 10 f() return outer
local f = coroutine.wrap(function(...) return coroutine.yield(...) end) return {f(1, 2)}, {f(3, 4, 5)}
local function walk(t) for _, v in ipairs(t) do if type(v) == "table" then walk(v) else coroutine.yield(v) end end end local t = {} for v in coroutine.wrap(function() walk{1, {2, {3, 4}}, 5} end) do t[#t + 1] = v end return t
local c = coroutine.create(function() local t = {"kept"} local f = function() return t end f = nil coroutine.yield() return t[1] end) coroutine.resume(c) for i = 1, 3 do collectgarbage() local junk = {{}, function() return i end} end return coroutine.resume(c)
local c c = coroutine.create(function() return coroutine.running() == c, coroutine.status(c), type(c), ({[c] = 1})[c] end) return coroutine.resume(c)
local c = coroutine.create(function() local x = nil + 1 end) return {coroutine.resume(c)}, coroutine.status(c), coroutine.resume(coroutine.create(function() error({code = 1}) end))
return coroutine.resume(coroutine.create(function() return setmetatable({}, {__index = function() coroutine.yield() end}).x end))
return coroutine.resume(coroutine.create(function() table.sort({3, 2, 1}, coroutine.yield) end))
return pcall(coroutine.wrap(function() pcall(error) local inner = coroutine.wrap(function() coroutine.yield(1) end) coroutine.yield(inner() + 1) end))
return cjson.encode(coroutine.create(function() end))
return coroutine.create(function() end)
