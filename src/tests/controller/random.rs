//! Random actions of a hurried user, between random ends of what the browser was doing.

use super::browser::{BAD_BLOCK, Browser, Pending};
use crate::controller::{Event, Freshness, Gesture, Order, Reply};
use crate::report::Report;
use crate::settings::keys::{BLOCK, TAB, THEME};
use crate::settings::{Tab, Theme};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// What the user has been led to expect.
#[derive(Default)]
struct Expectations {
    /// The results in each export that has been neither saved nor reported lost.
    exports: Vec<String>,
    /// The results that were cancelled, and the reports that they were of.
    cancelled: Option<(String, &'static [Report])>,
}

fn act(browser: &mut Browser, expected: &mut Expectations, rng: &mut Pcg64) {
    let block = BLOCK.to(*[5, 21, 63, BAD_BLOCK].choose(rng).unwrap());
    match rng.random_range(0..36) {
        0..3 => browser.send(Event::Edited(vec![block], Gesture::Typing)),
        3 => browser.choose(TAB.to(*Tab::ALL.choose(rng).unwrap())),
        4 => browser.choose(THEME.to(*[Theme::Light, Theme::Dark].choose(rng).unwrap())),
        5 => browser.send(Event::Reset),
        6 => browser.send(Event::DragStarted),
        7 | 8 => browser.send(Event::DragEnded),
        9 => {
            let earlier = browser.history.choose(rng).unwrap().clone();
            browser.history.push(earlier.clone());
            browser.send(Event::Navigated(earlier));
        }
        10 => {
            browser.scroll = rng.random_range(0..3);
            browser.measure();
        }
        11 if rng.random_bool(0.3) => browser.send(Event::AdditionChosen(0)),
        11 => browser.send(Event::Dropped(rng.random_range(0..7))),
        12 if rng.random_bool(0.3) => browser.send(Event::ForgetAsked),
        13 => browser.send(Event::Opened(None)),
        14 => {
            let figure = browser.page.open_figures()[0].name;
            let is_stopped = browser.page.halted().is_some() || browser.page.missing().is_some();
            expected.exports.extend(if is_stopped { browser.shown(figure) } else { Some(browser.wanted()) });
            browser.export(Some(figure));
        }
        15 if browser.page.progress().is_some() => {
            let was_showing = matches!(browser.task(), Some(Order::Show { .. }));
            browser.send(Event::Cancelled);
            assert!(!was_showing || browser.page.halted().is_some());
            expected.cancelled = browser.page.halted().map(|_| (browser.wanted(), Report::of(browser.page.tab())));
        }
        16 if browser.page.halted().is_some() => {
            expected.cancelled = None;
            browser.send(Event::RunAgain);
        }
        17 if browser.engine.is_some() && rng.random_bool(0.2) => {
            browser.send(Event::Replied(Reply::Crashed("Out of memory.".into())));
        }
        18..21 => browser.report_progress(),
        21 | 22 => browser.send(Event::Tick),
        _ if !browser.pending.is_empty() => browser.finish(rng.random_range(0..browser.pending.len()), rng.random()),
        _ => {}
    }
}

/// Holds after every event.
fn check(browser: &mut Browser, expected: &mut Expectations) {
    let page = &browser.page;
    for spec in page.open_figures().iter().filter(|spec| page.freshness(spec.name) == Freshness::Current) {
        assert_eq!(browser.shown(spec.name).unwrap(), browser.wanted(), "a stale figure is shown as current");
    }
    let has_cause = page.query().get(BLOCK) == Some(BAD_BLOCK) || page.missing().is_some() || page.is_dragging();
    assert!(has_cause || page.errors().is_empty(), "an error outlived its cause");

    expected.cancelled.take_if(|(results, _)| *results != browser.wanted() || page.is_reading());
    if let Some((results, reports)) = &expected.cancelled
        && let Some(Pending::Task { order: Order::Show { scene, .. }, is_interrupted: false }) = browser.pending.last()
    {
        assert!(!(results.ends_with(&format!(" {}", scene.query)) && Report::of(scene.tab) == *reports));
    }

    for saved in browser.saved.drain(..) {
        let asked = expected.exports.iter().position(|results| *results == saved);
        expected.exports.remove(asked.expect("a file differs from what the page showed"));
    }
}

#[test]
fn any_order_of_events_ends_in_the_right_figures_or_a_message() {
    let mut files_saved = 0;
    for seed in 0..400 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let mut browser = Browser::open(["", "tab=bayes", "embed=loadings", "data=f1"].choose(rng).unwrap());
        let mut expected = Expectations::default();
        // Exports that may have been lost with a message.
        let mut excused = 0;
        for _ in 0..rng.random_range(1..200) {
            act(&mut browser, &mut expected, rng);
            files_saved += browser.saved.len();
            check(&mut browser, &mut expected);
            if browser.page.trouble().is_some_and(|trouble| trouble.text.contains("export")) {
                excused = expected.exports.len();
            }
        }
        browser.send(Event::DragEnded);
        browser.settle();
        check(&mut browser, &mut expected);

        let page = &browser.page;
        let was_told = page.trouble().is_some_and(|trouble| trouble.text.contains("export"));
        let lost = expected.exports.iter().filter(|results| !results.contains(&BAD_BLOCK.to_string())).count();
        assert!(was_told || lost <= excused, "seed {seed}: an export was lost with no message");
        assert!(!page.is_busy() && page.progress().is_none() && !page.is_saving(), "seed {seed}");
        assert_eq!(browser.history.last(), Some(page.query()), "seed {seed}");
        let has_message = page.halted().is_some() || !page.errors().is_empty();
        let is_current = page.open_figures().iter().all(|spec| page.freshness(spec.name) == Freshness::Current);
        assert!(has_message || is_current, "seed {seed}");
    }
    assert!(files_saved > 200, "{files_saved}");
}
