//! Which parts of a variable a moment has changed.

use super::Path;
use crate::run::record::{Effect, Root, Shape};
use crate::value::builtins::Change;

/// The parts that were written, and what was taken away. Of a container that takes the place of
/// another, only what differs counts: an insertion in a tree changes one node.
pub fn made(
    effects: &[Effect],
    root: &Root,
    before: Option<&Shape>,
    after: &Shape,
) -> (Vec<Path>, Option<String>) {
    let (mut written, mut gone, mut resize) = (Vec::new(), None, None);
    for effect in effects {
        match effect {
            Effect::Resize { change, item } => resize = Some((*change, item)),
            Effect::Store { root: own, offsets, .. } => match resize.take() {
                _ if own != root => {}
                Some((Change::Push, _)) => {
                    let last = after.at(offsets).and_then(|part| part.length()?.checked_sub(1));
                    written.push(offsets.iter().copied().chain(last).collect());
                }
                Some((_, item)) => gone = Some(item.clone()),
                None => {
                    let known = written.len();
                    if let Some((old, new)) =
                        before.and_then(|it| it.at(offsets)).zip(after.at(offsets))
                    {
                        differences(old, new, &mut offsets.clone(), &mut written);
                    }
                    written.extend((written.len() == known).then(|| offsets.clone()));
                }
            },
            _ => {}
        }
    }
    (written, gone)
}

fn differences(old: &Shape, new: &Shape, path: &mut Path, found: &mut Vec<Path>) {
    if old == new {
        return;
    }
    if new.part(0).is_none() || std::mem::discriminant(old) != std::mem::discriminant(new) {
        // An emptied container has no part to blame.
        return found.extend((new.length() != Some(0)).then(|| path.clone()));
    }
    for (offset, part) in new.parts().enumerate() {
        path.push(offset);
        match old.part(offset) {
            Some(former) => differences(former, part, path, found),
            None => found.push(path.clone()),
        }
        path.pop();
    }
}
