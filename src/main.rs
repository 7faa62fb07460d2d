//! What Trunk links into the UI wasm. JavaScript enters through the exports of `ui::host`.

use zscope as _;

fn main() {}
