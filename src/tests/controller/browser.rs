//! Stands in for the browser and the engine. Each effect leaves something pending, which a test ends when it likes.

use crate::controller::{
    Contents, Controller, Effect, Event, Export, Gesture, Input, Module, Order, Reading, Reply, Scene, Shown,
    StoredData, Viewport,
};
use crate::figures::{Form, Text};
use crate::settings::keys::{BLOCK, PORTFOLIO, UNIT};
use crate::settings::{Change, Notice, Outcome, Query, Tab};

/// The engine refuses this block length.
pub const BAD_BLOCK: usize = 9999;
/// These files cannot be read until their unit is given.
pub const FILES_IN_DOUBT: usize = 0;
pub const POSITIONS_FILES: usize = 5;
pub const MIXED_FILES: usize = 6;
pub const ONE_TENOR_FILES: [usize; 2] = [3, 4];

#[derive(Clone, Debug, PartialEq)]
pub enum Pending {
    Measure,
    Start(Option<String>),
    Fetch,
    Attach,
    Task { order: Order, is_interrupted: bool },
    Draw(u32),
    Save,
    Read { input: Input, choices: Query },
}

pub struct Browser {
    pub page: Controller,
    pub now: f64,
    pub pending: Vec<Pending>,
    /// The first figure that is in view. Two are.
    pub scroll: usize,
    /// The fingerprint that the engine holds, if there is an engine.
    pub engine: Option<Option<String>>,
    pub module: Module,
    pub has_asked_for_whole_engine: bool,
    /// The portfolio that it holds.
    pub portfolio: Option<String>,
    pub stored: Vec<String>,
    /// The address at each step of history.
    pub history: Vec<Query>,
    /// What each `Show` and `Export` was of.
    pub ordered: Vec<Scene>,
    /// The results in each file that was saved.
    pub saved: Vec<String>,
    pub prints: usize,
}

/// What a figure or a file holds in place of numbers.
pub fn results(fingerprint: Option<&str>, query: &str) -> String {
    format!("{} {query}", fingerprint.unwrap_or("bundled"))
}

/// A fingerprint here names the files, and then the answers that they were read with.
fn read(input: &Input, choices: &Query) -> Reading {
    let files = match input {
        Input::Dropped(FILES_IN_DOUBT) if !choices.has(UNIT.key) => {
            return Reading::failed(Notice::new("Which unit?").fix("Percent", UNIT.key.to_text("percent")));
        }
        Input::Dropped(POSITIONS_FILES) | Input::PositionsIn(_) => "p".into(),
        Input::Edited(portfolio, _) => format!("{portfolio}e"),
        Input::Dropped(files) => format!("f{files}"),
        Input::FilesBehind(fingerprint) => fingerprint[..2].into(),
        Input::Joined([whole, piece]) => format!("{}and{}", whole.fingerprint, piece.fingerprint),
    };
    let contents = if files.starts_with('p') { Contents::Positions } else { Contents::Yields };
    let fingerprint = format!("{files}{}", choices.to_string().replace(['=', '&'], "-"));
    let data = StoredData {
        fingerprint,
        name: files,
        choices: choices.to_string(),
        has_files: true,
        contents,
        ..StoredData::default()
    };
    let is_unusable = matches!(input, Input::Dropped(files) if ONE_TENOR_FILES.contains(files));
    let has_positions_too = *input == Input::Dropped(MIXED_FILES);
    Reading { unusable: is_unusable.then(|| Notice::new("One tenor.")), has_positions_too, ..Reading::of(Ok(data)) }
}

impl Browser {
    pub fn open(address: &str) -> Self {
        let (page, effects) = Controller::open(Query::parse(address));
        let mut browser = Self {
            page,
            now: 0.0,
            pending: Vec::new(),
            scroll: 0,
            engine: None,
            module: Module::FirstScreen,
            has_asked_for_whole_engine: false,
            portfolio: None,
            stored: Vec::new(),
            history: vec![Query::parse(address)],
            ordered: Vec::new(),
            saved: Vec::new(),
            prints: 0,
        };
        effects.into_iter().for_each(|effect| browser.carry_out(effect));
        browser
    }

    pub fn send(&mut self, event: Event) {
        self.now += if matches!(event, Event::Tick) { 100.0 } else { 1.0 };
        for effect in self.page.handle(event, self.now) {
            self.carry_out(effect);
        }
    }

    pub fn choose(&mut self, change: Change) {
        self.send(Event::FocusLeft);
        self.send(Event::Edited(vec![change], Gesture::Choice));
    }

    pub fn export(&mut self, figure: Option<&'static str>) {
        self.send(Event::ExportAsked { what: Export::Workbook, figure });
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Measure => self.pending.push(Pending::Measure),
            Effect::WriteAddress { query, .. } if self.history.last() == Some(&query) => {}
            Effect::WriteAddress { query, is_new_step } => {
                self.history.pop_if(|_| !is_new_step);
                self.history.push(query);
            }
            Effect::StartEngine { fingerprint, module } => {
                self.module = module;
                assert_eq!(self.task(), None, "an engine was ended in the middle of a task");
                self.engine = None;
                self.portfolio = None;
                self.pending.push(Pending::Start(fingerprint));
            }
            Effect::FetchWholeEngine if !std::mem::replace(&mut self.has_asked_for_whole_engine, true) => {
                self.pending.push(Pending::Fetch)
            }
            Effect::EnlistHelpers => assert_eq!(self.module, Module::Whole),
            Effect::Attach(attachments) => {
                assert_eq!(self.module, Module::Whole);
                assert_eq!(self.task(), None, "a portfolio was replaced in the middle of a task");
                self.portfolio = Some(attachments[0].fingerprint.clone());
                self.pending.push(Pending::Attach);
            }
            Effect::StopEngine => {
                self.engine = None;
                self.pending.retain(|pending| !matches!(pending, Pending::Task { .. } | Pending::Attach));
            }
            Effect::Send(order) => self.give(order),
            Effect::AwaitDrawing { batch, .. } => self.pending.push(Pending::Draw(batch)),
            Effect::Save { name, .. } => {
                self.saved.push(name);
                self.pending.push(Pending::Save);
            }
            Effect::Print => self.prints += 1,
            Effect::Read { input, choices } => {
                self.pending.retain(|pending| !matches!(pending, Pending::Read { .. }));
                self.pending.push(Pending::Read { input, choices });
            }
            Effect::Store { data, replaces } => {
                self.stored.retain(|own| Some(own) != replaces.as_ref() && *own != data.fingerprint);
                self.stored.push(data.fingerprint);
            }
            Effect::Delete(fingerprints) => self.stored.retain(|own| !fingerprints.contains(own)),
            Effect::DropFiles => self.pending.retain(|pending| !matches!(pending, Pending::Read { .. })),
            _ => {}
        }
    }

    fn give(&mut self, order: Order) {
        assert!(self.engine.is_some(), "an order was sent to no engine");
        match &order {
            _ if self.module == Module::Whole => {}
            Order::Show { figures, scene, .. } => {
                assert!(scene.tab == Tab::Factors && figures.iter().all(|name| crate::first_screen::has_figure(name)));
            }
            order => std::assert_matches!(order, Order::Interrupt { .. }, "the first screen's engine can do no more"),
        }
        if let Order::Show { scene, .. } | Order::Export { scene, .. } = &order {
            assert_eq!(self.task(), None, "the engine was given two tasks at once");
            let named = Query::parse(&scene.query).get(PORTFOLIO);
            assert!(named.is_none() || named == self.portfolio, "the engine lacks the task's portfolio");
            self.ordered.push(scene.clone());
            return self.pending.push(Pending::Task { order, is_interrupted: false });
        }
        for pending in &mut self.pending {
            if let Pending::Task { is_interrupted, .. } = pending {
                *is_interrupted = true;
            }
        }
    }

    pub fn task(&self) -> Option<&Order> {
        self.pending
            .iter()
            .find_map(|pending| if let Pending::Task { order, .. } = pending { Some(order) } else { None })
    }

    pub fn report_progress(&mut self) {
        if self.task().is_some() {
            self.send(Event::Replied(Reply::Progress { task: "Working".into(), fraction: 0.5 }));
        }
    }

    /// A task that was interrupted may have been too nearly done to stop.
    pub fn finish(&mut self, index: usize, heeds_interruption: bool) {
        match self.pending.remove(index) {
            Pending::Measure => self.measure(),
            Pending::Start(fingerprint) => {
                let is_found = fingerprint.as_ref().is_none_or(|fingerprint| self.stored.contains(fingerprint));
                self.engine = is_found.then_some(fingerprint);
                self.send(Event::EngineStarted(if is_found { Ok(()) } else { Err(Notice::new("No such data.")) }));
            }
            Pending::Fetch => self.send(Event::WholeEngineFetched),
            Pending::Attach => self.send(Event::EngineStarted(Ok(()))),
            Pending::Task { is_interrupted: true, .. } if heeds_interruption => {
                self.send(Event::Replied(Reply::Interrupted));
            }
            Pending::Task { order, .. } => self.answer(order),
            Pending::Draw(batch) => self.send(Event::Drawn(batch)),
            Pending::Save => self.send(Event::Saved(Ok(()))),
            Pending::Read { input, choices } => self.send(Event::Read(read(&input, &choices))),
        }
    }

    pub fn measure(&mut self) {
        let in_view = self.page.open_figures().iter().skip(self.scroll).take(2).map(|spec| spec.name).collect();
        self.send(Event::Measured(Viewport { width: 860.0, in_view, prefers_dark: false }));
    }

    fn compute(&self, scene: &Scene) -> Outcome<String> {
        if Query::parse(&scene.query).get(BLOCK) == Some(BAD_BLOCK) {
            return Err(Notice::new("The block is too long."));
        }
        Ok(results(self.engine.as_ref().unwrap().as_deref(), &scene.query))
    }

    fn answer(&mut self, order: Order) {
        match order {
            Order::Show { scene, figures, .. } => {
                let shown = |title| Shown { text: Text { title, ..Text::default() }, ..Shown::default() };
                let shown = figures.iter().map(|_| self.compute(&scene).map(shown)).collect();
                self.send(Event::Replied(Reply::Form(Box::new(Ok(Form::default())))));
                self.send(Event::Replied(Reply::Shown(shown)));
            }
            Order::Export { scene, .. } => self.send(Event::Replied(Reply::Exported(self.compute(&scene)))),
            _ => unreachable!("only these are tasks"),
        }
    }

    /// Ends everything but the engine's task.
    pub fn settle_around_the_task(&mut self) {
        while let Some(index) = self.pending.iter().position(|pending| !matches!(pending, Pending::Task { .. })) {
            self.finish(index, true);
        }
    }

    /// Lets time pass until nothing is left to do.
    pub fn settle(&mut self) {
        for _ in 0..1000 {
            match self.pending.is_empty() {
                false => self.finish(0, true),
                true if self.page.is_waiting() => self.send(Event::Tick),
                true => return,
            }
        }
        panic!("the page never came to rest");
    }

    pub fn shown(&self, figure: &str) -> Option<String> {
        self.page.figure(figure).result().map(|shown| shown.text.title.clone())
    }

    /// The results that the address asks for.
    pub fn wanted(&self) -> String {
        results(self.page.fingerprint().as_deref(), &self.page.query().without_page_keys().to_string())
    }
}
