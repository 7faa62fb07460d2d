//! What a run has used. Work is paid for where it is done, and the run is stopped at the next check.

use std::cell::Cell;

use super::value::{Fault, Stop};

/// One unit is about one instruction.
pub const FUEL: i64 = 50_000_000;
pub const MEMORY_BYTES: u64 = 64 << 20;
/// Copying or comparing so many bytes takes about as long as an instruction.
const BYTES_PER_UNIT: u64 = 128;

pub struct Meter {
    fuel: Cell<i64>,
    /// What was alive at the last collection, and all that has been made since.
    pub bytes: Cell<u64>,
}

impl Meter {
    pub fn new(fuel: i64) -> Self {
        Self { fuel: Cell::new(fuel), bytes: Cell::new(0) }
    }

    pub fn fuel(&self) -> i64 {
        self.fuel.get()
    }

    #[inline]
    pub fn burn(&self, units: u64) {
        self.fuel.set(self.fuel.get() - units.min(1 << 40) as i64);
    }

    pub fn burn_bytes(&self, bytes: usize) {
        self.burn(bytes as u64 / BYTES_PER_UNIT);
    }

    pub fn take(&self, bytes: u64) {
        self.bytes.set(self.bytes.get().saturating_add(bytes));
        self.burn(bytes / BYTES_PER_UNIT + 2);
    }

    /// For work that is not the program's own.
    pub fn waive(&self, work: impl FnOnce()) {
        let fuel = self.fuel.replace(FUEL);
        work();
        self.fuel.set(fuel);
    }

    /// Garbage may be as large again as what is alive, so only twice the limit is certainly too much.
    #[inline]
    pub fn check(&self) -> Result<(), Fault> {
        if self.bytes.get() > 2 * MEMORY_BYTES {
            Err(Fault::Stop(Stop::Memory))
        } else if self.fuel.get() < 0 {
            Err(Fault::Stop(Stop::Fuel))
        } else {
            Ok(())
        }
    }
}
