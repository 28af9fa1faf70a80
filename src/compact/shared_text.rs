use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use foldhash::fast::FixedState;

/// Text that the whole program holds once, and only while something uses it.
pub(super) struct SharedText {
    hash: u64,
    text: Box<str>,
}

/// Two texts with one hash only lose their sharing, so the hash need not be a strong one.
type ByHash = BTreeMap<u64, Weak<SharedText>>;

fn texts() -> MutexGuard<'static, ByHash> {
    static TEXTS: Mutex<ByHash> = Mutex::new(BTreeMap::new());
    TEXTS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl SharedText {
    pub fn of(text: &str) -> Arc<Self> {
        Self::with_hash(text, FixedState::default().hash_one(text))
    }

    fn with_hash(text: &str, hash: u64) -> Arc<Self> {
        // The lock is released before what was found can be dropped, which takes it too.
        let found = texts().get(&hash).and_then(Weak::upgrade);
        found.filter(|found| *found.text == *text).unwrap_or_else(|| {
            let shared = Arc::new(Self { hash, text: text.into() });
            texts().insert(hash, Arc::downgrade(&shared));
            shared
        })
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl Drop for SharedText {
    fn drop(&mut self) {
        let mut texts = texts();
        // Another text may have taken its place.
        if texts.get(&self.hash).is_some_and(|held| held.strong_count() == 0) {
            texts.remove(&self.hash);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_texts_are_held_once_and_forgotten_with_their_last_user() {
        let [one, other] = ["held once"; 2].map(SharedText::of);
        let hash = one.hash;
        assert!(Arc::ptr_eq(&one, &other));
        drop(one);
        assert!(texts().contains_key(&hash));
        drop(other);
        assert!(!texts().contains_key(&hash));
    }

    #[test]
    fn texts_with_one_hash_stay_apart() {
        let [one, other] = ["one", "other"].map(|text| SharedText::with_hash(text, 1));
        assert_eq!([one.as_str(), other.as_str()], ["one", "other"]);
        drop(one);
        assert!(Arc::ptr_eq(&other, &SharedText::with_hash("other", 1)));
    }

    #[test]
    fn threads_that_take_and_drop_texts_leave_none_behind() {
        std::thread::scope(|scope| {
            for text in ["a", "a", "b", "b"] {
                scope
                    .spawn(move || (0..20_000).for_each(|_| assert_eq!(SharedText::with_hash(text, 2).as_str(), text)));
            }
        });
        assert!(!texts().contains_key(&2));
    }
}
