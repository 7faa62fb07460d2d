//! A shop's page, as the shopper sees it.

use super::gesture::Gesture;
use super::slide::Mark;

#[derive(Clone, Debug)]
pub struct Shop {
    pub products: Vec<Product>,
    /// In fen, as are the prices.
    pub to_pay: u64,
    /// A page without a checkout has neither these nor ticks.
    pub select_all: Option<Gesture>,
    pub check_out: Option<Gesture>,
    /// False on the pages of a tour, whose buttons are only drawn.
    pub takes_clicks: bool,
}

#[derive(Clone, Debug)]
pub struct Product {
    pub name: &'static str,
    pub price: u64,
    pub count: u64,
    pub is_ticked: bool,
    pub mark: Mark,
    pub more: Gesture,
    pub fewer: Gesture,
    pub tick: Option<Gesture>,
    pub reprice: Option<Gesture>,
}
