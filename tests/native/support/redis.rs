//! A real Redis 8.8.0 on loopback, for as long as a test holds it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use zscope::engine::{Reply, Type, resp};

/// Only so that a fault fails a test rather than hang it.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Redis {
    process: Child,
    pub port: u16,
    pub link: Link,
}

/// One connection.
pub struct Link(BufReader<TcpStream>);

impl Redis {
    pub fn start() -> Self {
        Self::start_with(&[])
    }

    /// The one node of a cluster, once it serves all slots.
    pub fn start_cluster() -> Self {
        let mut redis = Self::start_with(&["--cluster-enabled", "yes"]);
        assert_eq!(redis.call(&["CLUSTER", "ADDSLOTSRANGE", "0", "16383"]), Reply::ok());
        wait_until("the cluster is up", || {
            redis.call(&["CLUSTER", "INFO"]).text().unwrap().contains("cluster_state:ok")
        });
        redis
    }

    pub fn start_with(options: &[&str]) -> Self {
        // Another test may take the port between our look and the server's bind.
        let mut redis = (0..5).find_map(|_| Self::try_start(options)).expect("redis-server did not start");
        let info = redis.call(&["INFO", "server"]).text().unwrap();
        assert!(info.contains("redis_version:8.8.0\r"), "the judge must be Redis 8.8.0; run `make test`");
        redis
    }

    fn try_start(options: &[&str]) -> Option<Self> {
        let free_port = || TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let port = free_port();
        let nodes = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("nodes-{port}.conf"));
        _ = std::fs::remove_file(&nodes);
        let mut process = Command::new("redis-server")
            .args([
                "--bind",
                "127.0.0.1",
                "--port",
                &port.to_string(),
                "--save",
                "",
                "--rdbcompression",
                "no",
            ])
            .args([
                "--locale-collate",
                "C",
                "--cluster-port",
                &free_port().to_string(),
                "--cluster-config-file",
                nodes.to_str().unwrap(),
            ])
            .args(["--enable-debug-command", "local"])
            .args(options)
            .current_dir(env!("CARGO_TARGET_TMPDIR"))
            .stdout(Stdio::piped())
            .spawn()
            .expect("redis-server is not on PATH; run `make test`");
        let mut log = BufReader::new(process.stdout.as_mut().unwrap()).lines().map_while(Result::ok);
        if !log.any(|line| line.contains("Ready to accept connections")) {
            process.wait().unwrap();
            return None;
        }
        Some(Self { process, port, link: Link::open(port) })
    }

    pub fn call(&mut self, argv: &[impl AsRef<[u8]>]) -> Reply {
        self.link.call(argv)
    }

    /// The listpacks or the intset in a key's DUMP; nothing for the other encodings.
    pub fn compact_blocks(&mut self, key: &[u8]) -> Vec<Vec<u8>> {
        const SET_INTSET: u8 = 11;
        const HASH_LISTPACK: u8 = 16;
        const ZSET_LISTPACK: u8 = 17;
        const LIST_QUICKLIST: u8 = 18;
        const SET_LISTPACK: u8 = 20;
        /// Its earliest deadline comes first.
        const HASH_LISTPACK_TIMED: u8 = 25;
        /// Each version of the format adds something after the nodes.
        const STREAMS: [u8; 3] = [21, 26, 27];
        const PLAIN_NODE: usize = 1;

        let Reply::Bulk(dump) = self.call(&[b"DUMP", key]) else { return Vec::new() };
        let rest = &mut &dump[1..];
        match dump[0] {
            SET_INTSET | HASH_LISTPACK | ZSET_LISTPACK | SET_LISTPACK => vec![rdb_string(rest)],
            HASH_LISTPACK_TIMED => vec![rdb_string(&mut &rest[8..])],
            kind if STREAMS.contains(&kind) => {
                let first_ids_and_nodes: Vec<_> =
                    (0..2 * rdb_length(rest)).map(|_| rdb_string(rest)).collect();
                first_ids_and_nodes.into_iter().skip(1).step_by(2).collect()
            }
            LIST_QUICKLIST => {
                let nodes = (0..rdb_length(rest)).map(|_| (rdb_length(rest), rdb_string(rest)));
                nodes
                    .map(
                        |(container, bytes)| {
                            if container == PLAIN_NODE { as_listpack(&bytes) } else { bytes }
                        },
                    )
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Link {
    pub fn open(port: u16) -> Self {
        Self(BufReader::new(connect(port)))
    }

    pub fn call(&mut self, argv: &[impl AsRef<[u8]>]) -> Reply {
        self.send(argv);
        self.read_reply()
    }

    pub fn send(&mut self, argv: &[impl AsRef<[u8]>]) {
        let mut request = Vec::new();
        resp::encode(&Reply::Array(argv.iter().map(Reply::bulk).collect()), &mut request);
        self.0.get_mut().write_all(&request).unwrap();
    }

    pub fn read_reply(&mut self) -> Reply {
        let mut line = Vec::new();
        self.0.read_until(b'\n', &mut line).unwrap();
        let text = String::from_utf8_lossy(&line[1..line.len() - 2]).into_owned();
        match (line[0], text.parse::<i64>()) {
            (b'+', _) => Reply::Status(text),
            (b'-', _) => Reply::Error(text),
            (b':', Ok(value)) => Reply::Int(value),
            (b'$', Ok(-1)) => Reply::Nil,
            (b'*', Ok(-1)) => Reply::NilArray,
            (b'$', Ok(len)) => Reply::bulk(self.read_bytes(len)),
            (b'*', Ok(len)) => self.read_items(len),
            (b'_', _) => Reply::Nil.typed(Type::Null),
            (b'#', _) => Reply::Int((text == "t").into()).typed(Type::Bool),
            (b',', _) => Reply::bulk(text).typed(Type::Double),
            (b'(', _) => Reply::bulk(text).typed(Type::BigNumber),
            (b'=', Ok(len)) => {
                let bytes = self.read_bytes(len);
                Reply::bulk(&bytes[4..]).typed(Type::Verbatim(bytes[..3].try_into().unwrap()))
            }
            (b'%', Ok(len)) => self.read_items(2 * len).typed(Type::Map),
            (b'~', Ok(len)) => self.read_items(len).typed(Type::Set),
            (b'>', Ok(len)) => self.read_items(len).typed(Type::Push),
            _ => panic!("not RESP: {line:?}"),
        }
    }

    fn read_bytes(&mut self, len: i64) -> Vec<u8> {
        let mut bytes = vec![0; len as usize + 2];
        self.0.read_exact(&mut bytes).unwrap();
        bytes.truncate(len as usize);
        bytes
    }

    fn read_items(&mut self, len: i64) -> Reply {
        Reply::Array((0..len).map(|_| self.read_reply()).collect())
    }
}

impl Drop for Redis {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

pub fn connect(port: u16) -> TcpStream {
    let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_nodelay(true).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_micros(200));
    }
}

fn rdb_length(rest: &mut &[u8]) -> usize {
    let (length, size) = match **rest {
        [first @ 0..0x40, ..] => (first.into(), 1),
        [first @ 0x40..0x80, second, ..] => (u16::from_be_bytes([first & 0x3f, second]).into(), 2),
        [0x80, a, b, c, d, ..] => (u32::from_be_bytes([a, b, c, d]) as usize, 5),
        _ => panic!("unexpected RDB length"),
    };
    *rest = &rest[size..];
    length
}

fn rdb_string(rest: &mut &[u8]) -> Vec<u8> {
    let length = rdb_length(rest);
    rest.split_off(..length).unwrap().to_vec()
}

/// The engine keeps a plain node's element in a listpack of one.
fn as_listpack(element: &[u8]) -> Vec<u8> {
    use zscope::structures::listpack::{Item, Listpack};
    let mut pack = Listpack::default();
    pack.push(&[Item::new(element)], zscope::trace::Tracer::OFF);
    pack.as_bytes().to_vec()
}
