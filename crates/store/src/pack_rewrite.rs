//! Writes a pack over its earlier text. What has not changed stays as it was typed, with its comments.

use board::formats::{self, comments_in};
use board::{Level, Title};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

pub fn rewrite_heading(typed: &str, name: &Title) -> String {
    let fresh = formats::write_heading(name);
    let Ok(mut document) = typed.parse::<DocumentMut>() else { return fresh };
    if document.is_empty() {
        return format!("{typed}{fresh}");
    }
    if document.get("name").and_then(Item::as_str).map(Title::new).as_ref() != Some(name) {
        set(&mut document, "name", &toml_edit::value(name.as_str()));
    }
    document.to_string()
}

/// A level as a file has it.
pub struct TypedLevel {
    pub level: Level,
    pub text: String,
}

pub fn rewrite_level(earlier: Option<&TypedLevel>, level: &Level) -> String {
    let Some(TypedLevel { level: earlier, text: typed }) = earlier else {
        return formats::write_level(level);
    };
    if earlier == level && typed.ends_with('\n') {
        return typed.clone();
    }
    let fresh = formats::write_level(level);
    let is_faithful = |text: &String| {
        formats::read(text.as_bytes(), "").is_ok_and(|read| read.pack.levels.first() == Some(level))
    };
    let edited = edit(typed, &formats::write_level(earlier), &fresh).filter(is_faithful);
    let mut text = edited.unwrap_or(fresh);
    if !text.ends_with('\n') {
        text.push('\n');
    }
    // Those of keys that have gone.
    let kept = Vec::from_iter(comments_in(&text));
    let strays = comments_in(typed).filter(|comment| !kept.contains(comment));
    let strays: String = strays.map(|comment| format!("{comment}\n")).collect();
    strays + &text
}

/// Makes in `typed` the changes that lead from `before` to `after`.
fn edit(typed: &str, before: &str, after: &str) -> Option<String> {
    let [typed, before, after] =
        [typed, before, after].map(|text| text.parse::<DocumentMut>().ok());
    let mut typed = typed?;
    edit_table(&mut typed, before?.as_table(), after?.as_table());
    Some(typed.to_string())
}

fn edit_table(typed: &mut Table, before: &Table, after: &Table) {
    typed.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, new) in after {
        match (typed.get_mut(key), before.get(key), new) {
            (
                Some(Item::ArrayOfTables(typed)),
                Some(Item::ArrayOfTables(old)),
                Item::ArrayOfTables(new),
            ) => edit_tables(typed, old, new),
            (_, Some(old), _)
                if !new.is_array_of_tables() && old.to_string() == new.to_string() => {}
            _ => set(typed, key, new),
        }
    }
}

fn edit_tables(typed: &mut ArrayOfTables, before: &ArrayOfTables, after: &ArrayOfTables) {
    let mut before = Vec::from_iter(before);
    while before.len() > after.len() && before.len() <= typed.len() {
        let same =
            before.iter().zip(after).take_while(|(old, new)| old.to_string() == new.to_string());
        let gone = same.count();
        before.remove(gone);
        typed.remove(gone);
    }
    for (index, new) in after.iter().enumerate() {
        match (typed.get_mut(index), before.get(index)) {
            (Some(table), Some(old)) => edit_table(table, old, new),
            _ => typed.push(unplaced(new)),
        }
    }
}

fn set(table: &mut Table, key: &str, new: &Item) {
    let mut item = match new {
        Item::ArrayOfTables(tables) => Item::ArrayOfTables(tables.iter().map(unplaced).collect()),
        other => other.clone(),
    };
    if let (Some(Item::Value(old)), Item::Value(value)) = (table.get(key), &mut item) {
        *value.decor_mut() = old.decor().clone();
    }
    table[key] = item;
}

/// Without its position in the text that it came from, so that it follows the table before it.
fn unplaced(table: &Table) -> Table {
    table.iter().map(|(key, item)| (key, item.clone())).collect()
}

#[cfg(test)]
mod tests {
    use board::formats::{BuiltIn, PackText};
    use board::{Brick, Force};

    use super::*;

    const TYPED: &str = r#"
# The first.
[[level]]
name   = 'One'  # short
# A hint.
hint = "Go"
bricks = "rr"   # two

# Left.
[[level.force]]
kind = "well"
at = [2, 9]
radius = 2
strength = 5

# Right.
[[level.force]]
kind = "well"
at = [12, 9]
radius = 2   # small
strength = 5
"#;

    fn rewrite(text: &str, level: &Level) -> String {
        let earlier = formats::read(text.as_bytes(), "").unwrap().pack.levels.remove(0);
        rewrite_level(Some(&TypedLevel { level: earlier, text: text.into() }), level)
    }

    #[test]
    fn only_what_changed_is_rewritten_and_no_comment_is_lost() {
        let mut level = formats::read(TYPED.as_bytes(), "").unwrap().pack.levels.remove(0);
        assert_eq!(rewrite(TYPED, &level), TYPED);

        level.bricks.0[0][0] = Some(Brick::Blue);
        level.hint = Title::default();
        level.forces.remove(0);
        level.groups = BuiltIn::CAMPAIGN.pack().levels[8].groups.clone();
        let text = rewrite(TYPED, &level);
        for kept in [
            "# The first.\n[[level]]\nname   = 'One'  # short\n",
            "\"\"\"   # two\n",
            "# Right.\n[[level.force]]\nkind = \"well\"\nat = [12, 9]\nradius = 2   # small",
            "# A hint.",
            "# Left.",
        ] {
            assert!(text.contains(kept), "{kept}\n{text}");
        }

        level.forces.push(Force { radius: 4.0, ..level.forces[0] });
        let text = rewrite(&text, &level);
        assert!(text.contains("'One'  # short"), "{text}");
        assert_eq!(formats::read(text.as_bytes(), "").unwrap().pack.levels, [level]);
    }

    #[test]
    fn the_campaign_comes_out_as_it_went_in() {
        let pack = BuiltIn::CAMPAIGN.pack();
        let parts = PackText::of(BuiltIn::CAMPAIGN.text.as_bytes(), pack.levels.len());
        assert!(parts.levels[9].starts_with("\n# World 2"));
        let mut text = rewrite_heading(&parts.heading, &pack.name);
        text.extend(
            parts.levels.iter().zip(&pack.levels).map(|(typed, level)| rewrite(typed, level)),
        );
        assert_eq!(text, BuiltIn::CAMPAIGN.text);
    }
}
