//! Cuts a pack's TOML before each `[[level]]`, so that it is parsed a level at a time. A parser
//! needs hundreds of times the memory of its text, and this keeps that to what one section may cost.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::{PackFault, line_at};
use crate::Pack;

/// Each takes the parser about 50 bytes.
const MAX_TOKENS: usize = 1_000_000;
/// Each bracket, brace, dot, comma or equals sign may begin a table, of about 1,000 bytes.
const MAX_MARKS: usize = 200_000;
const HEADING: [&str; 5] = ["[", "[", "level", "]", "]"];

/// What comes before the first level, and then each level.
pub(super) fn of(text: &str) -> Result<Vec<Range<usize>>, PackFault> {
    let mut starts = vec![0];
    let (mut tokens, mut marks) = (0, 0);
    // How much of a heading the present line has begun with; none if it is no heading.
    let (mut line_start, mut matched) = (0, Some(0));
    for token in Source::new(text).lex() {
        let span = token.span().start()..token.span().end();
        match token.kind() {
            TokenKind::Newline => (line_start, matched) = (span.end, Some(0)),
            TokenKind::Whitespace => {}
            _ => {
                let is_next = |&count: &usize| HEADING.get(count).copied() == text.get(span);
                matched = matched.filter(is_next).map(|count| count + 1);
            }
        }
        if matched == Some(HEADING.len()) {
            starts.push(line_start);
            (tokens, marks, matched) = (0, 0, None);
        }
        tokens += 1;
        marks += usize::from(is_mark(token.kind()));
        if starts.len() > Pack::MAX_LEVELS + 1 {
            return Err(PackFault::too_many_levels());
        }
        if tokens > MAX_TOKENS || marks > MAX_MARKS {
            let cause = "there is far more here than a level can hold; begin each with [[level]]";
            return Err(PackFault::at(line_at(text, line_start), cause));
        }
    }
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    Ok(starts.iter().zip(ends).map(|(&start, end)| start..end).collect())
}

fn is_mark(kind: TokenKind) -> bool {
    use TokenKind::*;
    matches!(kind, LeftSquareBracket | LeftCurlyBracket | Dot | Comma | Equals)
}

/// A pack's file in parts, each of which can be kept or rewritten by itself.
#[derive(Clone, Debug, Default)]
pub struct PackText {
    pub heading: String,
    /// Each begins with the comments above its `[[level]]`. None of them, if the levels are not written so.
    pub levels: Vec<String>,
}

impl PackText {
    /// Of a file that has been read as a pack of `level_count` levels.
    pub fn of(bytes: &[u8], level_count: usize) -> Self {
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n");
        let sections = of(&text).unwrap_or_default();
        if sections.len() != level_count + 1 {
            let heading = comments_in(&text).map(|comment| format!("{comment}\n")).collect();
            return Self { heading, levels: Vec::new() };
        }
        let mut cuts = vec![0];
        cuts.extend(
            sections[..level_count]
                .iter()
                .map(|section| section.start + content_length(&text[section.clone()])),
        );
        cuts.push(text.len());
        let mut parts = cuts.array_windows().map(|&[start, end]| text[start..end].to_string());
        Self { heading: parts.next().unwrap_or_default(), levels: parts.collect() }
    }
}

/// Without the comments and blank lines at its end, unless it has nothing else.
fn content_length(section: &str) -> usize {
    let (mut length, mut is_in_content) = (section.len(), false);
    for token in Source::new(section).lex() {
        match token.kind() {
            TokenKind::Newline if is_in_content => {
                (length, is_in_content) = (token.span().end(), false)
            }
            TokenKind::Newline | TokenKind::Whitespace | TokenKind::Comment | TokenKind::Eof => {}
            _ => is_in_content = true,
        }
    }
    length
}

pub fn comments_in(text: &str) -> impl Iterator<Item = &str> {
    let comments = Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    comments.filter_map(|token| text.get(token.span().start()..token.span().end()))
}
