//! A panic as the error of one attempt. proconio panics on a heading's word in place of a number, and
//! a family may panic on one of many inputs.

use crate::Error;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    /// During an attempt, a panic's message goes here and not to standard error.
    static MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// The error holds the panic's place and message.
pub fn catch<T>(attempt: impl FnOnce() -> T) -> Result<T, Error> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    let outer = MESSAGE.replace(Some(String::new()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(attempt));
    let message = MESSAGE.replace(outer).unwrap_or_default();
    outcome.map_err(|_| Error(message))
}

fn install_hook() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if MESSAGE.with_borrow(Option::is_some) {
            MESSAGE.set(Some(panic.to_string().replace('\n', " ")));
        } else {
            usual_hook(panic);
        }
    }));
}
