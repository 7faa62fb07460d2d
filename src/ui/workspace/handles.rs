//! Real buttons and sliders that lie over the picture, so that each gesture has its keyboard equal.

use leptos::prelude::*;
use leptos::{ev, html};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, Node};

use super::grip::Grips;
use super::picture::Size;
use super::player::Player;
use crate::console::print;
use crate::scene::{Button, Handle, MemberHandle, Offer, Rect, Slider, Target};
use crate::session::Request;
use crate::ui::translator::Translator;
use crate::words::phrase;

/// A rectangle of the picture, as the value of a CSS `inset`.
pub(super) fn inset(player: Player, area: Rect) -> String {
    let picture = &player.screen.read().picture;
    let across = |units: f32| 100.0 * units / picture.width;
    let down = |units: f32| 100.0 * units / picture.height;
    let sides = [down(area.y), 100.0 - across(area.right()), 100.0 - down(area.bottom()), across(area.x)];
    sides.map(|side| format!("{side:.2}%")).join(" ")
}

#[component]
pub fn Handles(player: Player, size: Memo<Size>) -> impl IntoView {
    let members = Memo::new(move |_| {
        let handles = &player.screen.read().picture.handles;
        let member =
            |handle: &Handle| if let Handle::Member(member) = handle { Some(member.clone()) } else { None };
        handles.iter().filter_map(member).collect::<Vec<_>>()
    });
    let sliders = Memo::new(move |_| {
        let handles = &player.screen.read().picture.handles;
        let slider =
            |handle: &Handle| if let Handle::Slider(slider) = handle { Some(slider.clone()) } else { None };
        handles.iter().filter_map(slider).collect::<Vec<_>>()
    });
    let buttons = Memo::new(move |_| {
        let handles = &player.screen.read().picture.handles;
        let button =
            |handle: &Handle| if let Handle::Button(button) = handle { Some(button.clone()) } else { None };
        handles.iter().filter_map(button).collect::<Vec<_>>()
    });
    // By its label, so that the focus stays with a part as it moves.
    let labelled_button = move |first: Button| {
        let button = Memo::new(move |_| {
            buttons.read().iter().find(|button| button.label == first.label).unwrap_or(&first).clone()
        });
        view! { <LabButton player button /> }
    };
    let opened = RwSignal::new(None::<MemberHandle>);
    Effect::new(move || {
        members.track();
        opened.set(None);
    });
    // Making a button is dear, so those that a picture has no use for are only hidden.
    let most_members = Memo::new(move |most: Option<&usize>| members.read().len().max(*most.unwrap_or(&0)));
    let nth_member = move |nth: usize| {
        let member = Memo::new(move |_| members.read().get(nth).cloned());
        view! { <Member player member size opened /> }
    };
    // By its label, so that the focus stays with a score as its row overtakes another.
    let labelled_slider = move |first: Slider| {
        let slider = Memo::new(move |_| {
            sliders.read().iter().find(|slider| slider.label == first.label).unwrap_or(&first).clone()
        });
        view! { <DraggedNumber player slider /> }
    };
    let by_label = move || {
        let mut all = sliders.get();
        all.sort_by(|a, b| a.label.cmp(&b.label));
        all.dedup_by(|a, b| a.label == b.label);
        all
    };
    view! {
        <div class="handles" on:pointerdown=|event| event.stop_propagation()>
            <For each=move || 0..most_members.get() key=|nth| *nth children=nth_member />
            <For each=move || buttons.get() key=|button| button.label.clone() children=labelled_button />
            <For each=by_label key=|slider| slider.label.clone() children=labelled_slider />
            <Grips player />
            {move || opened.get().map(|member| view! { <Offers player member opened /> })}
        </div>
    }
}

#[component]
fn LabButton(player: Player, button: Memo<Button>) -> impl IntoView {
    let label = move || button.read().label.clone();
    let press = move |_| {
        let Button { action, fields, .. } = button.get_untracked();
        player.steer(Request::for_lab(action, fields));
    };
    view! {
        <button
            class="member part"
            style:inset=move || inset(player, button.read().area)
            title=label
            aria-label=label
            on:click=press
        ></button>
    }
}

#[component]
fn Member(
    player: Player,
    member: Memo<Option<MemberHandle>>,
    /// The picture's.
    size: Memo<Size>,
    /// The member whose offers are on show.
    opened: RwSignal<Option<MemberHandle>>,
) -> impl IntoView {
    let translator = Translator::get();
    let button = NodeRef::<html::Button>::new();
    let printed = move || member.read().as_ref().map(|member| member.printed.clone());
    let point = move || player.pointed.set(printed());
    // One effect sets them all, since most steps change most of a picture's members.
    Effect::new(move || {
        let Some(button) = button.get() else { return };
        button.set_hidden(member.read().is_none());
        let Some(member) = &*member.read() else { return };
        size.track();
        let is_inert = member.offers.is_empty();
        _ = HtmlElement::style(&button).set_property("inset", &untrack(|| inset(player, member.area)));
        button.set_title(&member.name);
        button.set_tab_index(if is_inert { -1 } else { 0 });
        _ = button
            .set_attribute("aria-label", &translator.say(&phrase!("gesture.member", name = &member.name)));
        _ = if is_inert {
            button.set_attribute("aria-hidden", "true")
        } else {
            button.remove_attribute("aria-hidden")
        };
    });
    view! {
        <button
            class="member"
            class:lit=move || player.pointed.read().is_some() && player.pointed.get() == printed()
            node_ref=button
            aria-haspopup="true"
            on:pointerenter=move |_| point()
            on:focus=move |_| point()
            on:pointerleave=move |_| player.pointed.set(None)
            on:blur=move |_| player.pointed.set(None)
            on:click=move |_| opened.set(member.get_untracked().filter(|member| !member.offers.is_empty()))
        ></button>
    }
}

/// What can be done with a member, each with the command that does it.
#[component]
fn Offers(player: Player, member: MemberHandle, opened: RwSignal<Option<MemberHandle>>) -> impl IntoView {
    let menu = NodeRef::<html::Div>::new();
    menu.on_load(|menu| {
        if let Some(first) = menu.first_element_child() {
            _ = first.unchecked_into::<HtmlElement>().focus();
        }
    });
    // The focus goes to the picture, since the member may be gone.
    let close = move || {
        let picture =
            menu.try_get_untracked().flatten().and_then(|menu| menu.closest(".picture").ok().flatten());
        opened.set(None);
        if let Some(picture) = picture {
            _ = picture.unchecked_into::<HtmlElement>().focus();
        }
    };
    let on_key = move |event: ev::KeyboardEvent| {
        if event.key() == "Escape" {
            event.prevent_default();
            close();
        }
    };
    let on_leave = move |event: ev::FocusEvent| {
        let next = event.related_target().and_then(|target| target.dyn_into::<Node>().ok());
        if menu.try_get_untracked().flatten().is_some_and(|menu| !menu.contains(next.as_ref())) {
            opened.set(None);
        }
    };
    let button = move |Offer { label, command, press }| {
        let spelt = print::command(&command);
        let send = move |_| {
            close();
            player.steer(match press.clone() {
                Some((action, inputs)) => Request::PressWith { action, inputs },
                None => Request::Gesture(command.clone()),
            });
        };
        // Safari gives a pressed button no focus, and the menu would close before the click.
        view! { <button on:mousedown=|event| event.prevent_default() on:click=send>{label} <code>{spelt}</code></button> }
    };

    let (x, y) = member.area.centre();
    let picture = &player.screen.read_untracked().picture;
    let opens_left = x > picture.width / 2.0;
    let opens_up = y > picture.height / 2.0;
    view! {
        <div class="anchor" style:inset=untrack(|| inset(player, member.area))>
            <div
                class="offers card"
                class:left=opens_left
                class:up=opens_up
                role="group"
                aria-label=member.name
                node_ref=menu
                on:keydown=on_key
                on:focusout=on_leave
            >
                {member.offers.into_iter().map(button).collect_view()}
            </div>
        </div>
    }
}

#[component]
fn DraggedNumber(player: Player, slider: Memo<Slider>) -> impl IntoView {
    let input = NodeRef::<html::Input>::new();
    // Set while it is being dragged.
    let number = RwSignal::new(None::<String>);
    // One effect sets them all, since a browser clamps the value to the old ends.
    Effect::new(move || {
        let Some(input) = input.get() else { return };
        let slider = slider.read();
        input.set_min(&slider.min.to_string());
        input.set_max(&slider.max.to_string());
        input.set_step(&slider.step.to_string());
        input.set_value(&slider.value.to_string());
    });
    let send = move |event: ev::Event| {
        number.set(None);
        player.steer(Request::for_slider(slider.get_untracked().target, event_target_value(&event)));
    };
    // One that sends no command acts while it is dragged.
    let drag = move |event: ev::Event| match slider.get_untracked().target {
        Target::Time { .. } | Target::Field { action: None, .. } => send(event),
        _ => number.set(Some(event_target_value(&event))),
    };
    let bubble = move || {
        let text = number.get()?;
        let Slider { min, max, .. } = *slider.read();
        let share = (text.parse::<f64>().ok()? - min) / (max - min);
        Some(view! { <b style:left=format!("{}%", 100.0 * share)>{text}</b> })
    };
    view! {
        <div class="slider" style:inset=move || inset(player, slider.read().area)>
            <input
                type="range"
                node_ref=input
                aria-label=move || slider.read().label.clone()
                on:input=drag
                on:change=send
                on:blur=move |_| _ = number.try_set(None)
            />
            {bubble}
        </div>
    }
}
