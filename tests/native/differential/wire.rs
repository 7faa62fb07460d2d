//! Bytes on the wire, and text on the terminal.

use std::io::{Read, Write};
use std::process::Command;

use zscope::console::print::{self, Script};
use zscope::engine::{Engine, Server};

use crate::support::redis::{self, Redis};
use crate::support::{NOW, commands};

#[test]
fn requests_in_any_chunking_get_the_same_bytes_back() {
    let requests: [&[u8]; 13] = [
        b"PING\r\nQUIT\r\nPING\r\n",
        b"MULTI\r\nSET k v\r\nLPOP k\r\nBLPOP none 0\r\nEXEC\r\n",
        b"*4\r\n$4\r\nSADD\r\n$1\r\ns\r\n$3\r\n\xff\r\n\r\n$0\r\n\r\n*2\r\n$8\r\nSMEMBERS\r\n$1\r\ns\r\n",
        b"PING\r\n\r\nPING \"a\\x41\\n\" \nping 'it\\'s'\r\n",
        b"*0\r\n*-1\r\nLPOP none 1\r\nLPOP none\r\n",
        b"nonsense \"a\\nb\"\r\n",
        b"PING\r\nPING \"open\r\nPING\r\n",
        b"PING \"a\"b\r\n",
        b"*x\r\nPING\r\n",
        b"*3000000000\r\n",
        b"*1\r\n+PING\r\n",
        b"*1\r\n$-1\r\n",
        b"*1\r\n$600000000\r\n",
    ];
    let redis = Redis::start();
    for request in requests {
        let mut stream = redis::connect(redis.port);
        stream.write_all(request).unwrap();
        stream.shutdown(std::net::Shutdown::Write).unwrap();
        let mut expected = Vec::new();
        stream.read_to_end(&mut expected).unwrap();
        assert!(!expected.is_empty());

        for chunk_size in [1, 2, 7, request.len()] {
            let mut server = Server::new(Engine::new(1, NOW));
            let client = server.open();
            request.chunks(chunk_size).for_each(|chunk| server.write(client, chunk));
            assert_eq!(server.read(client).escape_ascii().to_string(), expected.escape_ascii().to_string());
        }
    }
}

#[test]
fn replies_print_as_redis_cli_prints_them() {
    let script = r#"
        ZADD z 1 a 2 b 3 c 4 d 5 e 6 f 7 g 8 h 9 i 10 j 11 张三 12 "q\"\\\n\t\a\x7f" 13 ""
        ZRANGE z 0 -1 WITHSCORES
        ZSCAN z 0
        ZMSCORE z a nobody
        ZMPOP 1 z MIN COUNT 11
        ZRANGE nothing 0 -1
        LPOP nothing 1
        SSCAN nothing 0
        TYPE z
        ZADD z
    "#;
    let (redis, mut engine) = (Redis::start(), Engine::new(1, NOW));
    for argv in commands(script) {
        let args = argv.iter().map(|arg| str::from_utf8(arg).unwrap());
        let cli = Command::new("redis-cli")
            .args(["-h", "127.0.0.1", "-p", &redis.port.to_string(), "--no-raw"])
            .args(args)
            .output()
            .unwrap();
        assert_eq!(
            print::reply(&engine.call(&argv), Script::Bytes) + "\n",
            String::from_utf8(cli.stdout).unwrap()
        );
    }
}
