//! The `coroutine` table. The switching itself is in `vm::coroutine`.

use super::base::with_status;
use super::{one, several};
use crate::lua::heap::Closure;
use crate::lua::value::{Fault, Native, Outcome, Value};
use crate::lua::vm::Vm;

pub static FUNCTIONS: [Native; 6] = [
    Native("create", Some(|vm, args| one(Value::Coroutine(create(vm, args)?)))),
    Native("resume", Some(resume)),
    Native("running", Some(|vm, _| one(vm.running_coroutine().map_or(Value::Nil, Value::Coroutine)))),
    Native(
        "status",
        Some(|vm, args| one(vm.new_text(vm.coroutine_status(coroutine(vm, args)?).as_bytes())?)),
    ),
    Native("wrap", Some(wrap)),
    Native("yield", Some(|vm, _| Err(vm.start_yield()))),
];

/// What a call to a wrapped coroutine runs, with that coroutine before the arguments.
pub static RESUMER: Native = Native("wrap", Some(resume_or_raise));

fn create(vm: &mut Vm, args: &[Value]) -> Result<u32, Fault> {
    match args.first() {
        Some(function @ Value::Closure(id))
            if matches!(vm.heap.closures.get(*id), Some(Closure::Lua(..))) =>
        {
            Ok(vm.new_coroutine(function.clone()))
        }
        _ => Err(vm.bad_argument(0, "Lua function expected")),
    }
}

fn coroutine(vm: &Vm, args: &[Value]) -> Result<u32, Fault> {
    match args.first() {
        Some(Value::Coroutine(id)) => Ok(*id),
        _ => Err(vm.bad_argument(0, "coroutine expected")),
    }
}

fn resume(vm: &mut Vm, args: &[Value]) -> Outcome {
    match vm.resume(coroutine(vm, args)?, &args[1..])? {
        Ok(values) => with_status(true, values),
        Err(error) => several([false.into(), error]),
    }
}

fn wrap(vm: &mut Vm, args: &[Value]) -> Outcome {
    let id = create(vm, args)?;
    one(vm.new_closure(Closure::Resumer(id)))
}

fn resume_or_raise(vm: &mut Vm, args: &[Value]) -> Outcome {
    vm.resume(coroutine(vm, args)?, &args[1..])?.map_err(|error| match error.to_text() {
        Some(message) => vm.error_at(1, &message),
        None => Fault::Error(error.clone()),
    })
}
