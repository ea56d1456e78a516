//! The form that says "the 1-in-200 move of this yield, slope or butterfly is between A and B".

use super::elements::{button, focus};
use crate::app::page::{choose, peek, report, watch, watch_form};
use crate::bayes::ExpertView;
use crate::curve::{Tenor, Weights};
use crate::settings::keys::VIEWS;
use crate::settings::{Notice, Outcome};
use crate::{number, words};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

struct Shape {
    name: &'static str,
    weights: &'static [f64],
    /// The maturity that each tenor's menu starts at.
    usual_years: &'static [f64],
}

const SHAPES: [Shape; 3] = [
    Shape { name: "yield", weights: &[1.0], usual_years: &[10.0] },
    Shape { name: "slope", weights: &[-1.0, 1.0], usual_years: &[2.0, 10.0] },
    Shape { name: "butterfly", weights: &[-1.0, 2.0, -1.0], usual_years: &[2.0, 5.0, 10.0] },
];

/// What the form holds.
#[derive(Clone, Copy)]
struct Draft {
    tenors: Memo<Vec<Tenor>>,
    shape: RwSignal<usize>,
    picks: RwSignal<[Option<Tenor>; 3]>,
    bounds: RwSignal<[String; 2]>,
    /// The subject of the view that Edit was pressed on, which saving replaces.
    editing: RwSignal<Option<Weights>>,
}

fn listed() -> Vec<ExpertView> {
    peek(|page| page.view_context().in_bp())
}

fn months() -> Option<usize> {
    peek(|page| page.view_context().months)
}

fn shape_of(view: &ExpertView) -> Option<usize> {
    SHAPES.iter().position(|shape| view.weights.points().iter().map(|(_, weight)| weight).eq(shape.weights))
}

impl Draft {
    fn pick(self, place: usize) -> Option<Tenor> {
        let tenors = self.tenors.read();
        let usual = Tenor::from_years(*SHAPES[self.shape.get()].usual_years.get(place)?)?;
        let picked = self.picks.read()[place].filter(|tenor| tenors.contains(tenor));
        picked.or_else(|| tenors.first().map(|_| tenors[usual.nearest(&tenors)]))
    }

    /// It fails if a tenor is picked twice.
    fn weights(self) -> Outcome<Weights> {
        let weights = SHAPES[self.shape.get()].weights.iter().enumerate();
        Ok(Weights::new(weights.filter_map(|(place, &weight)| Some((self.pick(place)?, weight))))?)
    }

    /// There is one view on each subject, so a new one takes the place of the old.
    fn replaces(self, view: &ExpertView) -> bool {
        self.weights().as_ref() == Ok(&view.weights) || self.editing.read().as_ref() == Some(&view.weights)
    }

    fn save(self) -> Outcome<()> {
        let [Some(low), Some(high)] = self.bounds.read().each_ref().map(|text| number::typed(text)) else {
            return Err(Notice::new("Give both ends of the view in basis points, like 200 and 300."));
        };
        let view = ExpertView::in_bp(self.weights()?, low, high, months())?;
        let mut views = listed();
        let place = views.iter().position(|other| self.replaces(other)).unwrap_or(views.len());
        views.retain(|other| !self.replaces(other));
        views.insert(place, view);
        self.editing.set(None);
        choose(VIEWS.to(views));
        Ok(())
    }

    fn edit(self, view: &ExpertView, shape: usize) {
        self.shape.set(shape);
        self.picks.set(std::array::from_fn(|place| view.weights.points().get(place).map(|&(tenor, _)| tenor)));
        let stretch = months().map_or(1.0, |months| view.stretch_to(months));
        let shown = |bp: f64| if stretch == 1.0 { words::exact(bp) } else { words::amount(stretch * bp) };
        self.bounds.set([view.low, view.high].map(shown));
        self.editing.set(Some(view.weights.clone()));
        focus("view-low");
    }
}

pub fn form() -> AnyView {
    let draft = Draft {
        tenors: watch_form(|form| form.tenors.clone()),
        shape: RwSignal::new(0),
        picks: RwSignal::new([None; 3]),
        bounds: RwSignal::default(),
        editing: RwSignal::new(None),
    };
    let views = watch(|page| page.view_context().in_bp());
    let save = move || report(untrack(|| draft.save()));
    let choose_shape = move |event| {
        let name = event_target_value(&event);
        draft.shape.set(SHAPES.iter().position(|shape| shape.name == name).unwrap_or_default());
        draft.picks.set([None; 3]);
    };
    let shapes = SHAPES.iter().enumerate().map(|(index, shape)| {
        view! { <option prop:selected=move || draft.shape.get() == index>{shape.name}</option> }
    });
    let label = move || match views.read().iter().any(|view| draft.replaces(view)) {
        true => "Change the view",
        false => "Add the view",
    };
    // It is no <form>, since an embed's sandbox blocks those.
    view! {
        <div class="view" role="group" aria-label="Expert view">
            <b>"Expert view"</b>
            <p>
                "I am 90% sure that the 1-in-200 move of the "
                {move || (0..SHAPES[draft.shape.get()].weights.len()).map(|at| tenor_menu(draft, at)).collect_view()}
                <select name="view-shape" aria-label="Shape" on:change=choose_shape>{shapes.collect_view()}</select>
                " is between " {bound(draft, 0, save)} " and " {bound(draft, 1, save)} " bp."
            </p>
            <button type="button" on:click=move |_| save()>{label}</button>
        </div>
        <ul class="listed">{move || views.get().into_iter().map(|view| entry(draft, view)).collect_view()}</ul>
    }
    .into_any()
}

fn tenor_menu(draft: Draft, place: usize) -> impl IntoView {
    let option = move |tenor: Tenor| {
        view! { <option prop:selected=move || draft.pick(place) == Some(tenor)>{tenor.to_string()}</option> }
    };
    view! {
        <select name=format!("view-tenor-{}", place + 1) aria-label=format!("Tenor {}", place + 1)
            on:change=move |event| draft.picks.write()[place] = event_target_value(&event).parse().ok()>
            {move || draft.tenors.get().into_iter().map(option).collect_view()}
        </select>
    }
}

fn bound(draft: Draft, place: usize, save: impl Fn() + 'static) -> impl IntoView {
    let end = ["low", "high"][place];
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            save();
        }
    };
    view! {
        <input type="text" class="number" inputmode="decimal" autocomplete="off" id=format!("view-{end}")
            name=format!("view-{end}") aria-label=format!("The {end} end of the view, in basis points")
            prop:value=move || draft.bounds.read()[place].clone() on:keydown=on_key
            on:input=move |event| draft.bounds.write()[place] = event_target_value(&event) />
    }
}

fn entry(draft: Draft, view: ExpertView) -> impl IntoView {
    let unit = if view.in_bp { "bp" } else { "in log change" };
    let horizon = view.months.map_or_default(|months| format!(" over {}", words::plural(months, "month")));
    let range = format!("{} to {} {unit}{horizon}", words::exact(view.low), words::exact(view.high));
    let text = format!("{}: {range}", words::capitalised(&view.subject()));
    let edit = shape_of(&view).filter(|_| view.in_bp).map(|shape| {
        let view = view.clone();
        button("Edit", move || draft.edit(&view, shape))
    });
    let remove = move || choose(VIEWS.to(listed().into_iter().filter(|other| *other != view).collect()));
    view! { <li><span>{text}</span> {edit} {button("Remove", remove)}</li> }
}
