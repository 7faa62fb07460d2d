use zscope::reports::verdict::Outcome;
use zscope::scene::Handle;
use zscope::session::{Move, Request};

use super::sent::{ask, check_slips};
use super::{check_shape, number, said, setting, slides, sweep, verdict};
use crate::support::viewer::Viewer;

#[test]
fn has_the_shape_of_a_lab() {
    check_shape("cart");
    check_slips("cart");
}

fn click(viewer: &mut Viewer, label: &str) {
    let button = viewer.screen.picture.handles.iter().find_map(|handle| match handle {
        Handle::Button(button) if button.label == label => Some(button.clone()),
        _ => None,
    });
    let button = button.expect(label);
    viewer.send(Request::for_lab(button.action, button.fields));
    viewer.go(Move::ToStep(u32::MAX));
}

fn check_cart(viewer: &Viewer) {
    let counts = ask(viewer, "HVALS cart:{mei}");
    let counts: Vec<f64> =
        counts.items().iter().map(|count| count.text().unwrap().parse().unwrap()).collect();
    let told = &verdict(viewer)[0].sentence;
    assert_eq!(told.key == "cart.is_gone", counts.is_empty());
    if !counts.is_empty() {
        assert_eq!(
            [number(told, "fields"), number(told, "items")],
            [counts.len() as f64, counts.iter().sum()]
        );
    }
}

#[test]
fn clicks_in_the_shop_change_the_hash_and_the_verdict() {
    for scenario in ["add", "shop", "free"] {
        sweep("cart", scenario, 4, check_cart);
    }
    let mut viewer = Viewer::lab("cart", &[("scenario", "free")]);
    for (label, sum) in [
        ("One more tea", "¥63.00"),
        ("One more tea", "¥101.00"),
        ("Tick or untick rice", "¥76.00"),
        ("Raise the price of tea by ¥5", "¥86.00"),
        ("Check out", "¥86.00"),
        ("Raise the price of tea by ¥5", "¥86.00"),
        ("One fewer rice", "¥86.00"),
    ] {
        click(&mut viewer, label);
        check_cart(&viewer);
        assert_eq!(said(&verdict(&viewer)[1].sentence, "sum"), sum, "{label}");
    }
}

#[test]
fn the_tour_orders_at_the_days_prices() {
    let viewer = Viewer::lab("cart", &[("scenario", "shop")]);
    let ordered = slides(&viewer).find(|sentence| sentence.key == "cart.ordered").unwrap();
    assert_eq!([said(ordered, "sum"), said(&verdict(&viewer)[1].sentence, "sum")], ["¥215.00"; 2]);
}

#[test]
fn a_copied_price_is_stale_only_if_the_price_has_changed() {
    let check = |viewer: &Viewer| {
        let price = setting(viewer, "price");
        let [copied, looked_up] = verdict(viewer) else { panic!() };
        assert_eq!(copied.outcome == Outcome::Broken, price != 38.0);
        assert_eq!(slides(viewer).any(|sentence| sentence.key == "cart.stale"), price != 38.0);
        assert_eq!(number(&looked_up.sentence, "shown"), price);
        assert_eq!(ask(viewer, "HGET cart:counts tea").text().unwrap(), "2");
    };
    sweep("cart", "snapshot", 8, check);
    check(&Viewer::lab("cart", &[("scenario", "snapshot"), ("price", "38")]));
}

#[test]
fn an_expiry_that_is_set_once_counts_from_the_first_visit() {
    sweep("cart", "expiry", 25, |viewer| {
        let every = setting(viewer, "every");
        let [once, renewed] = verdict(viewer) else { panic!() };
        let told = |sentence| ["day", "count", "idle"].map(|name| number(sentence, name));
        if every < 30.0 {
            let early_visits = (30.0 / every).ceil();
            let visits = (50.0 / every).floor() + 1.0;
            assert_eq!(told(&once.sentence), [30.0, early_visits, 30.0 - (early_visits - 1.0) * every]);
            assert_eq!(told(&renewed.sentence), [(visits - 1.0) * every + 30.0, visits, 30.0]);
        } else {
            assert_eq!(once.outcome, Outcome::Neutral);
            assert_eq!(told(&renewed.sentence), [30.0, 1.0, 30.0]);
        }
    });
}

#[test]
fn a_split_is_praised_only_if_its_hashes_are_compact() {
    sweep("cart", "split", 10, |viewer| {
        let is_compact = |key: &str| {
            ask(viewer, &format!("OBJECT ENCODING {key}")).text().is_none_or(|name| name == "listpack")
        };
        let [items, parts] = ["items", "parts"].map(|id| setting(viewer, id));
        let [whole, split] = verdict(viewer) else { panic!() };
        assert_eq!(whole.outcome == Outcome::Broken, !is_compact("cart"));
        assert_eq!(
            split.outcome == Outcome::Sound,
            (0..parts as u32).all(|part| is_compact(&format!("cart:{part}")))
        );
        assert_eq!(number(&whole.sentence, "count"), items);
        assert_eq!(number(&split.sentence, "count"), (items / parts).ceil());
    });
}
