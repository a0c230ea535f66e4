//! The room's chat as one station holds it. Lines that another admin lacks are kept until it has them.

use crate::ChatLine;

const MAX_LINE_COUNT: usize = 40;

#[derive(Default)]
pub(crate) struct ChatLog {
    lines: Vec<ChatLine>,
    /// Published by an earlier admin, and missing from `lines`.
    unmerged: Vec<ChatLine>,
}

impl ChatLog {
    /// Oldest first.
    pub fn lines(&self) -> &[ChatLine] {
        &self.lines
    }

    pub fn get_unmerged_lines(&self) -> &[ChatLine] {
        &self.unmerged
    }

    pub fn contains(&self, id: u64) -> bool {
        self.lines.iter().any(|line| line.id == id)
    }

    /// Takes the admin's document.
    pub fn replace(&mut self, lines: Vec<ChatLine>) {
        let mut old_lines = std::mem::replace(&mut self.lines, lines);
        if self.lines.len() >= MAX_LINE_COUNT {
            // Those before the last shared line have only scrolled out, and with none shared all may have.
            let last_shared = old_lines.iter().rposition(|line| self.contains(line.id));
            old_lines.drain(..last_shared.unwrap_or(old_lines.len()));
        }
        let mut unmerged = std::mem::take(&mut self.unmerged);
        unmerged.extend(old_lines);
        unmerged.retain(|line| !self.contains(line.id));
        unmerged.truncate(MAX_LINE_COUNT);
        self.unmerged = unmerged;
    }

    /// At the admin: numbers `line` and adds it, unless it is there already.
    pub fn append(&mut self, line: ChatLine) {
        self.unmerged.retain(|other| other.id != line.id);
        if !self.contains(line.id) {
            let number = self.lines.last().map_or(0, |last| last.number.saturating_add(1));
            self.lines.push(ChatLine { number, ..line });
            self.lines.drain(..self.lines.len().saturating_sub(MAX_LINE_COUNT));
        }
    }
}
