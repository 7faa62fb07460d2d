use super::arguments::is_absent;
use super::{one, several};
use crate::lua::value::{Fault, Native, Outcome, TableId, Value};
use crate::lua::vm::Vm;

pub static FUNCTIONS: [Native; 9] = [
    Native("concat", Some(concat)),
    Native("foreach", Some(for_each)),
    Native("foreachi", Some(for_each_index)),
    Native("getn", Some(|vm, args| one(vm.length(vm.table_argument(args, 0)?)))),
    Native("insert", Some(insert)),
    Native("maxn", Some(highest_key)),
    Native("remove", Some(remove)),
    Native(
        "setn",
        Some(|vm, args| {
            vm.table_argument(args, 0)?;
            Err(vm.raise("'setn' is obsolete"))
        }),
    ),
    Native("sort", Some(sort)),
];

fn get(vm: &Vm, table: TableId, index: i64) -> Value {
    vm.meter.burn(2);
    vm.raw_get(table, &(index as f64).into())
}

fn set(vm: &mut Vm, table: TableId, index: i64, value: Value) -> Result<(), Fault> {
    vm.meter.burn(2);
    vm.raw_set(table, (index as f64).into(), value)
}

fn concat(vm: &mut Vm, args: &[Value]) -> Outcome {
    let separator = if is_absent(args, 1) { b"".into() } else { vm.text(args, 1)? };
    let table = vm.table_argument(args, 0)?;
    let mut text = Vec::new();
    let first = vm.integer_or(args, 2, 1)?;
    let last = vm.integer_or(args, 3, vm.length(table) as i64)?;
    for index in first..=last {
        let value = get(vm, table, index);
        let invalid = || {
            vm.raise(&format!("invalid value ({}) at index {index} in table for 'concat'", value.type_name()))
        };
        if let Value::Number(_) = value {
            vm.burn_conversion(&value);
        }
        vm.append(&mut text, &value.to_text().ok_or_else(invalid)?)?;
        vm.append(&mut text, if index < last { &separator } else { b"" })?;
    }
    one(vm.new_text(text)?)
}

fn for_each(vm: &mut Vm, args: &[Value]) -> Outcome {
    let table = vm.table_argument(args, 0)?;
    let visit = vm.function(args, 1)?;
    let mut key = Value::Nil;
    while let Some((next, value)) = vm.next(table, &key)? {
        match vm.call_for_one(visit.clone(), &[next.clone(), value])? {
            Value::Nil => key = next,
            result => return one(result),
        }
    }
    several([])
}

fn for_each_index(vm: &mut Vm, args: &[Value]) -> Outcome {
    let table = vm.table_argument(args, 0)?;
    let visit = vm.function(args, 1)?;
    for index in 1..=vm.length(table) {
        let result = vm.call_for_one(visit.clone(), &[index.into(), get(vm, table, index as i64)])?;
        if !result.is_nil() {
            return one(result);
        }
    }
    several([])
}

fn highest_key(vm: &mut Vm, args: &[Value]) -> Outcome {
    let table = vm.table_argument(args, 0)?;
    let mut key = Value::Nil;
    let mut highest = 0.0_f64;
    while let Some((next, _)) = vm.next(table, &key)? {
        highest = if let Value::Number(number) = next { highest.max(number) } else { highest };
        key = next;
    }
    one(highest)
}

fn insert(vm: &mut Vm, args: &[Value]) -> Outcome {
    let table = vm.table_argument(args, 0)?;
    let end = vm.length(table) as i64 + 1;
    let place = match args.len() {
        2 => end,
        3 => (vm.integer(args, 1)? as i32).into(),
        _ => return Err(vm.raise("wrong number of arguments to 'insert'")),
    };
    for index in (place..end).rev() {
        set(vm, table, index + 1, get(vm, table, index))?;
    }
    set(vm, table, place, args[args.len() - 1].clone())?;
    several([])
}

fn remove(vm: &mut Vm, args: &[Value]) -> Outcome {
    let table = vm.table_argument(args, 0)?;
    let last = vm.length(table) as i64;
    let place = vm.integer_or(args, 1, last)?;
    if !(1..=last).contains(&place) {
        return several([]);
    }
    let removed = get(vm, table, place);
    for index in place..last {
        set(vm, table, index, get(vm, table, index + 1))?;
    }
    set(vm, table, last, Value::Nil)?;
    one(removed)
}

/// Quicksort round the median of three. It makes the same comparisons as Lua's, so that equal
/// elements end up in the same order.
struct Sorter<'v, 'a> {
    vm: &'v mut Vm<'a>,
    table: TableId,
    order: Option<Value>,
    /// Where the pivot is held.
    kept: usize,
}

fn sort(vm: &mut Vm, args: &[Value]) -> Outcome {
    let table = vm.table_argument(args, 0)?;
    let order = if is_absent(args, 1) { None } else { Some(vm.function(args, 1)?) };
    let len = vm.length(table) as i64;
    let kept = vm.keep(Value::Nil);
    Sorter { vm, table, order, kept }.sort(1, len)?;
    several([])
}

impl Sorter<'_, '_> {
    fn at(&self, index: i64) -> Value {
        get(self.vm, self.table, index)
    }

    fn is_less(&mut self, a: Value, b: Value) -> Result<bool, Fault> {
        self.vm.meter.check()?;
        match self.order.clone() {
            Some(order) => Ok(self.vm.call_for_one(order, &[a, b])?.is_true()),
            None => self.vm.is_less(&a, &b, false),
        }
    }

    fn swap(&mut self, one: i64, other: i64) -> Result<(), Fault> {
        let a = self.at(one);
        let b = self.at(other);
        set(self.vm, self.table, one, b).and_then(|()| set(self.vm, self.table, other, a))
    }

    /// Whether they had to be swapped.
    fn put_in_order(&mut self, first: i64, second: i64) -> Result<bool, Fault> {
        let is_reversed = self.is_less(self.at(second), self.at(first))?;
        if is_reversed { self.swap(first, second).map(|()| true) } else { Ok(false) }
    }

    fn sort(&mut self, mut low: i64, mut high: i64) -> Result<(), Fault> {
        while low < high {
            self.put_in_order(low, high)?;
            let middle = low.midpoint(high);
            if high - low > 1 && !self.put_in_order(low, middle)? {
                self.put_in_order(middle, high)?;
            }
            if high - low <= 2 {
                break;
            }
            let split = self.partition(low, middle, high)?;
            // Only the smaller part is a call, which bounds the depth.
            if split - low < high - split {
                self.sort(std::mem::replace(&mut low, split + 1), split - 1)?;
            } else {
                self.sort(split + 1, std::mem::replace(&mut high, split - 1))?;
            }
        }
        Ok(())
    }

    fn partition(&mut self, low: i64, middle: i64, high: i64) -> Result<i64, Fault> {
        let pivot = self.at(middle);
        self.vm.replace(self.kept, pivot.clone());
        self.swap(middle, high - 1)?;
        let mut left = low + 1;
        let mut right = high - 2;
        loop {
            while self.is_less(self.at(left), pivot.clone())? {
                left = self.within(left <= high, left + 1)?;
            }
            while self.is_less(pivot.clone(), self.at(right))? {
                right = self.within(right >= low, right - 1)?;
            }
            if right < left {
                self.swap(high - 1, left)?;
                return Ok(left);
            }
            self.swap(left, right)?;
            left += 1;
            right -= 1;
        }
    }

    fn within(&self, is_inside: bool, next: i64) -> Result<i64, Fault> {
        if is_inside { Ok(next) } else { Err(self.vm.raise("invalid order function for sorting")) }
    }
}
