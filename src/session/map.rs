//! Dragging, zooming and clicking the map.

use super::{MapRequest, MapTool, Session};
use crate::console::Statement;
use crate::labs::Refusal;
use crate::scene::{MapFrame, MapViews, round_down};

impl Session {
    pub(super) fn use_map(&mut self, request: MapRequest) -> Result<(), Refusal> {
        let Some((frame, key)) = self.map.zip(self.shown.key.clone()) else { return Ok(()) };
        match request {
            MapRequest::Drag { right, down } => self.map_views.keep(frame.dragged((right, down))),
            MapRequest::Zoom { factor, at } => self.map_views.keep(frame.zoomed(factor.clamp(0.1, 10.0), at)),
            MapRequest::Fit => self.map_views = MapViews::default(),
            MapRequest::Click { tool, at } => {
                self.map_views.keep(frame);
                let (name, rest) = self.words_for(tool, &frame, at, &key);
                let argv = [name.into(), key].into_iter().chain(rest.split(' ').map(Vec::from)).collect();
                return self.run_statement(Statement::new(1, argv));
            }
        }
        Ok(())
    }

    /// The command's name, and what follows its key.
    fn words_for(
        &self,
        tool: MapTool,
        frame: &MapFrame,
        at: (f32, f32),
        key: &[u8],
    ) -> (&'static str, String) {
        // No more decimals than a click can mean.
        let decimals = (5.5 - libm::log10(frame.metres_per_unit())).clamp(1.0, 7.0) as usize;
        let place = frame.place_at(at);
        let place = format!("{:.decimals$} {:.decimals$}", place.longitude, place.latitude);
        let metres = round_down(frame.metres_per_unit() * f64::from(frame.area.height) * 0.4).max(1.0);
        let (reach, unit) = if metres >= 1000.0 { (metres / 1000.0, "km") } else { (metres, "m") };
        let search =
            |region: String| ("GEOSEARCH", format!("FROMLONLAT {place} {region} {unit} ASC WITHDIST"));
        match tool {
            MapTool::Circle => search(format!("BYRADIUS {reach}")),
            MapTool::Box => search(format!("BYBOX {} {}", reach * 3.0, reach * 2.0)),
            MapTool::Add => {
                let head = self.timeline.journal.head();
                let is_free =
                    |name: &String| head.database(self.shown.database).score(key, name.as_bytes()).is_none();
                (
                    "GEOADD",
                    format!(
                        "{place} {}",
                        (1..).map(|number| format!("p{number}")).find(is_free).unwrap_or_default()
                    ),
                )
            }
        }
    }
}
