use ring::Name;

/// A player's name as every screen shows it. The mark comes first, so that truncation keeps it.
pub(crate) fn format_label(name: &Name, is_bot: bool) -> String {
    let is_named_as_bot = name.as_str().split(' ').next() == Some("Bot");
    if is_bot && !is_named_as_bot { format!("[bot] {name}") } else { name.to_string() }
}
