//! The engine's JavaScript API. It is a public promise: add to it, but change nothing.

mod convert;

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::console::print::{self, Script};
use crate::console::{Advisor, NOTES, Shell, Statement, UNREADABLE};

use crate::engine::{self, Recorder, Server};
use crate::trace::ClientId;
use crate::words::Language;
use convert::{object, whole_number};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

type Shared = Rc<RefCell<Server>>;

/// A Redis-compatible engine on a virtual clock.
#[wasm_bindgen]
pub struct Engine(Shared, RefCell<(Shell, Advisor)>);

/// One more client of an engine, speaking RESP2.
#[wasm_bindgen]
pub struct Client(Option<(Shared, ClientId)>);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "EngineOptions")] options: Option<js_sys::Object>,
    ) -> Result<Self, JsValue> {
        let given = |name: &str| {
            let value =
                options.as_ref().map(|options| js_sys::Reflect::get(options, &name.into())).transpose();
            value.map(|value| value.filter(|value| !value.is_undefined()))
        };
        let option = |name: &str| given(name)?.map(|value| whole_number(name, &value)).transpose();
        let seed = match option("seed")? {
            Some(seed) => seed as u64,
            None => getrandom::u64().map_err(|error| JsError::new(&error.to_string()))?,
        };
        let now = option("now")?.unwrap_or_else(|| js_sys::Date::now() as i64);
        let is_cluster = given("cluster")?.map_or(Some(false), |value| value.as_bool());
        let mut engine = engine::Engine::new(seed, now);
        engine
            .set_cluster(is_cluster.ok_or_else(|| js_sys::TypeError::new("cluster must be true or false"))?);
        Ok(Self(
            Rc::new(RefCell::new(Server::new(engine))),
            RefCell::new((Shell::new(seed as u32), Advisor::default())),
        ))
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
        let now = self.0.borrow().engine().now();
        let statements = self
            .1
            .borrow_mut()
            .0
            .read(&text, now)
            .map_err(|error| js_sys::RangeError::new(&error.to_string()))?;
        Ok(statements.into_iter().map(|statement| self.run_statement(statement)).collect())
    }

    /// Describes a key, or returns `null` if there is none.
    #[wasm_bindgen(unchecked_return_type = "Inspection | null")]
    pub fn inspect(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Argument")] key: &JsValue,
    ) -> Result<JsValue, JsValue> {
        let key = convert::argument(key)?;
        let server = self.0.borrow();
        let keyspace = server.engine().keyspace();
        let Some(info) = keyspace.key_info(&key) else { return Ok(JsValue::NULL) };
        let mut fields = vec![
            ("type", info.kind.name().into()),
            ("encoding", info.encoding.into()),
            ("length", info.len.into()),
        ];
        if let ("listpack" | "listpackex" | "intset", &[bytes]) =
            (info.encoding, &keyspace.compact_blocks(&key)[..])
        {
            fields.push(("bytes", Uint8Array::from(bytes).into()));
        }
        Ok(object(&fields))
    }

    /// Like `call`, but also returns what the structures did.
    #[wasm_bindgen(variadic, unchecked_return_type = "Trace")]
    pub fn trace(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Argument[]")] argv: &Array,
    ) -> Result<JsValue, JsValue> {
        let (argv, recorder) = (convert::argv(argv)?, Recorder::on());
        let reply = convert::reply(&self.with_engine(|engine| engine.call_recorded(&argv, &recorder)))?;
        let events: Result<Array, _> = recorder.into_events().events.iter().map(convert::event).collect();
        Ok(object(&[("reply", reply), ("events", events?.into())]))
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

    pub fn connect(&self) -> Client {
        Client(Some((Rc::clone(&self.0), self.0.borrow_mut().open())))
    }

    fn with_engine<R>(&self, work: impl FnOnce(&mut engine::Engine) -> R) -> R {
        self.0.borrow_mut().with_engine(work)
    }

    fn run_statement(&self, Statement { line, argv, mut notes, .. }: Statement) -> JsValue {
        let output = argv.as_ref().map_or(UNREADABLE.into(), |argv| {
            self.with_engine(|engine| {
                let (before, reply) = (engine.clone(), engine.call(argv));
                for advice in
                    self.1.borrow_mut().1.advise([&before, engine], ClientId::FIRST, argv, Some(&reply))
                {
                    notes.extend(advice.phrases());
                }
                print::reply(&reply, Script::Bytes)
            })
        });
        let argv: Array = argv.iter().flatten().map(|word| convert::text(word)).collect();
        let notes: Array =
            notes.iter().map(|note| JsValue::from(NOTES.text(Language::English, note))).collect();
        object(&[
            ("line", (line as u32).into()),
            ("argv", argv.into()),
            ("output", output.into()),
            ("notes", notes.into()),
        ])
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
        let (server, id) = self.0.as_ref().ok_or_else(|| JsError::new("the client is closed"))?;
        server.borrow_mut().write(*id, &bytes.to_vec());
        Ok(())
    }

    /// The replies that are ready so far. A blocked command has none until it is woken or times out.
    pub fn read(&mut self) -> Vec<u8> {
        self.0.as_mut().map_or_else(Vec::new, |(server, id)| server.borrow_mut().read(*id))
    }

    pub fn close(&mut self) {
        if let Some((server, id)) = self.0.take() {
            server.borrow_mut().close(id);
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.close();
    }
}
