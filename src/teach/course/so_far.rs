//! The part of a chapter that is written, as events that may still be taken back.

use pulldown_cmark::{Event, Tag, TagEnd, html};

/// The text so far, from whose end a question takes its wording and its choices.
#[derive(Default)]
pub struct SoFar<'t>(pub Vec<Event<'t>>);

impl<'t> SoFar<'t> {
    /// The paragraph that the text ends with, in HTML, or an empty text.
    pub fn take_paragraph(&mut self) -> String {
        match self.0.last() {
            Some(Event::End(TagEnd::Paragraph)) => to_html(take_last(&mut self.0)),
            // The item of a tight list holds its text in no paragraph.
            _ => {
                let start = self.0.iter().rposition(|event| !is_inline(event));
                match start.filter(|&start| self.0[start] == Event::Start(Tag::Item)) {
                    Some(start) => to_html(self.0.split_off(start + 1)),
                    None => String::new(),
                }
            }
        }
    }

    /// Each item of the list that the text ends with, in HTML.
    pub fn take_items(&mut self) -> Vec<String> {
        if !matches!(self.0.last(), Some(Event::End(TagEnd::List(_)))) {
            return Vec::new();
        }
        let (mut list, mut items) = (take_last(&mut self.0), Vec::new());
        // A ticked box would show the answer.
        list.retain(|event| !matches!(event, Event::TaskListMarker(_)));
        while !list.is_empty() {
            items.insert(0, to_html(take_last(&mut list)));
        }
        items
    }

    pub fn add_html(&mut self, html: String) {
        self.0.extend((!html.is_empty()).then(|| Event::Html(html.into())));
    }

    pub fn add_inline(&mut self, html: String) {
        self.0.extend((!html.is_empty()).then(|| Event::InlineHtml(html.into())));
    }
}

fn is_inline(event: &Event) -> bool {
    let is_style = |tag| matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough);
    match event {
        Event::Start(tag) => is_style(tag.to_end()),
        Event::End(tag) => is_style(*tag),
        other => !matches!(other, Event::Html(_) | Event::Rule),
    }
}

/// Removes the element that the events end with, and gives what it holds.
fn take_last<'t>(events: &mut Vec<Event<'t>>) -> Vec<Event<'t>> {
    let mut depth = 0;
    let start = events.iter().rposition(|event| {
        depth += nesting(event);
        depth == 0
    });
    let mut element = events.split_off(start.unwrap_or(0));
    element.pop();
    element.into_iter().skip(1).collect()
}

pub fn to_html(events: Vec<Event>) -> String {
    let mut text = String::new();
    html::push_html(&mut text, events.into_iter());
    text
}

/// How an event changes the number of elements that are open.
pub fn nesting(event: &Event) -> i32 {
    match event {
        Event::Start(_) => 1,
        Event::End(_) => -1,
        _ => 0,
    }
}
