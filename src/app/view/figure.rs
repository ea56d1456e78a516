//! One figure: its finding, its chart, how to read it, its numbers and its downloads.

use super::elements::{button, choose_file};
use super::{controls, lines, notices, share};
use crate::app::host;
use crate::app::page::{peek, send, watch, watch_result};
use crate::controller::{Event, Export, Freshness, Gesture, Shown};
use crate::figures::chart::{Ink, Legend};
use crate::figures::{Action, Button, Printed, Spec, Stat};
use crate::settings::Notice;
use leptos::{html, prelude::*};
use std::sync::Arc;

type Latest = Memo<Option<Arc<Shown>>>;

/// A part of the result, which is rendered again only when it changes.
fn part<T: Default + PartialEq + Send + Sync + 'static>(result: Latest, pick: fn(&Shown) -> T) -> Memo<T> {
    Memo::new(move |_| result.read().as_deref().map_or_default(pick))
}

pub fn figure(name: &'static str) -> AnyView {
    let spec = Spec::named(name).expect("only listed figures are shown");
    let is_embedded = peek(|page| page.embedded().is_some());
    let result = watch_result(move |page| page.figure(name).result());
    let title = part(result, |shown| shown.text.title.clone());
    let warnings = part(result, |shown| shown.text.warnings.clone());
    let stats = part(result, |shown| shown.text.stats.clone());
    let tables = part(result, |shown| shown.tables.clone());
    let buttons = part(result, |shown| shown.text.buttons.clone());
    let lines = part(result, |shown| shown.text.lines.clone());
    let has_lines = Memo::new(move |_| !lines.read().is_empty());
    let warning = |warning: &Notice| view! { <p class="warning">{notices::words(warning)}</p> };
    let heading =
        view! { <h2>{move || Some(title.get()).filter(|title| !title.is_empty()).unwrap_or(spec.label.into())}</h2> };
    let body = view! {
        {move || warnings.read().iter().map(warning).collect_view()}
        <dl class="stats">{move || stats.read().iter().map(stat).collect_view()}</dl>
        <div class="controls inline">{controls::all(spec.own_controls)}</div>
        {(!spec.is_panel).then(|| chart(spec, result))}
        {is_embedded.then(|| view! { <div class="controls inline">{controls::all(spec.moved_by)}</div> })}
        <div class="tables">{move || tables.read().iter().map(table).collect_view()}</div>
        {move || has_lines.get().then(|| lines::editor(lines))}
        <p class="caption">{part(result, |shown| shown.text.caption.clone())}</p>
        <p class="actions">{move || buttons.get().into_iter().map(|button| action(name, button)).collect_view()}</p>
        <p class="basis">{part(result, |shown| shown.text.basis.clone())}</p>
        {more(spec, result)}
    };
    let body = match spec.is_diagnostic && !is_embedded {
        true => view! { <details class="diagnostic"><summary>{heading}</summary> {body}</details> }.into_any(),
        false => (heading, body).into_any(),
    };
    let id = format!("figure-{name}");
    let class = watch(move |page| match page.freshness(name) {
        Freshness::Waiting => "figure waiting",
        Freshness::Failed => "figure stale failed",
        Freshness::Stale => "figure stale",
        Freshness::Current => "figure",
    });
    let is_absent = part(result, |shown| shown.text.title.is_empty());
    let section = spec.section.filter(|_| !is_embedded).map(|heading| view! { <h2 class="section">{heading}</h2> });
    match spec.is_panel {
        true => {
            view! { {section} <section id=id data-panel=name class=class hidden=is_absent>{body}</section> }.into_any()
        }
        false => view! { {section} <figure id=id data-figure=name class=class>{body}</figure> }.into_any(),
    }
}

/// The folded tables, and the downloads.
fn more(spec: &'static Spec, result: Latest) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let is_dragging = watch(|page| page.is_dragging());
    // Tables that are folded away catch up when a drag ends.
    let folded = Memo::new(move |last: Option<&Vec<Printed>>| match last {
        Some(last) if is_dragging.get() && !is_open.get() => last.clone(),
        _ => result.read().as_ref().map_or_default(|shown| shown.folded.clone()),
    });
    let has_chart = part(result, |shown| shown.plot.is_some());
    let label = part(result, |shown| shown.text.fold.clone());
    view! {
        <div class="more" hidden=move || !has_chart.get() && folded.read().is_empty()>
            <details on:toggle=move |_| is_open.set(!is_open.get_untracked()) hidden=move || folded.read().is_empty()>
                <summary>{move || label.get().unwrap_or("The numbers".into())}</summary>
                {move || folded.read().iter().map(table).collect_view()}
            </details>
            {(!spec.is_panel).then(|| share::figure_exports(spec))}
        </div>
    }
}

fn chart(spec: &'static Spec, result: Latest) -> AnyView {
    let plot = part(result, |shown| shown.plot.clone());
    let alt = part(result, |shown| shown.alt.clone());
    let legend = part(result, |shown| shown.plot.as_ref().map_or_default(|plot| plot.legend.clone()));
    let node = NodeRef::<html::Div>::new();
    let zoom_key = watch(|page| page.zoom_key());
    Effect::new(move || match (node.get(), &*plot.read()) {
        (Some(element), Some(plot)) => host::draw(&element, &plot.data, &plot.layout, &zoom_key.read()),
        (Some(element), None) => host::erase(&element),
        _ => {}
    });
    on_cleanup(move || {
        if let Some(element) = node.try_get_untracked().flatten() {
            host::erase(&element);
        }
    });
    let entry = |entry: &Legend| view! { <li>{swatch(&entry.swatch, entry.ink)} {entry.name.clone()}</li> };
    view! {
        <ul class="legend" aria-hidden="true">{move || legend.read().iter().map(entry).collect_view()}</ul>
        <div class="plot" role="img" node_ref=node
            aria-label=move || Some(alt.get()).filter(|alt| !alt.is_empty()).unwrap_or(spec.label.into())
            style:height=move || format!("{}px", plot.read().as_ref().map_or(0.0, |plot| plot.height))></div>
    }
    .into_any()
}

fn swatch(shape: &str, ink: Ink) -> impl IntoView + use<> {
    view! { <i class=format!("swatch {shape}") style:color=watch(move |page| ink.hex(page.theme()))></i> }
}

fn dial(position: f64, ink: Option<Ink>) -> impl IntoView {
    let colour = watch(move |page| ink.unwrap_or(Ink::Strong).hex(page.theme()));
    view! { <i class="dial" style=move || format!("color: {}; --turn: {}turn", colour.get(), position / 4.0)></i> }
}

fn stat(stat: &Stat) -> impl IntoView + use<> {
    view! {
        <div>
            <dt>{stat.ink.map(|ink| swatch("point", ink))} {stat.label.clone()}</dt>
            <dd>
                {stat.dial.map(|position| dial(position, stat.ink))}
                <b>{stat.value.clone()}</b> " " <small>{stat.detail.clone()}</small>
            </dd>
        </div>
    }
}

fn table(table: &Printed) -> impl IntoView + use<> {
    let class = |column: usize| table.holds_numbers[column].then_some("number");
    let heading =
        |(column, label): (usize, &String)| view! { <th scope="col" class=class(column)>{label.clone()}</th> };
    let row = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| view! { <td class=class(column)>{cell.clone()}</td> });
        view! { <tr>{cells.collect_view()}</tr> }
    };
    view! {
        <div class="scroll" tabindex="0" role="group" aria-label=table.name.clone()>
            <table>
                <caption>{table.name.clone()}</caption>
                <thead><tr>{table.labels.iter().enumerate().map(heading).collect_view()}</tr></thead>
                <tbody>{table.rows.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}

fn action(figure: &'static str, Button { label, action }: Button) -> AnyView {
    match action {
        Action::Set(changes) => button(label, move || send(Event::Edited(changes.clone(), Gesture::Choice))),
        Action::Edit(edit) => button(label, move || send(Event::PortfolioEdited(edit.clone()))),
        Action::ChooseFile => button(label, choose_file),
        Action::Download(what) => share::export_button(label, Export::Download(what), Some(figure)),
    }
}
