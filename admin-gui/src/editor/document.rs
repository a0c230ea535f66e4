//! The pack being edited, its history, and the file that it belongs in.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use board::{Level, Pack, Title};
use store::Error;
use store::pack_rewrite::{TypedLevel, rewrite_heading, rewrite_level};
use store::packs::ExistingPack;

const UNDO_STEPS: usize = 200;

pub(super) type LevelId = usize;

/// Levels are shared between steps of the history, so a step costs only the level that it changed.
#[derive(Clone, PartialEq)]
pub struct Draft {
    pub name: Title,
    levels: Vec<Arc<Level>>,
    /// For each level: what it is known by, wherever it is moved and however it is changed.
    ids: Vec<LevelId>,
    next_id: LevelId,
    current: usize,
}

impl Draft {
    pub fn levels(&self) -> &[Arc<Level>] {
        &self.levels
    }

    pub(super) fn ids(&self) -> &[LevelId] {
        &self.ids
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn level(&self) -> &Level {
        &self.levels[self.current]
    }

    pub fn level_mut(&mut self) -> &mut Level {
        Arc::make_mut(&mut self.levels[self.current])
    }

    pub fn insert(&mut self, level: Level) {
        if self.levels.len() < Pack::MAX_LEVELS {
            self.current += 1;
            self.levels.insert(self.current, level.into());
            self.ids.insert(self.current, self.next_id);
            self.next_id += 1;
        }
    }

    /// A pack always keeps one level.
    pub fn remove(&mut self) {
        if self.levels.len() == 1 {
            self.insert(Level::default());
            self.current = 0;
        }
        self.levels.remove(self.current);
        self.ids.remove(self.current);
        self.current = self.current.min(self.levels.len() - 1);
    }

    pub fn shift(&mut self, by: isize) {
        if let Some(place) =
            self.current.checked_add_signed(by).filter(|&place| place < self.levels.len())
        {
            self.levels.swap(self.current, place);
            self.ids.swap(self.current, place);
            self.current = place;
        }
    }

    fn has_content_of(&self, other: &Self) -> bool {
        let is_same = |(ours, theirs): (&Arc<Level>, &Arc<Level>)| {
            Arc::ptr_eq(ours, theirs) || ours == theirs
        };
        self.name == other.name
            && self.levels.len() == other.levels.len()
            && self.levels.iter().zip(&other.levels).all(is_same)
    }
}

pub struct OpenPack {
    draft: Draft,
    saved: Draft,
    undo: VecDeque<Draft>,
    redo: Vec<Draft>,
    /// The gesture that made the last change: more of the same gesture joins its step.
    gesture: Option<egui::Id>,
    path: Option<PathBuf>,
    /// How the heading and each level were typed in the file, comments and all.
    typed_heading: String,
    typed_levels: BTreeMap<LevelId, TypedLevel>,
}

#[derive(Debug, PartialEq)]
pub enum Saving {
    Done,
    /// The file holds a pack other than the one last saved from here, and has been left alone.
    Taken,
}

impl OpenPack {
    /// `path` is where Save writes; a pack in LBreakout's format has none.
    pub fn new(mut pack: Pack, path: Option<PathBuf>) -> Self {
        if pack.levels.is_empty() {
            pack.levels.push(Level::default());
        }
        let draft = Draft {
            name: pack.name,
            ids: (0..pack.levels.len()).collect(),
            next_id: pack.levels.len(),
            levels: pack.levels.into_iter().map(Arc::new).collect(),
            current: 0,
        };
        Self {
            saved: draft.clone(),
            draft,
            undo: VecDeque::new(),
            redo: Vec::new(),
            gesture: None,
            path,
            typed_heading: String::new(),
            typed_levels: BTreeMap::new(),
        }
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn is_changed(&self) -> bool {
        !self.draft.has_content_of(&self.saved)
    }

    pub fn select(&mut self, level: usize) {
        (self.draft.current, self.gesture) = (level.min(self.draft.levels.len() - 1), None);
    }

    pub fn edit(&mut self, gesture: Option<egui::Id>, change: impl FnOnce(&mut Draft)) {
        let before = self.draft.clone();
        change(&mut self.draft);
        if self.draft.has_content_of(&before) {
            return;
        }
        if gesture.is_none() || gesture != self.gesture {
            self.undo.truncate(UNDO_STEPS - 1);
            self.undo.push_front(before);
        }
        self.gesture = gesture;
        self.redo.clear();
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.gesture = None;
        self.redo.extend(
            self.undo.pop_front().map(|earlier| std::mem::replace(&mut self.draft, earlier)),
        );
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.redo.pop() {
            self.undo.push_front(std::mem::replace(&mut self.draft, later));
        }
    }

    pub fn save_to(&mut self, path: &Path, may_replace: bool) -> Result<Saving, Error> {
        let occupant = ExistingPack::of(path)?;
        let is_occupied = occupant.is_some();
        let is_same_file = self.path() == Some(path);
        let own_file = match self.path() {
            Some(own) if !is_same_file => ExistingPack::of(own).ok().flatten(),
            _ => occupant.filter(|_| is_same_file),
        };
        let is_as_saved = own_file.is_some_and(|file| self.take_typing_from(file));
        if is_occupied && !(is_same_file && is_as_saved) && !may_replace {
            return Ok(Saving::Taken);
        }
        store::packs::write_text(path, &self.text())?;
        (self.saved, self.path) = (self.draft.clone(), Some(path.into()));
        Ok(Saving::Done)
    }

    /// Comments may have been added to the file since it was opened. Says whether its levels are as last saved.
    fn take_typing_from(&mut self, file: ExistingPack) -> bool {
        let is_as_saved = file.pack.levels.iter().eq(self.saved.levels.iter().map(Arc::as_ref));
        self.typed_heading = file.text.heading;
        if file.text.levels.len() == self.saved.ids.len() {
            let typed = file
                .pack
                .levels
                .into_iter()
                .zip(file.text.levels)
                .map(|(level, text)| TypedLevel { level, text });
            self.typed_levels.extend(self.saved.ids.iter().copied().zip(typed));
        }
        is_as_saved
    }

    fn text(&self) -> String {
        let mut text = rewrite_heading(&self.typed_heading, &self.draft.name);
        for (level, id) in self.draft.levels.iter().zip(&self.draft.ids) {
            text += &rewrite_level(self.typed_levels.get(id), level);
        }
        text
    }
}
