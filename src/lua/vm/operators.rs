//! What the operators do with values of any type, metamethods included.

use super::Vm;
use crate::lua::code::Arithmetic;
use crate::lua::meter::Meter;
use crate::lua::number::{INVALID, with_fixed_nan};
use crate::lua::value::{Fault, TableId, Value};

/// How many `__index` or `__newindex` tables one access may go through.
const MAX_CHAIN: usize = 100;
/// Reading a number from text, or printing one that is not whole.
const CONVERSION_FUEL: u64 = 60;

impl Arithmetic {
    #[inline]
    pub(super) fn apply(self, a: f64, b: f64, meter: &Meter) -> f64 {
        let result = match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Modulo => a - (a / b).floor() * b,
            Self::Power => {
                meter.burn(6);
                libm::pow(a, b)
            }
        };
        with_fixed_nan(result, [a, b], INVALID)
    }
}

impl Vm<'_> {
    pub(in crate::lua) fn metatable(&self, value: &Value) -> Option<TableId> {
        match value {
            Value::Table(table) => self.table(*table).metatable,
            Value::Text(_) => Some(self.library.string_metatable),
            _ => None,
        }
    }

    pub(in crate::lua) fn metamethod(&self, value: &Value, name: &str) -> Value {
        self.metatable(value).map_or(Value::Nil, |metatable| self.field(metatable, name))
    }

    /// Pays for turning a value into the other of number and string, whether or not that is needed.
    pub(in crate::lua) fn burn_conversion(&self, value: &Value) {
        self.meter.burn(match *value {
            Value::Number(number) if number.fract() == 0.0 && number.abs() < 1e14 => 10,
            // Printing is exact, so it takes longer the farther a number is from 1.
            Value::Number(number) => {
                CONVERSION_FUEL + u64::from(libm::ilogb(number).unsigned_abs().min(1100))
            }
            _ => 10 + value.bytes().len().min(400) as u64,
        });
    }

    pub(in crate::lua) fn index(&mut self, object: &Value, key: &Value) -> Result<Value, Fault> {
        let mut object = object.clone();
        for depth in 0..MAX_CHAIN {
            let own = if let Value::Table(table) = object { Some(self.raw_get(table, key)) } else { None };
            let handler = if own.as_ref().is_none_or(Value::is_nil) {
                self.metamethod(&object, "__index")
            } else {
                Value::Nil
            };
            if handler.is_nil() {
                return own.ok_or_else(|| self.type_error("index", &object, (depth == 0).then_some(0)));
            } else if handler.is_function() {
                return self.call_for_one(handler, &[object, key.clone()]);
            }
            object = handler;
        }
        Err(self.fail("loop in gettable"))
    }

    pub(super) fn assign(&mut self, object: &Value, key: Value, value: Value) -> Result<(), Fault> {
        let mut object = object.clone();
        for depth in 0..MAX_CHAIN {
            let handler = self.metamethod(&object, "__newindex");
            match object {
                Value::Table(table) if handler.is_nil() || !self.raw_get(table, &key).is_nil() => {
                    return self.raw_set(table, key, value);
                }
                _ if handler.is_nil() => {
                    return Err(self.type_error("index", &object, (depth == 0).then_some(0)));
                }
                _ if handler.is_function() => return self.call(handler, &[object, key, value]).map(drop),
                _ => object = handler,
            }
        }
        Err(self.fail("loop in settable"))
    }

    /// `is_first_fine` tells which operand to blame if neither has the metamethod.
    fn binary_metamethod(
        &mut self,
        name: &str,
        a: &Value,
        b: &Value,
        action: &str,
        is_first_fine: bool,
    ) -> Result<Value, Fault> {
        match [a, b]
            .map(|operand| self.metamethod(operand, name))
            .into_iter()
            .find(|handler| !handler.is_nil())
        {
            Some(handler) => self.call_for_one(handler, &[a.clone(), b.clone()]),
            None => {
                Err(self.type_error(action, if is_first_fine { b } else { a }, Some(is_first_fine.into())))
            }
        }
    }

    /// With no operator it negates.
    pub(super) fn arithmetic(
        &mut self,
        operator: Option<Arithmetic>,
        a: &Value,
        b: &Value,
    ) -> Result<Value, Fault> {
        [a, b]
            .into_iter()
            .filter(|operand| matches!(operand, Value::Text(_)))
            .for_each(|operand| self.burn_conversion(operand));
        match (a.to_number(), b.to_number()) {
            (Some(a), Some(b)) => {
                Ok(Value::Number(operator.map_or(-a, |operator| operator.apply(a, b, &self.meter))))
            }
            (first, _) => {
                let name = operator.map_or("__unm", |operator| {
                    ["__add", "__sub", "__mul", "__div", "__mod", "__pow"][operator as usize]
                });
                self.binary_metamethod(name, a, b, "perform arithmetic on", first.is_some())
            }
        }
    }

    pub(super) fn concat(&mut self, a: &Value, b: &Value) -> Result<Value, Fault> {
        [a, b]
            .into_iter()
            .filter(|operand| matches!(operand, Value::Number(_)))
            .for_each(|operand| self.burn_conversion(operand));
        match (a.to_text(), b.to_text()) {
            (Some(a), Some(b)) => {
                self.reserve((a.len() + b.len()) as u64).and_then(|()| self.new_text([&*a, &*b].concat()))
            }
            (first, _) => self.binary_metamethod("__concat", a, b, "concatenate", first.is_some()),
        }
    }

    /// `None` unless both have the same one.
    fn comparison_metamethod(&mut self, name: &str, a: &Value, b: &Value) -> Result<Option<bool>, Fault> {
        let handler = Some(self.metamethod(a, name))
            .filter(|handler| !handler.is_nil() && *handler == self.metamethod(b, name));
        handler.map(|handler| Ok(self.call_for_one(handler, &[a.clone(), b.clone()])?.is_true())).transpose()
    }

    pub(super) fn equals(&mut self, a: &Value, b: &Value) -> Result<bool, Fault> {
        self.meter.burn(a.bytes().len().min(b.bytes().len()) as u64 / 8);
        Ok(a == b
            || (matches!((a, b), (Value::Table(_), Value::Table(_)))
                && self.comparison_metamethod("__eq", a, b)? == Some(true)))
    }

    pub(in crate::lua) fn is_less(&mut self, a: &Value, b: &Value, or_equal: bool) -> Result<bool, Fault> {
        let verdict = match (a, b) {
            (Value::Number(a), Value::Number(b)) => Some(if or_equal { a <= b } else { a < b }),
            (Value::Text(a), Value::Text(b)) => {
                self.meter.burn(a.bytes.len().min(b.bytes.len()) as u64 / 8);
                Some(if or_equal { a.bytes <= b.bytes } else { a.bytes < b.bytes })
            }
            _ if a.type_name() != b.type_name() => {
                return Err(self.fail(&format!(
                    "attempt to compare {} with {}",
                    a.type_name(),
                    b.type_name()
                )));
            }
            _ => match self.comparison_metamethod(if or_equal { "__le" } else { "__lt" }, a, b)? {
                None if or_equal => self.comparison_metamethod("__lt", b, a)?.map(|is_greater| !is_greater),
                verdict => verdict,
            },
        };
        verdict.ok_or_else(|| self.fail(&format!("attempt to compare two {} values", a.type_name())))
    }
}
