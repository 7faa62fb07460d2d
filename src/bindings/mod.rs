//! The engine's JavaScript API. It is a public promise: add to it, but change nothing.

mod convert;
mod options;
mod results;

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::console::print::{self, Script};
use crate::console::{Advisor, NOTES, Shell, Statement, UNREADABLE};
use crate::engine::{self, Argv, Recorder, Server};
use crate::trace::ClientId;
use crate::words::{Language, Phrase};
use convert::whole_number;
use options::Options;
use results::{Inspection, Ran, Trace};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

type Shared = Rc<RefCell<Server>>;

/// A Redis-compatible engine on a virtual clock.
#[wasm_bindgen]
pub struct Engine {
    server: Shared,
    /// What `run` remembers from one call to the next.
    shell: RefCell<Shell>,
    advisor: RefCell<Advisor>,
}

/// One more client of an engine, speaking RESP2, or RESP3 after `HELLO 3`.
#[wasm_bindgen]
pub struct Client {
    /// `None` once it is closed, so that it no longer keeps the engine alive.
    server: Option<Shared>,
    id: ClientId,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "EngineOptions")] options: Option<js_sys::Object>,
    ) -> Result<Self, JsValue> {
        let Options { seed, now, is_cluster } = Options::read(options.as_ref())?;
        let mut engine = engine::Engine::new(seed, now);
        engine.set_cluster(is_cluster);
        Ok(Self {
            server: Rc::new(RefCell::new(Server::new(engine))),
            shell: RefCell::new(Shell::new(seed as u32)),
            advisor: RefCell::default(),
        })
    }

    /// Runs one command. Throws an `Error` with Redis's text on an error reply.
    #[wasm_bindgen(variadic, unchecked_return_type = "Reply")]
    pub fn call(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Argument[]")] argv: &Array,
    ) -> Result<JsValue, JsValue> {
        let argv = convert::argv(argv)?;
        convert::reply(&self.with_engine(|engine| engine.call(&argv)))
    }

    /// Runs text as people paste it. A bad line gets its error as output, and the rest still runs.
    #[wasm_bindgen(unchecked_return_type = "Ran[]")]
    pub fn run(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue,
    ) -> Result<Array, JsValue> {
        let text = text.as_string().ok_or_else(|| js_sys::TypeError::new("run takes a string"))?;
        let now = self.server.borrow().engine().now();
        let statements = self.shell.borrow_mut().read(&text, now);
        let statements = statements.map_err(|error| js_sys::RangeError::new(&error.to_string()))?;
        statements.into_iter().map(|statement| convert::value(&self.run_statement(statement))).collect()
    }

    /// Describes a key, or returns `null` if there is none.
    #[wasm_bindgen(unchecked_return_type = "Inspection | null")]
    pub fn inspect(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Argument")] key: &JsValue,
    ) -> Result<JsValue, JsValue> {
        let key = convert::argument(key)?;
        match Inspection::of(self.server.borrow().engine().keyspace(), &key) {
            Some(inspection) => convert::value(&inspection),
            None => Ok(JsValue::NULL),
        }
    }

    /// Like `call`, but also returns what the structures did.
    #[wasm_bindgen(variadic, unchecked_return_type = "Trace")]
    pub fn trace(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Argument[]")] argv: &Array,
    ) -> Result<JsValue, JsValue> {
        let argv = convert::argv(argv)?;
        let recorder = Recorder::on();
        let reply = convert::reply(&self.with_engine(|engine| engine.call_recorded(&argv, &recorder)))?;
        let events = recorder.into_events().events.iter().map(convert::event).collect::<Result<_, _>>()?;
        convert::value(&Trace { reply, events })
    }

    /// Moves the virtual clock forward.
    pub fn advance(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] milliseconds: &JsValue,
    ) -> Result<(), JsValue> {
        let milliseconds = whole_number("milliseconds", milliseconds)?;
        self.with_engine(|engine| {
            engine.advance_to(engine.now().saturating_add(milliseconds), &Recorder::off())
        });
        Ok(())
    }

    /// What `call("SUBSCRIBE", …)` or `call("MONITOR")` has brought since the last look.
    #[wasm_bindgen(unchecked_return_type = "Reply[]")]
    pub fn messages(&self) -> Result<Array, JsValue> {
        self.server.borrow_mut().take_messages().iter().map(convert::reply).collect()
    }

    pub fn connect(&self) -> Client {
        let id = self.server.borrow_mut().open();
        Client { server: Some(Rc::clone(&self.server)), id }
    }

    fn with_engine<R>(&self, work: impl FnOnce(&mut engine::Engine) -> R) -> R {
        self.server.borrow_mut().with_engine(work)
    }

    fn run_statement(&self, Statement { line, argv, mut notes, .. }: Statement) -> Ran {
        let output = match &argv {
            Ok(argv) => self.run_with_advice(argv, &mut notes),
            Err(_) => UNREADABLE.into(),
        };
        let words = argv.unwrap_or_default();
        Ran {
            line: line as u32,
            argv: words.iter().map(|word| String::from_utf8_lossy(word).into()).collect(),
            output,
            notes: notes.iter().map(|note| NOTES.text(Language::English, note)).collect(),
        }
    }

    /// Returns the reply as redis-cli prints it.
    fn run_with_advice(&self, argv: &Argv, notes: &mut Vec<Phrase>) -> String {
        self.with_engine(|engine| {
            let before = engine.clone();
            let reply = engine.call(argv);
            for advice in
                self.advisor.borrow_mut().advise([&before, engine], ClientId::FIRST, argv, Some(&reply))
            {
                notes.extend(advice.phrases());
            }
            print::reply(&reply, Script::Bytes)
        })
    }
}

#[wasm_bindgen]
impl Client {
    /// Takes request bytes in any chunking; pipelines are welcome.
    pub fn write(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array")] bytes: &JsValue,
    ) -> Result<(), JsValue> {
        let bytes = bytes
            .dyn_ref::<Uint8Array>()
            .ok_or_else(|| js_sys::TypeError::new("write takes a Uint8Array"))?;
        let server = self.server.as_ref().ok_or_else(|| JsError::new("the client is closed"))?;
        server.borrow_mut().write(self.id, &bytes.to_vec());
        Ok(())
    }

    /// The replies that are ready so far. A blocked command has none until it is woken or times out.
    pub fn read(&mut self) -> Vec<u8> {
        match &self.server {
            Some(server) => server.borrow_mut().read(self.id),
            None => Vec::new(),
        }
    }

    /// Whether the connection has ended, also by QUIT or CLIENT KILL. Its last replies can still be read then.
    #[wasm_bindgen(getter)]
    pub fn closed(&self) -> bool {
        self.server.as_ref().is_none_or(|server| !server.borrow().is_open(self.id))
    }

    pub fn close(&mut self) {
        if let Some(server) = self.server.take() {
            server.borrow_mut().close(self.id);
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.close();
    }
}
