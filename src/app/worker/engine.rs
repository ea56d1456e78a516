//! The worker that keeps the data and every stage's latest result, and turns settings into figures.

use super::export;
use super::pool::{Pool, serve};
use super::scope::{bytes, post, scope};
use super::task::TaskWorkers;
use crate::app::host;
use crate::app::messages::unpack_order;
use crate::controller::{Contents, Order, Reply, Scene, Shown};
use crate::figures::chart::Range;
use crate::figures::{Form, Spec, Table};
use crate::portfolio::Portfolio;
use crate::report::{Analysis, Study};
use crate::settings::keys::{BASE, PORTFOLIO};
use crate::settings::{Notice, Outcome, Query};
use crate::{first_screen, read};
use futures::channel::oneshot;
use futures::future::{Either, select};
use js_sys::futures::spawn_local;
use std::{cell::RefCell, pin::pin, rc::Rc};
use wasm_bindgen::JsValue;

struct Engine {
    study: RefCell<Outcome<Rc<Study>>>,
    pool: Rc<Pool>,
    /// Interrupts the task under way. It is sent whether that is to be at once.
    interrupt: RefCell<Option<oneshot::Sender<bool>>>,
}

pub fn start_engine() {
    std::panic::set_hook(Box::new(|panic| post(&Reply::Crashed(panic.to_string()), &JsValue::NULL)));
    let engine = Rc::new(Engine {
        study: RefCell::new(Err(Notice::new("No data are loaded."))),
        pool: Rc::new(Pool::new()),
        interrupt: RefCell::default(),
    });
    scope().set_onmessage(Some(&host::listener(move |event| {
        let (order, attachment) = unpack_order(&event);
        engine.clone().carry_out(order, attachment);
    })));
}

impl Engine {
    fn carry_out(self: Rc<Self>, order: Order, attachment: JsValue) {
        let study = || self.study.borrow().clone();
        match order {
            Order::Load => {
                let study = read::snapshot(bytes(&attachment)).map_err(Notice::from).and_then(Study::new);
                *self.study.borrow_mut() = study.map(Rc::new);
            }
            Order::Hold(_) | Order::Enlist | Order::Serve | Order::Export { .. }
                if first_screen::IS_ALL_THAT_IS_BUILT =>
            {
                unreachable!("the controller gives these to the whole engine")
            }
            Order::Hold(contents) => self.hold(contents, bytes(&attachment)),
            Order::Enlist => self.pool.enlist(attachment.into()),
            Order::Serve => serve(attachment.into()),
            Order::Interrupt { at_once } => {
                if let Some(interrupt) = self.interrupt.take() {
                    interrupt.send(at_once).ok();
                }
            }
            Order::Export { scene, what } => {
                let study = study();
                self.start(async move |workers| {
                    match async { export::make(&*study?, &scene, &what, workers).await }.await {
                        Ok(file) => (Reply::Exported(Ok(file.name)), file.contents),
                        Err(notice) => (Reply::Exported(Err(notice)), JsValue::NULL),
                    }
                })
            }
            Order::Show { scene, figures, held_axes } => {
                let study = study();
                self.clone().start(async move |workers| {
                    (self.show(study, &scene, &figures, &held_axes, workers).await, JsValue::NULL)
                })
            }
        }
    }

    /// What cannot be read is not held, and the settings that name it then say that it is not at hand.
    fn hold(&self, contents: Contents, bytes: Vec<u8>) {
        let Ok(study) = &mut *self.study.borrow_mut() else { return };
        let study = Rc::get_mut(study).expect("no task is under way");
        let held = match contents {
            Contents::Positions => Portfolio::from_stored(&bytes).map(|portfolio| study.hold_portfolio(portfolio)),
            _ => read::snapshot(bytes).map(|base| study.hold_base(base)),
        };
        held.ok();
    }

    /// Posts the task's reply and its attachment, unless it is interrupted first.
    fn start(&self, task: impl AsyncFnOnce(&TaskWorkers) -> (Reply, JsValue) + 'static) {
        let workers = TaskWorkers::new(self.pool.clone());
        let (interrupt, interruption) = oneshot::channel();
        self.interrupt.replace(Some(interrupt));
        spawn_local(async move {
            let interrupted = async {
                if interruption.await == Ok(false) {
                    workers.outlasts_a_few_frames().await;
                }
            };
            match select(pin!(task(&workers)), pin!(interrupted)).await {
                Either::Left(((reply, attachment), _)) => post(&reply, &attachment),
                Either::Right(_) => post(&Reply::Interrupted, &JsValue::NULL),
            }
        });
    }

    async fn show(
        &self,
        study: Outcome<Rc<Study>>,
        scene: &Scene,
        figures: &[String],
        held_axes: &[Vec<Range>],
        workers: &TaskWorkers,
    ) -> Reply {
        let query = Query::parse(&scene.query);
        let analysis = study.as_ref().map_err(Notice::clone).and_then(|study| study.analyse(&query, workers));
        let analysis = analysis.as_ref().map_err(Notice::clone);
        if first_screen::IS_ALL_THAT_IS_BUILT
            && analysis.as_ref().is_ok_and(|own| own.given(PORTFOLIO).or(own.given(BASE)).is_some())
        {
            return Reply::Outgrown;
        }
        let form = analysis.clone().map(|analysis| Form::new(analysis, scene.tab));
        post(&Reply::Form(Box::new(form)), &JsValue::NULL);
        let mut shown = Vec::new();
        for (name, held) in figures.iter().zip(held_axes) {
            shown.push(async { self.figure(analysis.clone()?, name, scene, held).await }.await);
        }
        Reply::Shown(shown)
    }

    async fn figure(&self, analysis: &Analysis<'_>, name: &str, scene: &Scene, held: &[Range]) -> Outcome<Shown> {
        let figure = (Spec::named(name)?.build)(analysis).await?;
        let plot = figure.chart.as_ref().map(|chart| chart.plot(scene.look, held));
        Ok(Shown {
            alt: format!("{}. {}", figure.text.title, figure.chart.map_or_default(|chart| chart.alt())),
            text: figure.text,
            plot,
            tables: figure.shown.iter().map(Table::printed).collect(),
            folded: figure.folded.iter().map(Table::printed).collect(),
        })
    }
}
