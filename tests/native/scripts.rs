//! Scripts that run away, scripts as they are pasted, and stepping through them.

use zscope::console::{self, find_script};
use zscope::engine::{Engine, Recorder, Reply, Server};
use zscope::labs::editor::FIELDS;
use zscope::lua;
use zscope::session::{Move, Request, Response};
use zscope::structures::random::{Random, Stream};

use crate::support::programs::{damaged, program, snippets};
use crate::support::viewer::Viewer;
use crate::support::{NOW, run};

#[test]
fn a_runaway_script_ends_in_an_error_and_leaves_the_data() {
    let expression = format!("return 'a'{}", " .. 'a'".repeat(30_000));
    let nested = format!("return {}1{}", "(".repeat(5000), ")".repeat(5000));
    for source in snippets(include_str!("../cases/lua/runaway.lua")).chain([&expression[..], &nested]) {
        let mut engine = Engine::new(1, NOW);
        run(&mut engine, "ZADD board 1 a 2 b");

        let reply = engine.call(&["EVAL", source, "0"]);
        assert!(matches!(reply, Reply::Error(_)), "{source}");
        assert_eq!(run(&mut engine, "EVAL \"return redis.call('ZCARD', 'board')\" 0"), Reply::Int(2));
    }
}

#[test]
fn honest_scripts_have_room() {
    for (source, expected) in [
        ("local sum = 0 for i = 1, 1000000 do sum = sum + i % 7 end return sum".into(), 2_999_998),
        ("local t = {} for i = 1, 1000000 do t[#t + 1] = math.floor(i / 2) end return #t".into(), 1_000_000),
        ("local s = '' for i = 1, 20000 do s = s .. 'item ' .. i .. ',' end return #s".into(), 208_894),
        ("for i = 1, 20000 do redis.call('ZADD', 'z', i, 'user:' .. i) end return redis.call('ZCARD', 'z')".into(), 20_000),
        (format!("return 1{}", " + 1".repeat(29_999)), 30_000),
    ] {
        assert_eq!(Engine::new(1, NOW).call(&["EVAL", &source, "0"]), Reply::Int(expected), "{source:.80}");
    }
}

#[test]
fn a_stop_says_why_and_comes_at_the_same_place_traced_or_not() {
    let argv = ["EVAL", "local t = {1, 2}\nwhile true do pcall(redis.call, 'INCR', 'n') end", "0"];
    let (mut silent, mut traced) = (Engine::new(1, NOW), Engine::new(1, NOW));
    let Reply::Error(error) = silent.call(&argv) else { panic!() };
    assert!(
        error.starts_with("ERR zscope stopped the script, which has not ended after 50 million steps.")
            && error.ends_with(":2.")
    );
    assert_eq!(traced.call_recorded(&argv, &Recorder::on()), Reply::Error(error));
    assert_eq!(run(&mut silent, "GET n"), run(&mut traced, "GET n"));
}

#[test]
fn what_is_left_out_says_so() {
    for source in ["redis.call('LOLWUT')", "redis.call('BGSAVE')"] {
        let reply = Engine::new(1, NOW).call(&["EVAL", source, "0"]);
        assert!(matches!(&reply, Reply::Error(error) if error.contains("not part of zscope")), "{reply:?}");
    }
}

#[test]
fn lua_is_told_from_commands_however_it_is_wrapped() {
    let lua = "local n = redis.call('GET', KEYS[1]) -- `n` may be false\nreturn n";
    let plain = "local n = redis.call('GET', KEYS[1])\nreturn n";
    for (text, expected) in [
        (lua.to_owned(), lua),
        (format!("\u{feff}{}\r\n", lua.replace('\n', "\r\n")), lua),
        (format!("```lua\n{lua}\n```\n"), lua),
        (format!("var script = redis.NewScript(`\n{plain}\n`)"), plain),
        (format!("```python\nscript = r.register_script(\"\"\"\n{plain}\n\"\"\")\n```"), plain),
        ("redis.call('PING')".into(), "redis.call('PING')"),
        ("-- 入参\nreturn 1".into(), "-- 入参\nreturn 1"),
    ] {
        assert_eq!(find_script(&text).as_deref(), Some(expected), "{text}");
    }
    for text in [
        "EVAL \"return redis.call('PING')\" 0",
        "# note\nredis> SCRIPT LOAD \"redis.call('PING')\"",
        "function flush",
        "SET a return",
        "locale",
        "",
    ] {
        assert_eq!(find_script(text), None, "{text}");
    }
}

#[test]
fn no_damaged_text_makes_a_reader_panic() {
    let pasted = "redis> ZADD b 1 “张 三” # 注\n\"x\"\n```\nEVAL \"return 'a\\n'\" 0 \\\n 'x' $((1+2))\nvar s = `redis.call('x')`";
    let wire = b"*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$2\r\nvv\r\nPING \"a\\x41\"\r\n*2\r\n$3\r\nGET\r\n$1\r\nk\r\n";
    let mut random = Random::new(3, Stream::Lab);
    for seed in 0..4000 {
        for text in [pasted.into(), program(seed % 20)] {
            let text = String::from_utf8_lossy(&damaged(text.as_bytes(), &mut random)).into_owned();
            assert_eq!(lua::highlight(&text).iter().map(|(_, piece)| *piece).collect::<String>(), text);
            assert!(
                console::read(&text).is_ok()
                    && find_script(&text).is_none_or(|script| script.len() <= text.len())
            );
        }
        let (request, mut replies) = (damaged(wire, &mut random), Vec::new());
        for size in [1, 5, 999] {
            let mut server = Server::new(Engine::new(1, NOW));
            let client = server.open();
            request.chunks(size).for_each(|chunk| server.write(client, chunk));
            replies.push(server.read(client));
        }
        assert!(replies.iter().all(|reply| *reply == replies[0]), "{}", request.escape_ascii());
    }
}

#[test]
fn a_script_is_stepped_by_line_with_its_locals_and_into_its_calls() {
    let mut viewer = Viewer::playground();
    viewer.send(Request::RunScript(FIELDS.each_ref().map(|field| field.default.into())));
    let (start, told) = (viewer.screen.position.step, viewer.sentences());
    let own = [
        "Line 1 sends ZREVRANK demo:board wei to Redis.",
        "The reply reaches Lua as 5.",
        "rank is now 5. Next is line 2.",
        "Next is line 5.",
        "points is now 600. Next is line 6.",
    ];
    assert!(
        own.iter().all(|sentence| told.contains(&(*sentence).into()))
            && told.iter().any(|said| said.starts_with("Level 1:")),
        "{told:#?}"
    );
    viewer.go(Move::ToStep(start + 2));
    viewer.send(Request::PreferPlain(true));
    assert!(viewer.sentences().windows(own.len()).any(|window| window == own));
}

#[test]
fn bare_lua_goes_to_the_editor_and_a_broken_script_stays_there() {
    let mut viewer = Viewer::playground();
    assert_eq!(
        viewer.session.handle(Request::Run("return 1\r\n".into())),
        Response::Script("return 1".into())
    );
    viewer.send(Request::RunScript(["local stock = 1\nif stock ", "", ""].map(String::from)));
    assert!(
        viewer.problem().ends_with("user_script:2: 'then' expected near '<eof>'")
            && viewer.screen.position.commands == 1
    );
}
