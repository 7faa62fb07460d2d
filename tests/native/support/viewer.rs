//! Drives a session as the page does.

use zscope::scene::Figure;
use zscope::session::{Move, Request, Response, Screen, Session};
use zscope::trace::Level;

pub struct Viewer {
    pub session: Session,
    pub screen: Screen,
}

impl Viewer {
    /// At the Bytes level, which has every step.
    pub fn playground() -> Self {
        Self::at(Level::Bytes)
    }

    pub fn at(level: Level) -> Self {
        let mut session = Session::playground(1, super::NOW);
        session.set_level(level);
        Self::new(session)
    }

    pub fn lab(id: &str, fields: &[(&str, &str)]) -> Self {
        let mut viewer = Self::new(Session::lab(id).unwrap());
        fields.iter().for_each(|(id, text)| _ = viewer.set(id, text));
        viewer
    }

    fn new(session: Session) -> Self {
        let mut viewer = Self { session, screen: Screen::default() };
        viewer.go(Move::ToStep(0));
        viewer
    }

    /// Sends a request, and sees any long job through.
    pub fn send(&mut self, request: Request) -> &Screen {
        self.begin(request);
        while self.screen.is_busy {
            self.begin(Request::Work);
        }
        &self.screen
    }

    pub fn problem(&self) -> &str {
        self.screen.problem.as_ref().map_or("", |problem| &problem.text)
    }

    pub fn begin(&mut self, request: Request) -> &Screen {
        match self.session.handle(request) {
            Response::Screen(screen) => self.screen = *screen,
            Response::Clock(sidebar) => self.screen.sidebar = sidebar,
            Response::Assist(_) | Response::Progress(_) | Response::Script(_) => {}
        }
        &self.screen
    }

    pub fn go(&mut self, motion: Move) -> &Screen {
        self.send(Request::Move(motion))
    }

    pub fn run(&mut self, text: &str) -> &Screen {
        self.send(Request::Run(text.into()))
    }

    pub fn set(&mut self, id: &str, text: &str) -> &Screen {
        self.send(Request::SetFields(vec![(id.into(), text.into())]))
    }

    pub fn press(&mut self, action: &str) -> &Screen {
        self.send(Request::Press { action: format!("action.{action}"), after: 100 })
    }

    pub fn sentence(&self) -> String {
        sentence(&self.screen)
    }

    /// The texts in the picture.
    pub fn labels(&self) -> Vec<&str> {
        let mut labels = Vec::new();
        for shape in &self.screen.picture.shapes {
            if let Figure::Text { text, .. } = &shape.figure {
                labels.push(text.as_str());
            }
        }
        labels
    }

    /// Calls `look` on this step and on each that follows.
    pub fn play(&mut self, mut look: impl FnMut(&Screen)) {
        look(&self.screen);
        while !self.screen.position.is_at_end() {
            look(self.go(Move::Forward));
        }
    }

    /// Runs the text and goes to its last step.
    pub fn finish(&mut self, text: &str) -> &Screen {
        self.run(text);
        self.go(Move::ToStep(u32::MAX))
    }

    #[track_caller]
    pub fn assert_tells(&mut self, text: &str, expected: &[&str]) {
        self.run(text);
        let told = self.sentences();
        let mut rest = told.iter();
        expected.iter().for_each(|wanted| {
            assert!(rest.any(|said| said == wanted), "no {wanted:?} in its place in {told:#?}")
        });
    }

    pub fn sentences(&mut self) -> Vec<String> {
        let mut sentences = Vec::new();
        self.play(|screen| sentences.push(sentence(screen)));
        sentences
    }
}

pub fn sentence(screen: &Screen) -> String {
    screen.sentence.iter().map(|span| &span.text[..]).collect()
}
