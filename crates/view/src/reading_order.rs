//! Puts right-to-left text in its order. egui shapes each Hebrew or Arabic word properly, but sets
//! the words from left to right. This moves them within each row, whichever widget made it.

use std::ops::Range;
use std::sync::Arc;

use egui::epaint::text::Row;
use egui::{Context, FullOutput, Plugin, Shape};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

const MIRRORED: &str = "()[]{}<>«»";

pub(crate) struct ReadingOrder;

impl Plugin for ReadingOrder {
    fn debug_name(&self) -> &'static str {
        "reading order"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        for clipped in output.shapes.iter_mut() {
            reorder_shape(&mut clipped.shape);
        }
    }
}

pub(crate) fn is_right_to_left(letter: char) -> bool {
    letter >= '\u{590}' && matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

fn reorder_shape(shape: &mut Shape) {
    match shape {
        Shape::Vec(shapes) => {
            for shape in shapes {
                reorder_shape(shape);
            }
        }
        Shape::Text(text) if text.galley.text().chars().any(is_right_to_left) => {
            for placed in &mut Arc::make_mut(&mut text.galley).rows {
                reorder_row(Arc::make_mut(&mut placed.row));
            }
        }
        _ => {}
    }
}

/// Glyphs that move as one: a word that the shaper has ordered already, or a glyph with its marks.
fn pieces(letters: &[char]) -> Vec<Range<usize>> {
    let mut pieces: Vec<Range<usize>> = Vec::new();
    let is_mark = |letter| matches!(bidi_class(letter), BidiClass::NSM | BidiClass::BN);
    for (index, &letter) in letters.iter().enumerate() {
        // The shaper puts a right-to-left letter's marks before it.
        let base = letters[index..].iter().copied().find(|&letter| !is_mark(letter));
        let is_in_word = base.is_some_and(is_right_to_left);
        match pieces.last_mut() {
            Some(last)
                if is_in_word
                    && (is_right_to_left(letters[index - 1]) || is_mark(letters[index - 1])) =>
            {
                last.end += 1
            }
            Some(last) if !is_in_word && is_mark(letter) => last.end += 1,
            _ => pieces.push(index..index + 1),
        }
    }
    pieces
}

/// The pieces from left to right, each with whether it reads from the right.
fn visual_order(letters: &[char]) -> Vec<(Range<usize>, bool)> {
    // The windows speak English, so a row runs from the right only if none of its letters objects.
    let has_latin = letters.iter().any(|&letter| bidi_class(letter) == BidiClass::L);
    let base = if has_latin || !letters.iter().copied().any(is_right_to_left) {
        Level::ltr()
    } else {
        Level::rtl()
    };
    let text: String = letters.iter().collect();
    let levels = ParagraphBidiInfo::new(&text, Some(base)).reordered_levels_per_char(0..text.len());
    let pieces = pieces(letters);
    let piece_levels: Vec<_> = pieces.iter().map(|piece| levels[piece.end - 1]).collect();
    let order = ParagraphBidiInfo::reorder_visual(&piece_levels);
    order.into_iter().map(|index| (pieces[index].clone(), piece_levels[index].is_rtl())).collect()
}

fn reorder_row(row: &mut Row) {
    let (Some(first), Some(last)) = (row.glyphs.first(), row.glyphs.last()) else { return };
    let mut left = first.pos.x;
    let edges: Vec<_> = row.glyphs.iter().map(|glyph| glyph.pos.x).chain([last.max_x()]).collect();
    let letters: Vec<_> = row.glyphs.iter().map(|glyph| glyph.chr).collect();
    for (piece, is_reversed) in visual_order(&letters) {
        let shift = left - edges[piece.start];
        left += edges[piece.end] - edges[piece.start];
        for glyph in &mut row.glyphs[piece] {
            glyph.pos.x += shift;
            let first_corner = glyph.first_vertex as usize;
            let corners = row.visuals.mesh.vertices.get_mut(first_corner..first_corner + 4);
            let Some(corners) = corners else { continue };
            if glyph.uv_rect.is_nothing() {
                continue;
            }
            for corner in corners.iter_mut() {
                corner.pos.x += shift;
            }
            if is_reversed && MIRRORED.contains(glyph.chr) {
                let across = corners[0].uv.x + corners[1].uv.x;
                for corner in corners.iter_mut() {
                    corner.uv.x = across - corner.uv.x;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn as_shown(text: &str) -> String {
        let letters: Vec<_> = text.chars().collect();
        visual_order(&letters).into_iter().flat_map(|(piece, _)| &letters[piece]).collect()
    }

    #[test]
    fn words_come_in_their_order_and_each_is_left_whole() {
        let [one, two] = ["אב", "גדה"];
        assert_eq!(as_shown(&format!("{one} {two}!")), format!("!{two} {one}"));
        assert_eq!(as_shown(&format!("{one} 12 {two}")), format!("{two} 12 {one}"));
        assert_eq!(as_shown(&format!("{one} {two} wins")), format!("{two} {one} wins"));
        assert_eq!(as_shown("one, two"), "one, two");
    }
}
