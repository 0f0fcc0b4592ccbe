//! Results that a later check may use again.

use std::cell::RefCell;
use std::rc::Rc;

pub struct Cache<T> {
    /// Those of the last finished check.
    kept: RefCell<Vec<Rc<T>>>,
    /// Those made since: by trials, and by checks that are under way or were cancelled.
    recent: RefCell<Vec<Rc<T>>>,
}

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self { kept: RefCell::default(), recent: RefCell::default() }
    }
}

impl<T> Cache<T> {
    pub fn find(&self, is_wanted: impl Fn(&T) -> bool) -> Option<Rc<T>> {
        self.kept.borrow().iter().chain(&*self.recent.borrow()).find(|known| is_wanted(known)).cloned()
    }

    pub fn add(&self, result: T) -> Rc<T> {
        let result = Rc::new(result);
        self.recent.borrow_mut().push(Rc::clone(&result));
        result
    }

    pub fn keep_only(&self, results: impl Iterator<Item = Rc<T>>) {
        self.kept.replace(results.collect());
        self.forget_recent();
    }

    pub fn forget_recent(&self) {
        self.recent.take();
    }
}
