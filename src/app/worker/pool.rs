//! The engine's helpers, reached through ports that the page hands over.

use crate::app::host::{self, array};
use crate::report::run_slice;
use futures::channel::oneshot;
use js_sys::{ArrayBuffer, Uint8Array};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use web_sys::{MessageChannel, MessageEvent, MessagePort};

/// A port whose answers come in the order of its questions.
struct Line {
    port: MessagePort,
    waiting: Rc<RefCell<VecDeque<oneshot::Sender<Vec<u8>>>>>,
    /// Buffers go back and forth, since the garbage collector would let hundreds of new ones pile up.
    spares: Rc<RefCell<Vec<ArrayBuffer>>>,
}

impl Line {
    fn new(port: MessagePort, answers: &MessagePort) -> Self {
        let line = Self { port, waiting: Rc::default(), spares: Rc::default() };
        let waiting = line.waiting.clone();
        let spares = line.spares.clone();
        answers.set_onmessage(Some(&host::listener(move |event: MessageEvent| {
            let answer = Uint8Array::from(event.data());
            spares.borrow_mut().push(answer.buffer());
            // No one is waiting if the task was interrupted.
            if let Some(waiter) = waiting.borrow_mut().pop_front() {
                waiter.send(answer.to_vec()).ok();
            }
        })));
        line
    }

    fn ask(&self, question: &[u8]) -> oneshot::Receiver<Vec<u8>> {
        let (waiter, answer) = oneshot::channel();
        self.waiting.borrow_mut().push_back(waiter);
        transfer(&self.port, question, self.spares.borrow_mut().pop());
        answer
    }
}

fn transfer(port: &MessagePort, message: &[u8], spare: Option<ArrayBuffer>) {
    let length = message.len() as u32;
    let buffer = spare.filter(|spare| spare.byte_length() >= length).unwrap_or_else(|| ArrayBuffer::new(length));
    let view = Uint8Array::new_with_byte_offset_and_length(&buffer, 0, length);
    view.copy_from(message);
    port.post_message_with_transferable(&view, &array(&[&buffer])).ok();
}

/// Makes this worker a helper.
pub fn serve(port: MessagePort) {
    let back = port.clone();
    port.set_onmessage(Some(&host::listener(move |event: MessageEvent| {
        let slice = Uint8Array::from(event.data());
        transfer(&back, &run_slice(&slice.to_vec()).expect("the engine runs the same module"), Some(slice.buffer()));
    })));
}

pub struct Pool {
    helpers: RefCell<Vec<Line>>,
    /// A line to this worker itself.
    echo: Line,
    _channel: MessageChannel,
}

impl Pool {
    pub fn new() -> Self {
        let channel = MessageChannel::new().expect("workers have message channels");
        Self { helpers: RefCell::default(), echo: Line::new(channel.port1(), &channel.port2()), _channel: channel }
    }

    pub fn enlist(&self, port: MessagePort) {
        self.helpers.borrow_mut().push(Line::new(port.clone(), &port));
    }

    pub fn helpers(&self) -> usize {
        self.helpers.borrow().len()
    }

    pub fn ask_the_idlest(&self, slice: &[u8]) -> oneshot::Receiver<Vec<u8>> {
        let helpers = self.helpers.borrow();
        helpers.iter().min_by_key(|helper| helper.waiting.borrow().len()).expect("there is a helper").ask(slice)
    }

    /// Ends once the messages that were waiting have been handled. A timer would add its own delay.
    pub fn let_messages_in(&self) -> oneshot::Receiver<Vec<u8>> {
        self.echo.ask(&[])
    }
}
