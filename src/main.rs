//! What Trunk links into the UI wasm. JavaScript enters through the exports of `ui`.

use zscope as _;

fn main() {}
