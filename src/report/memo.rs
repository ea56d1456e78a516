//! A stage's latest result, kept for as long as its inputs stay the same.

use crate::settings::Outcome;
use std::{cell::RefCell, ops::Deref, rc::Rc};

/// A stage's result. Two are equal when they are the same result, so one can key the stages after it at no cost.
pub struct Shared<T> {
    value: Rc<T>,
}

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self { value: Rc::new(value) }
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone() }
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.value, &other.value)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

pub struct Memo<Inputs, T> {
    latest: RefCell<Option<(Inputs, Shared<T>)>>,
}

impl<Inputs, T> Default for Memo<Inputs, T> {
    fn default() -> Self {
        Self { latest: RefCell::new(None) }
    }
}

impl<Inputs: PartialEq, T> Memo<Inputs, T> {
    /// `compute` is a plain function, so it can depend on nothing but the inputs.
    pub fn get(&self, inputs: Inputs, compute: fn(&Inputs) -> crate::Result<T>) -> crate::Result<Shared<T>> {
        match self.kept(&inputs) {
            Some(kept) => Ok(kept),
            None => compute(&inputs).map(|value| self.keep(inputs, value)),
        }
    }

    /// The same for long work, which needs the workers too.
    pub async fn wait(&self, inputs: Inputs, compute: impl AsyncFnOnce(&Inputs) -> Outcome<T>) -> Outcome<Shared<T>> {
        match self.kept(&inputs) {
            Some(kept) => Ok(kept),
            None => compute(&inputs).await.map(|value| self.keep(inputs, value)),
        }
    }

    pub fn clear(&self) {
        self.latest.take();
    }

    /// A result for other inputs is dropped at once, so that it is not held while the next is computed.
    fn kept(&self, inputs: &Inputs) -> Option<Shared<T>> {
        let mut latest = self.latest.borrow_mut();
        latest.take_if(|(kept_for, _)| kept_for != inputs);
        latest.as_ref().map(|(_, result)| result.clone())
    }

    fn keep(&self, inputs: Inputs, value: T) -> Shared<T> {
        let result = Shared::new(value);
        self.latest.replace(Some((inputs, result.clone())));
        result
    }
}
