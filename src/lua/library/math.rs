use super::{one, several};
use crate::lua::number::{INVALID, with_fixed_nan};
use crate::lua::value::{Fault, Native, Outcome, Value};
use crate::lua::vm::Vm;

/// The 48-bit generator of C's `drand48` family, which Redis gives its scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(u64::from(seed) << 16 | 0x330e)
    }

    /// From 0 up to, but without, 1.
    fn draw(&mut self) -> f64 {
        const MOST: u64 = i32::MAX as u64;
        self.0 = self.0.wrapping_mul(0x5_deec_e66d).wrapping_add(11) % (1 << 48);
        ((self.0 >> 17) % MOST) as f64 / MOST as f64
    }

    /// What `math.random(most)` returns.
    pub fn up_to(&mut self, most: u32) -> u32 {
        (self.draw() * f64::from(most)) as u32 + 1
    }
}

fn argument(vm: &Vm, args: &[Value]) -> Result<f64, Fault> {
    let is_small = matches!(args.first(), Some(Value::Number(number)) if number.abs() < 1e9);
    vm.meter.burn(if is_small { 6 } else { 60 });
    vm.number(args, 0)
}

fn unary(vm: &Vm, args: &[Value], function: fn(f64) -> f64) -> Outcome {
    partial(vm, args, function, INVALID)
}

/// `outside` is the result for an argument at which the function is not defined. C's logarithms and
/// inverse sines give a NaN without a sign there.
fn partial(vm: &Vm, args: &[Value], function: fn(f64) -> f64, outside: f64) -> Outcome {
    let number = argument(vm, args)?;
    one(with_fixed_nan(function(number), [number; 2], outside))
}

/// It takes the sign off a NaN too.
fn abs(vm: &mut Vm, args: &[Value]) -> Outcome {
    one(argument(vm, args)?.abs())
}

fn binary(vm: &Vm, args: &[Value], function: fn(f64, f64) -> f64) -> Outcome {
    // Lua reports the second argument first.
    let second = vm.number(args, 1)?;
    let first = vm.number(args, 0)?;
    vm.meter.burn(10 + libm::ilogb(first).abs_diff(libm::ilogb(second)).min(2100) as u64 / 4);
    one(with_fixed_nan(function(first, second), [first, second], INVALID))
}

pub static FUNCTIONS: [Native; 29] = [
    Native("abs", Some(abs)),
    Native("acos", Some(|vm, args| partial(vm, args, libm::acos, -INVALID))),
    Native("asin", Some(|vm, args| partial(vm, args, libm::asin, -INVALID))),
    Native("atan", Some(|vm, args| unary(vm, args, libm::atan))),
    Native("atan2", Some(|vm, args| binary(vm, args, libm::atan2))),
    Native("ceil", Some(|vm, args| one(vm.number(args, 0)?.ceil()))),
    Native("cos", Some(|vm, args| unary(vm, args, libm::cos))),
    Native("cosh", Some(|vm, args| unary(vm, args, libm::cosh))),
    Native("deg", Some(|vm, args| unary(vm, args, |radians| radians / 1_f64.to_radians()))),
    Native("exp", Some(|vm, args| unary(vm, args, libm::exp))),
    Native("floor", Some(|vm, args| one(vm.number(args, 0)?.floor()))),
    Native("fmod", Some(|vm, args| binary(vm, args, libm::fmod))),
    Native(
        "frexp",
        Some(|vm, args| {
            let (fraction, exponent) = libm::frexp(vm.number(args, 0)?);
            several([fraction.into(), f64::from(exponent).into()])
        }),
    ),
    Native(
        "ldexp",
        Some(|vm, args| binary(vm, args, |fraction, exponent| libm::ldexp(fraction, exponent as i32))),
    ),
    Native("log", Some(|vm, args| partial(vm, args, libm::log, -INVALID))),
    Native("log10", Some(|vm, args| partial(vm, args, libm::log10, -INVALID))),
    Native("max", Some(|vm, args| extreme(vm, args, |new, best| new > best))),
    Native("min", Some(|vm, args| extreme(vm, args, |new, best| new < best))),
    Native("mod", Some(|vm, args| binary(vm, args, libm::fmod))),
    Native(
        "modf",
        Some(|vm, args| {
            let (fraction, whole) = libm::modf(vm.number(args, 0)?);
            several([whole.into(), fraction.into()])
        }),
    ),
    Native("pow", Some(|vm, args| binary(vm, args, libm::pow))),
    Native("rad", Some(|vm, args| unary(vm, args, f64::to_radians))),
    Native("random", Some(random)),
    Native(
        "randomseed",
        Some(|vm, args| {
            vm.random = Random::new(vm.integer(args, 0)? as u32);
            several([])
        }),
    ),
    Native("sin", Some(|vm, args| unary(vm, args, libm::sin))),
    Native("sinh", Some(|vm, args| unary(vm, args, libm::sinh))),
    Native("sqrt", Some(|vm, args| unary(vm, args, f64::sqrt))),
    Native("tan", Some(|vm, args| unary(vm, args, libm::tan))),
    Native("tanh", Some(|vm, args| unary(vm, args, libm::tanh))),
];

fn extreme(vm: &Vm, args: &[Value], is_better: fn(f64, f64) -> bool) -> Outcome {
    let better =
        |best, index| vm.number(args, index).map(|new| if is_better(new, best) { new } else { best });
    one((1..args.len()).try_fold(vm.number(args, 0)?, better)?)
}

fn random(vm: &mut Vm, args: &[Value]) -> Outcome {
    let fraction = vm.random.draw();
    let (least, most) = match args.len() {
        0 => return one(fraction),
        1 => (1, vm.integer(args, 0)? as i32),
        2 => (vm.integer(args, 0)? as i32, vm.integer(args, 1)? as i32),
        _ => return Err(vm.raise("wrong number of arguments")),
    };
    if least > most {
        return Err(vm.bad_argument(args.len() - 1, "interval is empty"));
    }
    one((fraction * f64::from(most.wrapping_sub(least).wrapping_add(1))).floor() + f64::from(least))
}
