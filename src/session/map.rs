//! Dragging, zooming and clicking the map.

use super::{MapRequest, MapTool, Session};
use crate::console::Statement;
use crate::engine::Argv;
use crate::labs::Refusal;
use crate::scene::{MapFrame, MapViews, round_down};

impl Session {
    pub(super) fn use_map(&mut self, request: MapRequest) -> Result<(), Refusal> {
        let Some(frame) = self.drawn.map else { return Ok(()) };
        let Some(key) = self.drawn.heading.key.clone() else { return Ok(()) };
        let views = &mut self.preferences.map_views;
        match request {
            MapRequest::Drag { right, down } => views.keep(frame.dragged((right, down))),
            MapRequest::Zoom { factor, at } => views.keep(frame.zoomed(factor.clamp(0.1, 10.0), at)),
            MapRequest::Fit => *views = MapViews::default(),
            MapRequest::Click { tool, at } => {
                views.keep(frame);
                let argv = self.command_for_click(tool, &frame, at, &key);
                self.run_statement(Statement::new(1, argv))?;
            }
        }
        Ok(())
    }

    fn command_for_click(&self, tool: MapTool, frame: &MapFrame, at: (f32, f32), key: &[u8]) -> Argv {
        // No more decimals than a click can mean.
        let decimals = (5.5 - libm::log10(frame.metres_per_unit())).clamp(1.0, 7.0) as usize;
        let place = frame.place_at(at);
        let place = format!("{:.decimals$} {:.decimals$}", place.longitude, place.latitude);

        // A search covers most of the map's height.
        let metres = round_down(frame.metres_per_unit() * f64::from(frame.area.height) * 0.4).max(1.0);
        let (reach, unit) = if metres >= 1000.0 { (metres / 1000.0, "km") } else { (metres, "m") };
        let search = |region: String| {
            command("GEOSEARCH", key, &format!("FROMLONLAT {place} {region} {unit} ASC WITHDIST"))
        };
        match tool {
            MapTool::Circle => search(format!("BYRADIUS {reach}")),
            MapTool::Box => search(format!("BYBOX {} {}", reach * 3.0, reach * 2.0)),
            MapTool::Add => command("GEOADD", key, &format!("{place} {}", self.free_member(key))),
        }
    }

    /// The first of `p1`, `p2` and so on that the key does not hold.
    fn free_member(&self, key: &[u8]) -> String {
        let keyspace = self.journal().head().database(self.drawn.heading.database);
        let mut names = (1..).map(|number| format!("p{number}"));
        names.find(|name| keyspace.score(key, name.as_bytes()).is_none()).unwrap_or_default()
    }
}

/// `rest` is the words after the key, with spaces between.
fn command(name: &str, key: &[u8], rest: &str) -> Argv {
    let mut argv = vec![name.into(), key.to_vec()];
    argv.extend(rest.split(' ').map(Vec::from));
    argv
}
