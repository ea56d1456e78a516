//! Orders of events that matter, one by one.

use super::browser::{BAD_BLOCK, Browser, FILES_IN_DOUBT, MIXED_FILES, ONE_TENOR_FILES, POSITIONS_FILES, results};
use crate::controller::{Event, Freshness, Gesture, Order, Reply};
use crate::portfolio::Edit;
use crate::settings::keys::{BLOCK, DRAWS, SEED, SHEET, TAB, UNIT};
use crate::settings::{Notice, Query, Tab};

fn at_rest(address: &str) -> Browser {
    let mut browser = Browser::open(address);
    browser.settle();
    browser
}

fn cancelled_on_the_bayesian_tab() -> Browser {
    let mut browser = at_rest("tab=bayes&seed=1");
    browser.choose(DRAWS.to(200_000));
    browser.settle_around_the_task();
    browser.report_progress();
    assert!(browser.page.progress().is_some());
    browser.send(Event::Cancelled);
    browser.settle();
    browser.ordered.clear();
    browser
}

#[test]
fn after_cancel_an_export_is_of_what_the_page_shows() {
    let mut browser = cancelled_on_the_bayesian_tab();
    assert!(browser.page.halted().is_some() && browser.page.dims_stale_figures() && !browser.page.is_busy());
    browser.export(Some("headline"));
    browser.export(None);
    browser.settle();
    assert_eq!(browser.shown("headline").unwrap(), results(None, "seed=1"));
    assert_eq!(browser.saved, [results(None, "seed=1"), results(None, "seed=1")]);
}

#[test]
fn a_cancelled_run_stays_cancelled_across_tabs_until_it_is_asked_for() {
    let mut browser = cancelled_on_the_bayesian_tab();
    browser.choose(TAB.to(Tab::Data));
    browser.settle();
    assert_eq!((browser.page.halted(), browser.page.freshness("coverage")), (None, Freshness::Current));
    browser.choose(TAB.to(Tab::Bayes));
    browser.settle();
    assert!(browser.ordered.iter().all(|scene| scene.tab == Tab::Data) && browser.page.halted().is_some());
    assert_eq!(browser.shown("headline").unwrap(), results(None, "seed=1"));

    browser.send(Event::RunAgain);
    browser.settle();
    assert_eq!(browser.shown("headline").unwrap(), results(None, "seed=1&draws=200000"));
}

#[test]
fn a_file_dropped_during_an_export_waits_for_it() {
    let mut browser = at_rest("block=5");
    browser.export(None);
    browser.send(Event::Dropped(1));
    browser.settle_around_the_task();
    assert!(matches!(browser.task(), Some(Order::Export { .. })) && browser.page.is_busy());
    browser.settle();
    assert_eq!(browser.saved, [results(None, "block=5")]);
    assert_eq!(browser.shown("loadings").unwrap(), results(Some("f1"), "block=5"));
}

#[test]
fn a_long_figure_that_is_scrolled_to_shows_its_progress_and_is_not_started_again() {
    let mut browser = Browser::open("tab=hedge");
    let is_backtest = |order: &Order| matches!(order, Order::Show { figures, .. } if figures == &["backtest"]);
    while !browser.task().is_some_and(is_backtest) {
        if browser.pending.is_empty() { browser.send(Event::Tick) } else { browser.finish(0, true) }
    }
    browser.report_progress();
    assert_eq!(browser.page.progress(), None);

    browser.scroll = browser.page.open_figures().iter().position(|spec| spec.name == "backtest").unwrap();
    browser.measure();
    let orders = browser.ordered.len();
    for _ in 0..1000 {
        browser.send(Event::Tick);
        browser.report_progress();
    }
    assert!(browser.page.progress().is_some() && browser.page.halted().is_none());
    browser.settle_around_the_task();
    browser.finish(0, true);
    assert_eq!((browser.page.freshness("backtest"), browser.ordered.len()), (Freshness::Current, orders));
}

#[test]
fn a_silent_engine_is_replaced_once_and_then_the_user_is_told() {
    let mut browser = Browser::open("");
    let mut ticks = 0;
    while browser.page.halted().is_none() {
        browser.settle_around_the_task();
        browser.send(Event::Tick);
        ticks += 1;
    }
    assert_eq!((browser.ordered.len(), ticks / 10), (2, 30));
    assert!(browser.page.halted().unwrap().text.contains("stopped answering"));
}

#[test]
fn an_export_that_kills_the_engine_is_reported() {
    let mut browser = at_rest("");
    browser.export(None);
    browser.send(Event::Replied(Reply::Crashed("Out of memory.".into())));
    browser.settle();
    assert!(browser.page.trouble().unwrap().text.contains("export failed") && browser.saved.is_empty());
}

#[test]
fn errors_go_at_once_with_their_cause() {
    let moves_on = [
        Event::Reset,
        Event::Edited(vec![BLOCK.to(21)], Gesture::Choice),
        Event::Edited(vec![TAB.to(Tab::Bayes)], Gesture::Choice),
        Event::Opened(Some(crate::controller::StoredData { fingerprint: "f1".into(), ..Default::default() })),
        Event::Navigated(Query::default()),
    ];
    for event in moves_on {
        let mut browser = at_rest("");
        browser.choose(BLOCK.to(BAD_BLOCK));
        browser.settle();
        browser.send(Event::Failed(Notice::new("The paste is no ladder.")));
        assert_eq!((browser.page.errors().len(), browser.page.freshness("loadings")), (1, Freshness::Failed));
        browser.send(event);
        assert_eq!((browser.page.errors(), browser.page.trouble()), (vec![], None));
    }
}

#[test]
fn an_answer_applies_to_the_files_in_doubt() {
    let mut browser = at_rest("");
    browser.send(Event::Dropped(FILES_IN_DOUBT));
    browser.settle();
    assert_eq!(browser.shown("loadings").unwrap(), results(None, ""));
    let answer = browser.page.trouble().unwrap().fixes[0].changes.clone();
    browser.send(Event::FixChosen(answer));
    browser.settle();
    assert_eq!(browser.shown("loadings").unwrap(), results(Some("f0unit-percent"), "unit=percent"));
    browser.send(Event::Dropped(1));
    browser.settle();
    assert!(!browser.page.query().has(UNIT.key));
}

#[test]
fn a_correction_replaces_the_wrong_reading_and_another_sheet_starts_afresh() {
    let mut browser = at_rest("from=2010-01-01");
    browser.send(Event::Dropped(1));
    browser.settle();
    assert!(browser.page.notes()[0].text.ends_with("set aside: From."));
    browser.send(Event::ReadingChosen(UNIT.key.to_text("bp")));
    browser.settle();
    assert_eq!((&browser.stored[..], browser.history.len()), (&["f1unit-bp".into()][..], 2));
    browser.send(Event::ReadingChosen(SHEET.to("spot".into())));
    browser.settle();
    assert_eq!(browser.stored, ["f1unit-bp", "f1sheet-spot"]);
}

#[test]
fn files_of_one_tenor_displace_nothing_and_can_be_added_up() {
    let mut browser = at_rest("");
    for files in ONE_TENOR_FILES {
        browser.send(Event::Dropped(files));
        browser.settle();
    }
    assert!(browser.page.fingerprint().is_none() && browser.stored.is_empty());
    assert_eq!(browser.page.additions().iter().map(|offer| &offer.to.fingerprint).collect::<Vec<_>>(), ["f3", ""]);
    browser.send(Event::AdditionChosen(0));
    browser.settle();
    assert_eq!(browser.shown("loadings").unwrap(), results(Some("f3andf4"), ""));
}

#[test]
fn history_steps_by_gesture() {
    let mut browser = at_rest("");
    for block in [1, 12, 126] {
        browser.send(Event::Edited(vec![BLOCK.to(block)], Gesture::Typing));
        browser.settle();
    }
    browser.send(Event::DragStarted);
    for block in 30..40 {
        browser.send(Event::Edited(vec![BLOCK.to(block)], Gesture::Typing));
    }
    browser.send(Event::DragEnded);
    for seed in [1, 2] {
        browser.send(Event::Edited(vec![SEED.to(seed)], Gesture::Choice));
        (0..5).for_each(|_| browser.send(Event::Tick));
    }
    let steps: Vec<String> = browser.history.iter().map(Query::to_string).collect();
    assert_eq!(steps, ["", "block=126", "block=39", "block=39&seed=1", "block=39&seed=2"]);

    let mut embed = at_rest("embed=loadings");
    embed.choose(BLOCK.to(5));
    assert_eq!(embed.history, [Query::parse("embed=loadings&block=5")]);
}

#[test]
fn printing_waits_for_every_figure() {
    let mut browser = Browser::open("");
    browser.send(Event::PrintAsked);
    while browser.prints == 0 {
        browser.finish(0, true);
    }
    assert!(browser.page.open_figures().iter().all(|spec| browser.page.freshness(spec.name) == Freshness::Current));
}

#[test]
fn quick_edits_of_a_portfolio_all_take_effect_and_leave_the_original() {
    let mut browser = at_rest("");
    browser.send(Event::Dropped(POSITIONS_FILES));
    browser.settle();
    assert_eq!(browser.page.tab(), Tab::Portfolio);
    for _ in 0..3 {
        browser.send(Event::PortfolioEdited(Edit::Scale(2.0)));
    }
    browser.settle();
    assert_eq!(browser.shown("portfolio"), Some(results(None, "portfolio=peee")));
    assert_eq!(browser.stored, ["p", "peee"]);
    let steps: Vec<String> = browser.history.iter().map(Query::to_string).collect();
    assert_eq!(steps, ["", "portfolio=p&tab=portfolio", "portfolio=peee&tab=portfolio"]);
}

#[test]
fn yields_and_positions_that_are_dropped_together_both_open() {
    let mut browser = at_rest("");
    browser.send(Event::Dropped(MIXED_FILES));
    browser.settle();
    assert_eq!(browser.shown("portfolio"), Some(results(Some("f6"), "portfolio=p")));
    browser.send(Event::Reset);
    assert!(browser.page.has_portfolio());
}

#[test]
fn slow_first_figures_do_not_share_the_network_with_the_whole_engine() {
    let mut browser = Browser::open("");
    browser.settle_around_the_task();
    browser.report_progress();
    assert!(browser.page.progress().is_some() && !browser.has_asked_for_whole_engine);
    browser.settle();
    assert!(browser.has_asked_for_whole_engine);
}
