//! Rings round the shapes that a word of the essay stands for, while the reader points at that word.

use leptos::prelude::*;

use super::player::Player;

#[component]
pub fn Rings(player: Player) -> impl IntoView {
    move || {
        let pointing = player.pointing.get()?;
        let picture = &player.screen.read().picture;
        let rings = picture.pointed_at(&pointing).into_iter().map(|(area, _)| {
            let share = |units: f32, of: f32| format!("{:.2}%", 100.0 * units / of);
            view! {
                <i
                    class="ring"
                    style:left=share(area.x, picture.width)
                    style:top=share(area.y, picture.height)
                    style:width=share(area.width, picture.width)
                    style:height=share(area.height, picture.height)
                ></i>
            }
        });
        Some(rings.collect_view())
    }
}
