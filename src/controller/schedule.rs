//! Decides what the engine does next. It has one task at a time, and only the newest settings wait, so a late answer
//! never replaces a newer one. Exports come first, then the figures in view, and the others when the page is at rest.

use super::board::DataId;
use super::engine::{Engine, Interruption, Task, Work};
use super::{Controller, Effect, Module, Order};
use crate::first_screen;
use crate::settings::Tab;

/// In milliseconds since the last input: longer than the gap between two keys of a typed number.
const AT_REST: f64 = 350.0;

impl Controller {
    pub(super) fn advance(&mut self) {
        self.waiting_since = self.waiting_since.or(Some(self.now)).filter(|_| self.is_busy());
        if !self.is_measured {
            return;
        }
        match &self.engine {
            Engine::Starting(_) => {}
            Engine::Busy(work) => self.interrupt(self.interruption_due(work)),
            Engine::Absent | Engine::Idle(_) => self.start_next_task(),
        }
        let is_done = self.is_stopped() || (self.stale_figures().is_empty() && self.drawing.is_none());
        if self.prints_when_done && is_done {
            self.prints_when_done = false;
            self.effects.push(Effect::Print);
        }
    }

    fn interruption_due(&self, work: &Work) -> Interruption {
        let Task::Show { figures, is_background, .. } = &work.task else { return Interruption::None };
        let is_superseded = work.stamp != self.wanted();
        let is_unseen = *is_background && !figures.iter().any(|figure| self.is_in_view(figure));
        let is_in_the_way = is_unseen && (self.has_due_work() || !self.exports.is_empty());
        if self.is_stopped() || is_in_the_way || (is_superseded && *is_background) {
            Interruption::AtOnce
        } else if is_superseded {
            Interruption::UnlessNearlyDone
        } else {
            Interruption::None
        }
    }

    pub(super) fn interrupt(&mut self, interruption: Interruption) {
        if let Engine::Busy(work) = &mut self.engine
            && interruption > work.interruption
        {
            work.interruption = interruption;
            self.effects.push(Effect::Send(Order::Interrupt { at_once: interruption == Interruption::AtOnce }));
        }
    }

    fn start_next_task(&mut self) {
        let data = match self.exports.front() {
            Some((stamp, _)) => stamp.data.clone(),
            None if self.is_stopped() => return,
            None => self.data(),
        };
        if !matches!(&self.engine, Engine::Idle(held) if *held == data) || self.module != self.module_needed() {
            self.start_engine(data);
        } else if let needed = self.attachments_needed()
            && !needed.is_empty()
        {
            self.attached.retain(|held| needed.iter().all(|other| other.contents != held.contents));
            self.attached.extend(needed.clone());
            self.effects.push(Effect::Attach(needed));
            self.engine = Engine::Starting(data);
        } else if let Some((stamp, what)) = self.exports.pop_front() {
            self.effects.push(Effect::Send(Order::Export { scene: stamp.scene.clone(), what: what.clone() }));
            self.engine = Engine::Busy(Work::new(Task::Export(what), stamp));
        } else if !self.drawing.as_ref().is_some_and(|drawing| drawing.holds_back_orders) {
            self.show_next_figures();
        }
    }

    /// Other data get a new engine, since ending a worker is the only way to get its memory back.
    fn start_engine(&mut self, data: DataId) {
        self.attached.clear();
        self.module = self.module_needed();
        self.effects.push(Effect::StartEngine { fingerprint: data.fingerprint.clone(), module: self.module });
        self.engine = Engine::Starting(data);
    }

    /// The first screen's engine serves until more is asked of it, or the whole one is at hand. It is built for size,
    /// so it is not given the user's own data, which may be large.
    fn module_needed(&self) -> Module {
        let is_beyond = |name: &&str| !first_screen::has_figure(name) && self.is_in_view(name);
        let is_asked_more = self.tab() != Tab::Factors
            || self.fingerprint().is_some()
            || self.stale_figures().iter().any(is_beyond)
            || !self.exports.is_empty()
            || self.prints_when_done
            || !self.attachments_needed().is_empty();
        if self.module == Module::Whole || self.wants_whole_engine || is_asked_more {
            Module::Whole
        } else {
            Module::FirstScreen
        }
    }

    fn show_next_figures(&mut self) {
        let mut figures = self.stale_figures();
        let is_background = !self.has_due_work();
        let is_at_rest = !self.is_dragging() && (self.prints_when_done || self.now - self.last_input > AT_REST);
        if !is_background {
            figures.retain(|figure| self.is_in_view(figure));
        } else if is_at_rest && self.module == Module::Whole && !figures.is_empty() {
            figures.truncate(1);
        } else {
            return;
        }
        let stamp = self.wanted();
        let holds_axes = self.is_dragging();
        let names = figures.iter().map(ToString::to_string).collect();
        let held = |name| Some(self.figure(name).result().filter(|_| holds_axes)?.plot.as_ref()?.ranges.clone());
        let held_axes = figures.iter().map(|&name| held(name).unwrap_or_default()).collect();
        self.effects.push(Effect::Send(Order::Show { scene: stamp.scene.clone(), figures: names, held_axes }));
        let input_time = self.unanswered_input.take().filter(|_| !is_background);
        self.engine = Engine::Busy(Work::new(Task::Show { figures, is_background, holds_axes, input_time }, stamp));
    }
}
